"""Small turns of phrase that every game's written narrator needs."""

from collections.abc import Sequence

from narrator.core.dice import stream


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def percent(chance: float) -> str:
    """Never rounds a possibility to 0% or a risk to 100%."""
    if 0 < chance < 0.005:
        return "under 1%"
    # A certainty that was summed from parts can fall short of 1 by a rounding error.
    return "over 99%" if 0.995 <= chance < 1 - 1e-12 else f"{int(chance * 100 + 0.5)}%"


def shuffled(lines: Sequence[str], seed: int) -> list[str]:
    """In an order that the seed fixes, so that counting through them repeats none too soon."""
    return stream(seed, "prose", lines[0]).sample(lines, len(lines)) if lines else []


def deal(lines: Sequence[str], turn: int, seed: int) -> str:
    """Each line comes once, in a seeded order, before any comes again."""
    return shuffled(lines, seed)[turn % len(lines)]
