"""The config file. Each table belongs to the package that uses it."""

import os
import re
from pathlib import Path
from typing import Any

from pydantic import Field, field_validator

from narrator.content.places import config_file, expanded
from narrator.content.text_files import BACKSLASHES, read_toml
from narrator.core.data import Data, UserError
from narrator.core.limits import StorySettings
from narrator.core.mistakes import ContentMistakes, validated
from narrator.games.catalog import DEFAULT_GAME, known_game
from narrator.llm.preference import load_preference
from narrator.llm.settings import LOCAL, ModelSettings, choose_model, is_named
from narrator.speech.settings import SpeechSettings
from narrator.web.settings import WebSettings


class PlaySettings(Data):
    game: str = DEFAULT_GAME
    rules: str = ""
    length: str = ""  # judged by the game, as a content folder can add lengths
    plain: bool = False

    @field_validator("game")
    @classmethod
    def _known(cls, name: str) -> str:
        try:
            return known_game(name)
        except UserError as error:
            raise ValueError(str(error)) from None

    @field_validator("rules")
    @classmethod
    def _unmangled(cls, path: str) -> str:
        if re.search(r"[\x00-\x1f]", path):  # as "C:\new" becomes
            raise ValueError(f"a backslash was read as an escape. {BACKSLASHES}")
        return path


class Config(Data):
    play: PlaySettings = Field(default_factory=PlaySettings)
    model: ModelSettings = Field(default_factory=ModelSettings)
    story: StorySettings = Field(default_factory=StorySettings)
    speech: SpeechSettings = Field(default_factory=SpeechSettings)
    web: WebSettings = Field(default_factory=WebSettings)

    def game_id(self, flag: str | None) -> str:
        return known_game(flag or self.play.game)

    def rules_folder(self, flag: Path | None, game_id: str) -> Path | None:
        """The file's folder was made for the file's game, and would not fit another."""
        own = self.play.rules and game_id == self.play.game
        return flag or (Path(self.play.rules) if own else None)

    def chosen_model(self, name: str | None, base_url: str | None, default: str) -> ModelSettings:
        """Where the default would be the included model, the one picked in the menu is used."""
        unnamed = default == LOCAL and not is_named(self.model, os.environ, name, base_url)
        if unnamed and (preference := load_preference()):
            return preference.settings(self.model, os.environ)
        return choose_model(self.model, os.environ, name=name, base_url=base_url, default=default)


def load_config(flag: Path | None) -> Config:
    path = flag or config_file()
    if flag is None and not path.exists():
        return Config()
    written = read_toml(path)
    _anchor_paths(written, path.parent)
    try:
        return validated({"config": written}, "config", Config)
    except ContentMistakes as error:
        raise UserError("\n".join(f"{path}: {mistake}" for mistake in error.mistakes)) from None


def _anchor_paths(written: dict[str, Any], folder: Path) -> None:
    """A path in the file starts from the file's folder, wherever the program is run."""
    for table, key in (("play", "rules"), ("model", "name"), ("speech", "whisper")):
        settings = written.get(table)
        if isinstance(settings, dict) and isinstance(name := settings.get(key), str) and name:
            path = folder / expanded(name)
            # The last two may instead be names, such as "base" or "qwen3:4b".
            is_model = path.suffix.lower() == ".gguf" and path.is_file()
            is_whisper = key == "whisper" and path.is_dir()
            if key == "rules" or is_model or is_whisper:
                settings[key] = str(path.absolute())
