"""What one seat may see, in shapes that any front end can draw for any game."""

from dataclasses import dataclass, field
from typing import Any, Literal

from narrator.core.fiction import Fiction
from narrator.core.moves import Command, Move, Propose
from narrator.core.seats import Seat

Awaiting = Literal["action", "confirm", "choice", "nothing"]


@dataclass(frozen=True, slots=True)
class Meter:
    label: str
    value: int
    most: int
    # For a human narrator: the command that sets it, once its `value` is replaced.
    setter: Command | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """A character or a foe, as everyone sees them."""

    id: str
    name: str
    meters: tuple[Meter, ...]
    marks: tuple[str, ...] = ()  # "Tapped: no ammunition", "Dead"
    out: bool = False
    sheet: "Sheet | None" = None  # a foe's, for a human narrator


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    barred: str = ""  # why it cannot be used now, such as "locked"


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    tags: tuple[Tag, ...] = ()
    note: str = ""  # "attack, rank 2"
    barred: str = ""


@dataclass(frozen=True, slots=True)
class Sheet:
    id: Seat
    name: str
    role: str
    meters: tuple[Meter, ...]
    traits: tuple[Trait, ...]
    bullets: tuple[str, ...] = ()
    marks: tuple[str, ...] = ()
    pool: int = 0  # dice that can be added to a roll
    secret: str = ""  # only ever in the owner's own view


@dataclass(frozen=True, slots=True)
class Square:
    """`x` grows eastward and `y` southward. An unseen square gives away only its ground."""

    x: int
    y: int
    ground: Literal["plain", "open", "dense", "landmark"]
    label: str
    glyph: str = ""  # one ASCII character, explained by the legend
    seen: bool = False
    visited: bool = False
    here: bool = False
    choice: int | None = None  # the number of the choice that leads here


@dataclass(frozen=True, slots=True)
class Map:
    title: str
    width: int
    height: int
    squares: tuple[Square, ...]
    legend: tuple[tuple[str, str], ...]  # a glyph or a ground, and what it means
    in_words: str  # the same news for a screen reader
    route: tuple[tuple[int, int], ...] = ()  # the squares entered, in order


@dataclass(frozen=True, slots=True)
class Proposal:
    """A roll that waits. `request` is the command that would gather it again."""

    character: Seat
    request: Propose
    helpers: tuple[Seat, ...]
    dice: int
    difficulty: int | None
    gathered: str  # "1 + Strongback + Heave + 2 pool + Brace = 6 dice"
    odds: str  # "66% to pass"
    stakes: str
    warning: str = ""
    lethal: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    moves: tuple[Move, ...]
    hint: str = ""  # dice, odds or cost
    cues: tuple[str, ...] = ()  # words that pick it in free text
    # A second step for a person: its question, and choices that stand in for `moves`.
    question: str = ""
    then: tuple["Choice", ...] = ()


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    lines: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Guide:
    steps: tuple[str, ...] = ()  # "How to play"
    terms: tuple[tuple[str, str], ...] = ()  # a meter's label or a mark's name, and its meaning
    examples: tuple[str, ...] = ()  # lines to type, with this game's and this crew's names


@dataclass(frozen=True, slots=True)
class Fate:
    name: str
    lived: bool
    end: str  # "Died in scene 9"
    deeds: str = ""
    secret: str = ""


@dataclass(frozen=True, slots=True)
class Ending:
    headline: str
    tally: str
    fates: tuple[Fate, ...]
    panels: tuple[Panel, ...] = ()


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat
    scene: int
    place: str
    awaiting: Awaiting
    characters: tuple[Figure, ...]
    foes: tuple[Figure, ...] = ()  # hurdles too
    choices: tuple[Choice, ...] = ()
    proposal: Proposal | None = None
    awaited: Seat | None = None  # whose roll is expected: "I" on a shared microphone
    sheet: Sheet | None = None  # this seat's own
    map: Map | None = None
    panels: tuple[Panel, ...] = ()
    fiction: Fiction = ()  # what this seat may know of it
    voiced: tuple[tuple[str, str], ...] = ()  # the ids and names of foes who can speak
    lessons: tuple[str, ...] = ()  # the rules that matter now, most needed first
    ending: Ending | None = None
    summary: dict[str, Any] = field(default_factory=dict)  # `state` under --json; public

    @property
    def over(self) -> bool:
        return self.awaiting == "nothing"

    @property
    def speakers(self) -> tuple[tuple[str, str], ...]:
        """The name for each id that a line's `speaker` may hold."""
        return (*((figure.id, figure.name) for figure in self.characters), *self.voiced)
