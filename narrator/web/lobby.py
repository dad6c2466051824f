"""Questions before play begins, put to a person through the page."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from narrator.core.data import UserError
from narrator.core.setup import Question
from narrator.core.text import plain

POLL_SECONDS = 0.2  # Windows lets no Ctrl-C into a long wait


@dataclass(frozen=True)
class Asking:
    number: int = 0
    question: Question | None = None
    refusal: str = ""  # of the answer before


class Lobby:
    def __init__(self, changed: Callable[[], None]) -> None:
        self.asking = Asking()
        self._changed = changed
        self._answers: queue.Queue[str] = queue.Queue()
        self._lock = threading.Lock()

    def ask(self, question: Question) -> str:
        self.asking = Asking(self.asking.number + 1, question, self.asking.refusal)
        self._changed()
        while True:
            with suppress(queue.Empty):
                return self._answers.get(timeout=POLL_SECONDS)

    def refuse(self, reason: str) -> None:
        self.asking = replace(self.asking, refusal=reason)

    def answer(self, number: int, picked: Sequence[int], text: str) -> None:
        """Options are picked by their places, so a page can give no value that was not offered."""
        with self._lock:
            question = self.asking.question
            if question is None or number != self.asking.number:
                raise UserError("That question has been answered already.")
            answer = _understood(question, picked, text)
            self.asking = Asking(number)
        self._answers.put(answer)
        self._changed()


def _understood(question: Question, picked: Sequence[int], text: str) -> str:
    if not question.options:
        return plain(text) or question.default
    values = [option.value for place, option in enumerate(question.options) if place in picked]
    if not values or (len(values) > 1 and not question.several):
        raise UserError("Pick from the list.")
    return ",".join(values)
