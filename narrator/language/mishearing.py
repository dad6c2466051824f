"""Mends the one small word that a recogniser got wrong in a list that is otherwise plain."""

from collections.abc import Sequence

from narrator.language.lexicon import Fit
from narrator.language.listing import beside, homes, is_explicit, is_trait
from narrator.language.marks import Mark

# What "er" and "um" are written as. Any other unknown word may be a tag, and is asked about.
_HUMS = frozenset(
    ["earth", "earn", "urn", "err", "air", "ear", "arm", "hum", "ham", "huh", "awe", "ahem", "om"]
)
_ANDS = ("end", "in", "ann", "anne", "sand")
_WITHS = ("was", "which", "wish", "worth", "whiff")


def mend_mishearings(marks: list[Mark]) -> None:
    for at, mark in enumerate(marks):
        before, after = beside(marks, at, -1), beside(marks, at, 1)
        if _is_hum(marks, at):
            mark.kind, mark.idle = "pause", True
        elif mark.said in _ANDS and before.kind == after.kind == "term" and not after.lead_in:
            mark.kind = "and" if homes(before) & homes(after) else mark.kind
        elif mark.said in _WITHS and before.kind == "name" and _opens_list(marks, at + 1):
            mark.kind, mark.idle = "with", True


def _is_hum(marks: Sequence[Mark], at: int) -> bool:
    mark = marks[at]
    if mark.said == "are" and not at:  # nobody asks "are Zoe navigator"
        return beside(marks, at, 1).kind == "name" and _opens_list(marks, at + 2)
    if mark.said not in _HUMS or mark.lead_in or beside(marks, at, -1).kind in ("word", "small"):
        return False
    others = [each for each in marks if each.kind == "term" and each is not mark]
    if mark.kind == "term" and mark.mention.fit > Fit.EXACT:
        return bool(others) and not any(homes(mark) & homes(each) for each in others)
    return (
        mark.kind == "word" and bool(others) and beside(marks, at, -1).kind not in ("with", "and")
    )


def _opens_list(marks: Sequence[Mark], at: int) -> bool:
    """A trait, and then something that no sentence about the trait would hold."""
    if at >= len(marks) or marks[at].kind != "term" or marks[at].lead_in:
        return False
    after = beside(marks, at, 1, ("pause", "no"))
    is_its_tag = after.kind == "term" and bool(homes(after) & homes(marks[at]))
    goes_on = any(mark.kind in ("word", "small") for mark in marks[at:])
    return is_trait(marks[at], Fit.SHORT) and (
        (is_its_tag and not goes_on) or after.kind == "fix" or is_explicit(after)
    )
