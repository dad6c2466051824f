"""A weak model's opinion of a line: one word, taught by examples that never change."""

from collections.abc import Collection
from threading import Event

from narrator.core.text import plain
from narrator.language.signs import KINDS, Kind
from narrator.llm.model import Example, Function, Message, Model, ToolCall
from narrator.storyteller.understanding.prompts import Prompts

TOOL, FIELD = "read", "is"
MOST_CHARACTERS = 200  # each token that the server has not seen costs the player time
MOST_TOKENS = 20


class Quick:
    """It names a skill, never a trait, so that one cached prompt serves every character."""

    def __init__(self, model: Model, prompts: Prompts) -> None:
        self._model = model
        self._wording = prompts.common.quick
        samples = prompts.lines.examples
        self._answers = list(dict.fromkeys(sample.means for sample in samples))
        self._system: Message = {"role": "system", "content": self._wording.system.strip()}
        self._examples = [Example(s.said, ToolCall(TOOL, {FIELD: s.means})) for s in samples]

    def ask(self, text: str, among: Collection[Kind], cancel: Event) -> tuple[Kind, str] | None:
        """One of those kinds and, for an attempt, its skill. None when the answer is no use."""
        answers = [answer for answer in self._answers if _kind(answer) in among]
        calls = self._model.call(
            [self._system, {"role": "user", "content": plain(text)[:MOST_CHARACTERS]}],
            [self._tool(answers)],
            cancel=cancel,
            examples=self._examples,
            max_tokens=MOST_TOKENS,
        )
        answer = calls[0].arguments.get(FIELD) if calls else None
        return (_kind(str(answer)), str(answer)) if answer in answers else None

    def warm(self, cancel: Event) -> None:
        tools = [self._tool(self._answers)]
        self._model.warm([self._system], cancel=cancel, tools=tools, examples=self._examples)

    def _tool(self, answers: list[str]) -> Function:
        """The server holds the answer to the list, which is no part of the cached prompt."""
        field = {"type": "string", "enum": answers}
        return Function(TOOL, self._wording.tool, {"properties": {FIELD: field}})


def _kind(answer: str) -> Kind:
    return next((kind for kind in KINDS if kind == answer), "attempt")
