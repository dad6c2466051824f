"""Free text in, a reading out, with a model's help where there is one."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Any

from narrator.core.game import Files
from narrator.core.moves import Command, Refusal
from narrator.core.story import Tool
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.language.kinds import Reading, read_line


class Reader:
    def __init__(self, model: Any, prompts: Files, notify: Callable[[str], None]) -> None:
        self._model = model

    def read(
        self, text: str, view: View, vocabulary: Vocabulary, tools: Sequence[Tool], cancel: Event
    ) -> Reading:
        return read_line(text, view, vocabulary)

    def direct(
        self, tool: Tool, attempt: Callable[[Command], Refusal | None], cancel: Event
    ) -> bool:
        return False

    def warm(self, view: View, vocabulary: Vocabulary, cancel: Event) -> None:
        return
