"""Files that a released Narrator made. They must go on opening whole, so never edit them."""

import shutil
import tomllib
from pathlib import Path

import pytest

from narrator.cli.config import load_config
from narrator.saves.export import export_story
from narrator.saves.records import FORMAT
from narrator.session.reply import HOST
from tests.playing import objects, play_until, resumed, run

SAMPLES = Path(__file__).parent / "samples"
FIRST = SAMPLES / "format-1"


@pytest.fixture
def sample(tmp_path):
    return lambda name: resumed(Path(shutil.copy(FIRST / f"{name}.jsonl", tmp_path)))


def test_every_format_has_samples():
    assert {path.name for path in SAMPLES.glob("format-*")} == {
        f"format-{n + 1}" for n in range(FORMAT)
    }


def test_a_finished_solo_game_keeps_its_ending_and_its_prose(sample):
    session = sample("alien-survivor-solo")
    summary = session.view().summary
    assert (summary["scene"], summary["survivor"]) == (11, "braugher")
    assert summary["characters"]["braugher"] == {"health": 4, "pool": 6, "conditions": ["crazed"]}
    story = export_story(session.table.chronicle, spoilers=False)
    assert "Saito rubs his hands together." in story  # a model's sentence
    session.say(HOST, "undo")
    play_until(session, lambda view: view.over)


def test_a_table_keeps_its_own_content_corrections_limits_and_waiting_roll(sample):
    session = sample("alien-survivor-table")
    characters = session.view().summary["characters"]
    assert characters["vega"] == {"health": 8, "pool": 4, "conditions": []}
    assert characters["costich"]["conditions"] == []
    assert session.table.chronicle.limits == {"avoid": ["drowning"]}
    rolled = next(event for event in session.say(HOST, "roll").events if event.type == "rolled")
    assert (rolled.character, len(rolled.faces)) == ("costich", 3)


def test_an_old_table_understands_todays_phrases(sample):
    session = sample("alien-survivor-table")
    session.say(HOST, "cancel")
    assert session.say(HOST, "Vega is lost in thought").events == []
    session.say(HOST, "Vega and Costich take 1 damage")
    assert session.view().summary["characters"]["vega"]["health"] == 7
    assert "secret" in session.say(HOST, "Vega, no trait, plus the secret die").refusal


def test_a_game_of_recurring_villain_opens_and_plays_on(sample):
    session = sample("recurring-villain")
    assert session.view().over
    session.say(HOST, "undo")
    assert not session.view().over
    play_until(session, lambda view: view.over)


def test_every_setting_of_a_config_file_is_kept():
    written = tomllib.loads((FIRST / "config.toml").read_text(encoding="utf-8"))
    written["play"]["rules"] = str(FIRST / "my-rules")
    config = load_config(FIRST / "config.toml")
    for table, settings in written.items():
        for key, value in settings.items():
            kept = getattr(getattr(config, table), key)
            kept = kept.get_secret_value() if hasattr(kept, "get_secret_value") else kept
            assert kept == (tuple(value) if isinstance(value, list) else value), key


def test_a_content_folder_is_sound_and_plays():
    folder = FIRST / "my-rules"
    assert objects("check", folder) == [{"sound": True, "mistakes": []}]
    [opening] = objects("play", "--as", "vega", "--model", "offline", "--rules", folder)
    assert "vega" in opening["state"]["characters"]
    [card] = objects("improv", "obstacle", "canteen kitchen", "--rules", folder)
    assert "cooking oil" in card["text"]


def test_keys_with_no_effect_are_named_once(tmp_path):
    save = shutil.copy(FIRST / "alien-survivor-solo.jsonl", tmp_path)
    runs = (run("play", "--save", save, "--model", "offline") for _ in range(2))
    first, second = (" ".join((done.stdout + done.stderr).split()) for done in runs)
    assert "claims, verbs in telling.toml" in first
    assert "no effect" not in second


@pytest.mark.parametrize(
    ("name", "met"),
    [
        ("alien-survivor-solo", "Teo"),
        ("alien-survivor-table", "Dr. Okonkwo"),
        ("recurring-villain", "Governor Pell"),
    ],
)
def test_a_save_of_format_2_keeps_its_fiction_and_plays_on(tmp_path, name, met):
    session = resumed(Path(shutil.copy(SAMPLES / "format-2" / f"{name}.jsonl", tmp_path)))
    assert met in [entry.name for entry in session.view().fiction if entry.kind == "person"]
    assert "## The journal" in export_story(session.table.chronicle, spoilers=False)
    assert session.say(HOST, "undo").refusal is None
    assert session.say(HOST, "1").refusal is None
