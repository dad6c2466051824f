import pytest

from tests.playing import objects, run

PLAY = ("play", "--model", "offline", "--as", "saito", "--length", "short", "--seed", "3")
TURN_FIELDS = {"narration", "narrated_by", "refusal", "awaiting", "choices", "proposal"}


def test_play_prints_one_object_and_then_one_for_each_line():
    turns = objects(*PLAY, typed="\n\x1b[2J\n" + "y" * 9000 + "\nquit\n" + "1\n" * 300)
    assert len(turns) == 305
    assert all(set(turn) == TURN_FIELDS | {"events", "state", "lines"} for turn in turns)
    assert all(turn["choices"] for turn in turns if not turn["state"]["over"])
    assert {turn["awaiting"] for turn in turns} == {"action", "confirm", "choice", "nothing"}
    state = turns[-1]["state"]
    assert [name for name, c in state["characters"].items() if c["health"]] == [state["survivor"]]
    rolled = next(e for turn in turns for e in turn["events"] if e["type"] == "rolled")
    assert rolled["hits"] == sum(face % 2 == 0 for face in rolled["faces"])


def test_a_save_is_resumed_listed_exported_and_deleted():
    played = objects(*PLAY, typed="1\n" * 6)[-1]
    (save,) = objects("saves")
    (again,) = objects("--model", "offline", "--save", save["path"])
    assert (again["state"], again["choices"]) == (played["state"], played["choices"])
    assert "narrator play" in run("table", "--save", save["path"]).stderr
    assert run("export", save["name"]).stdout.startswith("# Alien Survivor")
    assert run("saves", "--delete", save["name"]).returncode == 0
    assert objects("saves") == []


def test_a_save_opens_after_its_content_folder_has_gone(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "characters.toml").write_text('[saito]\nname = "Sayuri"')
    objects(*PLAY, "--rules", tmp_path / "mine", "--save", tmp_path / "g", typed="1\n")
    (tmp_path / "mine" / "characters.toml").unlink()
    turns = objects("--model", "offline", "--save", tmp_path / "g", typed="sheet\n")
    assert "Sayuri" in turns[-1]["narration"]


def test_roll_answers_each_line_alone():
    lines = "Costich marine shooting, two from the pool, Brace helps, against a four\n"
    sheet, again, plain, talk = objects("roll", "-", typed=lines * 2 + "roll two d20\nhello\n")
    assert sheet["request"] == again["request"] == {
        "character": "costich", "trait": "Ex-Colonial Marine", "tags": ["Shooting"], "pool": 2,
        "helpers": ["brace"], "difficulty": 4, "dice": 6, "sides": 6,
    }  # fmt: skip
    assert len(sheet["faces"]) == 6
    assert (plain["request"]["character"], plain["request"]["sides"]) == (None, 20)
    assert talk["request"] is None
    assert "not a dice request" in talk["message"]


def test_a_dry_run_rolls_nothing():
    (answer,) = objects("roll", "--dry-run", "Saito, strongback")
    assert set(answer) == {"message", "request"}
    assert answer["request"]["difficulty"] is None


@pytest.mark.parametrize("game", ["alien-survivor", "recurring-villain"])
def test_cards_and_simulations_have_the_promised_fields(game):
    cards = objects("improv", "--game", game, "--count", "5")
    assert len({card["text"] for card in cards}) == 5
    assert all(card["kind"] == "obstacle" and card["question"] for card in cards)
    games = objects("simulate", "--game", game, "--games", "3")
    assert [bool(g["over"] and g["scenes"] and g["rolls"]) for g in games] == [True] * 3


def test_secrets_are_printed_only_on_slips_and_only_when_asked():
    sheets, slips = run("sheet", "brace", "--secrets").stdout.split("\f")
    assert "cyborg" in slips
    assert "cyborg" not in sheets + run("sheet").stdout


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (("--model", "offline", "--as", "ripley"), 1, "ripley"),
        (("--model", "offline", "--crew", "saito"), 1, "two"),
        (("improv", "--game", "alien-survivr"), 1, 'Did you mean "alien-survivor"'),
        (("export", "nonesuch"), 1, "no save called"),
        (("check", "nonesuch"), 1, "Cannot read the folder"),
        (("--lan",), 1, "--web"),
        (("simulate", "--games", "many"), 2, "--games"),
    ],
)
def test_bad_input_names_its_cause(arguments, code, cause):
    done = run(*arguments)
    assert done.returncode == code
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


def test_plain_mode_is_sentences_only():
    shown = run(*PLAY, "--plain", typed="map\nsheet\n" + "1\n" * 10).stdout
    assert "Faces:" in shown
    assert not set(shown) & set("\x1b─│■╭")


def test_the_screen_fits_eighty_columns():
    shown = run(*PLAY, typed="map\nsheet\nhelp\nstatus\n" + "1\n" * 200).stdout
    assert "The game is over" in shown
    assert max(len(line) for line in shown.splitlines() if "Saved in" not in line) <= 80
