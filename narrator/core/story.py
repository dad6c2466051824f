"""What a game hands to whoever tells its story."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from narrator.core.moves import Event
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


# The first five answer the player. A `memory` brings something of theirs back.
PassageKind = Literal["outcome", "deed", "talk", "answer", "aside", "memory", "events"]


@dataclass(frozen=True, slots=True)
class Passage:
    """One beat of the story. A model that tells it replaces all of its written prose."""

    kind: PassageKind
    lines: tuple[Line, ...]  # as it is told with no model, with the rules' lines in their places
    words: str = ""  # the player's own
    result: tuple[str, ...] = ()  # what the rules decided, in plain sentences with no numbers
    foe: str = ""
    speaker: str = ""  # who answers: a character's id, or a name
    thread: str = ""
    doubts: tuple[tuple[str, bool], ...] = ()  # questions about a telling, and their true answers


Script = Sequence[Line | Passage]

Before = TypeVar("Before", covariant=True)


@dataclass(frozen=True, slots=True)
class Run(Generic[Before]):
    """Some events to be told."""

    before: Before  # the state
    events: Sequence[Event]
    earlier: Sequence[Event] = ()  # those that led to it, so that words are not used again too soon
    take: int = 0  # counts retellings: each gives other words for the same events
