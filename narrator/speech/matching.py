"""Rewrites a transcript in the game's words, by sound.

Every run of words may stand for an entry of the lexicon, at a cost that grows with the distance
between their sounds, or stay as it is, at a cost that is lower for commoner words. The cheapest way
through the transcript is sought once for each character's trait, with that trait's own words
favoured, so a clear tag settles a blurred name and the other way round.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from narrator.core.seats import Seat
from narrator.speech.lexicon import CORRECTIONS, GLUE, KEYWORDS, Entry
from narrator.speech.search import Search
from narrator.speech.sounds import distances, outline, weight
from narrator.speech.words import NUMBERS, Word, sounds_in, words_of

Rarity = Callable[[str], float]  # 0 for a word such as "the", 1 for something that is no word

# Costs, in units of about one wrong consonant.
P = dict(entry=0.3, respelt=0.15, rare=0.5, foreign=2.0, bare=0.9, nameless=0.8, number=0.6,
         common=0.15, strange=0.7, keep=0.5, close=2.5, far=0.6, kept_number=1.0, glue=0.2, keyword=0.9, prose=1.5, correction=0.8, rough=0.6, lin=0.8, quad=1.0, everyday=0.6)  # fmt: skip
_MOST_WORDS = 6


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    words: Sequence[Word]
    first: int
    cost: float
    entry: Entry | None = None  # None keeps the word
    distance: float = 0.0
    exact: bool = True

    @property
    def after(self) -> int:
        return self.first + len(self.words)

    @property
    def is_near(self) -> bool:
        return self.entry is None or self.distance <= 0.3 * weight(self.entry.sounds)

    @property
    def is_shaky(self) -> bool:
        """Numbers are too much alike for a near miss to settle one."""
        counts = self.entry is not None and not set(self.entry.said).isdisjoint(NUMBERS)
        return not self.is_near or (counts and self.distance > 0.6)

    @property
    def is_prose(self) -> bool:
        return self.entry is None and _listed_cost(self.words[0]) is None


@dataclass(frozen=True, slots=True)
class Mended:
    text: str
    cost: float
    matches: tuple[Match, ...]

    @property
    def entries(self) -> list[Entry]:
        return [match.entry for match in self.matches if match.entry]

    @property
    def kept(self) -> list[Word]:
        return [match.words[0] for match in self.matches if not match.entry]

    @property
    def evidence(self) -> float:
        """How much of the game's words was clearly heard."""
        found = (weight(m.entry.sounds) - 2 * m.distance for m in self.matches if m.entry)
        words = (word for match in self.matches for word in match.words)
        dice_words = sum(word.is_number or word.text in KEYWORDS for word in words)
        return sum(max(0.0, each) for each in found) + 1.5 * dice_words


class Lattice:
    def __init__(self, text: str, entries: Sequence[Entry], rarity: Rarity) -> None:
        self._text, self._rarity = text, rarity
        self._words = words_of(text)
        kept = [Match([word], i, _keeping(word, rarity)) for i, word in enumerate(self._words)]
        so_far = [0, *accumulate(match.cost for match in kept)]
        slack = P["prose"] + P["close"]
        found = self._sounding_like(entries)
        self._matches = kept + [
            m for m in found if m.cost < so_far[m.after] - so_far[m.first] + slack
        ]
        self._matches.sort(key=lambda match: match.first)

    def readings(self, speaker: Seat | None = None) -> Iterator[Mended]:
        """The best rewriting, then those that come close."""
        near = (match.entry for match in self._matches if match.cost < 3)
        sheets = sorted({(e.owner, e.trait) for e in near if e and e.trait} | {("", "")})
        searches = [(owner, self._search(owner, trait)) for owner, trait in sheets]
        limit = min(s.cost + _nameless(s.best, o, speaker) for o, s in searches) + P["close"]
        paths = [
            (cost + _nameless(path, owner, speaker), path)
            for owner, search in searches
            for cost, path in search.paths(limit)
        ]
        seen = set()
        for cost, path in sorted(paths, key=lambda pair: pair[0]):
            gist = tuple(m.entry.gist if m.entry else m.first for m in path)
            if cost <= limit and gist not in seen:
                seen.add(gist)
                yield Mended(self._rewritten(path), cost, path)

    def respelt(self, is_strange: Callable[[Word], bool]) -> str:
        """The text with only those changes that mend a strange word, and closely."""
        best = self._search("", "").best
        return self._rewritten([m for m in best if m.is_near and any(map(is_strange, m.words))])

    def _search(self, owner: Seat, trait: str) -> Search[Match]:
        """Each place between words has two nodes: the odd one lies within a stretch of prose."""
        steps = []
        for match in self._matches:
            start, end = 2 * match.first, 2 * match.after
            if match.is_prose:
                steps.append((start, end + 1, match.cost + P["prose"], match))
                steps.append((start + 1, end + 1, match.cost, match))
            elif (cost := match.cost + _unfitting(match, owner, trait)) < 99:
                steps.append((start, end, cost, match))
                steps.append((start + 1, end + (match.entry is None), cost, match))
        return Search(steps, range(2 * len(self._words), 2 * len(self._words) + 2))

    def _sounding_like(self, entries: Sequence[Entry]) -> Iterator[Match]:
        words = self._words
        runs = [
            (first, words[first:after])
            for first in range(len(words))
            for after in range(first + 1, min(len(words), first + _MOST_WORDS) + 1)
            if all(word.sounds for word in words[first:after])
        ]
        if not runs or not entries:
            return
        heard = [sounds_in(run) for _, run in runs]
        rough = cdist(
            [outline(sounds) for sounds in heard],
            [outline(entry.sounds) for entry in entries],
            scorer=Indel.normalized_similarity,
        )
        ratios = np.divide.outer([len(s) for s in heard], [len(e.sounds) or 1 for e in entries])
        pairs = np.argwhere((rough >= P["rough"]) & (ratios > 0.59) & (ratios < 1.51)).tolist()
        apart = distances([heard[r] for r, _ in pairs], [entries[e].sounds for _, e in pairs])
        found = {
            (runs[at][0], runs[at][0] + len(runs[at][1]), entries[index]): distance
            for (at, index), distance in zip(pairs, apart.tolist(), strict=True)
            if distance <= min(4, P["far"] * weight(entries[index].sounds))
        }
        for (first, after, entry), distance in found.items():
            shorter = ((first + 1, after, entry), (first, after - 1, entry))
            if any(found.get(key, distance) < distance - 0.5 for key in shorter):
                continue  # it would swallow a neighbouring word
            run, share = words[first:after], distance / weight(entry.sounds)
            cost = P["entry"] + P["rare"] * entry.rare
            if tuple(word.text for word in run) == entry.said:
                yield Match(run, first, cost, entry)
            elif _could_be(run, entry, share):
                cost += distance * (P["lin"] + P["quad"] * share) + self._changing(run, entry)
                yield Match(run, first, cost, entry, distance, exact=False)

    def _changing(self, words: Sequence[Word], entry: Entry) -> float:
        lost = [word for word in words if word.text not in entry.said]
        everyday = entry.kind != "rule" and len(words) == 1 and self._rarity(words[0].text) == 0
        return (
            P["respelt"]
            + P["number"] * sum(word.is_number for word in lost)
            + P["correction"] * sum(word.text in CORRECTIONS for word in lost)
            + P["everyday"] * everyday
        )

    def _rewritten(self, path: Sequence[Match]) -> str:
        text, done, before = "", 0, None
        for match in path:
            start, end = match.words[0].start, match.words[-1].end
            text += self._text[done:start]
            if before and match.entry and _need_a_pause(before, match.entry):
                text = f"{text.rstrip(' ,.-')}, "
            # Initials are matched letter by letter, but the grammar wants them as printed.
            changed = not match.exact or any(len(w.text) == 1 for w in match.words[1:])
            text += f" {match.entry.text} " if match.entry and changed else self._text[start:end]
            done, before = end, match.entry
        return " ".join(f"{text}{self._text[done:]}".split()).replace(" ,", ",").replace(" .", ".")


def _need_a_pause(before: Entry, after: Entry) -> bool:
    """So that the three of "difficulty three, pool four" stays with its own words."""
    return before.said[-1] in NUMBERS and (after.said[0] in (*NUMBERS, "pool"))


def _listed_cost(word: Word) -> float | None:
    if word.is_number:
        return P["kept_number"]
    if word.text in GLUE or word.text in CORRECTIONS:
        return P["glue"]
    return P["keyword"] if word.text in KEYWORDS else None


def _keeping(word: Word, rarity: Rarity) -> float:
    if (cost := _listed_cost(word)) is not None:
        return cost
    rare = rarity(word.text)
    return P["keep"] * rare + (P["common"] + (P["strange"] - P["common"]) * rare) * weight(
        word.sounds
    )


def _could_be(words: Sequence[Word], entry: Entry, share: float) -> bool:
    if entry.kind == "joiner":
        return len(words) == 1 and share < 0.35
    if "difficulty" in (word.text for word in words) and "difficulty" not in entry.said:
        return False  # "difficult" would pass for a number that was never heard
    # A name or a number is never made out of nothing.
    return bool(entry.trait) or any(word.text not in entry.said for word in words)


def _nameless(path: Sequence[Match], owner: Seat, speaker: Seat | None) -> float:
    named = (m.entry.owner for m in path if m.entry and m.entry.kind == "roller")
    return 0.0 if owner in ("", speaker, *named) else P["nameless"]


def _unfitting(match: Match, owner: Seat, trait: str) -> float:
    """Another sheet's word stays when it was clearly said, so that the rules can refuse it."""
    entry = match.entry
    if entry is None or entry.kind in ("rule", "helper", "joiner"):
        return 0.0
    if entry.kind == "roller":
        return P["bare"] * (owner not in ("", entry.owner)) * (0.3 if match.exact else 1)
    if (entry.owner, entry.trait) == (owner, trait):
        return 0.0
    return P["foreign"] if match.exact else 99
