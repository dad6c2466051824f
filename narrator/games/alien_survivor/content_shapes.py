"""The shapes of the mechanical TOML."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from narrator.core.data import Data
from narrator.core.vocabulary import Phrase
from narrator.english.cues import mentions
from narrator.games.alien_survivor.place_names import Ground

# battle: until the foes are beaten. dash: one battle roll. hurdle: an ordinary obstacle.
Test = Literal["battle", "dash", "hurdle", "drive", "duel"]
MemoryKind = Literal["name", "promise", "item", "hope", "fear"]
Difficulty = Annotated[int, Field(ge=2, le=5)]
Id = Annotated[str, AfterValidator(str.lower)]  # names an entry whose key is read in any case
Labels = dict[str, str]  # an approach's id, and how its choice reads; may hold {foe}

# Kinds that the rules themselves put in play.
REST, SCOUT, SHAKE_OFF = "rest", "scout", "condition"


class Range(Data):
    least: int = Field(ge=0, le=1000)
    most: int = Field(ge=0, le=1000)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.least > self.most:
            raise ValueError("least should not be above most")
        return self

    def __contains__(self, number: int) -> bool:
        return self.least <= number <= self.most

    def nearest(self, number: int) -> int:
        return max(self.least, min(self.most, number))


class Trait(Data):
    tags: tuple[str, ...] = ()
    locked: tuple[str, ...] = ()


class Bullet(Data):
    text: str
    topic: str = ""  # ends "Tell Brace about ..."
    cues: tuple[str, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        return {"text": written} if isinstance(written, str) else written


class Character(Data):
    name: str = Field(min_length=1)
    role: str
    pitch: str = ""
    aliases: tuple[str, ...] = ()
    spoken: str = ""  # a spelling that a voice says properly
    pronoun: Literal["he", "she", "they"] = "they"
    health: int = Field(10, ge=6, le=20)
    reserve: bool = False
    suggested: bool = False  # for a first game
    temper: Literal["selfless", "steady", "wary", "selfish"] = "steady"
    motive: str = ""  # public
    bullets: tuple[Bullet, ...] = Field(min_length=1)
    traits: dict[str, Trait] = Field(min_length=1)


class Fact(Data):
    """Something hidden. Its knowers are the owners of the secrets that hold it."""

    giveaways: tuple[tuple[str, ...], ...] = ()  # all the words of one group tell it


class Secret(Data):
    text: str  # as its owner reads it
    told: str = ""  # as the others learn it
    facts: tuple[str, ...] = ()
    implicates: tuple[Id, ...] = ()
    accomplices: dict[Id, str] = Field(default_factory=dict)  # and what each is known to know
    uneasy: str = ""  # the subject that its owner avoids: all that a model is told of it
    protects: Id | None = None
    cyborg: bool = False  # may die by leaving a head or by blowing up


class Secrets(Data):
    facts: dict[str, Fact] = Field(default_factory=dict)
    secrets: dict[str, Secret] = Field(default_factory=dict)  # by owner


class FoeKind(Data):
    name: str  # bare and singular: "serpent"
    plural: str = ""
    side: Id
    generic: bool = False  # a table's stand-in, which the director never picks
    aliases: tuple[str, ...] = ()
    counterattack: str = ""
    approaches: Labels = Field(default_factory=dict)


class Approach(Data):
    """A way of going at things. The trait with most of these tags is the one rolled."""

    traits: tuple[str, ...] = ()  # of use even without a tag
    tags: tuple[str, ...] = ()
    cues: tuple[str, ...] = ()
    help: str = ""  # how helping reads; may hold {name}


class Route(Data):
    """One way past a kind of obstacle. The first roll commits the crew to it."""

    test: Literal["battle", "dash", "hurdle", "drive"]
    label: str = ""
    difficulty: Difficulty | None = None  # in place of the obstacle's own
    squares: int = Field(0, ge=0, le=10)
    access: tuple[str, ...] = ()  # without one of these tags, a break-in must be described
    parley: bool = False  # open only where the foes are reasonable
    cues: tuple[str, ...] = ()
    approaches: Labels = Field(default_factory=dict)


class Kind(Data):
    name: str
    glyph: str = Field("!", pattern=r"^[!-~]$")
    aliases: tuple[str, ...] = ()
    sides: tuple[Id, ...] = ()  # of its foes; none for an ordinary obstacle
    difficulty: Range = Range(least=3, most=3)
    foes: Range = Range(least=1, most=1)
    optional: bool = False  # the crew may walk past it
    weights: dict[Ground, Annotated[int, Field(ge=0)]] = Field(default_factory=dict)
    routes: dict[str, Route] = Field(default_factory=dict)

    @cached_property
    def is_fight(self) -> bool:
        """Its first route is a battle against foes that the narrator sizes."""
        first = next(iter(self.routes.values()), None)
        return bool(self.sides and first and first.test == "battle" and not first.difficulty)

    @cached_property
    def is_shortcut(self) -> bool:
        return any(route.squares or route.test == "drive" for route in self.routes.values())

    @cached_property
    def gentlest(self) -> int:
        """The least difficulty at which its first route can be met."""
        first = next(iter(self.routes.values()), None)
        return first.difficulty if first and first.difficulty else self.difficulty.least


class SetPiece(Data):
    """One concrete obstacle or rest area."""

    kind: Id
    place: str  # a heading: "A loading bay"
    scene: str  # may hold the placeholders that the story knows
    name: str = ""  # what stands in the way: "the jammed shutter"
    props: tuple[str, ...] = ()  # what is to hand, for a model: "the shopping cart"
    fixtures: tuple[str, ...] = ()  # big enough to hide behind: "the sandbags"
    noises: tuple[str, ...] = ()  # what makes a sound by itself: "the radiator"
    smells: tuple[str, ...] = ()
    question: str = ""
    passed: str = ""
    failed: str = ""
    grounds: tuple[Ground, ...] = ("streets", "thoroughfare", "warren")
    foes: tuple[str, ...] = ()  # none listed: any of the kind's sides
    reasonable: bool = False  # its foes can be talked to
    cues: tuple[str, ...] = ()  # hopes and fears that call it up
    approaches: Labels = Field(default_factory=dict)
    conditions: dict[str, str] = Field(default_factory=dict)  # prices of failure, with notes
    stand_in: bool = False  # used only if no other set-piece is of its kind


class Lack(Data):
    cues: tuple[str, ...]  # in a condition's note
    tags: tuple[str, ...]


class ConditionKind(Data):
    name: str
    aliases: tuple[str, ...] = ()
    effect: str
    notes: tuple[str, ...] = Field(min_length=1)
    shake_off: str  # how the choice reads; may hold {name}
    approaches: Labels = Field(default_factory=dict)
    lacks: dict[str, Lack] = Field(default_factory=dict)

    def tags_barred_by(self, note: str) -> list[str]:
        return [t for lack in self.lacks.values() if mentions(note, lack.cues) for t in lack.tags]


class TruthStage(Data):
    text: str
    facts: tuple[str, ...] = ()  # hidden until now


class Pace(Data):
    pitch: str
    crew: int = Field(ge=2, le=6)
    moves: int = Field(ge=6, le=30)
    species: int = Field(ge=1)
    early: int  # a death before this scene calls up the reserve
    first_death: Range
    last_death: Range
    rest_every: Range
    shortcuts: int = Field(ge=0)


class Cues(Data):
    traits: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    tags: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class Phrases(Data):
    difficulties: dict[str, Difficulty] = Field(default_factory=dict)
    aliases: dict[str, tuple[str, ...]] = Field(default_factory=dict)  # of traits and tags
    hauntings: tuple[str, ...] = ()  # how the dead help; may hold {name}
    solo: dict[str, Phrase] = Field(default_factory=dict)
    table: dict[str, Phrase] = Field(default_factory=dict)
