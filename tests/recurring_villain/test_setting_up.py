import re
from pathlib import Path

import pytest

from narrator.content.loader import load_game
from narrator.core.data import UserError
from narrator.core.moves import Propose, Roll
from narrator.core.setup import Setup
from narrator.parsing.reader import read, read_request
from tests.recurring_villain.playing import Playing, villain_game


def asked(mode, answers):
    rules, setup, keys = villain_game().rules, Setup(mode=mode, seed=1), []
    while question := rules.question(setup):
        keys.append(question.key)
        setup = setup.answered(question.key, answers.get(question.key, question.default))
    complete = rules.settle(setup)
    assert rules.settle(complete) == complete
    return keys, rules.start(complete)


def test_a_ready_made_story_takes_two_answers():
    keys, state = asked("table", {"setup": "saltwind"})
    assert keys == ["setup", "crew"]
    assert [hero.id for hero in state.heroes] == ["isla", "bram", "wren"]


def test_a_story_of_ones_own():
    answers = {"setup": "own", "as": "Zoë", "villain": "Baron Mould", "zoë-attack": "Fire magic"}
    keys, state = asked("solo", answers)
    assert keys == ["setup", "as", "genre", "villain", "zoë-attack", "zoë-defend"]
    assert (state.player.name, state.villain.name) == ("Zoë", "Baron Mould")
    assert [t.name for t in state.player.ready("attack")] == ["Fire magic", "Brawn", "Aim"]
    assert "magic" in villain_game().views.vocabulary(state).rollers[0].traits[0].term.cues


def test_a_named_hero_brings_their_story():
    state = Playing("solo", **{"as": "JUNO", "crew": "zeb, juno, Kit"}).state
    assert (state.setup, [hero.id for hero in state.heroes]) == (
        "starlight",
        ["juno", "zeb", "kit"],
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"setup": "midnite"}, 'Did you mean "midnight"'),
        ({"variant": "quik"}, 'Did you mean "quick"'),
        ({"crew": "mara,Mara"}, "cannot name a hero"),
        ({"as": "narrator"}, "cannot name a hero"),
        ({"as": "!!"}, "cannot name a hero"),
        ({"crew": "a,b,c,d,e,f,g"}, "at most 6"),
        ({"villain": "x" * 61}, "at most 60"),
        ({"as": "kit", "kit-attack": "a,b,c,d"}, "too many traits"),
        ({"as": "kit", "kit-attack": "Bite", "kit-defend": "bite"}, "already means"),
        ({"pvp": "yes"}, "do not fight each other"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(UserError, match=cause):
        Playing("solo", **options)


def test_dice_mode_rolls_any_hero_against_a_fresh_villain():
    game = Playing("dice")
    assert game.do("juno", Propose(trait="Jetpack"), Roll()) is None
    rolled = game.last("rolled")
    assert (rolled.stance, len(rolled.faces), len(rolled.opposed.faces)) == ("defend", 4, 4)


@pytest.mark.parametrize(
    ("said", "fields"),
    [
        ("Quill buys two ranks of revolver", {"who": "quill", "trait": "Revolver", "ranks": 2}),
        ("Tilly spends offense on spanner", {"type": "buy", "pay": "offense"}),
        ("the villain attacks Tilly with pendulum", {"foe": "villain", "trait": "Pendulum"}),
        ("Mara has three wounds", {"type": "overrule", "what": "wounds", "value": 3}),
        ("set Vesper's defense to 3", {"who": "villain", "what": "defense"}),
        ("next scene without the villain", {"type": "open_scene", "villain": False}),
        ("next scene at the opera house with two minions", {"place": "opera", "minions": 2}),
        ("resolve the round", {"type": "resolve"}),
    ],
)
def test_table_phrases(said, fields):
    game = Playing()
    assert fields.items() <= read(said, game.game.views.vocabulary(game.state))[0].fields.items()


def test_the_built_in_content_is_sound():
    assert villain_game().check() is None


def test_a_hero_is_found_without_the_accent(tmp_path):
    (tmp_path / "characters.toml").write_text('[mara]\nname = "Zoë"', "utf-8")
    game = Playing("solo", game=load_game("recurring-villain", tmp_path), **{"as": "zoe"})
    assert (game.state.player.id, game.state.player.name) == ("mara", "Zoë")


def test_the_manual_gives_the_rulebooks_rules_and_standings():
    manual = (Path(__file__).parents[2] / "docs" / "recurring-villain.md").read_text("utf-8")
    standings = {"book": "Stated", "inferred": "Inferred", "ours": "Ours"}
    for rule in villain_game().aids.rulebook[1:]:
        assert f"| {rule.title} | {standings[rule.source]} | {rule.text} |" in manual.replace(
            "`", ""
        )


def test_the_manuals_example_is_played(tmp_path):
    manual = (Path(__file__).parents[2] / "docs" / "recurring-villain.md").read_text("utf-8")
    for name, text in re.findall(r"```toml\n# (\S+)\n(.*?)```", manual, re.S):
        (tmp_path / name).write_text(text, "utf-8")
    game = Playing("solo", game=load_game("recurring-villain", tmp_path), **{"as": "odile"})
    words = game.game.views.vocabulary(game.state)
    request = read_request("Odile attacks with hatpin", words, speaker=None, waiting=None)
    assert request.propose.trait == "Hatpin"
    places = {game.view().place for _ in game.turns()}
    assert len(places) >= 7
    assert "the Wax Museum" in words.lists["place"]


@pytest.mark.parametrize(
    ("name", "text", "mend"),
    [
        ("setups", '[midnight]\nvillain = "vespa"', 'Did you mean "vesper"'),
        ("narration", '[told]\nrest = ["{heroe} rests."]', 'Did you mean "hero"'),
        ("characters", '[mara.attack.Grapnel]\nstyle = "shoot"', 'Did you mean "shot"'),
        ("characters", "[mara.attack.Fourth]", "at most 3"),
        ("characters", '[quill]\nname = "Mara"', 'quill.name: "Mara" also names'),
        ("places", '[opera]\nname = " "', "places.toml: opera.name: this is empty"),
    ],
)
def test_mistakes_in_a_folder_are_named(tmp_path, name, text, mend):
    (tmp_path / f"{name}.toml").write_text(text)
    with pytest.raises(UserError, match=mend):
        load_game("recurring-villain", tmp_path)
