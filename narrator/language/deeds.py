"""Finds the helper whose help is told as a deed, however long: "Zoe holds the lamp to help"."""

from collections.abc import Sequence
from itertools import takewhile

from narrator.core.seats import Seat
from narrator.language.listing import PROSE, beside, homes
from narrator.language.marks import Mark
from narrator.language.mentions import closest

_DEED = (*PROSE, "be", "pause", "and", "with", "add", "dropped")


def find_helpers(marks: Sequence[Mark]) -> None:
    """The last name before a bare word of help becomes a "help" mark."""
    for at, mark in enumerate(marks):
        if not _offers_help(marks, at):
            continue
        clause = takewhile(lambda each: each.kind in _DEED, reversed(marks[:at]))
        helper = beside(marks, at - len(list(clause)), -1)
        if helper.kind != "name" or not _is_anothers_roll(marks, helper):
            continue
        helper.kind, mark.kind = "help", "small"
        if (helped := beside(marks, at, 1, ("small",))).kind == "object":
            helped.kind = "name"


def _offers_help(marks: Sequence[Mark], at: int) -> bool:
    mark, before, after = marks[at], beside(marks, at, -1), beside(marks, at, 1)
    if mark.kind != "vague" or not mark.said.startswith(("help", "assist")):
        return False
    if after.says("die"):
        return beside(marks, at + 1, 1).said in ("for", "to") or before.kind == "be"
    return before.said in ("to", "he", "she", "as") or (
        before.kind == "be" and mark.said.endswith("ing")
    )


def _is_anothers_roll(marks: Sequence[Mark], helper: Mark) -> bool:
    seats = closest(helper.mention, "character")
    people = [mark for mark in marks if mark.kind in ("name", "object")]
    others = {seat for mark in people for seat in closest(mark.mention, "character")} - {*seats}
    sheets = [_owners(mark) for mark in marks if mark.kind == "term"]
    owners = set.intersection(*sheets) if sheets else set()
    return bool(owners & others) and (helper is not people[0] or owners.isdisjoint(seats))


def _owners(term: Mark) -> set[Seat]:
    """A word that is one character's trait and another's tag is more likely the trait."""
    return {named.owner for named in term.mention.best if named.kind == "trait"} or {
        owner for owner, _ in homes(term)
    }
