"""A model that is sent nothing which the players' limits keep out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from narrator.core.limits import StorySettings
from narrator.english.filter import filtered
from narrator.english.limits import for_a_model
from narrator.llm.model import (
    Answer,
    Function,
    Message,
    Model,
    Round,
    ToolCall,
    Turn,
    Usage,
)


class FilteredModel:
    def __init__(self, model: Model, limits: Callable[[], StorySettings]) -> None:
        self._model = model
        self._limits = limits

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def ready(self) -> bool:
        return self._model.ready

    @property
    def status(self) -> str:
        return self._model.status

    @property
    def embedded(self) -> bool:
        return self._model.embedded

    @property
    def large(self) -> bool:
        return self._model.large

    @property
    def usage(self) -> Usage:
        return self._model.usage

    def stream(self, messages: Sequence[Turn], **more: Any) -> Iterator[str]:
        return self._model.stream(self._turns(messages), **more)

    def respond(
        self, messages: Sequence[Turn], tools: Sequence[Function] = (), **more: Any
    ) -> Answer:
        return self._model.respond(self._turns(messages), self._tools(tools), **more)

    def warm(self, messages: Sequence[Message], **more: Any) -> None:
        self._model.warm([*map(self._message, messages)], **more)

    def close(self) -> None:
        self._model.close()

    def _text(self, text: str) -> str:
        return for_a_model(text, self._limits())

    def _message(self, message: Message) -> Message:
        return {"role": message["role"], "content": self._text(message["content"])}

    def _turns(self, turns: Sequence[Turn]) -> list[Turn]:
        return [self._round(t) if isinstance(t, Round) else self._message(t) for t in turns]

    def _round(self, earlier: Round) -> Round:
        answer = Answer(self._text(earlier.answer.text), (*map(self._call, earlier.answer.calls),))
        return Round(answer, [*map(self._text, earlier.results)])

    def _call(self, call: ToolCall) -> ToolCall:
        return replace(call, arguments=filtered(dict(call.arguments), self._limits()))

    def _tools(self, tools: Sequence[Function]) -> list[Function]:
        limits = self._limits()
        return [
            Function(tool.name, self._text(tool.description), filtered(tool.parameters, limits))
            for tool in tools
        ]
