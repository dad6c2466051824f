"""The shapes of `prompts/`, and their templates."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import takewhile
from typing import Annotated, Literal, Self

from pydantic import Field, JsonValue, model_validator

from narrator.content.loader import Content, load_prompts
from narrator.core.data import Data
from narrator.core.fiction import Sort
from narrator.core.game import Files
from narrator.core.mistakes import nearest, validated
from narrator.core.story import PassageKind
from narrator.english import templates
from narrator.llm.model import Message

PLACEHOLDERS = (
    *("setting", "voice", "graphic", "wishes", "place", "description", "now", "props", "player"),
    *("you", "sheet", "secret", "cast", "dead", "known", "fiction", "story", "earlier", "choices"),
    *("words", "result", "foe", "speaker", "manner", "wants", "shares", "uneasy", "thread"),
    *(
        "heard",
        "brief",
        "passage",
        "doubt",
        "task",
        "retold",
        "rules",
        "numbers",
        "crew",
        "waiting",
        "scene",
    ),
)


def filled(template: str, values: Mapping[str, str]) -> str:
    """A line with an empty value is left out."""
    lines = (
        templates.filled(line, values)
        for line in template.strip().split("\n")
        if all(values.get(name) for name in templates.gaps(line))
    )
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


Template = Annotated[str, templates.knowing(*PLACEHOLDERS)]
Examples = tuple[tuple[str, str], ...]  # what was asked, and what was answered


class Job(Data):
    """One kind of call: a fixed start, which a server can keep, and a form for what changes."""

    system: Template
    form: Template
    examples: Examples = ()
    max_tokens: int = Field(ge=1, le=4000)
    temperature: float = Field(ge=0, le=1.5)
    sentences: int = Field(1, ge=1, le=30)

    def prefix(self, values: Mapping[str, str]) -> list[Message]:
        messages: list[Message] = [{"role": "system", "content": filled(self.system, values)}]
        for asked, answered in self.examples:
            messages.append({"role": "user", "content": asked.strip()})
            messages.append({"role": "assistant", "content": answered.strip()})
        return messages

    def begun(self, values: Mapping[str, str]) -> list[Message]:
        """As far into the form as these values go."""
        lines = self.form.strip().split("\n")
        known = takewhile(lambda line: set(templates.gaps(line)) <= set(values), lines)
        return [*self.prefix(values), {"role": "user", "content": filled("\n".join(known), values)}]

    def messages(self, values: Mapping[str, str]) -> list[Message]:
        return [*self.prefix(values), {"role": "user", "content": filled(self.form, values)}]


class Small(Data):
    """`small.toml`. A kind of passage with no job here stays in written words."""

    is_a_person: str
    asks_for_help: str
    reading: Job
    check: Job
    card: Job
    passages: dict[PassageKind, Job]
    reactions: dict[Sort, str]


class Large(Data):
    """`large.toml`."""

    ruling: Job
    directing: Job
    telling: Job
    tasks: dict[PassageKind, Template]
    graphic: dict[Literal["mild", "standard", "full"], str]
    done: str
    unused: str


class Style(Data):
    """A game's `style.toml`."""

    setting: str
    voice: str = ""  # which person the story is told in
    names: tuple[str, ...] = Field(("Ash",), min_length=1)  # for people whom a small model meets
    examples: dict[PassageKind, Examples] = Field(default_factory=dict)  # for a small model's jobs


# What the line must do: name a crewmate, ask or not, address nobody, or say "I" or not.
Need = Literal[
    "crewmate", "question", "statement", "unaddressed", "self", "other", "fight", "no fight"
]


class Label(Data):
    """What a small model's one-word reading of a line stands for."""

    tool: str
    given: dict[str, JsonValue] = Field(default_factory=dict)
    slots: tuple[str, ...] = ()  # the fields that the words after the label fill
    keeps: Literal["", "promise", "hope", "fear", "fact", "wish", "thing"] = ""
    needs: tuple[Need, ...] = ()
    never: tuple[str, ...] = ()  # values that its slots may not take
    unless: tuple[str, str] | None = None  # a question about the line, and the label if it is no
    to_a_foe: str = ""  # the label that stands in when the line is a statement made to a foe
    confesses: bool = False  # picked whenever the player tells a crewmate their secret
    names: str = ""  # a field that takes a new person's name
    before: str = ""  # a tool that is called first, with nothing
    rather: str = ""  # a tool that is called instead, with nothing, when it is on offer
    overrules: str = ""  # while `rather` is on offer, a yes to this picks this label


class Labels(Data):
    labels: dict[str, Label]
    examples: Examples

    @model_validator(mode="after")
    def _examples_use_labels(self) -> Self:
        for _, answer in self.examples:
            if (label := answer.partition(",")[0]) not in self.labels:
                raise ValueError(f'"{label}" is no label. {nearest(label, self.labels)}'[:-1])
        return self


class Readings(Data):
    """A game's `labels.toml`."""

    danger: Labels
    calm: Labels
    backing: Labels | None = None  # while another's roll waits, which the player may help

    def suited(self, danger: bool, backing: bool) -> Labels:
        return self.backing if backing and self.backing else self.danger if danger else self.calm


@dataclass(frozen=True, slots=True)
class Prompts:
    small: Small
    large: Large
    style: Style
    readings: Readings

    def small_job(self, kind: PassageKind) -> Job | None:
        job = self.small.passages.get(kind)
        own = self.style.examples.get(kind)
        return job.model_copy(update={"examples": own}) if job and own else job

    def reading_job(self, labels: Labels) -> Job:
        return self.small.reading.model_copy(update={"examples": labels.examples})


def read_prompts(files: Files) -> Prompts:
    """Raises ContentMistakes."""
    return Prompts(
        validated(files, "small", Small),
        validated(files, "large", Large),
        validated(files, "style", Style),
        validated(files, "labels", Readings),
    )


def check_own_prompts(content: Content) -> None:
    """So that a mistake shows before a game starts, and not when a model first runs."""
    if content.own_prompts:
        from narrator.gm.assistant.jobs import assistant_prompts
        from narrator.llm.factory import tool_wording

        prompts = load_prompts(content.game.id, content.own_prompts)
        read_prompts(prompts)
        assistant_prompts(prompts)
        tool_wording(prompts)
