"""One request to a model: reworded until the server takes it, and bounded in time and size."""

import contextlib
import json
import threading
import time
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING, Any, Protocol

from narrator.llm.chunks import CHARACTERS_A_TOKEN, Reply
from narrator.llm.dialect import NEW_LIMIT, OLD_LIMIT, Dialect
from narrator.llm.failures import LONG_PAUSE, Failure, Overdue, Rejected, broken, oversized
from narrator.llm.markup import Sieve
from narrator.llm.model import Usage

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

DEFAULT_CONTEXTS = (2048, 4096)  # tokens
RUNAWAY_CHARACTERS = 4000  # with 20 for each token allowed: beyond this, the limit was ignored
# From its first word, a reply has this many time-outs, and one more for each run of tokens that it
# may write and has written. By default that lets a model through at one token a second.
GRACE_TIMEOUTS = 2
TOKENS_A_TIMEOUT = 30


class Host(Protocol):
    """Where the model runs."""

    name: str
    embedded: bool
    nearby: bool  # on this machine, so reading a prompt early is free and worth it

    @property
    def delay(self) -> str:
        """Why it cannot be asked now, or nothing."""

    @property
    def large(self) -> bool: ...

    def connect(self, cancel: threading.Event) -> "Connection": ...

    def serving(
        self, body: dict[str, Any], reply: Reply, cancel: threading.Event
    ) -> contextlib.AbstractContextManager[dict[str, Any]]:
        """Encloses one request, and gives its body as this host wants it."""

    def warm(self, body: dict[str, Any], cancel: threading.Event) -> None: ...

    def recover(self, failure: Failure) -> None: ...

    def close(self) -> None: ...


class Sender:
    def __init__(self, host: Host, timeout: float) -> None:
        self.dialect = Dialect()
        self.usage = Usage()
        self._host = host
        self._timeout = timeout
        self._lock = threading.Lock()

    def whole(self, request: dict[str, Any], cancel: threading.Event) -> Reply:
        pieces = self.streamed(request, cancel, shown=False)
        while True:
            try:
                next(pieces)
            except StopIteration as end:
                reply: Reply = end.value
                return reply

    def streamed(
        self, request: dict[str, Any], cancel: threading.Event, *, shown: bool = True
    ) -> Generator[str, None, Reply]:
        """Once prose has been `shown`, the request cannot be made again."""
        begun = request["messages"][-1]["role"] == "assistant"  # so a first space matters
        while not cancel.is_set():
            connection = self._host.connect(cancel)
            body = self.dialect.worded(request) | {"model": self._host.name}
            reply, sieve, spoke = Reply(), self.dialect.sieve(body), False
            had_room, doubted = self.dialect.thinks, self.dialect.doubts(body)
            try:
                for prose in self._sent(connection, body, reply, sieve, cancel):
                    if prose := prose if spoke or begun else prose.lstrip():
                        spoke = True
                        yield prose
            except Rejected as rejection:
                if spoke or not self.dialect.learn(rejection.reason, body):
                    raise
                continue
            finally:
                self.dialect.observe(body, reply, sieve)
                self.dialect.thinks |= reply.starved and not self._host.embedded
                with self._lock:
                    self.usage += reply.usage(len(json.dumps(body["messages"])))
            cut = reply.finish == "length"
            # Thinking took the answer's room, or the answer may be thinking itself.
            crowded = self.dialect.thinks and not had_room and (cut or not reply.answers())
            if (crowded or (doubted and cut)) and not (spoke and shown):
                continue
            _check_answered(connection.server, reply, self.dialect.thinks)
            _check_read_whole(connection.server, body, reply)
            return reply
        return Reply()

    def _sent(
        self,
        connection: "Connection",
        body: dict[str, Any],
        reply: Reply,
        sieve: Sieve,
        cancel: threading.Event,
    ) -> Iterator[str]:
        allowed = body.get(OLD_LIMIT) or body[NEW_LIMIT]
        started = 0.0
        with (
            self._host.serving(body, reply, cancel) as sent,
            contextlib.closing(connection.chat(sent, self._timeout, cancel)) as chunks,
        ):
            for chunk in chunks:
                reply.add(chunk)
                if reply.length > RUNAWAY_CHARACTERS + 20 * allowed:
                    raise oversized(connection.server)
                # The embedded server first tells its progress through the prompt.
                if reply.begun or not self._host.embedded:
                    started = started or time.monotonic()
                    earned = min(reply.length / CHARACTERS_A_TOKEN, allowed) / TOKENS_A_TIMEOUT
                    if time.monotonic() - started > self._timeout * (GRACE_TIMEOUTS + earned):
                        raise Overdue(connection.server, time.monotonic() - started)
                yield sieve.feed(chunk.text)
        if not cancel.is_set():
            if not reply.finish:
                raise broken(connection.server)
            if not (self.dialect.doubts(body) and reply.finish == "length"):
                yield sieve.finish()


def _check_read_whole(server: str, body: dict[str, Any], reply: Reply) -> None:
    """Ollama cuts a prompt to its context with no error. Only its count of tokens shows that."""
    sent = len(json.dumps([body["messages"], body.get("tools")])) // CHARACTERS_A_TOKEN
    read = reply.usage(0).prompt
    if any(size - 1 <= read <= size < sent * 0.9 for size in DEFAULT_CONTEXTS):
        mend = "Give it a context of 8,192 tokens. On Ollama, set OLLAMA_CONTEXT_LENGTH=8192."
        raise Failure(f"{server} read only {read:,} tokens of the prompt", mend)


def _check_answered(server: str, reply: Reply, thinks: bool) -> None:
    """An empty reply is billed like any other, so it must not pass in silence."""
    if thinks and reply.finish == "length" and not reply.answers():
        mend = "Choose a model that thinks less."
        raise Failure(f"{server} spent all its tokens on thinking", mend, pause=LONG_PAUSE)
    if reply.finish.startswith("content_filter") and not reply.answers():
        raise Failure(f"The content filter of {server} withheld the answer")
