"""What a game hands to whoever tells its story."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from narrator.core.moves import Command
from narrator.core.seats import EVERYONE, Audience

LineKind = Literal[
    "heading", "prose", "question", "roll", "rule", "said", "card", "aside", "refusal"
]


@dataclass(frozen=True, slots=True)
class Face:
    value: int
    hit: bool


@dataclass(frozen=True, slots=True)
class Line:
    """One thing shown. `prose` and `question` are story; `roll` and `rule` report events.

    `said` is a player's words; an `aside` is the program talking about itself or the rules.
    """

    kind: LineKind
    text: str
    faces: tuple[Face, ...] = ()
    spoken: str | None = None  # a shorter form for the voice; "" stays silent
    audience: Audience = EVERYONE
    graphic: bool = False  # left out for players who asked for mild narration
    continues: bool = False  # belongs to the paragraph of the line before
    speaker: str | None = None  # a character's id or a person's name, when the words are theirs
    modelled: bool = False  # a model wrote it

    @property
    def by(self) -> Literal["rules", "written", "model"]:
        if self.modelled:
            return "model"
        return "written" if self.kind in ("prose", "question", "card") else "rules"


@dataclass(frozen=True, slots=True)
class Facts:
    """What the guard holds a model's sentences against. Names are as they appear in prose."""

    player: str = ""
    living: tuple[str, ...] = ()
    dead: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()  # characters and creatures of the game that are not in this scene
    hurt: tuple[str, ...] = ()  # in this turn
    died: tuple[str, ...] = ()  # in this turn
    succeeded: bool | None = None  # the turn's last roll; None without one
    foes_standing: tuple[str, ...] = ()
    foes_beaten: tuple[str, ...] = ()  # in this turn
    # A sentence that holds every word of one group gives a secret away.
    secrets: tuple[tuple[str, ...], ...] = ()
    wounded: tuple[str, ...] = ()  # before this turn: an old wound may still ache
    pronouns: tuple[tuple[str, str], ...] = ()  # a name, and "he", "she" or "they"


@dataclass(frozen=True, slots=True)
class Passage:
    """The close of a turn: a model writes it from `brief`, or else `written` stands.

    Only `facts` may hold a secret, and no model is shown `facts`.
    """

    kind: str  # scene, outcome, death, talk, answer or ending: picks the examples in prompts/
    written: str  # atmosphere or a voice; never the only word of an outcome or a wound
    question: str  # put to someone by name; empty at the end
    brief: tuple[str, ...]  # short plain sentences: where, who, what just happened
    action: str = ""  # the player's own words for what they did or said
    speaker: str = ""  # a character who might speak now
    voice: str = ""  # how they talk
    memory: tuple[str, ...] = ()  # names, promises and things carried, oldest first
    facts: Facts = field(default_factory=Facts)
    background: tuple[str, ...] = ()  # more than `brief`, for a model that reads quickly
    # Things to write about, by the names that the game's patterns.toml uses: {"prop": (...)}.
    material: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Tool:
    """A command that a model may give from the narrator's seat right now.

    A model fills the fields in `options` from the values listed and those in `free` with its own
    words. `fixed` supplies the rest.
    """

    command: type[Command]
    options: Mapping[str, tuple[str | int, ...]] = field(default_factory=dict)
    free: tuple[str, ...] = ()
    fixed: Mapping[str, object] = field(default_factory=dict)
    brief: tuple[str, ...] = ()
