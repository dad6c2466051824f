"""Commands go into the rules; events or a refusal come out."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import Field

from narrator.core.data import Data
from narrator.core.seats import EVERYONE, Audience, Seat

MAX_LINE = 2000


class Command(Data):
    """Each kind narrows `type` to a literal. Its docstring describes it to a model."""

    type: str
    grave: ClassVar[bool] = False  # kills or reveals, so it is confirmed when only heard


class Event(Data):
    """Something that happened. Events are saved, so their fields are part of the save format."""

    type: str
    audience: Audience = EVERYONE


@dataclass(frozen=True, slots=True)
class Move:
    seat: Seat
    command: Command


@dataclass(frozen=True, slots=True)
class Refusal:
    reason: str
    instead: str = ""

    def __str__(self) -> str:
        return f"{self.reason} {self.instead}".strip()


class Propose(Command):
    """Gather dice for a roll, or replace the roll that waits. Nothing is rolled or spent yet."""

    type: Literal["propose"] = "propose"
    trait: str | None = None
    tags: tuple[str, ...] = ()
    pool: int = 0
    difficulty: int | None = None
    foe: str | None = None
    stance: str | None = None  # one of the vocabulary's stances, such as "attack"
    action: str = Field("", max_length=MAX_LINE)  # the player's own words


class Help(Command):
    """Give a die to the waiting roll, or take it back."""

    type: Literal["help"] = "help"
    give: bool = True
    detail: str = Field("", max_length=MAX_LINE)


class Roll(Command):
    """Roll the waiting dice, or enter what physical dice showed."""

    type: Literal["roll"] = "roll"
    faces: tuple[int, ...] | None = None
    hits: int | None = None


class Cancel(Command):
    """Drop the waiting roll."""

    type: Literal["cancel"] = "cancel"


class Say(Command):
    """Speak, or do something that needs no dice."""

    type: Literal["say"] = "say"
    text: str = Field(max_length=MAX_LINE)
    to: Seat | None = None


class Note(Command):
    """Remember a name, a promise, a thing carried, or a hope or fear that a player voiced."""

    type: Literal["note"] = "note"
    kind: Literal["name", "promise", "item", "hope", "fear"]
    text: str = Field(max_length=120)
