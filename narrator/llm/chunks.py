"""The pieces of a streamed answer, and the answer that they add up to."""

from dataclasses import dataclass, field
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from narrator.llm.markup import without_thinking
from narrator.llm.model import Usage

CHARACTERS_A_TOKEN = 4


def _at(*paths: tuple[str | int, ...]) -> Any:
    aliases = (AliasPath(str(first), *rest) for first, *rest in paths)
    return Field(None, validation_alias=AliasChoices(*aliases))


def _said(*names: str) -> Any:
    # A server that does not stream sends a `message` in place of a `delta`.
    return _at(*(("choices", 0, part, name) for part in ("delta", "message") for name in names))


class CallPiece(BaseModel):
    index: int | None = None
    name: str | None = _at(("function", "name"))
    arguments: str | dict[str, Any] | None = _at(("function", "arguments"))
    signature: Any = _at(("extra_content",))


class Part(BaseModel):
    """Mistral's reasoning models send a list of these in place of text."""

    text: str = ""
    thinking: "str | list[Part]" = ""

    @property
    def thought(self) -> str:
        parts = self.thinking
        return parts if isinstance(parts, str) else "".join(part.text for part in parts)


class Chunk(BaseModel):
    content: str | list[Part] | None = _said("content")
    reasoning: str | None = _said("reasoning", "reasoning_content")
    calls: list[CallPiece] | None = _said("tool_calls")
    finish: str | None = _at(("choices", 0, "finish_reason"))
    # llama.cpp tells its progress through a prompt, so a request cut short is still counted.
    prompt: int | None = _at(("usage", "prompt_tokens"), ("prompt_progress", "processed"))
    cached: int | None = _at(
        ("usage", "prompt_tokens_details", "cached_tokens"),
        ("timings", "cache_n"),
        ("prompt_progress", "cache"),
    )
    written: int | None = _at(("usage", "completion_tokens"))
    thought: int | None = _at(("usage", "completion_tokens_details", "reasoning_tokens"))
    total: int | None = _at(("usage", "total_tokens"))

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "".join(part.text for part in self.content)
        return self.content or ""

    @property
    def thinking(self) -> str:
        parts = self.content if isinstance(self.content, list) else []
        return self.reasoning or "".join(part.thought for part in parts)

    @property
    def unlisted(self) -> int:
        """Tokens that are billed but are in neither count, which is how Gemini's thinking shows."""
        if self.total is None or self.prompt is None:
            return 0
        return max(self.total - self.prompt - (self.written or 0), 0)

    @property
    def says_something(self) -> bool:
        return any((self.text, self.thinking, self.calls, self.finish)) or self.prompt is not None


@dataclass(slots=True)
class WrittenCall:
    name: str = ""
    arguments: str | dict[str, Any] = ""
    signature: Any = None


@dataclass(slots=True)
class Reply:
    text: str = ""
    calls: list[WrittenCall] = field(default_factory=list)
    finish: str = ""
    thought: bool = False
    showed_thought: bool = False  # apart from the text, so the server parses it out
    length: int = 0  # characters of every kind
    _by_index: dict[int | None, WrittenCall] = field(default_factory=dict)
    _pieces: int = 0
    _counts: dict[str, int] = field(default_factory=dict)

    def add(self, chunk: Chunk) -> None:
        self.text += chunk.text
        self.finish = self.finish or chunk.finish or ""
        self.thought |= bool(chunk.thinking or chunk.thought or chunk.unlisted)
        self.showed_thought |= bool(chunk.thinking)
        self.length += len(chunk.text) + len(chunk.thinking)
        self._pieces += bool(chunk.text or chunk.thinking or chunk.calls)
        self._counts |= chunk.model_dump(include={"prompt", "cached", "written"}, exclude_none=True)
        if chunk.unlisted:
            self._counts["written"] = (chunk.written or 0) + chunk.unlisted
        for piece in chunk.calls or ():
            self._merge(piece)

    @property
    def starved(self) -> bool:
        """The limit on tokens was reached before a word of the answer."""
        return self.finish == "length" and not (self.text or self.calls)

    @property
    def begun(self) -> bool:
        return self._pieces > 0

    def answers(self) -> bool:
        return bool(self.calls or without_thinking(self.text).strip())

    def usage(self, prompt_characters: int) -> Usage:
        """The server's own counts, with estimates for those that it did not give."""
        heard = prompt_characters // CHARACTERS_A_TOKEN if self._pieces else 0
        return Usage(**{"calls": 1, "prompt": heard, "written": self._pieces} | self._counts)

    def _merge(self, piece: CallPiece) -> None:
        call = self._by_index.get(piece.index)
        # Some servers number every call 0, so a name after whole arguments starts a new one.
        if call is None or (piece.name and str(call.arguments).rstrip().endswith("}")):
            call = self._by_index[piece.index] = WrittenCall()
            self.calls.append(call)
        call.name = call.name or piece.name or ""
        call.signature = call.signature or piece.signature
        self.length += len(str(piece.arguments or ""))
        if isinstance(piece.arguments, dict):
            call.arguments = piece.arguments
        elif isinstance(call.arguments, str):
            call.arguments += piece.arguments or ""
