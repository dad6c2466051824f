"""Help for a person who narrates."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.data import Data
from narrator.core.moves import Move
from narrator.core.text import listed

SOURCES = {"book": "From the book", "inferred": "Inferred from the book", "ours": "Our ruling"}


@dataclass(frozen=True, slots=True)
class Card:
    """A prompt. It changes nothing until its moves are accepted."""

    kind: str
    text: str
    question: str
    difficulties: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    about: str = ""  # words that it answers to, beyond those in its text
    missed: tuple[str, ...] = ()  # steering words that it does not answer

    @property
    def apology(self) -> str:
        quoted = [f'"{word}"' for word in self.missed]
        return f"This card has nothing for {listed(quoted, 'or')}." if quoted else ""


class Rule(Data):
    title: str
    text: str
    source: Literal["book", "inferred", "ours"]
    cues: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.title}. {self.text} ({SOURCES[self.source]}.)"
