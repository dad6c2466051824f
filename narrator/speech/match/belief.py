"""How likely each meaning is to be the one that was said, after one hearing or several.

A meaning's score is a weighted sum of its signs, set against the others' and against none of them
being right. The weights were fitted like the prices in `costs`.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from narrator.speech.match.options import Option

Hearing = Sequence[Option]


class Signs(NamedTuple):
    share: float  # of a hearing's belief, averaged over those that could write any word
    log_share: float  # averaged over all hearings
    dearer: float  # than the cheapest reading of any hearing
    slots: float  # a slot is more often lost than made up
    gap: float
    undecided: float
    verbatim: float
    blur: float  # of the worst slot
    distance: float
    clarity: float  # Whisper's belief in its least certain word
    cost_a_word: float


AFTER_ONE = Signs(1.99, 0.88, 0.33, 0.35, -0.61, -0.91, 0.46, -1.15, 0.34, 4.37, -0.39), 0.8
AFTER_MORE = Signs(1.68, 0.28, -0.52, 0.1, -0.56, -0.57, 0.34, -1.73, 0.32, 0.06, -0.58), -2.64
_FAR_DEARER = 8.0


@dataclass(frozen=True, slots=True)
class Belief:
    option: Option  # the meaning's cheapest reading
    chance: float
    rivals: tuple[Option, ...]  # the best reading of each hearing that could write any word


def beliefs(hearings: Sequence[Hearing]) -> list[Belief]:
    """The likeliest first."""
    weights, none = AFTER_ONE if len(hearings) == 1 else AFTER_MORE
    odds = [
        (option, math.exp(sum(a * b for a, b in zip(signs, weights, strict=True))))
        for option, signs in signs_of(hearings)
    ]
    total = math.exp(none) + sum(each for _, each in odds)
    rivals = tuple(hearing[0] for hearing in hearings[:2] if hearing)
    believed = (Belief(option, each / total, rivals) for option, each in odds)
    return sorted(believed, key=lambda each: -each.chance)


def signs_of(hearings: Sequence[Hearing]) -> list[tuple[Option, Signs]]:
    """The third hearing is the one that was held to the game's words."""
    shares = [_shares(hearing) for hearing in hearings]
    cheapest: dict[Hashable, Option] = {}
    for option in sorted((o for hearing in hearings for o in hearing), key=lambda o: o.cost):
        cheapest.setdefault(option.meaning, option)
    least = min(option.cost for option in cheapest.values())
    return [
        (option, _signs(option, [each[meaning] for each in shares], least))
        for meaning, option in cheapest.items()
    ]


def _shares(hearing: Hearing) -> dict[Hashable, float]:
    least = min((option.cost for option in hearing), default=0.0)
    total = sum(math.exp(least - option.cost) for option in hearing)
    shares: dict[Hashable, float] = defaultdict(float)
    for option in hearing:
        shares[option.meaning] += math.exp(least - option.cost) / total
    return shares


def _signs(option: Option, shares: Sequence[float], least: float) -> Signs:
    matches, heard = option.reading.matches, option.heard
    return Signs(
        share=sum(shares[:2]) / len(shares[:2]),
        log_share=math.log(sum(shares) / len(shares) + 0.003),
        dearer=min(_FAR_DEARER, option.cost - least),
        slots=option.slots,
        gap=option.has_a_gap,
        undecided=not option.decides,
        verbatim=option.reading.is_verbatim,
        blur=max((match.share for match in matches if match.fills_a_slot), default=0.0),
        distance=sum(match.distance for match in matches),
        clarity=min((heard.chance_of(w) for match in matches for w in match.words), default=0.0),
        cost_a_word=option.reading.cost / (len(matches) + 1),
    )
