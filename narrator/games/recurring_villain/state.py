"""The game at one moment."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from narrator.core.fiction import Fiction
from narrator.core.seats import Seat
from narrator.core.setup import Mode

Stance = Literal["attack", "defend"]
Stat = Literal["offense", "defense"]
Side = Literal["hero", "villain", "minion"]
Ending = Literal["victory", "defeat"]

VILLAIN = "villain"
LEAST_STAT, FIRST_STAT, MOST_STAT = 1, 4, 6
MOST_RANK = 6
MOST_WOUNDS = 7


@dataclass(frozen=True, slots=True)
class Trait:
    name: str
    stance: Stance
    rank: int = 0
    used: bool = False


@dataclass(frozen=True, slots=True)
class Grudge:
    """The last Wound that a foe took."""

    hero: Seat
    trait: str | None
    place: str


@dataclass(frozen=True, slots=True)
class Fighter:
    id: str
    sheet: str  # the key of their content, which several heroes of the players' own may share
    name: str
    side: Side
    traits: tuple[Trait, ...]
    offense: int = FIRST_STAT
    defense: int = FIRST_STAT
    wounds: int = 0
    scene_wounds: int = 0
    present: bool = False
    cloned: bool = False  # a minion that has died, and so can only be back as a copy
    meetings: int = 0
    last_scene: int = 0
    grudge: Grudge | None = None

    @property
    def out(self) -> bool:
        return self.wounds >= MOST_WOUNDS

    @property
    def ranks(self) -> int:
        return sum(trait.rank for trait in self.traits)

    def stat(self, stat: Stat) -> int:
        return self.offense if stat == "offense" else self.defense

    def trait(self, name: str | None) -> Trait | None:
        wanted = (name or "").casefold()
        return next((trait for trait in self.traits if trait.name.casefold() == wanted), None)

    def ready(self, stance: Stance) -> list[Trait]:
        return [trait for trait in self.traits if trait.stance == stance and not trait.used]

    def but(self, **changes: Any) -> "Fighter":
        return replace(self, **changes)

    def with_trait(self, name: str | None, **changes: Any) -> "Fighter":
        traits = tuple(replace(t, **changes) if t.name == name else t for t in self.traits)
        return self.but(traits=traits)


@dataclass(frozen=True, slots=True)
class Threat:
    """A foe's attack, declared and not yet rolled."""

    foe: str
    hero: Seat
    trait: str | None


@dataclass(frozen=True, slots=True)
class Contest:
    """An opposed roll, from the hero's side."""

    hero: Seat
    stance: Stance
    trait: str | None
    foe: str
    action: str = ""
    ties: int = 0
    edge: str = ""  # one more die for the hero
    aim: str = ""  # of an attack; it changes no die, only what a Wound is


@dataclass(frozen=True, slots=True)
class State:
    mode: Mode
    seed: int
    setup: str
    genre: str
    quick: bool
    physical_dice: bool
    fighters: Mapping[str, Fighter]
    scene: int = 0
    round: int = 0  # 0 between scenes
    visited: tuple[str, ...] = ()
    title: str = ""  # of the present place, when it is a human narrator's own
    acted: tuple[str, ...] = ()  # who has attacked in this round
    threat: Threat | None = None
    waiting: Contest | None = None
    resolving: bool = False  # the program rolls the rest of this round
    fiction: Fiction = ()
    improvised: bool = False  # since the last scene began or ended
    tally: Mapping[str, int] = field(default_factory=dict)  # how often each thing has happened
    ending: Ending | None = None

    @property
    def villain(self) -> Fighter:
        return self.fighters[VILLAIN]

    @property
    def heroes(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side == "hero"]

    @property
    def minions(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.side == "minion"]

    @property
    def standing(self) -> list[Fighter]:
        return [hero for hero in self.heroes if not hero.out]

    @property
    def foes(self) -> list[Fighter]:
        """Those in the scene, the villain first."""
        return [f for f in self.fighters.values() if f.side != "hero" and f.present]

    @property
    def player(self) -> Fighter:
        """The solo player's hero. When one is out, the player takes over the next."""
        return (self.standing or self.heroes)[0]

    @property
    def place(self) -> str:
        return self.visited[-1] if self.visited else ""

    @property
    def names(self) -> dict[str, str]:
        return {fighter.id: fighter.name for fighter in self.fighters.values()}

    def but(self, **changes: Any) -> "State":
        return replace(self, **changes)

    def with_fighters(self, *changed: Fighter) -> "State":
        return self.but(fighters={**self.fighters, **{fighter.id: fighter for fighter in changed}})
