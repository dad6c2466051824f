"""What a line of plain words can turn out to mean."""

from dataclasses import dataclass
from typing import Any

from narrator.core.moves import Propose, Roll
from narrator.core.seats import Seat
from narrator.parsing.notation import PlainRoll
from narrator.parsing.results import Doubt

__all__ = ["Doubt", "Entered", "PlainRoll", "SheetRequest", "Spoken"]


@dataclass(frozen=True, slots=True)
class SheetRequest:
    """A whole roll from a sheet, after any amendment. The rules have yet to judge it."""

    character: Seat
    propose: Propose
    helpers: tuple[Seat, ...] = ()
    entered: Roll | None = None  # physical dice given in the same breath
    amends: bool = False  # it replaces the waiting roll or, with none waiting, the last one


@dataclass(frozen=True, slots=True)
class Entered:
    """Physical dice for the waiting roll."""

    roll: Roll


@dataclass(frozen=True, slots=True)
class Spoken:
    """A command's fields, `type` among them, and who acts if the words said so."""

    seat: Seat | None
    fields: dict[str, Any]
