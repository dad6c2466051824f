"""What a line can turn out to mean, and what it is read against."""

from dataclasses import dataclass
from typing import Any

from narrator.core.moves import Propose, Refusal, Roll
from narrator.core.seats import Seat
from narrator.core.view import Proposal


@dataclass(frozen=True, slots=True)
class Spoken:
    """A command's fields, `type` among them, and who acts if the words said so."""

    seat: Seat | None
    fields: dict[str, Any]
    sure: bool = True  # false: to be confirmed first


@dataclass(frozen=True, slots=True)
class SheetRequest:
    """A whole roll from a sheet, after any amendment. The rules have yet to judge it."""

    character: Seat
    propose: Propose
    helpers: tuple[Seat, ...] = ()
    entered: Roll | None = None  # physical dice, or the word to roll, in the same breath
    amends: bool = False  # it replaces the waiting roll or, with none waiting, the last one
    held: bool = False  # the odds are wanted first
    extras: tuple[Spoken, ...] = ()  # played once the dice are gathered


@dataclass(frozen=True, slots=True)
class Entered:
    """Physical dice for the waiting roll, or the word to roll it."""

    roll: Roll


@dataclass(frozen=True, slots=True)
class Doubt:
    """A question back. Each reading is a whole line, which can be read in place of the first."""

    question: str
    readings: tuple[str, ...] = ()
    loose: bool = False  # the line is more likely talk than a request


@dataclass(frozen=True, slots=True)
class Context:
    speaker: Seat | None = None  # who rolls unless the words point to someone else
    waiting: Proposal | None = None
    last: SheetRequest | None = None  # the roll just made, which the line may correct
    earlier: SheetRequest | None = None  # the latest roll, however long ago: "same roll"
    named: tuple[Seat, ...] = ()  # who "he" or "she" may be, the latest first
    solo: bool = False  # a line is more likely a described deed than a request
    offers: bool = True  # false for a caller that has no use for the readings of a doubt


class Refused(Exception):
    def __init__(self, reason: str, instead: str) -> None:
        self.refusal = Refusal(reason, instead)


class Unclear(Exception):
    """Some of a line could mean several things, each of which can be written in its place."""

    def __init__(
        self, question: str, span: tuple[int, int], *wordings: str, loose: bool = False
    ) -> None:
        self.question, self.span, self.wordings, self.loose = question, span, wordings, loose
