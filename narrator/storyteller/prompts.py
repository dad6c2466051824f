"""The shape of everything that is said to a narrating model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, model_validator

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import nearest, validated

Task = Literal["scene", "danger", "outcome", "action", "talk", "answer", "death", "ending"]
PLACEHOLDER = re.compile(r"\{(\w*)\}")


def filled(template: str, values: Mapping[str, str]) -> str:
    """Empty when a value is. What is filled in is never read as a template again."""
    if not all(values.get(name) for name in PLACEHOLDER.findall(template)):
        return ""
    return PLACEHOLDER.sub(lambda match: values[match[1]], template)


def _holding(*known: str) -> AfterValidator:
    def check(template: str) -> str:
        for name in PLACEHOLDER.findall(template):
            if name not in known:
                raise ValueError(f"{{{name}}} is no placeholder. {nearest(name, known)}"[:-1])
        return template

    return AfterValidator(check)


Words = Annotated[str, Field(pattern=r"\w")]
Opening = Annotated[str, _holding("whose", "speaker", "thing", "foe")]
BriefingLine = Annotated[
    str,
    _holding(
        *("player", "speaker", "voice", "pronouns", "brief", "action", "question", "memory"),
        *("background", "earlier", "graphic", "avoid", "retold"),
    ),
]


class Assignment(Data):
    ask: BriefingLine
    openings: tuple[Opening, ...] = ()
    keeps_written: bool = False


class Manner(Data):
    """How one class of model is briefed, and how much it writes."""

    system: Annotated[str, _holding("setting")]
    briefing: dict[str, BriefingLine]
    tasks: dict[Task, Assignment]
    sentences: int = Field(ge=1, le=10)
    attempts: int = Field(ge=1, le=5)
    max_tokens: int = Field(ge=8, le=1000)
    temperature: float = Field(ge=0, le=1.5)

    @model_validator(mode="after")
    def _has_every_task(self) -> "Manner":
        if missing := [task for task in get_args(Task) if task not in self.tasks]:
            raise ValueError(f"add these to its tasks: {', '.join(missing)}")
        return self


class Levels(Data):
    mild: str
    standard: str
    full: str


class Narration(Data):
    small: Manner
    large: Manner
    graphic: Levels
    pattern_system: str = "You are a novelist."
    pattern_bans: str = ""  # words, parted by spaces


class Example(Data):
    task: Task
    player: str
    brief: str
    reply: str
    action: str = ""
    background: str = ""
    speaker: str = ""
    voice: str = ""
    pronouns: str = ""
    memory: str = ""
    question: str = ""


class Style(Data):
    setting: str
    whose: Annotated[str, _holding("player")]  # "your", or "{player}'s"
    small: dict[str, Example]
    large: dict[str, Example]


class Shape(Data):
    """The opening, a verb, the thing, a comma, and what comes of it. Commas part the verbs."""

    verbs: Words
    linked: bool = False  # the model puts a preposition after the verb
    thing: str = ""
    where: str = ""  # nouns, one of which follows the thing: "off one heel"
    joined: bool = False  # by "and", in place of the comma
    then: Words


class Pattern(Data):
    """One kind of sentence for the embedded small model. It fits when its names have material."""

    heading: str
    notes: str
    opening: str = ""
    said_by: str = ""  # makes it a line of speech: "{speaker} says"
    echoes: bool = True  # speech must take up a word of the notes
    examples: dict[str, str] = Field(min_length=1)  # notes, and the sentence made of them
    shape: Shape | None = None
    words: dict[str, tuple[Words, ...]] = Field(default_factory=dict)  # material for any scene
    needs: tuple[str, ...] = ()  # names besides those in `notes` and `opening`
    only: dict[str, str] = Field(default_factory=dict)  # names, and what each must be
    refrain: str = ""  # words that its sentences share; it rests while they are fresh in mind
    rank: int = 1  # lower is tried first
    off: bool = False


@dataclass(frozen=True, slots=True)
class Prompts:
    narration: Narration
    style: Style
    patterns: Mapping[str, Pattern]


def read_prompts(files: Files) -> Prompts:
    """Raises ContentMistakes."""
    narration, style = validated(files, "narration", Narration), validated(files, "style", Style)
    return Prompts(narration, style, validated(files, "patterns", dict[str, Pattern]))
