"""Dice requests in plain words."""

from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.results import Doubt, Entered, PlainRoll, SheetRequest

__all__ = ["Doubt", "Entered", "PlainRoll", "Request", "SheetRequest", "read_request"]

Request = SheetRequest | PlainRoll | Entered | Doubt | Refusal | None


def read_request(
    text: str,
    vocabulary: Vocabulary,
    *,
    speaker: Seat | None = None,
    waiting: Proposal | None = None,
    last: SheetRequest | None = None,
) -> Request:
    return None
