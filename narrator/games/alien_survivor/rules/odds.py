"""Exact chances, with half of the faces hitting."""

from functools import cache
from math import comb


@cache
def chance_of(hits: int, dice: int) -> float:
    """Of at least this many hits."""
    ways: int = sum(comb(dice, count) for count in range(max(hits, 0), dice + 1))
    return ways / (1 << dice)
