"""When to listen again, when to ask, and what.

Each hearing has one vote, which it shares among its meanings by their costs. A meaning is rolled
when no other comes near it and every part of it was really heard.
"""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from narrator.core.text import listed
from narrator.core.vocabulary import Vocabulary
from narrator.parsing.notation import PlainRoll
from narrator.parsing.requests import worded
from narrator.parsing.results import SheetRequest
from narrator.speech.match.gaps import breaks_off, has_a_gap, is_blurred
from narrator.speech.match.options import Option

Hearing = Sequence[Option]

_FREE_HEARINGS = 2  # a third is held to the game's words, so it can make up a number
_SURE = 0.9  # the share of the votes that ends the listening
_ENOUGH = 0.4  # and that is needed after the last hearing,
_LEAD = 4  # with this many times the votes of any other request
_NO_REQUEST = 0.15
_SMELLS_OF_DICE = 2  # names, terms and numbers in what reads as talk
_BRIEF = 7  # words: so short a line counts as one of them


@dataclass(frozen=True, slots=True)
class Candidate:
    option: Option  # the meaning's cheapest reading
    votes: float  # from 0 to 1
    whole: bool  # some hearing had every part of it


def shares(hearing: Hearing) -> dict[Hashable, float]:
    least = min((option.cost for option in hearing), default=0.0)
    total = sum(math.exp(least - option.cost) for option in hearing)
    found: dict[Hashable, float] = defaultdict(float)
    for option in hearing:
        found[option.meaning] += math.exp(least - option.cost) / total
    return found


def candidates(hearings: Sequence[Hearing]) -> list[Candidate]:
    """The likeliest first."""
    votes = [shares(hearing) for hearing in hearings]
    free = [option for hearing in hearings[:_FREE_HEARINGS] for option in hearing]
    held = [hearing[0] for hearing in hearings[_FREE_HEARINGS:] if hearing]
    seconded = [each.meaning for each in held if not has_a_gap(each, seconded=False)]
    cheapest: dict[Hashable, Option] = {}
    for option in sorted((o for hearing in hearings for o in hearing), key=lambda o: o.cost):
        cheapest.setdefault(option.meaning, option)
    found = (
        Candidate(
            option,
            sum(each[meaning] for each in votes) / len(votes),
            not breaks_off(option)
            and any(o.meaning == meaning and not has_a_gap(o, meaning in seconded) for o in free),
        )
        for meaning, option in cheapest.items()
    )
    # A hearing that made no sense says little against one that did.
    return sorted(found, key=lambda each: -each.votes * (2 if each.option.decides else 1))


def is_settled(found: Sequence[Candidate], hearings: int) -> bool:
    best = found[0]
    if not best.option.decides:
        reading = best.option.reading
        smell = reading.slot_words + (len(reading.matches) <= _BRIEF)
        is_talk = best.option.meaning is None and smell < _SMELLS_OF_DICE
        return is_talk and sum(each.votes for each in found if each.option.decides) < _NO_REQUEST
    return best.votes > _SURE and best.whole and (hearings > 1 or not is_blurred(best.option))


def question(found: Sequence[Candidate], vocabulary: Vocabulary) -> str:
    """Empty if the likeliest meaning can go ahead."""
    best, *others = found
    if not best.option.decides:
        return ""
    rival = next((each for each in others if each.option.decides), None)
    is_safe = best.whole and best.votes >= _ENOUGH
    if is_safe and (rival is None or best.votes >= _LEAD * rival.votes):
        return ""
    parts = [_summary(best.option, vocabulary)]
    if rival and best.whole and best.votes + rival.votes > _SURE:  # the rest is not in doubt
        ours, theirs = (_summary(each.option, vocabulary).split(", ") for each in (best, rival))
        if len(ours) >= len(theirs):
            parts = [part for part in ours if part not in theirs] or parts
    quoted = [f'"{part}"' for part in parts]
    return f"Did you say {listed(quoted)}?"


def _summary(option: Option, vocabulary: Vocabulary) -> str:
    match option.meaning:
        case SheetRequest() as request:
            return worded(request, vocabulary)
        case PlainRoll() as roll:
            return f"roll {roll}"
    return option.reading.text.strip(".")
