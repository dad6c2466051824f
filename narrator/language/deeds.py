"""Finds the helper whose help is told as a deed, however long: "Zoe holds the lamp to help"."""

from collections.abc import Sequence
from itertools import takewhile

from narrator.core.seats import Seat
from narrator.language.helping import DECLINING
from narrator.language.listing import PROSE, beside, homes
from narrator.language.marks import Mark
from narrator.language.mentions import closest

_DEED = (*PROSE, "be", "pause", "and", "with", "add", "dropped")
_OF_HELP = ("help", "helps", "helping", "helper", "assist", "assists", "assisting", "die")
_SUBJECTS = ("i", "he", "she", "we", "you")
_GIVING = ("gives", "giving", "lends", "lending", "hands", "offers", "for", "with", "worth")


def find_helpers(marks: Sequence[Mark]) -> None:
    """The last name before a bare word of help becomes a "help" mark."""
    for at, mark in enumerate(marks):
        if mark.kind not in ("vague", "small", "pool") or not mark.says(*_OF_HELP):
            continue
        clause = list(takewhile(lambda each: each.kind in _DEED, reversed(marks[:at])))
        helper = beside(marks, at - len(clause), -1)
        if not (_offers_help(marks, at) or _gives_a_die(mark, clause)) or _declines(clause):
            continue
        if helper.kind != "name" or not _is_anothers_roll(marks, helper):
            continue
        helper.kind, mark.kind = "help", "small"
        if (helped := beside(marks, at, 1, ("small",))).kind == "object":
            helped.kind = "name"
    _sideline_others(marks)


def _sideline_others(marks: Sequence[Mark]) -> None:
    """One who is named as a helper later, or in "while Zoe keeps watch", is no rival roller."""
    for at, mark in enumerate(marks):
        if mark.kind not in ("name", "object") or not _is_anothers_roll(marks, mark):
            continue
        seats = closest(mark.mention, "character")
        helps = any(
            closest(mention, "character") == seats
            for later in marks[at:]
            if later.kind == "help" and "to" not in later.groups
            for mention in later.mentions
        )
        before, after = beside(marks, at, -1), beside(marks, at, 1)
        is_corrected = any(each.kind in ("fix", "no", "not", "drop") for each in marks[:at])
        is_elsewhere = not at - 1 and before.said == "while" and after.kind in PROSE
        if (helps and not is_corrected) or is_elsewhere:
            mark.kind, mark.idle = "word", True


def _gives_a_die(mark: Mark, clause: Sequence[Mark]) -> bool:
    """`clause` runs backwards from the die to the name, and must have no other subject."""
    if not clause or any(each.says(*_SUBJECTS) for each in (mark, *clause)):
        return False
    if any(set(each.lead_in.split()) & set(_SUBJECTS) for each in (mark, *clause)):
        return False
    if mark.kind == "pool":
        return mark.said == "adds a die" and clause[0].kind == "and"
    is_a_die = mark.said == "die" and mark.lead_in == "a"
    return is_a_die and any(each.says(*_GIVING) for each in clause[:2])


def _declines(clause: Sequence[Mark]) -> bool:
    return any(each.says(*DECLINING.split("|")) for each in clause)


def _offers_help(marks: Sequence[Mark], at: int) -> bool:
    mark, before, after = marks[at], beside(marks, at, -1), beside(marks, at, 1)
    if mark.kind != "vague" or not mark.said.startswith(("help", "assist")):
        return False
    if after.says("die"):
        return beside(marks, at + 1, 1).said in ("for", "to") or before.kind == "be"
    stands_apart = before.kind in ("pause", *PROSE) and after.kind not in (*PROSE, "name", "object")
    return before.said in ("to", "he", "she", "as") or (
        (before.kind == "be" or stands_apart) and mark.said.endswith("ing")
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
