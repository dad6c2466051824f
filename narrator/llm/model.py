"""What the game master asks of a language model, wherever it runs."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypedDict

from narrator.core.text import counted


class ModelError(Exception):
    """One clear line that names the cause. It never holds a key."""


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Function:
    """A tool as a model sees it. `parameters` is the JSON schema of an object."""

    name: str
    description: str
    parameters: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class ToolCall:
    """What a model asked for. Nothing has checked that it is legal."""

    name: str
    arguments: Mapping[str, Any]
    # Gemini signs its calls, and refuses a conversation that repeats one unsigned.
    signature: Any = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Answer:
    """One whole reply: its prose, less thinking and markup, and its calls."""

    text: str = ""
    calls: tuple[ToolCall, ...] = ()


@dataclass(frozen=True, slots=True)
class Round:
    """An earlier answer in a tool loop, with one result for each of its calls."""

    answer: Answer
    results: Sequence[str] = ()


Turn = Message | Round


@dataclass(frozen=True, slots=True)
class Usage:
    calls: int = 0
    prompt: int = 0  # tokens, the cached ones included
    cached: int = 0
    written: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            self.calls + other.calls,
            self.prompt + other.prompt,
            self.cached + other.cached,
            self.written + other.written,
        )

    def __sub__(self, other: "Usage") -> "Usage":
        return self + Usage(-other.calls, -other.prompt, -other.cached, -other.written)

    def __str__(self) -> str:
        return (
            f"{counted(self.calls, 'call')}: {self.prompt:,} prompt tokens "
            f"({self.cached:,} cached), {self.written:,} written"
        )


class Model(Protocol):
    """Safe to use from several threads. Setting `cancel` ends a request quietly and at once."""

    @property
    def name(self) -> str: ...

    @property
    def ready(self) -> bool:
        """False while it is fetched or started, and for a while after a failure."""

    @property
    def status(self) -> str:
        """One line, with the progress of a download."""

    @property
    def embedded(self) -> bool:
        """Runs in this program's own server, so an idle call costs no money."""

    @property
    def large(self) -> bool:
        """Of about 7B or more. It can change when the embedded server falls back."""

    @property
    def usage(self) -> Usage: ...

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
        """Prose in pieces, less any thinking and tool calls. Closing it ends the request.

        `max_tokens`, `temperature` and `stop` are wishes that some models do not take.
        Only the embedded server is given a `grammar`, which is in GBNF.
        """

    def respond(
        self,
        messages: Sequence[Turn],
        tools: Sequence[Function] = (),
        *,
        cancel: threading.Event,
        max_tokens: int = 600,
        temperature: float = 0.7,
    ) -> Answer:
        """Prose, calls or both, as the model likes. Only `required` fields are required."""

    def warm(self, messages: Sequence[Message], *, cancel: threading.Event) -> None:
        """Have a server on this machine read the start of a prompt early. Never fails.

        The embedded server restores it from disk if it has ever read it. Otherwise it reads it
        between real requests and saves it. A prompt that goes on from one warmed before is
        read ahead in that job's slot, and not saved.
        """

    def close(self) -> None: ...
