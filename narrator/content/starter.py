"""A new content folder."""

from collections.abc import Mapping
from pathlib import Path

from narrator.content.folder import entries, toml_files
from narrator.content.reading import data_folder, read_text
from narrator.core.data import UserError
from narrator.games.catalog import known_game


def starter_texts(game_id: str) -> dict[str, str]:
    """A small commented scenario, by file stem."""
    folder = data_folder("rules") / known_game(game_id) / "_starter"
    return {path.stem: read_text(path) for path in toml_files(folder)}


def claim(folder: Path) -> None:
    if folder.exists() and entries(folder):
        raise UserError(f"{folder} already holds files, and they are kept. Name a new folder.")


def write_folder(folder: Path, texts: Mapping[str, str]) -> None:
    claim(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stem, text in texts.items():
            (folder / f"{stem}.toml").write_text(text, encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from None
