"""The saves in the user's own folder."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from itertools import count
from pathlib import Path

from narrator.content.places import expanded, saves_folder
from narrator.core.data import UserError
from narrator.core.limits import StorySettings
from narrator.core.mistakes import nearest
from narrator.english.limits import untouched
from narrator.saves.records import Happened, LimitsSet, Undone
from narrator.saves.save_file import OTHERS, SaveFile
from narrator.saves.save_reader import Saved, read_save

ENDING = ".jsonl"


@dataclass(frozen=True)
class Shelved:
    path: Path
    played: datetime
    game: str = ""  # empty when the save cannot be read
    mode: str = ""
    status: str = "cannot be read"
    over: bool = False
    options: Mapping[str, str] = field(default_factory=dict)  # of its set-up
    seed: int = 0


def shelved() -> Iterator[Shelved]:
    """Newest first, each read only when it is asked for."""
    for path in sorted(_paths(), key=lambda path: path.stat().st_mtime, reverse=True):
        played = datetime.fromtimestamp(path.stat().st_mtime)
        try:
            saved = read_save(path)
        except UserError:
            yield Shelved(path, played)
            continue
        setup = saved.header.setup
        game, standing = saved.header.game, _standing(saved)
        yield Shelved(path, played, game, setup.mode, *standing, setup.options, setup.seed)


def _standing(saved: Saved) -> tuple[str, bool]:
    """The status, and whether the game is over, after the last turn that was not undone."""
    after, avoid = [("", False)], ""
    for _, record in saved.records:
        if isinstance(record, LimitsSet):
            avoid = str(record.settings.get("avoid", ""))
        elif isinstance(record, Happened):
            if record.replaces and len(after) > 1:
                after.pop()
            if not record.continues:
                after.append(after[-1])
            if record.status or record.over:
                after[-1] = (record.status, record.over)
        elif isinstance(record, Undone) and len(after) > 1:
            after.pop()
    status, over = after[-1]
    return untouched(status, StorySettings(avoid=(avoid,))), over


def free_paths(game_id: str) -> Iterator[Path]:
    with suppress(OSError):  # saves made by earlier releases are readable by every user
        saves_folder().mkdir(parents=True, exist_ok=True)
        saves_folder().chmod(saves_folder().stat().st_mode & ~OTHERS)
    paths = (saves_folder() / f"{game_id}-{number}{ENDING}" for number in count(1))
    return (path for path in paths if not path.exists())


def named_save(path: Path) -> Path:
    """`--save` also takes a name from the list of saves, unless a file here has that name."""
    listed = saves_folder() / f"{path}{ENDING}"
    return listed if len(path.parts) == 1 and not path.exists() and listed.is_file() else path


def find_save(name: str) -> Path:
    """A file, or a name from the list of saves."""
    names = {path.stem: path for path in _paths()}
    if name in names:
        return names[name]
    if expanded(name).is_file():
        return expanded(name)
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
