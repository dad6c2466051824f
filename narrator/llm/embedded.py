"""The server that this program runs itself: fetched, started and restarted in the background."""

import contextlib
import re
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.content.reading import data_folder, read_text
from narrator.llm.choosing import READING_SPEED, note_speed, on_trial
from narrator.llm.failures import Failure, Silent
from narrator.llm.model import ModelError
from narrator.llm.process import Engine
from narrator.llm.settings import ModelSettings
from narrator.llm.sources import CONVERTED, Source

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

RESTART_PAUSES = (1, 5, 30, 120)  # seconds
NETWORK_PAUSE = 60
STEADY_SECONDS = 300  # a server that lived this long starts again as if for the first time
SPEED_TRIAL_TOKENS = 24


class _Closed(Exception):
    """Unwinds the background work when the game ends."""


class Embedded:
    embedded = True
    nearby = True

    def __init__(
        self, sources: Sequence[Source], settings: ModelSettings, notify: Callable[[str], None]
    ) -> None:
        """`sources` are tried in turn, the best first."""
        self.name = sources[0].name
        self.engine: Engine | None = None
        self.settled = threading.Event()  # the first start has ended, well or badly
        self._sources = sources
        self._settings = settings
        self._notify = notify
        self._connection: Connection | None = None
        self._closed = threading.Event()
        self._delay = f"Starting {self.name}"
        self._told = ""
        threading.Thread(target=self._keep_running, daemon=True).start()

    @property
    def delay(self) -> str:
        return f"{self.name} has been stopped." if self._closed.is_set() else self._delay

    def connect(self, cancel: threading.Event) -> "Connection":
        if self._connection is None:
            raise Failure("The embedded server is not running")
        return self._connection

    def recover(self, failure: Failure) -> None:
        if isinstance(failure, Silent) and self.engine:
            self.engine.stop()

    def close(self) -> None:
        self._closed.set()
        if self.engine:
            self.engine.stop()

    def _keep_running(self) -> None:
        try:
            for source in self._sources:
                self.name = source.name
                try:
                    self._run(source, last=source is self._sources[-1])
                except ModelError as error:
                    self._tell(f"{source.name} cannot be used: {error}.")
        except _Closed:
            pass
        finally:
            self.settled.set()

    def _run(self, source: Source, *, last: bool) -> None:
        """Serve one model until the game ends or the model proves unusable."""
        path = source.kept() or self._fetch(source)
        self._serve(path, trial=source if not last and on_trial(source) else None)
        deaths = 0
        while True:
            self._tell("The embedded server has stopped, and will be started again.")
            self._closed.wait(RESTART_PAUSES[min(deaths, len(RESTART_PAUSES) - 1)])
            started = time.monotonic()
            with contextlib.suppress(ModelError):  # it has run before, so it may yet run again
                self._serve(path)
            deaths = 0 if time.monotonic() - started > STEADY_SECONDS else deaths + 1

    def _serve(self, path: Path, trial: Source | None = None) -> None:
        """Start the server, and return when it has ended."""
        self._report(f"Starting {self.name}")
        engine = self.engine = Engine()
        try:
            template = data_folder("prompts") / "chat-template.jinja"
            chat_template = read_text(template) if path.name == CONVERTED else ""
            url = engine.serve(path, chat_template, self._settings.threads)
            from narrator.llm.connection import Connection

            with contextlib.closing(Connection(url, engine.key, embedded=True)) as connection:
                self._connection = connection
                if trial:
                    self._try_speed(trial, connection)
                self._report("")
                self._show(f"{self.name} is ready, and runs on this machine.")
                self.settled.set()
                engine.wait()
        finally:
            engine.stop()

    def _fetch(self, source: Source) -> Path:
        from narrator.llm.fetching import fetch
        from narrator.llm.hub import Interrupted

        while True:
            try:
                return fetch(source, self._progress)
            except Interrupted as error:
                self._tell(f"The download of {source.name} waits: {error}. It will be tried again.")
                self.settled.set()
                if self._closed.wait(NETWORK_PAUSE):
                    raise _Closed from None
            except (ValueError, KeyError, TypeError, AttributeError):
                raise ModelError("its files are not in the form that was expected") from None

    def _try_speed(self, source: Source, connection: "Connection") -> None:
        body = {
            "model": self.name,
            "messages": [{"role": "user", "content": "1 2 3"}],
            "max_tokens": SPEED_TRIAL_TOKENS,
            "ignore_eos": True,
            "stream": True,
        }
        times = [time.monotonic() for _ in connection.chat(body, 120, self._closed)]
        self._report(self._delay)  # a trial cut short by the game's end proves nothing
        speed = SPEED_TRIAL_TOKENS / max(times[-1] - times[0], 1e-3) if times else 0
        with contextlib.suppress(OSError):
            note_speed(source, speed)
        if speed < READING_SPEED:
            raise ModelError(f"it writes {speed:.1f} tokens a second here, slower than one reads")

    def _report(self, status: str) -> None:
        if self._closed.is_set():
            raise _Closed
        self._delay = status

    def _progress(self, status: str) -> None:
        """`delay` follows every step, while a line is shown only for each quarter."""
        self._report(status)
        self._show(status, re.sub(r"(\d+)%", lambda done: str(min(int(done[1]) // 25, 3)), status))

    def _tell(self, line: str) -> None:
        self._report(line)
        self._show(line)

    def _show(self, line: str, gist: str = "") -> None:
        if (gist or line) != self._told:
            self._told = gist or line
            self._notify(line)
