"""The whole game at one moment. Mappings in it are replaced, never changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from narrator.core.data import Data
from narrator.core.fiction import Fiction
from narrator.core.moves import Propose
from narrator.core.seats import Seat
from narrator.core.setup import Mode
from narrator.english.nouns import plural
from narrator.english.numbers import ORDINALS
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.content_shapes import Pace, Route, SetPiece, Test
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.rules.zone import Direction, Spot, Zone

FULL_POOL = 7
LOST, CORNERED, CRAZED, HUNTED = "lost", "cornered", "crazed", "hunted"

# What the solo player is doing. `undecided` lasts from their death until they choose.
Fate = Literal["playing", "undecided", "ghost", "watching"]
Cause = Literal["battle", "duel", "blast", "narrator"]


class Foe(Data):
    id: str  # "serpent", then "serpent-2"
    kind: str
    difficulty: int  # 0 once beaten
    name: str = ""  # its own, in place of its kind's: "brood mother", "Teo"
    note: str = ""


@dataclass(frozen=True)
class Condition:
    id: str
    note: str
    since: int  # the scene
    astray: bool = False  # Lost: leads the crew a square the wrong way, and is not separated


@dataclass(frozen=True)
class Member:
    """A character who has entered play."""

    id: Seat
    health: int
    pool: int = FULL_POOL
    conditions: tuple[Condition, ...] = ()
    unlocked: tuple[tuple[str, str], ...] = ()  # trait and tag
    bullets_used: tuple[int, ...] = ()  # in this cycle, counted from 0
    advances: int = 0  # earned, and not yet spent on a tag
    owed: int = 0  # advances that wait for another scene
    advanced_in: int = -1
    revealed: bool = False
    secret_die: bool = False
    head: tuple[Seat, str] | None = None  # whose head they carry, and its trait
    hurt_by: tuple[Cause, str | None] = ("narrator", None)  # the last wound
    died_in: int | None = None
    attempts: int = 0  # rolls in this scene
    rolls: int = 0
    rolled_in: int = 0  # the scene of their last roll
    # Dice given and blows taken, by whom they were for.
    backed: Mapping[Seat, int] = field(default_factory=dict)
    haunted: Mapping[Seat, int] = field(default_factory=dict)  # of those, the dice given while dead
    wronged_by: frozenset[Seat] = frozenset()  # attacked or abandoned by

    @property
    def alive(self) -> bool:
        return self.health > 0

    @property
    def dying(self) -> bool:
        return self.health == 0 and self.died_in is None

    @property
    def separated(self) -> bool:
        return any(held.id == LOST and not held.astray for held in self.conditions)

    def condition(self, condition_id: str) -> Condition | None:
        for held in self.conditions:
            if held.id == condition_id:
                return held
        return None


@dataclass(frozen=True)
class Obstacle:
    kind: str
    routes: tuple[str, ...]  # still open; one, after the first roll
    difficulty: int  # of an ordinary obstacle
    foes: tuple[Foe, ...] = ()  # the beaten too
    piece: SetPiece | None = None
    shakes_off: tuple[Seat, str] | None = None  # whose condition, and which
    toward: Direction | None = None  # scouting
    facing: Seat | None = None  # who is threatened, or was handed the job
    threat: str | None = None  # the foe that threatens them
    last: tuple[Seat, str | None] | None = None  # the last roller, and their foe
    blows: tuple[tuple[str, int], ...] = ()  # each foe that was hit and what it stood at, in order
    rolls: int = 0
    failures: int = 0
    price_due: bool = False  # pushed through: the narrator owes the last roller a condition
    way_out: bool = False
    abandoned: tuple[Seat, ...] = ()  # the Hunted, left to fight alone
    asked: bool = False  # a crewmate has been asked to take this roll
    weighed: tuple[Seat, ...] = ()  # rollers whom the solo player has helped or not

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.difficulty]


@dataclass(frozen=True)
class Waiting:
    """Dice that are gathered and not yet rolled."""

    character: Seat
    request: Propose  # names as printed; `stance` is the route
    test: Test
    difficulty: int | None
    at_obstacle: bool
    helpers: tuple[Seat, ...] = ()
    answered: tuple[Seat, ...] = ()  # have helped or held back
    secret_die: bool = False

    @property
    def dice(self) -> int:
        own = 1 + (self.request.trait is not None) + len(self.request.tags) + self.request.pool
        return own + len(self.helpers) + self.secret_die


@dataclass(frozen=True)
class Duel:
    attacker: Seat
    target: Seat
    hits: int | None = None  # the attacker's, held until the target answers

    @property
    def up(self) -> Seat:
        return self.attacker if self.hits is None else self.target


@dataclass(frozen=True)
class Square:
    kind: str | None = None  # None: seen from next door to be no rest area, and no more
    visited: bool = False
    refreshed: bool = False


@dataclass(frozen=True)
class Leap:
    by: Literal["tunnel", "vehicle"]
    squares: int


@dataclass(frozen=True)
class Scene:
    """What is forgotten on moving on."""

    number: int = 0
    ground: Ground = "compound"
    piece: SetPiece | None = None
    title: str = ""  # a human narrator's
    revisit: bool = False
    staged: bool = False  # it has had its obstacle or rest area
    rest: bool = False
    refreshed: bool = False
    partner: Seat | None = None  # in the refreshment scene
    exchanges: int = 0  # things said
    scouted: bool = False
    tried: tuple[Seat, ...] = ()  # to shake off a condition
    blocked: tuple[Direction, ...] = ()  # by an obstacle that the crew goes around
    leap: Leap | None = None
    ideas: tuple[str, ...] = ()  # those of the once-a-scene kinds that have been rolled
    mourning: bool = False  # someone has died since the last roll
    beaten: tuple[tuple[Foe, str], ...] = ()  # each with the aim that beat it


@dataclass(frozen=True)
class Terms:
    """What set-up settled."""

    mode: Mode
    seed: int
    length: str
    secrets: bool
    pvp: bool
    physical_dice: bool
    zone: Zone | None
    species: tuple[str, ...]  # this game's aliens
    schedule: tuple[int, ...]  # the scenes in which the director wants a death


@dataclass(frozen=True)
class State:
    content: Content = field(compare=False, repr=False)
    terms: Terms
    crew: Mapping[Seat, Member]
    player: Seat | None = None  # in solo play
    fate: Fate = "playing"
    scene: Scene = Scene()
    spot: Spot = (0, 0)
    trail: tuple[Spot, ...] = ()  # the squares entered, in order
    aboard: bool = False
    squares: Mapping[Spot, Square] = field(default_factory=dict)
    obstacle: Obstacle | None = None
    waiting: Waiting | None = None
    duel: Duel | None = None
    pursuer: Foe | None = None  # follows the Hunted into the next battle
    reserve: Seat | None = None
    reserve_offered: bool = False  # and not yet answered
    reserve_called: bool = False  # offered at some time
    truths: tuple[str, ...] = ()
    truth_in: int = 0  # the scene of the last
    public_facts: frozenset[str] = frozenset()
    fiction: Fiction = ()
    point: Seat | None = None  # has agreed to walk in front, until the next threat
    # What each sort of foe, by kind and name, last came in at.
    strengths: Mapping[tuple[str, str], int] = field(default_factory=dict)
    pieces_used: tuple[str, ...] = ()  # oldest first, each once
    barred_foes: tuple[str, ...] = ()  # by the players' limits
    barred_pieces: tuple[str, ...] = ()
    recent_kinds: tuple[str, ...] = ()  # the last few
    rested_in: int = 0  # the scene in which a rest area was last offered
    schemed_in: int | None = None  # the scene of the last scheme or interrogation
    shortcuts: int = 0
    over: bool = False
    clock: int = 0  # events so far

    @property
    def solo(self) -> bool:
        return self.terms.mode == "solo"

    @property
    def pace(self) -> Pace:
        return self.content.paces[self.terms.length]

    @property
    def living(self) -> list[Member]:
        return [member for member in self.crew.values() if member.health > 0]

    @property
    def deaths(self) -> list[int]:
        """The scene of each, in order."""
        return sorted(m.died_in for m in self.crew.values() if m.died_in is not None)

    @property
    def dying(self) -> Member | None:
        for member in self.crew.values():
            if member.health == 0 and member.died_in is None:
                return member
        return None

    @property
    def hidden_facts(self) -> list[str]:
        if not self.terms.secrets:
            return []
        known = (fact for fact in self.content.facts if self.content.knowers(fact))
        return [fact for fact in known if fact not in self.public_facts]

    @property
    def piece(self) -> SetPiece | None:
        """Of the obstacle in the way, or else of the scene."""
        return self.obstacle.piece if self.obstacle else self.scene.piece

    @property
    def place(self) -> str:
        return self.scene.title or (self.scene.piece.place if self.scene.piece else "")

    @property
    def names(self) -> dict[Seat, str]:
        return {seat: self.name(seat) for seat in self.crew}

    def name(self, seat: Seat) -> str:
        return self.content.name(seat)

    def wounded(self, seat: Seat) -> bool:
        return self.crew[seat].health < self.content.characters[seat].health

    def route(self, obstacle: Obstacle, route_id: str | None = None) -> Route:
        return self.content.kinds[obstacle.kind].routes[route_id or obstacle.routes[0]]

    def foe(self, foe_id: str) -> Foe:
        """One that is not in the battle, or an id that is only a kind's, has its kind's name."""
        known = (*(self.obstacle.foes if self.obstacle else ()), *(f for f, _ in self.scene.beaten))
        kind = foe_id if foe_id in self.content.foes else foe_id.rpartition("-")[0]
        plain = Foe(id=foe_id, kind=kind, difficulty=0)
        return next((foe for foe in known if foe.id == foe_id), plain)

    def noun(self, foe: Foe) -> str:
        return foe.name or self.content.foes[foe.kind].name

    def plural(self, foe: Foe) -> str:
        written = "" if foe.name else self.content.foes[foe.kind].plural
        return written or plural(self.noun(foe))

    def the_foe(self, foe_id: str) -> str:
        """As in prose, with no ordinal. A proper name takes no article."""
        foe = self.foe(foe_id)
        return foe.name if foe.name[:1].isupper() else f"the {self.noun(foe)}"

    def foe_name(self, foe_id: str, *, article: bool = False) -> str:
        """One of several alike is the first or the second."""
        foe = self.foe(foe_id)
        name, here = self.noun(foe), self.obstacle.foes if self.obstacle else ()
        alike = [each.id for each in here if self.noun(each) == name]
        if foe_id in alike:
            number = alike.index(foe_id) + 1
        else:
            number = 1 if foe_id == foe.kind else int(foe_id.rpartition("-")[2])
        if number > len(ORDINALS):
            return f"{name} {number}"
        if max(number, len(alike)) == 1:
            return self.the_foe(foe_id) if article else name
        return f"{'the ' * article}{ORDINALS[number - 1]} {name}"
