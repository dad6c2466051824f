"""The server that this program runs itself: fetched, started and restarted in the background."""

import contextlib
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from narrator.content.places import cache_folder
from narrator.content.text_files import data_folder, read_text
from narrator.llm import pace
from narrator.llm.chunks import Reply
from narrator.llm.failures import Failure, Silent
from narrator.llm.model import ModelError
from narrator.llm.process import Engine, Order
from narrator.llm.settings import ModelSettings
from narrator.llm.size import Header, is_large, read_header
from narrator.llm.slots import Slots
from narrator.llm.sources import CONVERTED, Source, strong_model

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

RESTART_PAUSES = (1, 5)  # seconds; after one more death the next model, or written text, takes over
NETWORK_PAUSE = 60
STEADY_SECONDS = 300  # a server that lived this long starts again as if for the first time
SMALL_CONTEXT, LARGE_CONTEXT = 2048, 8192  # tokens in a slot
CONTEXT_BYTES = 1.3e9  # for all slots together
MOST_SLOTS = 8
# Without these, SmolLM3 thinks aloud and its template puts today's date ahead of every prompt.
SMOLLM3_FLAGS = "/no_think /system_override"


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
        self._slots: Slots | None = None
        self._prefixes: set[str] = set()
        self._header: Header | None = None
        self._closed = threading.Event()
        self._delay = f"Starting {self.name}"
        self._told = ""
        threading.Thread(target=self._keep_running, daemon=True).start()

    @property
    def delay(self) -> str:
        return f"{self.name} has been stopped." if self._closed.is_set() else self._delay

    @property
    def large(self) -> bool:
        stated = self._header.parameters if self._header else None
        return is_large(self._settings.size, self.name, stated)

    @contextlib.contextmanager
    def serving(
        self, body: dict[str, Any], reply: Reply, cancel: threading.Event
    ) -> Iterator[dict[str, Any]]:
        assert self._slots
        with self._slots.lease(body, reply, cancel) as slot:
            yield self._flagged(body) | {"id_slot": slot, "return_progress": True}

    def warm(self, body: dict[str, Any], cancel: threading.Event) -> None:
        assert self._slots
        self._slots.warm(body, self._flagged(body), cancel)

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

    def _flagged(self, body: dict[str, Any]) -> dict[str, Any]:
        # With the flags, the template would leave native tools out.
        if not self._header or self._header.architecture != "smollm3" or "tools" in body:
            return body
        messages = list(body["messages"])
        system = messages.pop(0)["content"] if messages[0]["role"] == "system" else ""
        flagged = {"role": "system", "content": f"{system} {SMOLLM3_FLAGS}"}
        return body | {"messages": [flagged, *messages]}

    def _order(self, path: Path) -> Order:
        header = self._header = read_header(path)
        context = LARGE_CONTEXT if self.large else SMALL_CONTEXT
        fitting = int(CONTEXT_BYTES / max(context * header.cache_bytes, 1))
        template = data_folder("prompts") / "chat-template.jinja"
        prompts = cache_folder() / "prompts"
        with contextlib.suppress(OSError):  # then each launch reads its prompts again
            prompts.mkdir(mode=0o700, parents=True, exist_ok=True)
        return Order(
            str(path),
            template=read_text(template) if path.name == CONVERTED else "",
            threads=self._settings.threads,
            slots=min(max(fitting, 1), MOST_SLOTS),
            context=context,
            prompts=f"{prompts}{os.sep}",
        )

    def _keep_running(self) -> None:
        try:
            for number, source in enumerate(self._sources):
                self.name, self._header = source.name, None
                try:
                    self._run(source, self._sources[number + 1 :])
                except ModelError as error:
                    self._tell(f"{source.name} cannot be used: {error}.")
        except _Closed:
            pass
        finally:
            self.settled.set()

    def _run(self, source: Source, fallbacks: Sequence[Source]) -> None:
        """Serve one model until the game ends or the model proves unusable."""
        path = source.kept() or self._fetch(source, waits=not any(s.kept() for s in fallbacks))
        on_trial = fallbacks and source == strong_model() and not pace.proved_quick(source)
        self._serve(path, trial=source if on_trial else None)
        deaths = 0
        while deaths < len(RESTART_PAUSES):
            self._tell("The embedded server has stopped, and will be started again.")
            self._closed.wait(RESTART_PAUSES[deaths])
            started = time.monotonic()
            with contextlib.suppress(ModelError):  # it has run before, so it may yet run again
                self._serve(path)
            deaths = 0 if time.monotonic() - started > STEADY_SECONDS else deaths + 1
        raise ModelError("its server keeps stopping, perhaps for lack of memory")

    def _serve(self, path: Path, trial: Source | None = None) -> None:
        """Start the server, and return when it has ended."""
        self._report(f"Starting {self.name}")
        engine = self.engine = Engine()
        try:
            order = self._order(path)
            # The client takes over a second to import, which can pass while the model loads.
            threading.Thread(target=import_module, args=("narrator.llm.connection",)).start()
            url = engine.serve(order)
            from narrator.llm.connection import Connection

            with contextlib.closing(Connection(url, engine.key, embedded=True)) as connection:
                made = (order.path, path.stat().st_mtime_ns, order.template, order.slots)
                edition = f"{version('xllamacpp')} {made}"
                self._slots = Slots(
                    connection, order.slots, Path(order.prompts), edition, self._prefixes
                )
                self._connection = connection
                if trial:
                    self._try_speed(trial, connection)
                self._report("")
                self._show(f"{self.name} is ready, and runs on this machine.")
                self.settled.set()
                engine.wait()
        finally:
            engine.stop()

    def _fetch(self, source: Source, *, waits: bool) -> Path:
        from narrator.llm.downloads import fetch
        from narrator.llm.hub import Interrupted

        while True:
            try:
                return fetch(source, self._progress)
            except Interrupted as error:
                if not waits:
                    raise
                self._tell(f"The download of {source.name} waits: {error}. It will be tried again.")
                self.settled.set()
                if self._closed.wait(NETWORK_PAUSE):
                    raise _Closed from None
            except (ValueError, KeyError, TypeError, AttributeError):
                raise ModelError("its files are not in the form that was expected") from None

    def _try_speed(self, source: Source, connection: "Connection") -> None:
        measured = pace.measure(connection, self._closed)
        self._report(self._delay)  # a trial cut short by the game's end proves nothing
        pace.record(source, measured)
        if not measured.quick:
            raise ModelError(f"{measured}, which is too slow for now")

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
