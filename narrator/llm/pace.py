"""How fast a model reads and writes on this machine, and the record of its trials."""

import contextlib
import threading
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING

from narrator.llm.sources import Source

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

# Tokens a second. People read 200 words a minute, and a turn brings about 100 new tokens.
LEAST_WRITTEN, LEAST_READ = 4.5, 20
# The machine may only be busy, so one slow trial settles nothing, and three not for ever.
SLOW_TRIALS = 3
REMEMBERED_SECONDS = 30 * 24 * 3600
PATIENCE_SECONDS = 300


@dataclass(frozen=True, slots=True)
class Pace:
    read: float
    written: float

    @property
    def quick(self) -> bool:
        return self.read >= LEAST_READ and self.written >= LEAST_WRITTEN

    def __str__(self) -> str:
        return f"it reads {self.read:.0f} and writes {self.written:.1f} tokens a second here"


def measure(connection: "Connection", cancel: threading.Event) -> Pace:
    body = {"prompt": "1 2 3 4 " * 8, "n_predict": 16, "ignore_eos": True, "cache_prompt": False}
    timings = connection.post("/completion", body, PATIENCE_SECONDS, cancel).get("timings", {})
    return Pace(timings.get("prompt_per_second") or 0, timings.get("predicted_per_second") or 0)


def record(source: Source, pace: Pace) -> None:
    with contextlib.suppress(OSError):
        (source.folder / ("quick" if pace.quick else f"slow-{time.time_ns()}")).touch()


def proved_quick(source: Source) -> bool:
    return (source.folder / "quick").exists()


def proved_slow(source: Source) -> bool:
    since = time.time() - REMEMBERED_SECONDS
    slow = [trial for trial in source.folder.glob("slow-*") if trial.stat().st_mtime > since]
    return len(slow) >= SLOW_TRIALS and not proved_quick(source)
