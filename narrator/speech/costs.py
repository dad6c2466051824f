"""What it costs to keep a word or to change it, in units of about one wrong consonant."""

import math
from collections.abc import Callable, Sequence

from narrator.core.seats import Seat
from narrator.speech.lexicon import CORRECTIONS, GLUE, KEYWORDS, Entry
from narrator.speech.readings import Match
from narrator.speech.sounds import sounds_of, weight
from narrator.speech.words import Word

Rarity = Callable[[str], float]  # 0 for a word such as "the", 1 for something that is no word

CLOSE = 2.5  # a reading that costs this much more than the best is not considered
PROSE = 1.25  # once for each stretch of words that have nothing to do with dice
FARTHEST = 0.7  # the share of an entry's sounds that may be wrong

_ENTRY, _RARE_ENTRY, _RESPELT = 0.3, 0.8, 0.15
_GLUE, _KEYWORD, _LOOSE_NUMBER = 0.2, 0.6, 1.0
_LOST_NUMBER, _LOST_KEYWORD, _LOST_EVERYDAY_WORD = 0.9, 0.8, 1.2
_OTHER_SHEET, _OTHER_NAME, _NO_NAME = 2.0, 0.9, 0.8


def kept(word: Word, first: int, rarity: Rarity) -> Match:
    if word.is_number:
        cost = _LOOSE_NUMBER
    elif word.text in GLUE or word.text in CORRECTIONS:
        cost = _GLUE
    elif word.text in KEYWORDS:
        cost = _KEYWORD
    else:
        rare = rarity(word.text)
        cost = 0.5 * rare + (0.15 + 0.55 * rare) * weight(word.sounds)
    return Match([word], first, cost)


def changed(
    words: Sequence[Word], first: int, entry: Entry, distance: float, rarity: Rarity
) -> Match | None:
    """None when these words could not have been this entry."""
    cost = _RARE_ENTRY if entry.rare else _ENTRY
    if tuple(word.text for word in words) == entry.said:
        return Match(words, first, cost, entry)
    share = _share(words, entry, distance)
    if not _could_be(words, entry, share):
        return None
    lost = [word for word in words if word.text not in entry.said]
    # Whisper is seldom wrong about an everyday word, unless another sounds just the same.
    everyday = sum(max(0.0, 1 - 1.2 * rarity(word.text)) for word in lost) * min(1.0, distance)
    cost += (
        _RESPELT
        + distance * (0.8 + share)
        + _LOST_NUMBER * sum(word.is_number for word in lost)
        + _LOST_KEYWORD * sum(word.text in KEYWORDS for word in lost)
        + _LOST_EVERYDAY_WORD * everyday / len(words) ** (2 if entry.trait else 0.5)
    )
    return Match(words, first, cost, entry, distance, share, exact=False)


def unfitting(match: Match, owner: Seat, trait: str) -> float:
    """Another sheet's word stays when it was clearly said, so that the rules can refuse it."""
    entry = match.entry
    if entry and entry.kind == "roller" and owner not in ("", entry.owner):
        return _OTHER_NAME / 3 if match.exact else _OTHER_NAME
    if entry and entry.trait and (entry.owner, entry.trait) != (owner, trait):
        return _OTHER_SHEET if match.exact else math.inf
    return 0.0


def nameless(path: Sequence[Match], owner: Seat, speaker: Seat | None) -> float:
    named = [m.entry.owner for m in path if m.entry and m.entry.kind == "roller"]
    return 0.0 if owner in ("", speaker, *named) else _NO_NAME * (2 if named else 1)


def _share(words: Sequence[Word], entry: Entry, distance: float) -> float:
    """In "Joe rolls" for "Grace rolls" half the sounds are right, but none of the name's."""
    heard = {word.text for word in words}
    right = sum(weight(sounds_of(word)) for word in entry.said if word in heard)
    return distance / max(1.5, weight(entry.sounds) - (0 if entry.trait else right))


def _could_be(words: Sequence[Word], entry: Entry, share: float) -> bool:
    anchored = any(w.text in entry.said and (w.is_number or w.text in KEYWORDS) for w in words)
    if share > (0.22 if entry.counts and not anchored else FARTHEST):
        return False
    if entry.kind == "joiner":
        return len(words) == 1 and share < 0.35
    lost = {word.text for word in words}.difference(entry.said)
    if lost & CORRECTIONS and not (entry.trait and share < 0.2):  # as in "eaves drop"
        return False
    if "difficulty" in lost:  # "difficult" would be a number that was never heard
        return False
    return bool(entry.trait or lost)  # a name or a number is never made out of nothing
