import pytest

from narrator.content.loader import load_game
from narrator.core.mistakes import ContentMistakes
from narrator.core.setup import Setup
from tests.alien_survivor.bench import Bench, game


def settle(mode="solo", **options):
    options = {key.strip("_"): value for key, value in options.items()}
    return game().rules.settle(Setup(mode=mode, seed=1, options=options))


def test_the_built_in_content_has_no_mistakes():
    assert game().check() is None


def test_settle():
    options = settle(as_="Johansson").options
    assert (options["as"], options["secrets"], options["pvp"]) == ("johanesson", "yes", "no")
    assert len(options["crew"].split(",")) == 5
    assert "johanesson" not in settle().options["crew"]
    assert len(settle(length="short").options["crew"].split(",")) == 3
    assert game().rules.settle(settle()) == settle()


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"crew": "saito"}, "two to six"),
        ({"crew": "saito,saito"}, "twice"),
        ({"crew": "saito,brace", "as_": "markham"}, "not in that crew"),
        ({"as_": "siato"}, 'Did you mean "saito"'),
        ({"length": "long"}, "no length"),
        ({"variant": "quick"}, "no option"),
        ({"pvp": "maybe"}, "yes or no"),
    ],
)
def test_a_bad_set_up_is_refused(options, reason):
    assert reason in str(settle(**options))


def test_question():
    setup, asked = Setup(mode="solo", seed=1), []
    while question := game().rules.question(setup):
        assert all(option.pitch for option in question.options)
        setup, asked = setup.answered(question.key, question.default), [*asked, question.key]
    assert asked == ["as", "length"]


def test_a_users_character_plays_with_no_more_than_a_sheet(tmp_path):
    (tmp_path / "characters.toml").write_text(
        '[okoro]\nname = "Okoro"\nrole = "Cook"\nbullets = ["Owes money"]\n'
        'traits.Galley = { tags = ["Cleaver"], locked = ["Flambe"] }\n'
    )
    bench = Bench("solo", of=load_game("alien-survivor", tmp_path), as_="okoro", length="short")
    assert "Galley" in bench.view().choices[0].hint
    assert bench.until(lambda state: state.over).state.living


@pytest.mark.parametrize(
    ("name", "typed"), [("Zoë", "zoe"), ("Zoe", "ZOË"), ("O’Neil", "o'neil"), ("Sato", "sato")]
)
def test_a_character_is_found_by_a_name_as_it_is_typed(tmp_path, name, typed):
    (tmp_path / "characters.toml").write_text(
        f'[cook]\nname = "{name}"\nrole = "Cook"\nbullets = ["Owes money"]\ntraits.Galley = {{}}',
        encoding="utf-8",
    )
    bench = Bench("solo", of=load_game("alien-survivor", tmp_path), as_=typed)
    assert bench.state.player == "cook"


@pytest.mark.parametrize(
    ("stem", "text", "mend"),
    [
        ("obstacles", '[x]\nkind = "turet"\nplace = "P"\nscene = "S."', 'Did you mean "turret"'),
        ("foes", '[serpent.approaches]\nforce = "Hit {it}"', "Use {foe}"),
        ("foes", '[serpent.approaches]\nforse = "Hit it"', 'Did you mean "force"'),
        ("secrets", '[secrets.saito]\nimplicates = ["markam"]', 'Did you mean "markham"'),
        ("characters", '[saito]\nname = "BRACE"', 'saito.name: "BRACE" also names [brace]. Rename'),
        ("characters", '[saito]\nname = " "', "characters.toml: saito.name: this is empty"),
        ("characters", '[saito.traits.Debauchee]\ntags = [""]', "Debauchee.tags: an entry is"),
        ("characters", '[saito.traits.""]', "saito.traits: an entry has an empty name"),
        ("characters", '[saito]\nbullets = [""]', "saito.bullets[4].text: this is empty"),
        ("obstacles", '[vet]\nplace = ""', "obstacles.toml: vet.place: this is empty. Write"),
        ("kinds", '[flood]\nname = "Flood"', "add a route"),
        ("phrases", '[table.x]\nsentences = ["hop"]\ncommand = { type = "hop" }', "unknown"),
    ],
)
def test_check_content(tmp_path, stem, text, mend):
    (tmp_path / f"{stem}.toml").write_text(text)
    with pytest.raises(ContentMistakes) as found:
        load_game("alien-survivor", tmp_path)
    assert mend in str(found.value)
