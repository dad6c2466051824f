"""What is settled before the first scene."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from narrator.core.data import Data

Mode = Literal["solo", "table", "dice"]


def as_typed(name: str) -> str:
    """A name without its case, accents and punctuation, so that "zoe" finds Zoë."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    # Only Latin accents go: in other scripts a mark makes another letter.
    unaccented = (letter for letter in letters if not "\u0300" <= letter <= "\u036f")
    return "".join(letter for letter in unaccented if unicodedata.category(letter)[0] not in "PZ")


class Setup(Data):
    """`solo`: the program narrates. `table`: a person does. `dice`: fresh sheets and no story.

    `options` is keyed by flag (as, crew, length, secrets, pvp, variant, map, physical-dice) or by
    the key of one of the game's questions. A switch is "yes" or "no"; a list has commas.
    """

    mode: Mode
    seed: int
    options: dict[str, str] = Field(default_factory=dict)

    def answered(self, key: str, answer: str) -> "Setup":
        return self.model_copy(update={"options": {**self.options, key: answer}})


@dataclass(frozen=True, slots=True)
class Option:
    value: str
    label: str
    pitch: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """With no options, the answer is free text. With `several`, it is values joined by commas."""

    key: str
    text: str
    default: str
    options: tuple[Option, ...] = ()
    several: bool = False
    secret: bool = False  # the answer is not shown as it is typed
    back: bool = False  # the asker may raise Back


class Back(Exception):
    """In place of an answer: the question before is wanted again."""
