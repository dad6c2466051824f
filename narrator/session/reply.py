"""What a front end gets back: a reply to its own line, and updates from everyone's."""

from dataclasses import dataclass, field

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.core.view import Map, Sheet, View
from narrator.llm.settings import OFFLINE

# Whoever is at the keyboard. A solo player's character can change in the course of a game.
HOST: Seat = "@host"


@dataclass(frozen=True, slots=True)
class Changed:
    """Views are out of date."""


@dataclass(frozen=True, slots=True)
class Hush:
    """The X-card was played: stop speaking, and show the history afresh."""


Update = Line | Changed | Hush


@dataclass
class Reply:
    """`lines` were also sent to subscribers. `exhibit` and `secret` go to the caller alone."""

    lines: list[Line] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    refusal: str | None = None
    narrated_by: str = OFFLINE
    exhibit: Map | Sheet | View | None = None
    changes_model: bool = False  # the front end is to put its model menu
    secret: Sheet | None = None  # for the narrator to hand to that player
