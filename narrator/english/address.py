"""Whom a line is put to."""

from collections.abc import Iterable

from narrator.english.words import words

_BREAKS = str.maketrans(",;:.!?", "\n" * 6)


def clauses(line: str) -> list[str]:
    return line.translate(_BREAKS).splitlines()


def called(line: str, names: Iterable[str]) -> str | None:
    """The name that stands as a clause of its own: "Ann, get down"."""
    said = [words(clause) for clause in clauses(line)]
    return next((name for name in names if words(name) in said), None)
