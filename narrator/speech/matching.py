"""Rewrites a transcript in the game's words, by sound.

Every run of words may stand for an entry of the lexicon, at a cost that grows with the distance
between their sounds, or stay as it is, at a cost that is lower for commoner words. The cheapest way
through the transcript is sought once for each character's trait, with that trait's own words
favoured, so a clear tag settles a blurred name and the other way round.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from narrator.core.seats import Seat
from narrator.speech.lexicon import Entry
from narrator.speech.sounds import distances, outline, weight
from narrator.speech.words import Word, sounds_in, words_of

Rarity = Callable[[str], float]  # 0 for a word such as "the", 1 for something that is no word

# Costs, in units of about one wrong consonant.
P = dict(
    entry=0.3,
    respelt=0.15,
    rare=0.5,
    foreign=1.6,
    bare=0.7,
    nameless=0.8,
    number=0.6,
    common=0.15,
    strange=0.75,
    keep=0.25,
    loose=0.5,
    close=1.5,
    far=0.55,
    kept_number=0.8,
)
_MOST_WORDS = 6
_SMALL_WORDS = {"to", "for"}  # these sound like numbers, and seldom are


@dataclass(frozen=True, slots=True)
class Match:
    first: int
    after: int
    cost: float
    entry: Entry | None = None  # None keeps the word
    distance: float = 0.0
    exact: bool = True

    @property
    def is_near(self) -> bool:
        return self.entry is None or self.distance <= 0.3 * weight(self.entry.sounds)


@dataclass(frozen=True, slots=True)
class Mended:
    text: str
    cost: float
    matches: tuple[Match, ...]
    kept: tuple[Word, ...]

    @property
    def is_near(self) -> bool:
        return all(match.is_near for match in self.matches)

    @property
    def evidence(self) -> float:
        """How much of the game's words was clearly heard."""
        found = (m for m in self.matches if m.entry)
        return sum(max(0.0, weight(m.entry.sounds) - 2 * m.distance) for m in found if m.entry)


class Lattice:
    def __init__(self, text: str, entries: Sequence[Entry], rarity: Rarity) -> None:
        self.text = text
        self.words = words_of(text)
        kept = [Match(i, i + 1, _keeping(word, rarity)) for i, word in enumerate(self.words)]
        self._matches = sorted([*kept, *self._sounding_like(entries)], key=lambda m: m.first)

    def readings(self, speaker: Seat | None = None) -> list[Mended]:
        """The best rewriting, then those that come close."""
        sheets = {(e.owner, e.trait) for m in self._matches if (e := m.entry) and e.trait}
        searches = [_Search(self._matches, len(self.words), *s, speaker) for s in sorted(sheets)]
        searches.append(_Search(self._matches, len(self.words), "", "", speaker))
        limit = min(search.cost for search in searches) + P["close"]
        paths = [path for search in searches for path in search.paths(limit)]
        found: dict[str, Mended] = {}
        for cost, path in sorted(paths, key=lambda pair: pair[0]):
            text = self._rewritten(path)
            kept = tuple(self.words[match.first] for match in path if not match.entry)
            found.setdefault(text.lower(), Mended(text, cost, path, kept))
        return list(found.values())

    def respelt(self, is_strange: Callable[[Word], bool]) -> str:
        """The text with only those changes that mend a strange word, and closely."""
        best = _Search(self._matches, len(self.words), "", "", None).best
        return self._rewritten(
            [m for m in best if m.is_near and any(map(is_strange, self.words[m.first : m.after]))]
        )

    def _sounding_like(self, entries: Sequence[Entry]) -> Iterator[Match]:
        count = len(self.words)
        runs = [(i, j) for i in range(count) for j in range(i + 1, min(count, i + _MOST_WORDS) + 1)]
        runs = [(i, j) for i, j in runs if all(word.sounds for word in self.words[i:j])]
        if not runs or not entries:
            return
        heard = [sounds_in(self.words[i:j]) for i, j in runs]
        rough = cdist(
            [outline(sounds) for sounds in heard],
            [outline(entry.sounds) for entry in entries],
            scorer=Indel.normalized_similarity,
        )
        pairs = np.argwhere(rough >= 0.62).tolist()
        apart = distances([heard[r] for r, _ in pairs], [entries[e].sounds for _, e in pairs])
        for (run, index), distance in zip(pairs, apart.tolist(), strict=True):
            entry, (first, after) = entries[index], runs[run]
            if distance <= P["far"] * weight(entry.sounds):
                words = self.words[first:after]
                exact = tuple(word.text for word in words) == entry.said
                cost = P["entry"] + (0 if exact else distance + self._changing(first, after, entry))
                yield Match(first, after, cost + P["rare"] * entry.rare, entry, distance, exact)

    def _changing(self, first: int, after: int, entry: Entry) -> float:
        words = self.words[first:after]
        lost = sum(word.is_number and word.text not in entry.said for word in words)
        # "Spending for" ends in a number only if nothing follows that "for" could govern.
        dangling = words[-1].text in _SMALL_WORDS and after < len(self.words)
        return P["respelt"] + P["number"] * lost + P["loose"] * dangling

    def _rewritten(self, path: Sequence[Match]) -> str:
        text, done = "", 0
        for match in path:
            if match.entry and not match.exact:
                start, end = self.words[match.first].start, self.words[match.after - 1].end
                text += f"{self.text[done:start]} {match.entry.text} "
                done = end
        return " ".join(f"{text}{self.text[done:]}".split()).replace(" ,", ",").replace(" .", ".")


def _keeping(word: Word, rarity: Rarity) -> float:
    if word.is_number:
        return P["kept_number"]
    rate = P["common"] + (P["strange"] - P["common"]) * rarity(word.text)
    return P["keep"] * rarity(word.text) + rate * weight(word.sounds)


class _Search:
    """The cheapest paths, if the request is for this character's trait."""

    def __init__(
        self, matches: Sequence[Match], count: int, owner: Seat, trait: str, speaker: Seat | None
    ) -> None:
        self._steps = [(m, m.cost + _unfitting(m, owner, trait)) for m in matches]
        self._to: list[tuple[float, tuple[Match, ...]]] = [(0.0, ())] + [(math.inf, ())] * count
        self._from = list(reversed(self._to))
        for match, cost in self._steps:
            total, path = self._to[match.first]
            if total + cost < self._to[match.after][0]:
                self._to[match.after] = (total + cost, (*path, match))
        for match, cost in reversed(self._steps):
            total, path = self._from[match.after]
            if total + cost < self._from[match.first][0]:
                self._from[match.first] = (total + cost, (match, *path))
        self._owner = "" if owner == speaker else owner
        self.best = self._to[-1][1]
        self.cost = self._to[-1][0] + self._nameless(self.best)

    def paths(self, limit: float) -> Iterator[tuple[float, tuple[Match, ...]]]:
        """For each match, the best path that uses it."""
        if not self._steps:
            yield 0.0, ()
        for match, cost in self._steps:
            (before, head), (after, tail) = self._to[match.first], self._from[match.after]
            if before + cost + after <= limit:
                path = (*head, match, *tail)
                if (total := before + cost + after + self._nameless(path)) <= limit:
                    yield total, path

    def _nameless(self, path: Sequence[Match]) -> float:
        named = (m.entry.owner for m in path if m.entry and m.entry.kind == "roller")
        return P["nameless"] if self._owner and self._owner not in named else 0.0


def _unfitting(match: Match, owner: Seat, trait: str) -> float:
    """Another sheet's word stays when it was clearly said, so that the rules can refuse it."""
    entry = match.entry
    if entry is None or entry.kind in ("rule", "helper"):
        return 0.0
    if entry.kind == "roller":
        return P["bare"] * (owner not in ("", entry.owner)) * (0.3 if match.exact else 1)
    if (entry.owner, entry.trait) == (owner, trait):
        return 0.0
    return P["foreign"] * (0.4 if match.exact else 1)
