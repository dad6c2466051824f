"""Where the user's files live."""

import os
from pathlib import Path

import platformdirs

APP = "narrator"


def expanded(path: str | Path) -> Path:
    """Only some shells expand `~`, and none does in a file."""
    try:
        return Path(path).expanduser()
    except RuntimeError:  # no such user
        return Path(path)


def saves_folder() -> Path:
    home = os.environ.get("NARRATOR_HOME")
    folder = expanded(home) if home else platformdirs.user_data_path(APP, appauthor=False)
    return folder / "saves"


def config_file() -> Path:
    home = os.environ.get("NARRATOR_HOME")
    folder = expanded(home) if home else platformdirs.user_config_path(APP, appauthor=False)
    return folder / "config.toml"


def cache_folder() -> Path:
    """Downloaded and converted models."""
    cache = os.environ.get("NARRATOR_CACHE")
    return expanded(cache) if cache else platformdirs.user_cache_path(APP, appauthor=False)
