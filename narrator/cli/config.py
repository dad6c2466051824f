"""The config file. Each table belongs to the package that uses it."""

import os
from pathlib import Path
from typing import Literal

from pydantic import Field

from narrator.content.places import config_file
from narrator.content.reading import read_toml
from narrator.core.data import Data, UserError
from narrator.core.mistakes import ContentMistakes, validated
from narrator.games.catalog import DEFAULT_GAME, known_game
from narrator.models.settings import ModelSettings, choose_model
from narrator.speech.settings import SpeechSettings
from narrator.storyteller.settings import StorySettings
from narrator.web.settings import WebSettings


class PlaySettings(Data):
    game: str = DEFAULT_GAME
    rules: str = ""
    length: Literal["", "short", "standard"] = ""
    plain: bool = False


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
        own = self.play.rules and game_id == known_game(self.play.game)
        return flag or (Path(self.play.rules).expanduser() if own else None)

    def chosen_model(self, name: str | None, base_url: str | None, default: str) -> ModelSettings:
        return choose_model(self.model, os.environ, name=name, base_url=base_url, default=default)


def load_config(flag: Path | None) -> Config:
    path = flag or config_file()
    if flag is None and not path.exists():
        return Config()
    try:
        return validated({"config": read_toml(path)}, "config", Config)
    except ContentMistakes as error:
        raise UserError("\n".join(f"{path}: {mistake}" for mistake in error.mistakes)) from None
