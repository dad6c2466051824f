"""What the host's page asks outside play: which game, and how to set it up."""

import queue
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from narrator.core.data import UserError
from narrator.core.setup import Back, Mode, Question
from narrator.core.text import plain
from narrator.saves.shelf import delete_save
from narrator.web.shelf import Pick, Shelf, read_shelf

POLL_SECONDS = 0.2  # Windows lets no Ctrl-C into a long wait
ANSWERED = "That question has been answered already."


class Left(Exception):
    """The host left a game or its set-up from the page."""


@dataclass(frozen=True)
class Step:
    """With neither a question nor a shelf, the program is at work on the last answer."""

    number: int = 0
    question: Question | None = None
    shelf: Shelf | None = None
    refusal: str = ""  # of the answer before


class Lobby:
    """The program's thread waits in `ask` or `offer_shelf` until a request's thread replies."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.step = Step()
        self._changed = changed
        self._replies: queue.Queue[str | Pick | Exception] = queue.Queue()
        self._lock = threading.Lock()

    def ask(self, question: Question) -> str:
        """Raises Back or Left."""
        return str(self._wait(question=question))

    def offer_shelf(self, game: str, mode: Mode) -> Pick:
        pick = self._wait(shelf=read_shelf(game, mode))
        assert isinstance(pick, Pick)
        return pick

    def refuse(self, reason: str) -> None:
        self.step = replace(self.step, refusal=reason)

    def answer(self, number: int, picked: Sequence[int], text: str) -> None:
        """Options are picked by their places, so a page can give no value that was not offered."""
        with self._lock:
            self._reply(_understood(self._question(number), picked, text))

    def go_back(self, number: int) -> None:
        with self._lock:
            self._reply(Back() if self._question(number).back else Left())

    def leave(self) -> None:
        with self._lock:
            if self.step.question:
                self._reply(Left())

    def begin(self, game: str, mode: Mode) -> None:
        with self._lock:
            self._reply(self.shelf().new_game(game, mode))

    def resume(self, name: str) -> None:
        with self._lock:
            self._reply(self.shelf().saved_game(name))

    def delete(self, name: str) -> None:
        with self._lock:
            shelf = self.shelf()
            gone = shelf.entry(name)
            delete_save(gone.path)
            kept = tuple(entry for entry in shelf.entries if entry is not gone)
            self.step = Step(self.step.number, shelf=replace(shelf, entries=kept))
        self._changed()

    def _question(self, number: int) -> Question:
        if self.step.question is None or number != self.step.number:
            raise UserError(ANSWERED)
        return self.step.question

    def shelf(self) -> Shelf:
        if self.step.shelf is None:
            raise UserError("Another game has been picked already.")
        return self.step.shelf

    def _wait(self, **shown: Any) -> str | Pick:
        self.step = Step(self.step.number + 1, refusal=self.step.refusal, **shown)
        self._changed()
        while True:
            with suppress(queue.Empty):
                reply = self._replies.get(timeout=POLL_SECONDS)
                if isinstance(reply, Exception):
                    raise reply
                return reply

    def _reply(self, reply: str | Pick | Exception) -> None:
        self.step = Step(self.step.number)
        self._replies.put(reply)
        self._changed()


def _understood(question: Question, picked: Sequence[int], text: str) -> str:
    if not question.options:
        return plain(text) or question.default
    values = [option.value for place, option in enumerate(question.options) if place in picked]
    if not values or (len(values) > 1 and not question.several):
        raise UserError("Pick from the list.")
    return ",".join(values)
