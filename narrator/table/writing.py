"""Appends to a save: each record is on the disk whole, or not at all."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from narrator.core.data import Data, UserError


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
        self.whole_bytes = 0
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
            raise UserError(f"{path} is open in another Narrator. Close that one first.") from None
        except OSError as error:
            raise self._cannot_write(error) from None

    def create(self, header: Data) -> None:
        line = _encoded(header)
        draft = self._beside("new")
        try:
            with draft.open("wb") as file:
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._real)
        except OSError as error:
            with suppress(OSError):
                draft.unlink()
            raise self._cannot_write(error) from None
        self.whole_bytes = len(line)

    def append(self, record: Data) -> None:
        line = _encoded(record)
        try:
            with self._real.open("r+b") as file:
                file.seek(self.whole_bytes - 1)
                if file.read(1) != b"\n":
                    line = b"\n" + line
                file.seek(self.whole_bytes)
                file.truncate()  # drops a torn last line
                file.write(line)
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            with suppress(OSError):
                os.truncate(self._real, self.whole_bytes)
            raise self._cannot_write(error) from None
        self.whole_bytes += len(line)

    def close(self) -> None:
        self._lock.release()

    def _beside(self, ending: str) -> Path:
        return self._real.with_name(f".{self._real.name}.{ending}")

    def _cannot_write(self, error: OSError) -> UserError:
        return UserError(
            f"Cannot write the save {self.path}: {error.strerror}. Nothing was changed. "
            "Free some space, or choose a place that you can write to with --save."
        )
