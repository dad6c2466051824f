"""A server that somebody else runs: OpenAI, Ollama, LM Studio, llama.cpp."""

import contextlib
import re
import threading
import time
from typing import TYPE_CHECKING, Any

from narrator.core.text import listed, plain
from narrator.llm.chunks import Reply
from narrator.llm.dialect import Dialect
from narrator.llm.failures import LONG_PAUSE, Failure, Silent
from narrator.llm.model import ModelError
from narrator.llm.settings import ModelSettings, on_this_machine
from narrator.llm.size import is_large

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

MODELS_LISTED = 8
LOADING_SECONDS = 5  # warming that takes longer keeps real requests away, as they would only wait
LEAST_PATIENCE = 300  # seconds
LOADING_PATIENCE = 10  # times the time-out: nobody waits, and the server may be loading its model

# A list of models does not say what each is for.
_NOT_FOR_CHAT = re.compile(
    r"embed|rerank|moderation|whisper|transcribe|tts|audio|realtime|dall-e|image|\bocr"
)


class Service:
    embedded = False

    def __init__(self, settings: ModelSettings) -> None:
        self.name = settings.name or settings.base_url
        self.nearby = on_this_machine(settings.base_url)
        self._settings = settings
        self._named = bool(settings.name)
        self._connection: Connection | None = None
        self._lock = threading.Lock()
        self._warming: list[float] = []  # when each request that is still open began

    @property
    def delay(self) -> str:
        late = time.monotonic() - min(LOADING_SECONDS, self._settings.timeout)
        return f"Loading {self.name}" if min(self._warming, default=late) < late else ""

    @property
    def large(self) -> bool:
        return is_large(self._settings.size, self.name if self._named else "")

    def prepare(self) -> "Connection":
        """Load the client, which takes over a second. Nothing is sent."""
        from narrator.llm.connection import Connection

        with self._lock:
            if self._connection is None:
                key = self._settings.api_key.get_secret_value()
                try:
                    self._connection = Connection(self._settings.base_url, key)
                except Exception as error:  # its text may hold a proxy's password
                    raise Failure(
                        f"The client cannot be set up ({type(error).__name__})",
                        "Check the base URL and the proxy and certificate variables.",
                    ) from None
            return self._connection

    def chat_models(self, cancel: threading.Event) -> list[str]:
        names = self.prepare().models(self._settings.timeout, cancel)
        return [name for name in dict.fromkeys(names) if name and not _NOT_FOR_CHAT.search(name)]

    def connect(self, cancel: threading.Event) -> "Connection":
        connection = self.prepare()
        if not self._named:
            names = self.chat_models(cancel)
            if len(names) == 1:
                self.name, self._named = plain(names[0]), True
            elif not cancel.is_set():
                cause = f"{connection.server} has {some_of(names)}"
                raise Failure(cause, "Choose one with --model.", pause=LONG_PAUSE)
        return connection

    def serving(
        self, body: dict[str, Any], reply: Reply, cancel: threading.Event
    ) -> contextlib.AbstractContextManager[dict[str, Any]]:
        return contextlib.nullcontext(body)

    def warm(self, body: dict[str, Any], cancel: threading.Event) -> None:
        connection, began = self.connect(cancel), time.monotonic()
        patience = max(self._settings.timeout * LOADING_PATIENCE, LEAST_PATIENCE)
        self._warming.append(began)
        try:
            next(connection.chat(body | {"model": self.name}, patience, cancel), None)
        finally:
            self._warming.remove(began)

    def load(self) -> None:
        """Ollama abandons a load when its client hangs up, so one request waits it out."""
        request = {"messages": [{"role": "user", "content": "Hello."}]}
        self.warm(Dialect().for_warming(request), threading.Event())

    def recover(self, failure: Failure) -> None:
        def load() -> None:
            with contextlib.suppress(ModelError):  # the next request meets it again
                self.load()

        if isinstance(failure, Silent) and self.nearby and not self._warming:
            threading.Thread(target=load, daemon=True).start()

    def close(self) -> None:
        if self._connection:
            self._connection.close()


def some_of(names: list[str]) -> str:
    shown = [plain(name)[:80] for name in names[:MODELS_LISTED]]
    more = [f"{len(names) - len(shown)} more"] if len(names) > len(shown) else []
    return listed(shown + more) or "no models"
