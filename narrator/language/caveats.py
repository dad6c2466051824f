"""Finds the part of a request that the words after it undo, so that it is asked about."""

from collections.abc import Sequence

from narrator.language.listing import PROSE, beside, is_explicit
from narrator.language.marks import Mark

_OFFERS = ("would", "offered", "offers", "wants", "wanted", "tries", "tried")
_DENIALS = ("is not", "s not", "does not", "will not")


def heed_caveats(marks: Sequence[Mark]) -> None:
    """The part becomes "vague": the roll is offered without it, and waits for a yes."""
    for at, mark in enumerate(marks):
        check = _CHECKS.get(mark.kind)
        if check and check(marks, at):
            mark.kind = "vague"


def _help_falls_through(marks: Sequence[Mark], at: int) -> bool:
    """As in "Zoe would help, but she is out of dice"."""
    after = beside(marks, at, 1, ("pause",))
    if after.said != "but":
        return False
    excuse = marks[at + 1 : at + 6]
    return marks[at].says(*_OFFERS) or any(each.says("not", "no", "out") for each in excuse)


def _is_ruled_out(marks: Sequence[Mark], at: int) -> bool:
    """As in "Knots isn't going to cut it"."""
    after, reason = beside(marks, at, 1), beside(marks, at + 1, 1)
    return after.kind == "not" and after.said.startswith(_DENIALS) and reason.kind in PROSE


def _measures_something_else(marks: Sequence[Mark], at: int) -> bool:
    """As in "level three of the tower", "a three man job" and "it's hard to see"."""
    mark, after = marks[at], beside(marks, at, 1)
    if is_explicit(mark) or mark.says("hits", "successes", "difficulty", "needs", "need", "beat"):
        return False
    if any(each.kind == "difficulty" and is_explicit(each) for each in marks):
        return False
    if mark.kind == "level":
        return " " in mark.said and after.said in ("to", "time")
    is_place = after.said in ("of", "in") and beside(marks, at + 1, 1).lead_in == "the"
    counts = mark.says("a") and not mark.says("level") and after.kind == "word"
    return is_place or (counts and after.lead_in in ("", "man"))


_CHECKS = {
    "help": _help_falls_through,
    "term": _is_ruled_out,
    "difficulty": _measures_something_else,
    "level": _measures_something_else,
}
