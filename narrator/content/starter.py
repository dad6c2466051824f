"""A new content folder."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from narrator.content.folder import entries, toml_files
from narrator.content.loader import load_content
from narrator.content.text_files import data_folder, read_text
from narrator.core.data import UserError
from narrator.core.mistakes import ContentMistakes, Mistake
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


def mistakes_in(game_id: str, texts: Mapping[str, str]) -> Sequence[Mistake]:
    """What `narrator check` would say of a folder with these files."""
    with TemporaryDirectory() as folder:
        write_folder(Path(folder), texts)
        try:
            load_content(game_id, Path(folder))
        except ContentMistakes as error:
            return error.mistakes or [Mistake(("",), str(error))]
    return []
