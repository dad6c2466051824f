"""How many and how hard, as in "two of them at four" or "make them fours"."""

from dataclasses import dataclass
from itertools import pairwise

from narrator.english.numbers import PLURALS
from narrator.english.tokens import tokens

_BEFORE_A_LEVEL = ("at", "difficulty", "level", "to", "a", "them", "it", "all")


@dataclass(frozen=True, slots=True)
class Sizes:
    count: int | None = None
    level: int | None = None
    words: tuple[str, ...] = ()  # those that gave them, as written


def sizes_in(text: str) -> Sizes:
    found: dict[str, int] = {}
    words = []
    padded = [None, *tokens(text)]
    for before, token in pairwise(padded):
        assert token
        written = text[token.start : token.end + text.startswith("s", token.end)]
        if token.text in PLURALS:
            found["level"] = PLURALS[token.text]
        elif token.text.isdecimal():
            is_level = written.endswith("s") or (before and before.text in _BEFORE_A_LEVEL)
            is_level = is_level and not text[token.end :].startswith(" of ")
            found["level" if is_level else "count"] = int(token.text)
        else:
            continue
        words += written.split()
    return Sizes(found.get("count"), found.get("level"), tuple(words))
