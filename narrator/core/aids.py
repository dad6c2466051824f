"""Help for a person who narrates."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.data import Data
from narrator.core.moves import Move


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
