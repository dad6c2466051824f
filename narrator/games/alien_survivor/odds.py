"""Exact chances, with half of the faces hitting."""

from functools import cache
from math import comb


@cache
def chance_of(hits: int, dice: int) -> float:
    """Of at least this many hits."""
    ways: int = sum(comb(dice, count) for count in range(max(hits, 0), dice + 1))
    return ways / (1 << dice)


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 else f"{int(chance * 100 + 0.5)}%"
