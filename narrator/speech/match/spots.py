"""Finds every entry that a stretch of a transcript could stand for."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

import numpy as np
from numpy.typing import NDArray

from narrator.speech.match.heard_words import words_of
from narrator.speech.match.lexicon import Entry, Lexicon
from narrator.speech.match.prices import CORRECTIONS, PRICES, Rarity, keeping, losing
from narrator.speech.match.readings import Match
from narrator.speech.match.transcription import Transcript
from narrator.speech.match.word_order import NUMBER

_FARTHEST = 0.75  # the share of an entry's sounds that may be wrong
_AT_A_GAP, _WITHIN_A_WORD = 14, 4  # how many entries may end at one place
_HOPELESS = 4.5  # no context makes up for this much


class Row:
    """The sounds of a transcript, end to end."""

    def __init__(self, heard: Transcript, lexicon: Lexicon, rarity: Rarity) -> None:
        self._lexicon = lexicon
        self.words = words = words_of(heard.text)
        spelt = [word.sounds or "u" for word in words]
        self.sounds = "".join(spelt)
        self.gaps = [0, *accumulate(map(len, spelt))]
        self._word_at = [index for index, sounds in enumerate(spelt) for _ in sounds]
        self._keeping = [keeping(word, heard.chance_of(word), rarity) for word in words]
        self._plain = list(self._as_heard())
        telling = (match for match in self._plain if match.entry and match.entry.is_telling)
        self.telling = {word for match in telling for word in match.words}
        self.telling |= {word for word in words if word.text in CORRECTIONS}
        denied = (word for before, word in pairwise(words) if before.text in ("not", "don't"))
        self._held_back = {word for word in denied if word.text == "roll"}
        self._losing = [losing(w, heard.chance_of(w), telling=w in self.telling) for w in words]

    def matches(self) -> list[Match]:
        known = {(match.start, match.end, match.entry) for match in self._plain}
        found = self._sounding_like().items() if self.words else ()
        changed = (self._changed(*key, far) for key, far in found if key not in known)
        return [*self._plain, *filter(None, changed)]

    def _as_heard(self) -> Iterator[Match]:
        for at, word in enumerate(self.words):
            yield Match(self.gaps[at], self.gaps[at + 1], [word], self._keeping[at])
            for entry in self._lexicon.opening_with.get(word.text, ()):
                run = self.words[at : at + len(entry.said)]
                if tuple(word.text for word in run) == entry.said:
                    cost = PRICES.seldom * entry.seldom
                    yield Match(self.gaps[at], self.gaps[at + len(run)], run, cost, entry)

    def _sounding_like(self) -> dict[tuple[int, int, Entry], float]:
        """The most promising few for each place, by a rough estimate of what they save."""
        lexicon = self._lexicon
        cheapest = [float("inf")] * len(self.words)
        for match in self._plain:
            surprise = PRICES.usage * lexicon.usage.surprise((), match.symbol)
            cost = (match.cost + surprise) / len(match.words)
            for at in range(self._word_at[match.start], self._word_at[match.end - 1] + 1):
                cheapest[at] = min(cheapest[at], cost - self._losing[at] / 2)
        saved = self._spread(cheapest)
        within = np.ones(len(self.sounds) + 1, bool)
        within[self.gaps] = False
        found: dict[tuple[int, int, Entry], float] = {}
        for starts in (self.gaps, range(len(self.sounds))):
            far, start = lexicon.spotter.spot(self.sounds, starts)
            share = far / np.maximum(1.5, lexicon.spotter.weights)
            loss = own_costs(lexicon) + far * (PRICES.distance + PRICES.share * share)
            loss += saved[start] - saved[:, None]
            unfit = (share > _FARTHEST) | (start >= np.arange(len(saved))[:, None])
            loss[unfit | (within[start] != (starts is not self.gaps))] = np.inf
            for end, losses in enumerate(loss):
                most = _WITHIN_A_WORD if within[end] or starts is not self.gaps else _AT_A_GAP
                hopeful = np.flatnonzero(losses < _HOPELESS)
                for index in hopeful[np.argsort(losses[hopeful])[:most]].tolist():
                    key = (int(start[end, index]), end, lexicon.entries[index])
                    found[key] = float(far[end, index])
        return found

    def _spread(self, costs: Sequence[float]) -> NDArray[np.float64]:
        """A running total, with each word's cost shared among its sounds."""
        lengths = np.diff(self.gaps)
        return np.cumsum([0, *np.repeat(np.divide(costs, lengths), lengths)])

    def _changed(self, start: int, end: int, entry: Entry, distance: float) -> Match | None:
        first, last = self._word_at[start], self._word_at[end - 1]
        cost = (
            PRICES.change
            + PRICES.seldom * entry.seldom
            + distance * (PRICES.distance + PRICES.share * entry.share(distance))
            + PRICES.split * (end != self.gaps[last + 1])
            + PRICES.new_term * bool(entry.trait)
            + PRICES.new_number * (entry.symbol == NUMBER)
            + PRICES.new_filler * (not entry.is_telling)
            + PRICES.new_correction * (entry.text in CORRECTIONS)
        )
        for at in range(first, last + 1):
            if (word := self.words[at]).text not in entry.said:
                if word in self._held_back or (word in self.telling and not entry.is_telling):
                    return None  # any request makes sense once its awkward words are gone
                left, right = self.gaps[at : at + 2]
                if word in self.telling and start > left and entry.symbol == NUMBER:
                    return None  # the end of "difficulty" is no "two"
                cost += self._losing[at] * (min(end, right) - max(start, left)) / (right - left)
        return Match(start, end, self.words[first : last + 1], cost, entry, distance, exact=False)


@lru_cache(maxsize=6)
def own_costs(lexicon: Lexicon) -> NDArray[np.float64]:
    """What each entry costs in a context that suits it."""
    surprises = [0 if e.term else lexicon.usage.surprise((), e.symbol) for e in lexicon.entries]
    seldom = np.array([entry.seldom for entry in lexicon.entries])
    costs = PRICES.change + PRICES.usage * np.array(surprises) + PRICES.seldom * seldom
    return np.asarray(costs, np.float64)
