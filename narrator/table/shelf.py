"""The saves in the user's own folder."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

from narrator.content.places import saves_folder
from narrator.core.data import UserError
from narrator.core.mistakes import nearest
from narrator.table.reading import read_save
from narrator.table.records import Happened
from narrator.table.writing import SaveFile

ENDING = ".jsonl"


@dataclass(frozen=True)
class Shelved:
    path: Path
    played: datetime
    game: str = ""  # empty when the save cannot be read
    mode: str = ""
    status: str = "cannot be read"
    over: bool = False


def shelved() -> Iterator[Shelved]:
    """Newest first, each read only when it is asked for."""
    for path in sorted(_paths(), key=lambda path: path.stat().st_mtime, reverse=True):
        played = datetime.fromtimestamp(path.stat().st_mtime)
        try:
            saved = read_save(path)
        except UserError:
            yield Shelved(path, played)
            continue
        turns = [r for _, r in saved.records if isinstance(r, Happened) and r.events]
        status, over = (turns[-1].status, turns[-1].over) if turns else ("", False)
        yield Shelved(path, played, saved.header.game, saved.header.setup.mode, status, over)


def fresh_path(game_id: str) -> Path:
    paths = (saves_folder() / f"{game_id}-{number}{ENDING}" for number in count(1))
    return next(path for path in paths if not path.exists())


def find_save(name: str) -> Path:
    """A file, or a name from the list of saves."""
    names = {path.stem: path for path in _paths()}
    if name in names:
        return names[name]
    if Path(name).is_file():
        return Path(name)
    hint = nearest(name, names) if names else "No game has been saved yet."
    raise UserError(f'There is no save called "{name}". {hint}')


def delete_save(path: Path) -> None:
    if path not in _paths():
        read_save(path)  # never delete some other file that was named by mistake
    save = SaveFile(path)
    try:
        path.unlink()
    except OSError as error:
        raise UserError(f"Cannot delete {path}: {error.strerror}.") from None
    finally:
        save.close()


def _paths() -> list[Path]:
    return [path for path in saves_folder().glob(f"*{ENDING}") if path.is_file()]
