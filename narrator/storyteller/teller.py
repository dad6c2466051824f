"""Tells the close of a turn: in a model's words where they hold up, else in written ones."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from narrator.core.game import Files
from narrator.core.limits import StorySettings
from narrator.core.story import Line, Passage
from narrator.english.limits import allows
from narrator.english.sentences import split
from narrator.llm.model import Model
from narrator.llm.settings import OFFLINE

if TYPE_CHECKING:
    from narrator.storyteller.author import Author

REMEMBERED_SENTENCES = 40  # retellings and answers are not saved, but are not to come twice either


@dataclass(frozen=True, slots=True)
class Told:
    line: Line
    by: str  # the model's name, or "offline" for written text


class Teller:
    def __init__(self, model: Model | None, prompts: Files, notify: Callable[[str], None]) -> None:
        self.author: Author | None = None
        self._said: deque[str] = deque(maxlen=REMEMBERED_SENTENCES)
        if model:
            # Offline play need not wait for the guard's patterns to compile.
            from narrator.storyteller import author

            self.author = author.Author(model, prompts, notify)

    def narrate(
        self,
        passage: Passage,
        *,
        shown: Sequence[Line],
        limits: StorySettings,
        cancel: threading.Event,
        take: int = 0,
    ) -> Iterator[Told]:
        """A sentence at a time. `shown` is recent public prose; `take` counts retellings."""
        own: list[Line] = []
        question = None
        written = " ".join(s for s in split(passage.written) if allows(s, limits))
        kept = bool(self.author and self.author.keeps_written(passage))
        leads = bool(written and self.author and self.author.follows_written(passage))
        if leads:
            yield Told(Line("prose", written), OFFLINE)
        if self.author:
            for line in self.author.write(passage, self._read(shown), limits, cancel, take):
                self._said.append(line.text)
                if line.kind == "question":
                    question = Told(line, self.author.name)
                else:
                    yield Told(replace(line, continues=leads or bool(own)), self.author.name)
                    own.append(line)
        if cancel.is_set():
            return
        if written and not leads and (kept or not own):
            yield Told(Line("prose", written, continues=bool(own)), OFFLINE)
        if question:
            yield question
        elif passage.question:
            yield Told(Line("question", _written_question(passage, limits)), OFFLINE)

    def write_ahead(
        self,
        passage: Passage,
        *,
        shown: Sequence[Line],
        limits: StorySettings,
        cancel: threading.Event,
    ) -> None:
        """Blocks until a draft is ready. `narrate` takes it up, finished or not, if it fits."""
        if self.author:
            self.author.write_ahead(passage, self._read(shown), limits, cancel)

    def warm(self, cancel: threading.Event) -> None:
        if self.author:
            self.author.warm(cancel)

    def _read(self, shown: Sequence[Line]) -> list[str]:
        texts = [line.text for line in shown]
        return [*(text for text in tuple(self._said) if text not in texts), *texts]


def _written_question(passage: Passage, limits: StorySettings) -> str:
    if allows(passage.question, limits):
        return passage.question
    player = passage.facts.player
    return f"{player}, what do you do?" if player else "What do you do?"
