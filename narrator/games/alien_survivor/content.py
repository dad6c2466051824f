"""The shapes of the mechanical TOML. Each file is read when first needed."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.core.phrasebook import Phrasebook
from narrator.core.vocabulary import Phrase, Replies
from narrator.english.cues import mentions
from narrator.games.alien_survivor.place_names import Geography, geography
from narrator.games.alien_survivor.place_names import Ground as Ground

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


class Content:
    def __init__(self, files: Files) -> None:
        self.files = files

    @cached_property
    def characters(self) -> dict[str, Character]:
        written = validated(self.files, "characters", dict[str, Character])
        return {seat.lower(): character for seat, character in written.items()}

    @cached_property
    def _secrets(self) -> Secrets:
        return validated(self.files, "secrets", Secrets)

    @cached_property
    def secrets(self) -> dict[str, Secret]:
        return {seat.lower(): secret for seat, secret in self._secrets.secrets.items()}

    @property
    def facts(self) -> dict[str, Fact]:
        return self._secrets.facts

    @cached_property
    def foes(self) -> dict[str, FoeKind]:
        return validated(self.files, "foes", dict[str, FoeKind])

    @cached_property
    def approaches(self) -> dict[str, Approach]:
        return validated(self.files, "approaches", dict[str, Approach])

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        """A scenario of its own has no fight without foes for it, and no shortcut unwritten."""
        kinds = validated(self.files, "kinds", dict[Id, Kind])
        if not self.map.standalone:
            return kinds
        sides = {foe.side for foe in self.foes.values() if not foe.generic}
        written = {piece.kind for piece in self._pieces.values() if not piece.stand_in}
        return {
            name: kind
            for name, kind in kinds.items()
            if name in written or (sides.issuperset(kind.sides) and not kind.is_shortcut)
        }

    @cached_property
    def _pieces(self) -> dict[str, SetPiece]:
        pieces = validated(self.files, "obstacles", dict[str, SetPiece])
        if not self.map.standalone:
            return pieces
        # With no first scene written apart, any of the scenario's own set-pieces can be it.
        anywhere = {"grounds": tuple(ground for ground in get_args(Ground) if ground != "ship")}
        return {
            name: p if "grounds" in p.model_fields_set else p.model_copy(update=anywhere)
            for name, p in pieces.items()
        }

    @cached_property
    def pieces(self) -> dict[str, SetPiece]:
        written = {piece.kind for piece in self._pieces.values() if not piece.stand_in}
        return {
            name: piece
            for name, piece in self._pieces.items()
            if not piece.stand_in or (piece.kind not in written and piece.kind in self.kinds)
        }

    @cached_property
    def map(self) -> Geography:
        return geography(self.files)

    @cached_property
    def pieces_by_site(self) -> dict[tuple[str, Ground], list[str]]:
        """By kind and ground."""
        sites: dict[tuple[str, Ground], list[str]] = {}
        for piece_id, piece in self.pieces.items():
            for ground in piece.grounds:
                sites.setdefault((piece.kind, ground), []).append(piece_id)
        return sites

    @cached_property
    def conditions(self) -> dict[str, ConditionKind]:
        return validated(self.files, "conditions", dict[str, ConditionKind])

    @cached_property
    def truth(self) -> dict[str, TruthStage]:
        """In the order of telling."""
        return validated(self.files, "truth", dict[str, TruthStage])

    @cached_property
    def paces(self) -> dict[str, Pace]:
        """By length of game."""
        written = validated(self.files, "pacing", dict[str, Pace])
        return {length.lower(): pace for length, pace in written.items()}

    @cached_property
    def cues(self) -> Cues:
        return validated(self.files, "cues", Cues)

    @cached_property
    def memory_cues(self) -> dict[MemoryKind, tuple[str, ...]]:
        return validated(self.files, "memory", dict[MemoryKind, tuple[str, ...]])

    @cached_property
    def phrases(self) -> Phrases:
        return validated(self.files, "phrases", Phrases)

    @cached_property
    def table(self) -> Phrasebook:
        return validated(self.files, "table", Phrasebook)

    @cached_property
    def ledger(self) -> Phrasebook:
        return validated(self.files, "ledger", Phrasebook)

    @cached_property
    def replies(self) -> dict[str, Replies]:
        return validated(self.files, "replies", dict[str, Replies])

    def name(self, seat: str) -> str:
        return self.characters[seat].name

    def told(self, seat: str) -> str:
        """A secret as others learn it. Its owner's own wording says "you", so it is quoted."""
        secret = self.secrets[seat]
        return secret.told or f"What only {self.name(seat)} knew: “{secret.text}”"

    def knowers(self, fact: str) -> frozenset[str]:
        return frozenset(seat for seat, secret in self.secrets.items() if fact in secret.facts)
