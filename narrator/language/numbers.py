"""Places a number that no pattern took, by the word that it is said with, however loosely.

"The pool, let's see, I'll do two" and "he succeeds on three hits" each leave no doubt.
"""

from collections.abc import Sequence

from narrator.language.listing import PROSE, beside
from narrator.language.marks import Mark
from narrator.language.words import texts

_BETWEEN = (*PROSE, "pause", "be", "fix", "with", "add", "only")
_FARTHEST = 6  # marks
# With one of these the number counts what there is, or was, and asks for nothing.
_COUNTING = texts(
    "have has had got left leaves leaving remaining down back rolled scored was were made gets "
    "still more far already gains gain regains earns loses lose holds refills costs deals"
)
_WANTING = texts(
    "need needs roll get succeeds succeed passes pass wins win takes want wants make minimum least"
)


def place_numbers(marks: Sequence[Mark]) -> None:
    if not any(mark.kind == "term" for mark in marks):
        return
    for at, mark in enumerate(marks):
        if mark.kind == "pool" and _tells_what_is_there(marks, at):
            for later, each in enumerate(marks[at:], start=at):
                if each.kind == "number" and beside(marks, later, -1).says("use", "uses", "using"):
                    each.kind, each.said = "pool", f"{each.said} pool"
            spends = sum(each.kind == "pool" for each in marks) > 1
            mark.kind, mark.idle = ("word", True) if spends else ("vague", False)
        if mark.kind != "number":
            continue
        if _is_remainder(marks, at) or _is_counted_off(marks, at):
            mark.kind, mark.idle = "word", True
        elif _counts_hits_wanted(marks, at):
            mark.kind, mark.said = "difficulty", f"needs {mark.said} hits"
        elif label := _label(marks, at, -1) or _label(marks, at, 1):
            mark.kind = "difficulty" if label.says("difficulty") else "pool"
            mark.said = f"{mark.said} {mark.kind}"
            label.kind, label.idle = "pause", True


def _tells_what_is_there(marks: Sequence[Mark], at: int) -> bool:
    """ "I have five in my pool" spends none of them."""
    mark, before = marks[at], beside(marks, at, -1, ("only",))
    holds = before.says("have", "has", "got", "keep", "keeps", "leave", "leaves", "leaving", "are")
    goes_on = holds and any(each.kind == "number" for each in marks[at : at + 4])
    return goes_on or (holds and mark.says("in")) or (mark.says("is", "s") and mark.says("down"))


def _is_remainder(marks: Sequence[Mark], at: int) -> bool:
    """As in "two from the pool, that leaves me five"."""
    leaves = any(mark.says("leaves", "leaving") for mark in marks[max(at - 3, 0) : at])
    spent = any(mark.kind == "pool" for mark in marks[:at])
    return spent and (leaves or beside(marks, at, 1).said == "left")


def _is_counted_off(marks: Sequence[Mark], at: int) -> bool:
    """As in "counts to three" and "one moment"."""
    before, after = beside(marks, at, -1), beside(marks, at, 1)
    counts = before.said == "to" and before.lead_in in ("count", "counts")
    return counts or after.said in ("moment", "sec", "second", "minute")


def _counts_hits_wanted(marks: Sequence[Mark], at: int) -> bool:
    near = marks[max(at - 3, 0) : at + 4]
    after = beside(marks, at, 1)
    if marks[at].lead_in in ("takes", "take") and beside(marks, at, -1).said == "it":
        return "to" in (after.said, after.lead_in)  # "it takes three to clear the gap"
    if after.said not in ("hits", "hit", "successes", "success"):
        return False
    if any(mark.says(*_COUNTING) or mark.kind == "not" for mark in near):
        return False
    suffices = beside(marks, at + 1, 1).said in ("will", "should")
    return suffices or any(mark.says(*_WANTING) for mark in marks[max(at - 3, 0) : at])


def _label(marks: Sequence[Mark], at: int, step: int) -> Mark | None:
    """The word "pool" or "difficulty" that has no number of its own."""
    after = beside(marks, at, 1)
    if step < 0 and after.kind in ("word", "loose", "foe") and not after.lead_in:
        return None  # "two guards"
    if step > 0 and beside(marks, at, -1).says(*_COUNTING):
        return None
    for distance in range(1, _FARTHEST + 1 if step < 0 else 4):
        mark = beside(marks, at + step * (distance - 1), step)
        if mark.kind == "vague" and mark.says("pool", "difficulty") and not mark.mentions:
            return mark if step < 0 or mark.says("pool") else None
        ends = mark.kind == "pause" and (step > 0 or mark.said != ",")
        if ends or mark.kind not in _BETWEEN or mark.says(*_COUNTING, "at"):
            break
    return None
