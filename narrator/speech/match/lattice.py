"""Rewrites a transcript in the game's words, by sound.

Any stretch of it may stand for an entry of the lexicon, at a cost that grows with the distance
between their sounds and with Whisper's belief in what it wrote. A beam search finds the ways
through that are cheapest once the order of the words and the sheets have had their say, so a clear
tag settles a blurred name, and "from my" settles a blurred "pool".
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from narrator.core.seats import Seat
from narrator.speech.match.heard_words import Word
from narrator.speech.match.lexicon import Entry, Lexicon
from narrator.speech.match.prices import PRICES, Rarity
from narrator.speech.match.readings import Match, Mended, rewritten
from narrator.speech.match.spots import Row
from narrator.speech.match.transcription import Transcript
from narrator.speech.match.word_order import EDGE, History

_BEAM, _REACH = 16, 8.0  # how many ways are followed from one place, and how far behind the best


class _Way(NamedTuple):
    cost: float
    history: History
    sheet: tuple[Seat, str]  # whose trait the last term belonged to
    named: frozenset[Seat]
    gist: tuple[str, ...]  # the words that are likely to matter
    path: tuple[Match, ...]


class Lattice:
    def __init__(self, heard: Transcript, lexicon: Lexicon, rarity: Rarity) -> None:
        self._text, self._usage = heard.text, lexicon.usage
        row = Row(heard, lexicon, rarity)
        self._length = len(row.sounds)
        self._from: dict[int, list[Match]] = defaultdict(list)
        for match in row.matches():
            self._from[match.start].append(match)

    def readings(self, speaker: Seat | None = None) -> Iterator[Mended]:
        """The best rewriting, then those that come close."""
        ended = [(way.cost + self._ending(way, speaker), way) for way in self._search()]
        for cost, way in sorted(ended, key=lambda pair: pair[0]):
            yield Mended(rewritten(self._text, way.path), cost, way.path)

    def respelt(self, is_strange: Callable[[Word], bool]) -> str:
        """The text with only those changes that mend a strange word, and closely."""
        best = next(self.readings()).matches
        whole = [m for m in best if not any(m is not o and o.words[-1] in m.words for o in best)]
        whole = [m for m in whole if not any(m is not o and o.words[0] in m.words for o in best)]
        return rewritten(
            self._text, [m for m in whole if m.is_near and any(map(is_strange, m.words))]
        )

    def _search(self) -> list[_Way]:
        arrived: list[dict[Hashable, _Way]] = [{} for _ in range(self._length + 1)]
        arrived[0][()] = _Way(0.0, (EDGE, EDGE), ("", ""), frozenset(), (), ())
        lowest = [float("inf")] * len(arrived)
        for place in range(self._length):
            ways = sorted(arrived[place].values(), key=lambda way: way.cost)[:_BEAM]
            ways = [way for way in ways if way.cost < lowest[place] + _REACH]
            for match in self._from[place]:
                symbol, there = match.symbol, arrived[match.end]
                for way in ways:
                    cost = way.cost + match.cost
                    if cost > lowest[match.end] + _REACH:
                        break
                    cost += PRICES.usage * self._usage.surprise(way.history, symbol)
                    if cost < lowest[match.end] + _REACH:
                        longer = _extended(way, match, cost)
                        key = (symbol, longer.sheet, longer.gist)
                        if key not in there or longer.cost < there[key].cost:
                            there[key] = longer
                            lowest[match.end] = min(lowest[match.end], longer.cost)
        return list(arrived[-1].values())

    def _ending(self, way: _Way, speaker: Seat | None) -> float:
        owner = way.sheet[0]
        fit = PRICES.owner_named if owner in (speaker, *way.named) else PRICES.nameless
        return PRICES.usage * self._usage.surprise(way.history, EDGE) + (fit if owner else 0)


def _extended(way: _Way, match: Match, cost: float) -> _Way:
    entry, sheet, named, gist = match.entry, way.sheet, way.named, way.gist
    if entry and entry.term:
        cost += _fit(way, entry)
        sheet = (entry.owner, entry.trait) if entry.trait else sheet
        named = named if entry.trait else named | {entry.owner}
        gist = (*gist, entry.term)
    elif entry and entry.is_telling:
        gist = (*gist, entry.text)
    return _Way(cost, (way.history[1], match.symbol), sheet, named, gist, (*way.path, match))


def _fit(way: _Way, entry: Entry) -> float:
    """Another sheet's word stays when it was clearly said, so that the rules can refuse it."""
    cost = PRICES.repeated * (entry.term in way.gist)
    if not entry.trait:
        return cost + PRICES.name
    owner, trait = way.sheet
    if not owner:
        return cost + PRICES.term + PRICES.first_term
    cost += PRICES.other_trait * ((owner, trait) != (entry.owner, entry.trait))
    return cost + PRICES.term + PRICES.other_sheet * (owner != entry.owner)
