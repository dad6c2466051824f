"""Words that steer a card: what is asked for, what is ruled out, and what found nothing."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from random import Random
from typing import TypeVar

from narrator.english.words import COMMON, stem, stems, straight, words

Item = TypeVar("Item")

# A denial reaches to the next punctuation, or to a word that starts a new wish.
_DENIAL = re.compile(
    r"\b(?:no|not|non|none|never|nothing|without|except|(?:anything|everything) but|other than"
    r"|instead of|enough|sick of|tired of|(?:do not|don't|dont) (?:want|need|use|give me))\b[- ]*"
    r"(.*?)(?=$|[,;.:!?]|\b(?:but|just|only|with|in|on|at|near|and an?|and some\w*)\b)"
)
_ALIKE = 0.6  # what a related word is worth, beside the word itself
_IN_PASSING = 0.5  # and a word in the body of a text, beside one in its title

_stems = lru_cache(maxsize=4096)(stems)


class Steer:
    """`alike` holds groups of words that can stand for each other."""

    def __init__(
        self, text: str, filler: Iterable[str] = (), alike: Sequence[Sequence[str]] = ()
    ) -> None:
        text = straight(text).casefold()
        self.wanted = _DENIAL.sub(",", text).strip(" ,")
        self.unwanted = ", ".join(filter(None, _DENIAL.findall(text)))
        idle = {stem(word) for word in filler} if text else set()
        groups = [_stems(" ".join(group)) for group in alike] if text else []

        def related(part: str) -> dict[str, frozenset[str]]:
            telling = (w for w in words(part) if w not in COMMON and stem(w) not in idle)
            return {
                word: frozenset([stem(word)]).union(*(g for g in groups if stem(word) in g))
                for word in telling
            }

        self._wanted, self._unwanted = related(self.wanted), related(self.unwanted)

    def fit(self, title: str, body: str = "") -> float:
        """One for each word that is answered at all, and up to a half more for how well."""
        if not self._wanted:
            return 0
        parts = ((_stems(title), 1.0), (_stems(body), _IN_PASSING))
        found = (
            max(
                weight * (1 if stem(word) in held else _ALIKE if related & held else 0)
                for held, weight in parts
            )
            for word, related in self._wanted.items()
        )
        return sum(1 + how_well / 2 for how_well in found if how_well)

    def bars(self, text: str) -> bool:
        return any(related & _stems(text) for related in self._unwanted.values())

    def missed(self, text: str) -> tuple[str, ...]:
        """The words that this text does not answer, and the denials that it goes against."""
        return (
            *(word for word, related in self._wanted.items() if not related & _stems(text)),
            *(f"no {word}" for word, related in self._unwanted.items() if related & _stems(text)),
        )

    def ranked(
        self, items: Sequence[Item], text: Callable[[Item], str], chance: Random
    ) -> list[Item]:
        """The best fitting first, and none that is ruled out while any other is left."""
        allowed = [item for item in items if not self.bars(text(item))] or items
        return sorted(chance.sample(allowed, len(allowed)), key=lambda i: -self.fit(text(i)))
