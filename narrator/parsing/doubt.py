"""A question back about a line."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Doubt:
    """Each reading is a whole line, which can be read in place of the first."""

    question: str
    readings: tuple[str, ...] = ()
