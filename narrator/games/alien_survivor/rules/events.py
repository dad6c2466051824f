"""Everything that can happen. These fields are the save format."""

from typing import Literal

from narrator.core.moves import Event, Idea, Propose
from narrator.core.seats import Seat
from narrator.games.alien_survivor.content import Ground, SetPiece, Test
from narrator.games.alien_survivor.rules.zone import Direction, Spot
from narrator.games.alien_survivor.state import Cause, Foe

Arrival = Literal["start", "foot", "astray", "tunnel", "vehicle", "ship", "narrator"]
# `engaged`: the same fight goes on. `named`: a human narrator said so.
Why = Literal["front", "strongest", "wounded", "hunted", "crazed", "alone", "engaged", "named"]
# The first five go with helping, the rest with holding back. A player gives no reason.
Motive = Literal[
    "", "kind", "owes", "needed", "asked", "private", "saving", "afraid", "grudge", "selfish"
]
Telling = Literal["told", "dying", "pressed", "head", "blast", "ending"]
Ending = Literal["beaten", "passed", "pushed", "around", "left", "skipped", "failed", "called"]


class Personal(Event):
    character: Seat  # who does it, or to whom it happens


class SceneOpened(Event):
    type: Literal["scene_opened"] = "scene_opened"
    scene: int
    by: Arrival
    ground: Ground
    spot: Spot | None = None  # None without a map, and deeper in the ship
    direction: Direction | None = None
    revisit: bool = False


class Boarded(Event):
    type: Literal["boarded"] = "boarded"


class SquareSighted(Event):
    type: Literal["square_sighted"] = "square_sighted"
    spot: Spot
    direction: Direction
    kind: str
    by: Literal["next_door", "thoroughfare", "scouting"]


class RestFound(Event):
    type: Literal["rest_found"] = "rest_found"
    piece: str | None = None
    own: SetPiece | None = None
    recalls: str = ""


class ObstaclePlaced(Event):
    type: Literal["obstacle_placed"] = "obstacle_placed"
    kind: str
    routes: tuple[str, ...]
    difficulty: int
    foes: tuple[Foe, ...] = ()
    piece: str | None = None
    own: SetPiece | None = None  # a model's or a narrator's, in place of a written one
    recalls: str = ""  # the hope or fear that it answers
    shakes_off: tuple[Seat, str] | None = None
    toward: Direction | None = None
    by: Seat | None = None  # who took it up, when the narrator did not set it


class FoesArrived(Event):
    type: Literal["foes_arrived"] = "foes_arrived"
    foes: tuple[Foe, ...]
    pursuing: bool = False


class FoeChanged(Event):
    """By a human narrator's word. With no foe, it is the ordinary obstacle that is renamed."""

    type: Literal["foe_changed"] = "foe_changed"
    foe: str | None
    name: str = ""
    note: str = ""
    gone: Literal["", "dead", "fled", "removed"] = ""


class Threatened(Personal):
    type: Literal["threatened"] = "threatened"
    foe: str
    foe_kind: str
    why: Why


class HandedOver(Personal):
    """`character` asked `to` to take the obstacle on."""

    type: Literal["handed_over"] = "handed_over"
    to: Seat
    agreed: bool
    why: Motive
    text: str = ""


class Proposed(Personal):
    type: Literal["proposed"] = "proposed"
    request: Propose
    test: Test
    difficulty: int | None
    at_obstacle: bool
    changed_from: int | None = None  # the difficulty that stood until this request named another
    worn_from: int | None = None  # the difficulty that was asked for, which the foe has no longer


class Cancelled(Personal):
    type: Literal["cancelled"] = "cancelled"


class Helped(Personal):
    type: Literal["helped"] = "helped"
    roller: Seat
    detail: str = ""
    why: Motive = ""
    dead: bool = False


class HeldBack(Personal):
    """Gave no die, or took it back."""

    type: Literal["held_back"] = "held_back"
    roller: Seat
    why: Motive = ""


class SecretDieAdded(Personal):
    type: Literal["secret_die_added"] = "secret_die_added"


class SteppedIn(Personal):
    type: Literal["stepped_in"] = "stepped_in"
    instead_of: Seat


class RouteTaken(Event):
    type: Literal["route_taken"] = "route_taken"
    route: str
    difficulty: int
    foes: tuple[Foe, ...]


class Rolled(Personal):
    type: Literal["rolled"] = "rolled"
    faces: tuple[int, ...]  # none when only the hits were entered
    hits: int
    difficulty: int | None
    passed: bool | None  # None without a difficulty
    dice: int
    test: Test
    trait: str | None = None
    tags: tuple[str, ...] = ()
    pool: int = 0
    helpers: tuple[Seat, ...] = ()
    secret_die: bool = False
    foe: str | None = None  # in a duel, the other character
    foe_kind: str | None = None
    damage: int = 0
    action: str = ""
    approach: str | None = None  # when the action is an offered one, and not a player's own words
    entered: bool = False
    idea: Idea | None = None


class EdgeUsed(Event):
    type: Literal["edge_used"] = "edge_used"
    name: str
    held: bool  # else it was something in the scene
    difficulty: int  # what it leaves


class FoeHit(Personal):
    type: Literal["foe_hit"] = "foe_hit"
    foe: str
    foe_kind: str
    hits: int
    difficulty: int  # what is left; 0 is beaten
    aim: str = ""


class Hurt(Personal):
    type: Literal["hurt"] = "hurt"
    damage: int
    health: int  # what is left; at 0 they are dying
    cause: Cause
    by: str | None = None  # a kind of foe, or a character


class ObstacleFailed(Personal):
    type: Literal["obstacle_failed"] = "obstacle_failed"


class PushedThrough(Personal):
    type: Literal["pushed_through"] = "pushed_through"


class ObstacleEnded(Event):
    """`called`: a human narrator moved on. `failed`: a scout or a driver got nothing."""

    type: Literal["obstacle_ended"] = "obstacle_ended"
    how: Ending
    kind: str
    character: Seat | None = None  # the last roller
    blocked: tuple[Direction, ...] = ()


class LeapEarned(Event):
    type: Literal["leap_earned"] = "leap_earned"
    by: Literal["tunnel", "vehicle"]
    squares: int


class WayOutOffered(Event):
    type: Literal["way_out_offered"] = "way_out_offered"


class Abandoned(Event):
    type: Literal["abandoned"] = "abandoned"
    characters: tuple[Seat, ...]
    by: Seat


class FoeFollowed(Personal):
    type: Literal["foe_followed"] = "foe_followed"
    foe: Foe


class ConditionGained(Personal):
    type: Literal["condition_gained"] = "condition_gained"
    condition: str
    note: str = ""
    astray: bool = False
    again: bool = False  # held already, so only the note changes


class ConditionCleared(Personal):
    type: Literal["condition_cleared"] = "condition_cleared"
    condition: str


class RashActPrompted(Personal):
    type: Literal["rash_act_prompted"] = "rash_act_prompted"


class Refreshed(Event):
    type: Literal["refreshed"] = "refreshed"
    characters: tuple[Seat, ...]
    partner: Seat | None = None  # whom the solo player sits with
    flashback: bool = False


class Said(Personal):
    type: Literal["said"] = "said"
    text: str
    to: str | None = None  # a character's id, or a person's or foe's name
    deed: bool = False  # something done that needed no dice


class Answered(Personal):
    """A crewmate replies. The story finds the words."""

    type: Literal["answered"] = "answered"
    to: Seat
    mood: Literal["warm", "level", "cold"]
    bullet: int | None = None  # one of their own, which they talk about


class FavourAsked(Personal):
    """`character` asked `to` for something that needs no dice."""

    type: Literal["favour_asked"] = "favour_asked"
    to: Seat
    text: str
    lead: bool  # to walk in front
    agreed: bool
    why: Motive


class AdvanceEarned(Personal):
    type: Literal["advance_earned"] = "advance_earned"
    source: Literal["bullet", "secret", "implicated"]
    bullet: int | None = None  # counted from 0
    deferred: bool = False  # to the next scene, as they have advanced in this one


class TagUnlocked(Personal):
    type: Literal["tag_unlocked"] = "tag_unlocked"
    trait: str
    tag: str


class SecretDealt(Personal):
    """For its owner alone."""

    type: Literal["secret_dealt"] = "secret_dealt"


class SecretRevealed(Personal):
    type: Literal["secret_revealed"] = "secret_revealed"
    text: str
    how: Telling


class HeadTaken(Personal):
    type: Literal["head_taken"] = "head_taken"
    carrier: Seat
    trait: str


class Detonated(Personal):
    type: Literal["detonated"] = "detonated"


class Died(Personal):
    type: Literal["died"] = "died"
    cause: Cause
    by: str | None = None


class ReserveOffered(Personal):
    type: Literal["reserve_offered"] = "reserve_offered"


class ReserveAnswered(Personal):
    type: Literal["reserve_answered"] = "reserve_answered"
    joined: bool
    health: int


class FateChosen(Personal):
    """What the solo player does after dying. `character` is their seat from now on."""

    type: Literal["fate_chosen"] = "fate_chosen"
    fate: Literal["playing", "ghost", "watching"]


class DuelBegan(Personal):
    type: Literal["duel_began"] = "duel_began"
    target: Seat


class DuelEnded(Event):
    type: Literal["duel_ended"] = "duel_ended"


class TruthRevealed(Event):
    type: Literal["truth_revealed"] = "truth_revealed"
    stage: str
    text: str


class Overruled(Event):
    type: Literal["overruled"] = "overruled"
    what: Literal["health", "pool", "advances", "difficulty", "scene"]
    was: int
    value: int
    character: Seat | None = None
    foe: str | None = None
    note: str = ""  # what happened, in the narrator's words


class Recast(Event):
    """What the players' limits rule out, and the kinds of foe that stand in."""

    type: Literal["recast"] = "recast"
    barred_foes: tuple[str, ...]
    barred_pieces: tuple[str, ...]
    stand_ins: dict[str, str]
    unnamed: tuple[str, ...] = ()  # foes' own names that give way to their kinds'


class GameEnded(Event):
    type: Literal["game_ended"] = "game_ended"
    survivor: Seat | None  # None when the last two killed each other
