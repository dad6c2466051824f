"""Finds names in a line, as printed, shortened, inflected or mistyped."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from itertools import combinations
from typing import Generic, TypeVar

from narrator.english.spelling import is_slip, slips
from narrator.english.tokens import PAUSES, bare, texts
from narrator.english.words import stem

Meaning = TypeVar("Meaning")
Form = tuple[str, ...]

_LINKS = ("with", "and", "of", "s", "it", "as", "the", "a", "that")
_LONGEST_SHORTENED = 5  # words; a longer name has too many parts to list


class Fit(IntEnum):
    EXACT = 0
    SHORT = 1
    BENT = 2  # another ending
    TYPO = 3
    NEAR = 4  # a slip that may be another word, so it counts only in a whole name


class Names(Generic[Meaning]):
    def __init__(
        self,
        names: Iterable[tuple[str, Meaning]],
        ordinary: frozenset[str],
        aliases: Iterable[tuple[str, Meaning]] = (),
    ) -> None:
        """`ordinary` words stand only for a whole name, and `aliases` are never shortened."""
        self._ordinary = ordinary
        self._forms: dict[Form, dict[Meaning, Fit]] = defaultdict(dict)
        for name, meaning in names:
            for form, fit in self._forms_of(name):
                self._forms[form][meaning] = min(fit, self._forms[form].get(meaning, fit))
        for name, meaning in aliases:
            for form, fit in self._forms_of(name):
                if fit == Fit.EXACT:
                    self._forms[form][meaning] = fit
        self._openings = {form[:end] for form in self._forms for end in range(1, len(form) + 1)}
        firsts = {form[0] for form in self._forms}
        self._starts = {word[:end] for word in firsts for end in range(1, len(word) + 1)}
        self._words = {word: stem(word) for form in self._forms for word in form}
        self._joined = self._words.keys() - {w for form in self._forms if form[1:] for w in form}
        self._joined &= {"".join(form) for form in self._forms if form[1:]}
        self._by_start: dict[str, list[str]] = defaultdict(list)
        self._by_end: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            self._by_start[word[0]].append(word)
            self._by_end[word[-4:]].append(word)
        self._readings = lru_cache(maxsize=4096)(self._read)
        self.may_open = lru_cache(maxsize=4096)(self._opens)

    def at(self, words: Sequence[str], start: int) -> dict[int, dict[Meaning, Fit]]:
        """What the names that start here could mean, by the place where they end."""
        found: dict[int, dict[Meaning, Fit]] = {}
        if start >= len(words) or not self.may_open(words[start]):
            return found
        paths: list[tuple[Form, int, Fit]] = [((), start, Fit.EXACT)]
        while paths:
            form, end, typed = paths.pop()
            for meaning, written in self._forms.get(form, {}).items():
                fit = max(written, typed)
                if typed == Fit.NEAR and written != Fit.EXACT:
                    continue
                fit = min(fit, Fit.TYPO)
                if fit == Fit.EXACT or not self._ordinary.issuperset(words[start:end]):
                    fits = found.setdefault(end, {})
                    fits[meaning] = min(fit, fits.get(meaning, fit))
            for word, length, fit in self._steps(words, end, within=bool(form)):
                if (*form, word) in self._openings:
                    paths.append(((*form, word), end + length, max(fit, typed)))
        return found

    def _opens(self, typed: str) -> bool:
        return typed in self._starts or not self._starts.isdisjoint(self._readings(typed, False))

    def _steps(self, words: Sequence[str], at: int, within: bool) -> Iterator[tuple[str, int, Fit]]:
        if at >= len(words):
            return
        for word, fit in self._readings(words[at], within and len(words[at]) == 2).items():
            yield word, 1, fit
        for length in (2, 3):  # "tool kit", "s o p"
            if at + length <= len(words) and "".join(words[at : at + length]) in self._words:
                yield "".join(words[at : at + length]), length, Fit.EXACT

    def _forms_of(self, name: str) -> Iterator[tuple[Form, Fit]]:
        whole, words = texts(name), bare(name)
        if not words:
            return
        yield words, Fit.EXACT
        yield whole[: len(whole) - (whole[-1] in PAUSES)], Fit.EXACT
        if not all(word.isalpha() for word in words):
            return
        yield ("".join(words),), Fit.EXACT
        if len(words) == 2:  # "improvise a tool"
            yield from (((words[0], each, words[1]), Fit.SHORT) for each in ("a", "an", "the"))
        for length in range(1, len(words) if len(words) <= _LONGEST_SHORTENED else 2):
            for part in combinations(words, length):
                # A loose "of" or "with" at either end belongs to the sentence around the name.
                if part[0] not in _LINKS and part[-1] not in _LINKS and len("".join(part)) > 2:
                    yield part, Fit.SHORT

    def _read(self, typed: str, within: bool) -> dict[str, Fit]:
        """The words of names that one typed word could be. "corp op" has a short one `within`."""
        readings = {typed: Fit.EXACT} if typed in self._words else {}
        if typed in self._ordinary or not typed.isalpha():
            return readings
        if len(typed) > 3:  # "ship officer"
            longer = (
                word for word in self._by_end.get(typed[-4:], ()) if len(word) > len(typed) + 3
            )
            readings |= {word: Fit.NEAR for word in longer if word.endswith(typed)}
        root, mistyped = stem(typed), typed not in self._words
        for word in (
            word for letter in dict.fromkeys(typed[:2]) for word in self._by_start.get(letter, ())
        ):
            if word == typed:
                continue
            if len(typed) > 2 - within and word.startswith(typed) and word not in self._joined:
                readings[word] = Fit.SHORT
            elif root == self._words[word]:
                readings[word] = Fit.BENT
            elif mistyped and is_slip(typed, word):
                readings[word] = Fit.TYPO if len(typed) > 3 else Fit.NEAR
            elif mistyped and len(word) > 4 and slips(typed, word) == 1:
                readings[word] = Fit.NEAR
        return readings
