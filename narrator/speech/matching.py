"""Rewrites a transcript in the game's words, by sound.

Every run of words may stand for an entry of the lexicon, at a cost that grows with the distance
between their sounds, or stay as it is, at a cost that is lower for commoner words. The cheapest way
through the transcript is sought once for each character's trait, with that trait's own words
favoured, so a clear tag settles a blurred name and the other way round.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from narrator.core.seats import Seat
from narrator.speech import costs
from narrator.speech.costs import Rarity
from narrator.speech.lexicon import Entry
from narrator.speech.readings import Match, Mended, rewritten
from narrator.speech.search import Search
from narrator.speech.sounds import distances, outline, weight
from narrator.speech.words import Word, sounds_in, words_of

_MOST_WORDS = 6
_ROUGHLY_ALIKE = 0.6


class Lattice:
    def __init__(self, text: str, entries: Sequence[Entry], rarity: Rarity) -> None:
        self._text, self._rarity = text, rarity
        self._words = words_of(text)
        kept = [costs.kept(word, i, rarity) for i, word in enumerate(self._words)]
        so_far = [0, *accumulate(match.cost for match in kept)]
        slack = costs.PROSE + costs.CLOSE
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
        limit = min(s.cost + costs.nameless(s.best, o, speaker) for o, s in searches) + costs.CLOSE
        paths = [
            (cost + costs.nameless(path, owner, speaker), path)
            for owner, search in searches
            for cost, path in search.paths(limit)
        ]
        seen = set()
        for cost, path in sorted(paths, key=lambda pair: pair[0]):
            gist = tuple(m.entry.gist if m.entry else m.first for m in path)
            if cost <= limit and gist not in seen:
                seen.add(gist)
                yield Mended(rewritten(self._text, path), cost, path)

    def respelt(self, is_strange: Callable[[Word], bool]) -> str:
        """The text with only those changes that mend a strange word, and closely."""
        best = self._search("", "").best
        return rewritten(
            self._text, [m for m in best if m.is_near and any(map(is_strange, m.words))]
        )

    def _search(self, owner: Seat, trait: str) -> Search[Match]:
        """Each place between words has two nodes: the odd one lies within a stretch of prose."""
        steps = []
        for match in self._matches:
            start, end = 2 * match.first, 2 * match.after
            if match.is_prose:
                steps.append((start, end + 1, match.cost + costs.PROSE, match))
                steps.append((start + 1, end + 1, match.cost, match))
            elif (cost := match.cost + costs.unfitting(match, owner, trait)) < math.inf:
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
        # Only the few pairs that pass these quick tests are compared with care.
        ratios = np.divide.outer([len(s) for s in heard], [len(e.sounds) or 1 for e in entries])
        pairs = np.argwhere((rough >= _ROUGHLY_ALIKE) & (ratios > 0.59) & (ratios < 1.51)).tolist()
        apart = distances([heard[r] for r, _ in pairs], [entries[e].sounds for _, e in pairs])
        found = {
            (runs[at][0], runs[at][0] + len(runs[at][1]), entries[index]): distance
            for (at, index), distance in zip(pairs, apart.tolist(), strict=True)
            if distance <= min(4, costs.FARTHEST * weight(entries[index].sounds))
        }
        for (first, after, entry), distance in found.items():
            shorter = ((first + 1, after, entry), (first, after - 1, entry))
            if any(found.get(key, distance) < distance - 0.5 for key in shorter):
                continue  # it would swallow a neighbouring word
            if match := costs.changed(words[first:after], first, entry, distance, self._rarity):
                yield match
