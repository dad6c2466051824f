"""Finds names in a line, as printed, shortened, inflected or mistyped."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from typing import Generic, TypeVar

from jellyfish import metaphone

from narrator.language.words import PAUSES, slips, stem, texts

Meaning = TypeVar("Meaning")

_LINKS = ("with", "and", "of", "s", "it", "as", "the", "a", "that")
_LONGEST_SHORTENED = 5  # words; a longer name has too many parts to list


class Fit(IntEnum):
    EXACT = 0
    SHORT = 1
    BENT = 2  # another ending
    TYPO = 3
    DOUBTFUL = 4


@dataclass(frozen=True, slots=True)
class Found(Generic[Meaning]):
    length: int  # in words
    fits: Mapping[Meaning, Fit]

    @property
    def fit(self) -> Fit:
        return min(self.fits.values())

    @property
    def best(self) -> list[Meaning]:
        closest = self.fit
        return [meaning for meaning, fit in self.fits.items() if fit == closest]


class Lexicon(Generic[Meaning]):
    def __init__(self, names: Iterable[tuple[str, Meaning]], common: frozenset[str]) -> None:
        """`common` words have a use of their own: alone, they never stand in for a name."""
        self._common = common
        self._forms: dict[tuple[str, ...], dict[Meaning, Fit]] = defaultdict(dict)
        for name, meaning in names:
            for form, fit in self._forms_of(name):
                self._forms[form][meaning] = min(fit, self._forms[form].get(meaning, fit))
        self._openings = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}
        self._words = {word: stem(word) for form in self._forms for word in form}
        self._readings = lru_cache(maxsize=2048)(self._read)

    def at(self, words: Sequence[str], start: int) -> Found[Meaning] | None:
        """The longest name that starts here, with everything it could mean."""
        found = self.every(words, start)
        sure = (each for each in found if each.fit <= Fit.TYPO)
        return next(sure, found[0] if found else None)

    def every(self, words: Sequence[str], start: int) -> list[Found[Meaning]]:
        """Longest first."""
        by_end: dict[int, dict[Meaning, Fit]] = defaultdict(dict)
        paths: list[tuple[tuple[str, ...], int, Fit]] = [((), start, Fit.EXACT)]
        while paths:
            form, end, so_far = paths.pop()
            for meaning, written in self._forms.get(form, {}).items():
                fit = max(written, so_far)
                if self._stands(words[start:end], form, written, so_far):
                    by_end[end][meaning] = min(fit, by_end[end].get(meaning, fit))
            for word, length, fit in self._steps(words, end):
                if form and fit == Fit.DOUBTFUL and word.startswith(words[end]):
                    fit = Fit.SHORT  # "corp op"
                if (*form, word) in self._openings:
                    paths.append(((*form, word), end + length, max(fit, so_far)))
        return [Found(end - start, by_end[end]) for end in sorted(by_end, reverse=True)]

    def _stands(self, said: Sequence[str], form: Sequence[str], written: Fit, typed: Fit) -> bool:
        if max(written, typed) == Fit.EXACT:
            return True
        if len(form) > 1 and typed == Fit.DOUBTFUL and written != Fit.EXACT:
            return False
        return any(word not in self._common for word in said)

    def _steps(self, words: Sequence[str], at: int) -> Iterator[tuple[str, int, Fit]]:
        if at >= len(words):
            return
        for word, fit in self._readings(words[at]).items():
            yield word, 1, fit
        for length in (2, 3):  # "tool kit", "s o p"
            if at + length <= len(words) and "".join(words[at : at + length]) in self._words:
                yield "".join(words[at : at + length]), length, Fit.EXACT

    def _forms_of(self, name: str) -> Iterator[tuple[tuple[str, ...], Fit]]:
        whole = texts(name)
        words = tuple(word for word in whole if word not in PAUSES)
        if not words:
            return
        yield from (
            (form, Fit.EXACT) for form in (words, whole[: len(whole) - (whole[-1] in PAUSES)])
        )
        if all(word.isalpha() for word in words):
            yield ("".join(words),), Fit.EXACT
        if len(words) == 2:  # "improvise a tool"
            yield from (((words[0], each, words[1]), Fit.SHORT) for each in ("a", "an", "the"))
        for length in range(1, len(words) if len(words) <= _LONGEST_SHORTENED else 2):
            for part in combinations(words, length):
                if self._is_telling(part):
                    yield part, Fit.SHORT
                    if length == 2 and part[0] not in self._common:
                        yield ("".join(part),), Fit.SHORT

    def _is_telling(self, part: tuple[str, ...]) -> bool:
        # A loose "of" or "with" at either end belongs to the sentence around the name.
        if part[-1] in _LINKS or part[0] in _LINKS:
            return False
        return len("".join(part)) > 2 and any(word.isalpha() for word in part)

    def _read(self, typed: str) -> dict[str, Fit]:
        """The words of names that one typed word could be."""
        readings = {typed: Fit.EXACT} if typed in self._words else {}
        if typed in self._common or not typed.isalpha():
            return readings
        root = stem(typed)
        for word, word_root in self._words.items():
            if word == typed:
                continue
            if len(typed) > 2 + (word in self._common) and word.startswith(typed):
                readings[word] = Fit.SHORT
            elif root == word_root or any(
                len(s) > 3 and word.startswith(s) for s in (root, typed.rstrip("s"))
            ):
                readings[word] = Fit.BENT
            elif len(typed) > 3 and len(word) > len(typed) + 3 and word.endswith(typed):
                readings[word] = Fit.TYPO  # "ship officer"
            elif typed not in self._words and (fit := _mistyped(typed, word)):
                readings[word] = fit
        return readings


def _mistyped(typed: str, word: str) -> Fit | None:
    if len(typed) == 2:
        return Fit.DOUBTFUL if word.startswith(typed) else None
    if len(word) < 3 or abs(len(typed) - len(word)) > 3:
        return None
    same_start = typed[0] == word[0] or typed[:2] == word[1::-1]
    if not same_start and typed[-2:] != word[-2:]:
        return None
    wrong, size = slips(typed, word), max(len(typed), len(word))
    if wrong == 1:
        sure = size > 5 or (same_start and (size > 3 or sorted(typed) == sorted(word)))
        return Fit.TYPO if sure else Fit.DOUBTFUL
    if wrong == 2 and size > 6 and same_start:
        return Fit.TYPO
    if wrong < 4 and size > 4 and _sound(typed) == _sound(word):
        return Fit.TYPO if size > 6 else Fit.DOUBTFUL
    if same_start and ((wrong == 2 and size > 4) or (wrong == 3 and size > 7)):
        return Fit.DOUBTFUL
    return None


def _sound(word: str) -> str:
    return metaphone(re.sub(r"ugh|w(?=er)", "u", word).replace("ch", "k"))
