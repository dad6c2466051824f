"""Help for a person who narrates."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.data import Data
from narrator.core.moves import Move

SOURCES = {"book": "From the book", "inferred": "Inferred from the book", "ours": "Our ruling"}


@dataclass(frozen=True, slots=True)
class Card:
    """A prompt. It changes nothing until its moves are accepted."""

    kind: str
    text: str
    question: str
    difficulties: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()


class Rule(Data):
    title: str
    text: str
    source: Literal["book", "inferred", "ours"]
    cues: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.title}. {self.text} ({SOURCES[self.source]}.)"
