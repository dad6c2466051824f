"""A weak model's opinion of a line: one word, taught by examples that never change."""

from threading import Event

from narrator.core.text import plain
from narrator.language.signs import KINDS, Kind
from narrator.models.model import Example, Function, Message, Model, ToolCall
from narrator.storyteller.understanding.prompts import Prompts, filled

FIELD = "is"
MOST_CHARACTERS = 200  # each token that the server has not seen costs the player time
MOST_TOKENS = 20


class Quick:
    """It names a skill, never a trait, so that one cached prompt serves every character."""

    def __init__(self, model: Model, prompts: Prompts) -> None:
        self._model = model
        self._wording = prompts.common.quick
        samples = prompts.lines.examples
        self._answers = list(dict.fromkeys(sample.means for sample in samples))
        field = {"type": "string", "enum": self._answers}
        self._tool = Function("read", self._wording.tool, {"properties": {FIELD: field}})
        system = filled(self._wording.system, answers=", ".join(self._answers))
        self._system: Message = {"role": "system", "content": system.strip()}
        self._examples = [
            Example(self._said(s.said, not s.clear), ToolCall("read", {FIELD: s.means}))
            for s in samples
        ]

    def ask(self, text: str, blocked: bool, cancel: Event) -> tuple[Kind, str] | None:
        """The kind and, for an attempt, the skill. None when the answer is no use."""
        calls = self._model.call(
            [self._system, {"role": "user", "content": self._said(text, blocked)}],
            [self._tool],
            cancel=cancel,
            examples=self._examples,
            max_tokens=MOST_TOKENS,
        )
        answer = calls[0].arguments.get(FIELD) if calls else None
        if answer not in self._answers:
            return None
        return next(((kind, "") for kind in KINDS if kind == answer), ("attempt", str(answer)))

    def warm(self, cancel: Event) -> None:
        self._model.warm([self._system], cancel=cancel, tools=[self._tool], examples=self._examples)

    def _said(self, text: str, blocked: bool) -> str:
        template = self._wording.blocked if blocked else self._wording.clear
        return filled(template, line=plain(text)[:MOST_CHARACTERS])
