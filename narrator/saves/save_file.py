"""Appends to a save: each record is on the disk whole, or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from narrator.core.data import Data, UserError

OTHERS = 0o077  # a save holds every secret, so only its owner may read it


class SaveTaken(UserError):
    """Another program has this save, or has just made it."""


def holds_a_game(path: Path) -> bool:
    try:
        return path.stat().st_size > 0
    except OSError:
        return False


def _encoded(record: Data) -> bytes:
    return record.model_dump_json(exclude_defaults=True).encode() + b"\n"


class SaveFile:
    """Holds the save's lock from creation until `close`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._whole_bytes = 0  # where the last whole record ends
        self._size = 0  # as last seen, with any torn line
        try:
            self._real = path.resolve()
            if self._real.is_dir():
                raise UserError(f"{path} is a folder. Name a file, such as {path / 'game.jsonl'}.")
            if self._real.exists() and not self._real.is_file():
                raise UserError(f"{path} is not an ordinary file, so it cannot hold a save.")
            self._real.parent.mkdir(parents=True, exist_ok=True)
            self._lock = FileLock(self._beside("lock"), thread_local=False)
            self._lock.acquire(timeout=0)
        except Timeout:
            raise SaveTaken(f"{path} is open in another Narrator. Close that one first.") from None
        except RuntimeError:
            raise UserError(f"{path} is a link that leads back to itself.") from None
        except (FileExistsError, NotADirectoryError):
            raise UserError(f"{path} cannot be made: part of that path is a file.") from None
        except OSError as error:
            raise self._cannot_write(error) from None

    def resume(self, whole_bytes: int, size: int) -> None:
        self._whole_bytes, self._size = whole_bytes, size
        with suppress(OSError):  # not every file system has modes
            self._real.chmod(self._real.stat().st_mode & ~OTHERS)

    def create(self, header: Data) -> None:
        if holds_a_game(self._real):
            raise SaveTaken(f"{self.path} already holds a game. Run the command again to resume.")
        line = _encoded(header)
        draft = self._beside("new")
        try:
            draft.unlink(missing_ok=True)
            draft.touch(mode=0o666 & ~OTHERS)
            with draft.open("wb") as file:
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._real)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise self._cannot_write(error) from None
        self._whole_bytes = self._size = len(line)
        with suppress(OSError):  # the new name must outlast a power cut; Windows cannot do this
            folder = os.open(self._real.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def append(self, record: Data) -> None:
        line = _encoded(record)
        if not self._lock.is_locked:
            raise UserError("The game has been closed, so that was not played.")
        if self._size_on_disk() != self._size:
            raise UserError(
                f"{self.path} was changed, moved or deleted by something else, so that was not "
                "played. Put it back as it was, or quit and open it again."
            )
        try:
            with self._real.open("r+b") as file:
                file.seek(self._whole_bytes - 1)
                if file.read(1) != b"\n":
                    line = b"\n" + line
                file.seek(self._whole_bytes)
                file.truncate()  # drops a torn last line
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                os.truncate(self._real, self._whole_bytes)
            self._size = self._size_on_disk() or self._size
            raise self._cannot_write(error) from None
        self._whole_bytes = self._size = self._whole_bytes + len(line)

    def close(self) -> None:
        if self._lock.is_locked:
            # Removed while still held; filelock turns away anyone who then locks the old file.
            with suppress(OSError):
                self._beside("lock").unlink()
            self._lock.release()

    def _size_on_disk(self) -> int | None:
        try:
            return self._real.stat().st_size
        except OSError:
            return None

    def _beside(self, ending: str) -> Path:
        return self._real.with_name(f".{self._real.name}.{ending}")

    def _cannot_write(self, error: OSError) -> UserError:
        return UserError(
            f"Cannot write the save {self.path}: {error.strerror}. Nothing was changed. "
            "Free some space, or choose a place that you can write to with --save."
        )
