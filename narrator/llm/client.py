"""A model behind an OpenAI-compatible server, be that the embedded one or a service."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from narrator.llm import rounds
from narrator.llm.failures import Failure, Rejected
from narrator.llm.model import Answer, Function, Message, ModelError, Turn, Usage
from narrator.llm.sender import Host, Sender
from narrator.llm.settings import ModelSettings, Way
from narrator.llm.slots import PREFIX_END

PAUSES = (2, 5, 15, 30, 60)  # seconds, after one failure in a row, two, and so on
WAYS: tuple[Way, ...] = ("native", "json_schema", "text")


class ServedModel:
    def __init__(
        self,
        host: Host,
        settings: ModelSettings,
        wording: rounds.Wording,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.host = host
        self._wording = wording
        self._clock = clock
        self._sender = Sender(host, settings.timeout)
        self._lock = threading.Lock()
        self._failures = 0
        self._trouble = ""
        self._paused_until = clock()
        self._way = None if settings.tools == "auto" else settings.tools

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
    def usage(self) -> Usage:
        return self._sender.usage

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
        if stop and not self._sender.dialect.thinks:  # a stop would end the thinking as well
            request["stop"] = list(stop)
        if grammar and self.embedded:
            request["grammar"] = grammar
        with self._attempt():
            yield from self._sender.streamed(request, cancel)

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
        way = self.way(cancel) if tools else WAYS[-1]
        with self._attempt():
            while True:
                request = rounds.request(messages, tools, way, self._wording) | limits
                try:
                    reply = self._sender.whole(request, cancel)
                    break
                except Rejected as rejection:
                    # A way that passed the trial can still fail on a richer schema.
                    if way == WAYS[-1] or not rejection.about_tools:
                        raise
                    way = self._way = WAYS[WAYS.index(way) + 1]
        return Answer() if cancel.is_set() else rounds.answer(reply, tools)

    def warm(self, messages: Sequence[Message], *, cancel: threading.Event) -> None:
        if not (self.ready and self.host.nearby):
            return
        # A failure here is left for a real request to meet and report.
        with contextlib.suppress(ModelError):
            request = {"messages": [*messages, {"role": "user", "content": PREFIX_END}]}
            self.host.warm(self._sender.dialect.for_warming(request), cancel)

    def way(self, cancel: threading.Event) -> Way:
        """The best way to put tools to this model, found out once."""
        if self._way:
            return self._way
        with self._attempt():
            found = next((way for way in WAYS[:-1] if self._passes(way, cancel)), WAYS[-1])
        if not cancel.is_set():
            self._way = found
        return found

    def close(self) -> None:
        self.host.close()

    def _passes(self, way: Way, cancel: threading.Event) -> bool:
        """A question so easy that only a server's lack of the way can fail it."""
        trial, door = self._wording.trial, {"type": "string", "enum": ["north", "south"]}
        tool = Function(
            "open_door", trial.tool, {"properties": {"door": door}, "required": ["door"]}
        )
        messages: list[Message] = [
            {"role": "system", "content": trial.system},
            {"role": "user", "content": trial.request},
        ]
        # Without the forms spelled out, only a server that keeps to the schema can answer in it.
        request = rounds.request(messages, [tool], way, self._wording)
        request |= {"messages": messages, "max_tokens": 100, "temperature": 0}
        if way == "native":
            request["tool_choice"] = "required"
        try:
            reply = self._sender.whole(request, cancel)
        except Rejected as rejection:
            if rejection.status >= 500 and not rejection.about_tools:
                raise
            return False
        held = way == "json_schema" and reply.text.lstrip().startswith("{")
        return held or any(call.name == tool.name for call in rounds.answer(reply, [tool]).calls)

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
