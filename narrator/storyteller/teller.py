"""Tells the close of a turn: in a model's words where they hold up, else in written ones."""

import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from narrator.core.game import Files
from narrator.core.story import Line, Passage
from narrator.storyteller.limits import allows
from narrator.storyteller.settings import StorySettings

if TYPE_CHECKING:
    from narrator.models.model import Model

OFFLINE = "offline"


@dataclass(frozen=True, slots=True)
class Told:
    line: Line
    by: str  # the model's name, or "offline" for written text


class Teller:
    def __init__(
        self, model: "Model | None", prompts: Files, notify: Callable[[str], None]
    ) -> None:
        self._model = model

    def narrate(
        self,
        passage: Passage,
        *,
        shown: Sequence[Line],
        limits: StorySettings,
        cancel: threading.Event,
        take: int = 0,
    ) -> Iterator[Told]:
        for line in (Line("prose", passage.written), Line("question", passage.question)):
            if line.text and allows(line.text, limits):
                yield Told(line, OFFLINE)

    def write_ahead(
        self,
        passage: Passage,
        *,
        shown: Sequence[Line],
        limits: StorySettings,
        cancel: threading.Event,
    ) -> None:
        pass

    def warm(self, cancel: threading.Event) -> None:
        pass
