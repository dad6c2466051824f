"""Slips of the finger."""

import re

from rapidfuzz.distance import OSA

_DOUBLED = re.compile(r"(.)\1")


def slips(typed: str, meant: str) -> int:
    """How many letters were added, dropped, changed or swapped."""
    return OSA.distance(typed, meant)


def is_slip(typed: str, meant: str) -> bool:
    """True only for the slips that seldom make another word: "bottle" is no "battle"."""
    longest = max(len(typed), len(meant))
    if longest < 4 or abs(len(typed) - len(meant)) > 2:
        return False
    wrong = slips(typed, meant)
    if wrong != 1:
        return wrong == 2 and longest > 8 and typed[:2] == meant[:2]
    if longest > 6:
        return True
    if len(typed) == len(meant):
        return sorted(typed) == sorted(meant)
    same_ends = (typed[0], typed[-1]) == (meant[0], meant[-1])
    return _DOUBLED.sub(r"\1", typed) == _DOUBLED.sub(r"\1", meant) or (same_ends and longest > 4)
