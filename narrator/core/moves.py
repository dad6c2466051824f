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
    gravity: ClassVar[str] = "That cannot be unsaid."  # what a player is told before confirming

    @property
    def price(self) -> str:
        """What it spends of the player's, if they are to agree before a model gives it for them."""
        return ""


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


class Idea(Data):
    """What a roll is for. The aims, and what an edge does, are each game's own."""

    aim: str = ""
    goal: str = Field("", max_length=80)  # the name of what a success wins
    edge: str = Field("", max_length=160)  # one that is held, or something in the scene
    difficulty: int | None = None  # of a roll that nothing in the way sets
    risk: str = ""
    bears: str = Field("", max_length=60)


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
    idea: Idea | None = None


class Help(Command):
    """Give a die to the waiting roll, or take it back."""

    type: Literal["help"] = "help"
    give: bool = True
    detail: str = Field("", max_length=MAX_LINE)

    @property
    def price(self) -> str:
        return "That is help, and takes one of your dice." * self.give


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
    to: str | None = Field(None, max_length=160)  # a character's id, or a person's or foe's name
    deed: bool = False
    topic: str = ""  # what the words bring up, in the game's terms. The game fills it in


class Ask(Command):
    """Ask about the scene, or say something `outside` the game. It costs no turn."""

    type: Literal["ask"] = "ask"
    text: str = Field(max_length=MAX_LINE)
    outside: bool = False


class Asked(Event):
    type: Literal["asked"] = "asked"
    character: Seat
    text: str
    outside: bool = False
