"""What a model is told when it reads a line or directs."""

import re
from dataclasses import dataclass

from pydantic import field_validator

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import nearest, validated
from narrator.language.signs import KINDS
from narrator.language.skills import skills


class Quick(Data):
    system: str
    tool: str


class Full(Data):
    system: str
    scene: str
    nothing: str
    tools: dict[str, str]


class Directing(Data):
    system: str
    own_words: str
    refused: str
    unusable: str
    example_brief: str
    example_answer: dict[str, str]


class Common(Data):
    """`understanding.toml`."""

    quick: Quick
    full: Full
    directing: Directing


class Sample(Data):
    said: str
    means: str  # a kind of line; for an attempt, the skill that it takes

    @field_validator("means")
    @classmethod
    def _is_known(cls, means: str) -> str:
        known = [*(kind for kind in KINDS if kind != "attempt"), *skills()]
        if means not in known:
            raise ValueError(f'"{means}" is no kind of line or skill. {nearest(means, known)}'[:-1])
        return means


class Lines(Data):
    """The game's `player-lines.toml`."""

    game: str
    examples: tuple[Sample, ...]


@dataclass(frozen=True, slots=True)
class Prompts:
    common: Common
    lines: Lines


def read_prompts(files: Files) -> Prompts:
    """Raises ContentMistakes."""
    return Prompts(
        validated(files, "understanding", Common), validated(files, "player-lines", Lines)
    )


def filled(template: str, **values: str) -> str:
    """Braces in a value, or unknown ones in the template, stay as they are."""
    return re.sub(r"\{(\w+)\}", lambda slot: values.get(slot[1], slot[0]), template)
