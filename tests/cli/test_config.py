from pathlib import Path

import pytest

from narrator.cli.config import Config, load_config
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
