"""What a player's free text means, read with no model."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.moves import MAX_LINE, Command, Propose
from narrator.core.seats import Seat
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary

Kind = Literal["attempt", "question", "move", "talk", "overreach"]


@dataclass(frozen=True, slots=True)
class Reading:
    """An overreach claims an outcome. It is played as the attempt that it really is."""

    kind: Kind
    propose: Propose | None = None  # None when there is nothing to roll against
    choice: int | None = None  # from 1; never given together with `propose`
    to: Seat | None = None  # who is spoken to
    extras: tuple[Command, ...] = ()  # a model's side calls, for the narrator's seat


def read_line(text: str, view: View, vocabulary: Vocabulary) -> Reading:
    if text.rstrip().endswith("?"):
        return Reading("question")
    if view.awaiting in ("action", "confirm"):
        return Reading("attempt", Propose(action=text[:MAX_LINE]))
    return Reading("talk")
