"""A human narrator's commands, beside those of `core/tabletop.py`."""

from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import BeforeValidator, Field

from narrator.core.moves import Command
from narrator.core.seats import Seat

Item = TypeVar("Item")


def _listed(given: Any) -> Any:
    return given if isinstance(given, list | tuple) else (given,)


OneOrMore = Annotated[tuple[Item, ...], BeforeValidator(_listed)]


class Bring(Command):
    """Put foes or an ordinary obstacle in the way, under a name of the narrator's own."""

    type: Literal["bring"] = "bring"
    name: str = Field("", max_length=200)
    note: str = Field("", max_length=600)
    count: int = 1
    difficulties: OneOrMore[int] = ()  # one for all, or one each
    # What it is, or with `guess` what it is taken for when its name does not say.
    sort: Literal["foe", "obstacle"] = "foe"
    guess: bool = False
    kind: str = ""  # of foe that it fights as; `name` is then its own, if it has one

    @property
    def number(self) -> int:
        return max(self.count, len(self.difficulties))


class ChangeFoes(Command):
    """Rename, describe, strengthen, weaken or remove foes. With none named, whatever is there."""

    type: Literal["change_foes"] = "change_foes"
    foes: OneOrMore[str] = ()
    name: str = Field("", max_length=60)
    note: str = Field("", max_length=200)
    value: int | None = None
    how: Literal["set", "less", "more"] = "set"
    gone: Literal["", "dead", "fled", "removed"] = ""


class Adjust(Command):
    """Take or give Health or pool dice. With nobody named, all who live."""

    type: Literal["adjust"] = "adjust"
    grave: ClassVar[bool] = True
    characters: OneOrMore[Seat] = ()
    spared: OneOrMore[Seat] = ()
    what: Literal["health", "pool"] = "health"
    how: Literal["set", "less", "more"] = "less"
    value: int = 1
    to: Seat | None = None  # who gets what is taken
    note: str = Field("", max_length=200, description="What happened: “falls from the roof”.")


class StepIn(Command):
    """Face a foe in another's place."""

    type: Literal["step_in"] = "step_in"
    instead_of: Seat | None = None


class Award(Command):
    """Give an advance, with the tag that it unlocks if that is known."""

    type: Literal["award"] = "award"
    character: Seat
    bullet: str = Field("", max_length=300)  # words that point to one
    place: int | None = None  # of that one, from 1; else the first unused
    tag: str = ""


class SpendEdge(Command):
    """Use an edge: in the waiting roll, or else to lower a foe or the hurdle by 1."""

    type: Literal["spend_edge"] = "spend_edge"
    name: str = Field("", max_length=160)  # none: the only one held
    foe: str | None = None
