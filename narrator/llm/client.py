"""A model behind an OpenAI-compatible server, be that the embedded one or a service."""

import contextlib
import json
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Protocol

from narrator.llm import rounds
from narrator.llm.calls import Question, Wording, trial
from narrator.llm.dialect import WARMING, Dialect
from narrator.llm.failures import Failure, Rejected, broken
from narrator.llm.markup import Sieve
from narrator.llm.model import Answer, Example, Function, Message, ModelError, ToolCall, Turn, Usage
from narrator.llm.replies import Reply
from narrator.llm.schemas import offered
from narrator.llm.settings import ModelSettings, Way
from narrator.llm.slots import PREFIX_END

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

PAUSES = (2, 5, 15, 30, 60)  # seconds, after one failure in a row, two, and so on
RUNAWAY_CHARACTERS = 4000  # with 20 for each token allowed: beyond this, the limit was ignored
WAYS: tuple[Way, ...] = ("native", "json_schema", "text")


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


class ServedModel:
    def __init__(
        self,
        host: Host,
        settings: ModelSettings,
        wording: Wording,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.host = host
        self.usage = Usage()
        self._timeout = settings.timeout
        self._wording = wording
        self._clock = clock
        self._dialect = Dialect()
        self._lock = threading.Lock()
        self._failures = 0
        self._trouble = ""
        self._paused_until = clock()
        self._found_way = None if settings.tools == "auto" else settings.tools

    @property
    def name(self) -> str:
        return self.host.name

    @property
    def embedded(self) -> bool:
        return self.host.embedded

    @property
    def large(self) -> bool:
        return self.host.large

    @property
    def ready(self) -> bool:
        return not self.host.delay and self._clock() >= self._paused_until

    @property
    def status(self) -> str:
        if (wait := self._paused_until - self._clock()) > 0:
            return self.host.delay or f"{self._trouble} Next try in {max(wait, 1):.0f} s."
        return self.host.delay or f"{self.name} is ready."

    def stream(
        self,
        messages: Sequence[Turn],
        *,
        max_tokens: int,
        temperature: float,
        cancel: threading.Event,
        stop: Sequence[str] = (),
        grammar: str = "",
    ) -> Iterator[str]:
        request: dict[str, Any] = {"max_tokens": max_tokens, "temperature": temperature}
        request["messages"] = rounds.without_tools(messages, self._wording)
        if stop and not self._dialect.thinks:  # a stop would end the thinking as well
            request["stop"] = list(stop)
        if grammar and self.embedded:
            request["grammar"] = grammar
        with self._attempt():
            yield from self._exchange(request, cancel)

    def call(
        self,
        messages: Sequence[Message],
        tools: Sequence[Function],
        *,
        cancel: threading.Event,
        examples: Sequence[Example] = (),
        max_tokens: int = 200,
        temperature: float = 0.0,
    ) -> list[ToolCall]:
        if not offered(tools):
            return []
        question = Question(messages, tools, examples)
        limits = {"max_tokens": max_tokens, "temperature": temperature}
        reply = self._with_tools(lambda way: question.request(way, self._wording) | limits, cancel)
        return [] if cancel.is_set() else question.calls(reply)

    def respond(
        self,
        messages: Sequence[Turn],
        tools: Sequence[Function] = (),
        *,
        cancel: threading.Event,
        max_tokens: int = 600,
        temperature: float = 0.7,
    ) -> Answer:
        limits = {"max_tokens": max_tokens, "temperature": temperature}
        reply = self._with_tools(
            lambda way: rounds.request(messages, tools, way, self._wording) | limits, cancel
        )
        return Answer() if cancel.is_set() else rounds.answer(reply, tools)

    def warm(
        self,
        messages: Sequence[Message],
        *,
        cancel: threading.Event,
        tools: Sequence[Function] = (),
        examples: Sequence[Example] = (),
    ) -> None:
        if not (self.ready and self.host.nearby):
            return
        # A failure here is left for a real request to meet and report.
        with contextlib.suppress(ModelError):
            messages = [*messages, {"role": "user", "content": PREFIX_END}]
            request: dict[str, Any] = {"messages": messages}
            if tools or examples:
                question = Question(messages, tools, examples)
                request = question.request(self._find_way(cancel), self._wording)
            self.host.warm(self._dialect.worded(request | {"max_tokens": WARMING}), cancel)

    def way(self, cancel: threading.Event) -> Way:
        if self._way:
            return self._way
        with self._attempt():
            return self._find_way(cancel)

    def close(self) -> None:
        self.host.close()

    @property
    def _way(self) -> Way | None:
        # Native tools head the prompt, so on a processor each change of them would cost the cache.
        return self._found_way or ("json_schema" if self.embedded and not self.large else None)

    def _with_tools(
        self, request: Callable[[Way], dict[str, Any]], cancel: threading.Event
    ) -> Reply:
        way = self.way(cancel)
        with self._attempt():
            while True:
                try:
                    return self._whole(request(way), cancel)
                except Rejected as rejection:
                    # A way that passed the trial can still fail on a richer schema.
                    if way == WAYS[-1] or not rejection.about_tools:
                        raise
                    way = self._found_way = WAYS[WAYS.index(way) + 1]

    def _find_way(self, cancel: threading.Event) -> Way:
        found = self._way or next((w for w in WAYS[:-1] if self._passes(w, cancel)), WAYS[-1])
        if not cancel.is_set():
            self._found_way = found
        return found

    def _passes(self, way: Way, cancel: threading.Event) -> bool:
        question = trial(self._wording)
        request = question.request(way, self._wording) | {"max_tokens": 100, "temperature": 0}
        # Without the forms spelled out, only a server that keeps to the schema can answer in it.
        request["messages"] = question.messages
        try:
            calls = question.calls(self._whole(request, cancel))
        except Rejected as rejection:
            if rejection.status >= 500 and not rejection.about_tools:
                raise
            return False
        tool = question.tools[0]
        fields = tool.parameters["properties"].keys()
        return any(call.name == tool.name and call.arguments.keys() == fields for call in calls)

    @contextlib.contextmanager
    def _attempt(self) -> Iterator[None]:
        if not self.ready:
            raise ModelError(self.status)
        try:
            yield
        except Failure as failure:
            with self._lock:
                pause = max(failure.pause, PAUSES[min(self._failures, len(PAUSES) - 1)])
                self._failures += 1
                self._trouble, self._paused_until = failure.cause, self._clock() + pause
            self.host.recover(failure)
            raise
        except GeneratorExit:
            self._failures = 0  # the reader had all the prose that it wanted
            raise
        self._failures = 0

    def _whole(self, request: dict[str, Any], cancel: threading.Event) -> Reply:
        exchange = self._exchange(request, cancel)
        while True:
            try:
                next(exchange)
            except StopIteration as end:
                reply: Reply = end.value
                return reply

    def _exchange(
        self, request: dict[str, Any], cancel: threading.Event
    ) -> Generator[str, None, Reply]:
        """Send a request, reworded until the server takes it."""
        begun = request["messages"][-1]["role"] == "assistant"  # so a first space matters
        while not cancel.is_set():
            connection = self.host.connect(cancel)
            body = self._dialect.worded(request) | {"model": self.name}
            reply, sieve = Reply(), Sieve(opens_in_thought=self._dialect.opens_in_thought)
            had_room, spoke = self._dialect.thinks, False
            try:
                for prose in self._send(connection, body, reply, sieve, cancel):
                    if prose := prose if spoke or begun else prose.lstrip():
                        spoke = True
                        yield prose
            except Rejected as rejection:
                if spoke or not self._dialect.learn(rejection.reason, body):
                    raise
                continue
            finally:
                self._dialect.thinks |= reply.thought or sieve.thought
                self._dialect.opens_in_thought |= sieve.ended_unopened_thought
                with self._lock:
                    self.usage += reply.usage(len(json.dumps(body["messages"])))
            # An answer that was all thinking is asked for again, with room for both.
            if spoke or had_room or not self._dialect.thinks or reply.answers():
                return reply
        return Reply()

    def _send(
        self,
        connection: "Connection",
        body: dict[str, Any],
        reply: Reply,
        sieve: Sieve,
        cancel: threading.Event,
    ) -> Iterator[str]:
        allowed = body.get("max_tokens") or body["max_completion_tokens"]
        with (
            self.host.serving(body, reply, cancel) as sent,
            contextlib.closing(connection.chat(sent, self._timeout, cancel)) as chunks,
        ):
            for chunk in chunks:
                reply.add(chunk)
                if reply.length > RUNAWAY_CHARACTERS + 20 * allowed:
                    raise Failure(f"{connection.server} sent far more than was asked for")
                yield sieve.feed(chunk.text or "")
        if not cancel.is_set():
            if not reply.finish:
                raise broken(connection.server)
            yield sieve.finish()
