"""Starts and stops the child process that holds llama.cpp."""

import contextlib
import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from narrator.core.text import plain
from narrator.llm.model import ModelError

MOST_THREADS = 8  # beyond this, memory sets the pace
ILLEGAL_INSTRUCTION = (-signal.SIGILL, 0xC000001D)  # as POSIX and Windows report it


@dataclass(frozen=True, slots=True)
class Machine:
    processors: int
    free_memory: int
    accelerated: bool


@dataclass(frozen=True, slots=True)
class Order:
    """What the engine is to serve."""

    path: str
    template: str = ""  # in place of the file's own
    threads: int = 0
    slots: int = 1
    context: int = 2048  # tokens in each slot
    prompts: str = ""  # the folder for saved prompts, with a separator at its end


def free_memory() -> int:
    import psutil

    return int(psutil.virtual_memory().available)


def this_machine() -> Machine:
    """Asking the engine also shows that it runs here, before gigabytes are fetched for it."""
    engine = Engine()
    try:
        return Machine(_processors(), free_memory(), **engine.ask({}))
    finally:
        engine.stop()


class Engine:
    def __init__(self) -> None:
        self.key = secrets.token_urlsafe(24)
        self.load_seconds = 0.0
        self._complaints: deque[str] = deque(maxlen=20)
        try:
            self._child = subprocess.Popen(
                # -P keeps files in the working folder from standing in for modules.
                [sys.executable, "-P", str(Path(__file__).with_name("engine.py"))],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                env=_environment(),
                encoding="utf-8",
                errors="replace",
                # Out of the terminal's reach, so that Ctrl-C there leaves it running.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
        except OSError as error:
            raise ModelError(f"its process cannot start ({error.strerror})") from None
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    @property
    def pid(self) -> int:
        return self._child.pid

    def serve(self, order: Order) -> str:
        """Load a model, and return the server's base URL."""
        count = _processors()
        # On a large machine every second processor is most likely the same core again.
        threads = order.threads or min(max(count // 2, min(count, 4)), MOST_THREADS)
        start = time.monotonic()
        answer = self.ask(asdict(order) | {"threads": threads, "key": self.key})
        self.load_seconds = time.monotonic() - start
        return f"{answer['address']}/v1"

    def ask(self, order: dict[str, Any]) -> dict[str, Any]:
        assert self._child.stdin and self._child.stdout
        try:
            with self._child.stdout as answers:
                print(json.dumps(order), file=self._child.stdin, flush=True)
                return dict(json.loads(answers.readline()))
        except (OSError, ValueError):
            raise ModelError(self._cause_of_death()) from None

    def wait(self) -> None:
        self._child.wait()

    def stop(self) -> None:
        assert self._child.stdin
        self._child.kill()
        # Where a launcher stands between us and Python, only the closed pipe reaches it.
        with contextlib.suppress(OSError):
            self._child.stdin.close()
        self._child.wait()

    def _listen(self) -> None:
        assert self._child.stderr
        with self._child.stderr as lines:
            self._complaints.extend(lines)

    def _cause_of_death(self) -> str:
        self._listener.join(5)
        self.stop()
        said = [plain(line) for line in self._complaints if line.strip()]
        if self._child.returncode in ILLEGAL_INSTRUCTION:
            return "llama.cpp needs a processor with AVX2"
        if any("No module named 'xllamacpp'" in line for line in said):
            return "llama.cpp is not built for this kind of machine; a service still works"
        if any("libgomp" in line for line in said):
            return "llama.cpp needs the system's libgomp (on Debian: apt install libgomp1)"
        if not said:
            return "llama.cpp was stopped, perhaps for lack of memory"
        first_error = next((line for line in said if "error" in line.lower()), said[-1])
        return f"llama.cpp says: {first_error.rpartition('model: ')[2][:200]}"


def _processors() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _environment() -> dict[str, str]:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("OPENAI_", "NARRATOR_", "HF_", "LLAMA_"))
    }
    # A thread that spins for long holds the very core that the thread it awaits needs.
    return {"GOMP_SPINCOUNT": "3000"} | inherited
