"""What happens. These fields are the save format."""

from typing import Literal

from narrator.core.data import Data
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Asked, Event
from narrator.core.tabletop import Narrated
from narrator.games.recurring_villain.state import Ending, Side, Stance, Stat


class SceneOpened(Event):
    type: Literal["scene_opened"] = "scene_opened"
    place: str
    foes: tuple[str, ...]
    title: str = ""  # a human narrator's own place, shown in its stead


class RoundBegan(Event):
    type: Literal["round_began"] = "round_began"
    round: int


class Threatened(Event):
    type: Literal["threatened"] = "threatened"
    foe: str
    character: str
    trait: str | None


class Proposed(Event):
    type: Literal["proposed"] = "proposed"
    character: str
    stance: Stance
    trait: str | None
    foe: str
    action: str
    edge: str = ""


class Cancelled(Event):
    type: Literal["cancelled"] = "cancelled"


class Resolving(Event):
    type: Literal["resolving"] = "resolving"


class Opposed(Data):
    foe: str
    trait: str | None
    target: int
    faces: tuple[int, ...]
    hits: int


class Throw(Event):
    """A hero's dice against a foe's. `faces` is empty when only the hits were entered."""

    character: str
    stance: Stance
    trait: str | None
    target: int
    faces: tuple[int, ...]
    hits: int
    entered: bool
    opposed: Opposed


class Tied(Throw):
    type: Literal["tied"] = "tied"


class Rolled(Throw):
    """The throw that decides. `difficulty` is the number of hits that the hero needed to win."""

    type: Literal["rolled"] = "rolled"
    difficulty: int
    margin: int
    outcome: Literal["wound", "graze", "miss"]  # of the attack, whoever made it


class Grew(Event):
    type: Literal["grew"] = "grew"
    who: str
    stat: Stat
    value: int


class Bought(Event):
    type: Literal["bought"] = "bought"
    who: str
    trait: str
    pay: Stat
    ranks: int


class Wounded(Event):
    type: Literal["wounded"] = "wounded"
    who: str
    by: str
    trait: str | None


class Left(Event):
    type: Literal["left"] = "left"
    who: str
    how: Literal["fled", "died", "out"]


class SceneEnded(Event):
    type: Literal["scene_ended"] = "scene_ended"
    healed: tuple[str, ...]


class GameEnded(Event):
    type: Literal["game_ended"] = "game_ended"
    ending: Ending


class Overruled(Event):
    type: Literal["overruled"] = "overruled"
    who: str
    what: str
    value: int


class Recast(Event):
    """Another foe stands in for one that the players' limits rule out."""

    type: Literal["recast"] = "recast"
    who: str
    sheet: str
    name: str
    traits: tuple[str, ...]


class Said(Event):
    type: Literal["said"] = "said"
    character: str
    text: str
    to: str | None
    deed: bool = False


class Improvised(Event):
    """The one edge that a scene, or the lull after it, allows has been had."""

    type: Literal["improvised"] = "improvised"


class Joined(Event):
    """A hero or a minion that the set-up did not have."""

    type: Literal["joined"] = "joined"
    who: str
    name: str
    side: Side
    sheet: str
    attack: tuple[str, ...]
    defend: tuple[str, ...]


class Entered(Event):
    type: Literal["entered"] = "entered"
    who: str
    note: str = ""


class Renamed(Event):
    type: Literal["renamed"] = "renamed"
    who: str
    name: str


EVENTS: tuple[type[Event], ...] = (
    *(SceneOpened, RoundBegan, Threatened, Proposed, Cancelled, Resolving, Tied, Rolled),
    *(Grew, Bought, Wounded, Left, SceneEnded, GameEnded, Overruled, Recast, Said),
    *(Asked, Recorded, Settled, Improvised, Narrated, Joined, Entered, Renamed),
)
