"""A narrator's rulings as forms, for a front end where they tap and do not type."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from narrator.core.moves import Command
from narrator.core.seats import NARRATOR, Seat
from narrator.core.setup import Option


@dataclass(frozen=True, slots=True)
class Blank:
    """Free text, or one of `options`. Left empty, the command's own default holds."""

    name: str  # of a field of the command
    label: str
    options: tuple[Option, ...] = ()
    default: str = ""
    example: str = ""
    needed: bool = False


@dataclass(frozen=True, slots=True)
class Form:
    title: str
    command: type[Command]
    fixed: Mapping[str, object] = field(default_factory=dict)
    blanks: tuple[Blank, ...] = ()
    about: str = ""  # the id of the figure that it belongs to, if any
    seat: Seat = NARRATOR  # who acts


def numbers(name: str, label: str, least: int, most: int, default: int) -> Blank:
    options = tuple(Option(str(number), str(number)) for number in range(least, most + 1))
    return Blank(name, label, options, str(default))


def one_of(name: str, label: str, labels: Mapping[str, str]) -> Blank:
    """`labels` is by value, and the first is the default."""
    options = tuple(Option(value, text) for value, text in labels.items())
    return Blank(name, label, options, next(iter(labels)))
