from pathlib import Path

import pytest

from narrator.cli.config import Config, load_config
from narrator.cli.game_start import Launch, take_table
from narrator.core.data import UserError

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"


def test_the_example_shows_every_setting_at_its_default():
    assert load_config(EXAMPLE).model_dump() == Config().model_dump()
    text = EXAMPLE.read_text(encoding="utf-8")
    for table, settings in Config().model_dump().items():
        section = text.partition(f"[{table}]")[2].partition("\n[")[0]
        assert [key for key in settings if f"{key} = " not in section] == []


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[model]\ntimeot = 3", 'model.timeot: unknown key. Did you mean "timeout"'),
        ("[Modle]", 'Did you mean "model"'),
        ('[story]\navoid = "spiders"', "story.avoid: write a list"),
        ('[story]\ngraphic = "lots"', "'mild', 'standard' or 'full'"),
        ('[play]\ngame = "alien"', "c.toml: play.game: There is no game"),
        ('[play]\nrules = "C:\\new"', "play.rules: .*single quotation marks"),
        ('[play]\nrules = "C:\\Users"', "line 2.*single quotation marks"),
        ("[play]\nplain = True", "true and false in lower case"),
    ],
)
def test_a_mistake_names_the_key_and_the_mend(tmp_path, text, message):
    (tmp_path / "c.toml").write_text(text)
    with pytest.raises(UserError, match=message):
        load_config(tmp_path / "c.toml")


def test_a_named_config_file_must_exist(tmp_path):
    with pytest.raises(UserError, match="Cannot read"):
        load_config(tmp_path / "missing.toml")


def test_paths_start_from_the_file_or_from_home(tmp_path):
    (tmp_path / "my.gguf").touch()
    (tmp_path / "c.toml").write_text('play.rules = "my crew"\nmodel.name = "my.gguf"')
    config = load_config(tmp_path / "c.toml")
    assert config.rules_folder(None, "alien-survivor") == tmp_path / "my crew"
    assert config.model.name == str(tmp_path / "my.gguf")
    (tmp_path / "c.toml").write_text('play.rules = "~/crew"\nmodel.name = "qwen3:4b"')
    config = load_config(tmp_path / "c.toml")
    assert config.rules_folder(None, "alien-survivor") == Path.home() / "crew"
    assert config.model.name == "qwen3:4b"


def seated(folder, game=None, **options):
    """The set-up of the game in this folder's save, and the notices given."""
    path, notices = folder / "c.toml", []
    asked = Launch("solo", options, game, None, folder / "s.jsonl", None, path, "offline", None)
    table = take_table(asked, load_config(path), None, notices.append)
    table.close()
    return table.header.setup.options, notices


def test_the_length_may_be_one_that_a_content_folder_adds(tmp_path):
    (tmp_path / "mine").mkdir()
    lengths = (EXAMPLE.parent / "rules" / "alien-survivor" / "pacing.toml").read_text("utf-8")
    (tmp_path / "mine" / "pacing.toml").write_text(lengths.replace("[short]", "[BRISK]"))
    (tmp_path / "c.toml").write_text('play.length = "Brisk"')
    with pytest.raises(UserError, match=r"c\.toml: play\.length: There is no length brisk"):
        seated(tmp_path)
    (tmp_path / "c.toml").write_text('play.length = "Brisk"\nplay.rules = "mine"')
    assert seated(tmp_path)[0]["length"] == "brisk"


@pytest.mark.parametrize(
    ("game", "same", "other"),
    [("alien-survivor", "Johansson", "saito"), ("recurring-villain", "Mara", "quill")],
)
def test_resuming_warns_only_of_flags_that_differ(tmp_path, game, same, other):
    (tmp_path / "c.toml").touch()
    begun, _ = seated(tmp_path, game, **{"as": same})
    assert seated(tmp_path, game, **{"as": same}) == (begun, [])
    kept, (notice,) = seated(tmp_path, game, **{"as": other})
    assert kept == begun
    assert "keeps the set-up" in notice
