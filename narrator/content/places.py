"""Where the user's files live."""

import os
from pathlib import Path

import platformdirs

APP = "narrator"


def saves_folder() -> Path:
    home = os.environ.get("NARRATOR_HOME")
    return (Path(home) if home else platformdirs.user_data_path(APP, appauthor=False)) / "saves"


def config_file() -> Path:
    home = os.environ.get("NARRATOR_HOME")
    folder = Path(home) if home else platformdirs.user_config_path(APP, appauthor=False)
    return folder / "config.toml"


def cache_folder() -> Path:
    """Downloaded and converted models."""
    cache = os.environ.get("NARRATOR_CACHE")
    return Path(cache) if cache else platformdirs.user_cache_path(APP, appauthor=False)
