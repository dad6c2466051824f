"""Rolls that need no sheet, in dice notation or in words: "4d6kh3", "a twenty-sided die"."""

from narrator.parsing.notation.expression import PlainRoll
from narrator.parsing.notation.reader import has_notation, read_plain

__all__ = ["PlainRoll", "has_notation", "read_plain"]
