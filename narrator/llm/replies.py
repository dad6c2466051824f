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


class Chunk(BaseModel):
    text: str | None = _said("content")
    thinking: str | None = _said("reasoning", "reasoning_content")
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
    length: int = 0  # characters of every kind
    _by_index: dict[int | None, WrittenCall] = field(default_factory=dict)
    _pieces: int = 0
    _counts: dict[str, int] = field(default_factory=dict)

    def add(self, chunk: Chunk) -> None:
        self.text += chunk.text or ""
        self.finish = self.finish or chunk.finish or ""
        self.thought |= bool(chunk.thinking or chunk.thought)
        self.length += len(chunk.text or "") + len(chunk.thinking or "") + 1
        self._pieces += bool(chunk.text or chunk.thinking or chunk.calls)
        self._counts |= chunk.model_dump(include={"prompt", "cached", "written"}, exclude_none=True)
        for piece in chunk.calls or ():
            self._merge(piece)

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
