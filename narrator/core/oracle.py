"""Chance for a person who narrates: yes or no, and names."""

from collections.abc import Collection, Sequence
from random import Random

from pydantic import Field

from narrator.core.data import Data

TWISTS = 1 / 6
MARGIN = 0.15  # the share of each answer that is emphatic, and the share that is grudging


class Oracle(Data):
    """The shape of oracle.toml. A twist may hold {who}, for one of the players' characters."""

    women: tuple[str, ...] = Field(min_length=1)
    men: tuple[str, ...] = Field(min_length=1)
    families: tuple[str, ...] = Field(min_length=1)
    twists: tuple[str, ...] = Field(min_length=1)

    def answer(self, odds: float, chance: Random, crew: Sequence[str]) -> str:
        draw = chance.random()
        word, strength = (
            ("Yes", 1 - draw / odds) if draw < odds else ("No", (draw - odds) / (1 - odds))
        )
        told = f"{word}."
        if strength > 1 - MARGIN:
            told = f"{word}, and {'more than that' if word == 'Yes' else 'far from it'}."
        elif strength < MARGIN:
            told = f"{word}, but {'only just' if word == 'Yes' else 'very nearly'}."
        if chance.random() < TWISTS:
            twist = chance.choice(self.twists).replace("{who}", chance.choice(crew or ["someone"]))
            told += f" A twist: {twist}"
        return told

    def name(self, chance: Random, sex: str = "", taken: Collection[str] = ()) -> str:
        """One that shares no word with those taken, while there is one."""
        used = {word for name in taken for word in name.split()}
        given = {"woman": self.women, "man": self.men}.get(sex, self.women + self.men)
        return " ".join(
            chance.choice([word for word in words if word not in used] or words)
            for words in (given, self.families)
        )
