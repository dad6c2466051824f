"""Finds the trait and tags in the prose of a line that is plainly a dice request.

"Marten is going to hide" is a story, but add "two from his pool" and Hide is a tag.
"""

from collections.abc import Sequence

from narrator.core.seats import Seat
from narrator.language.lexicon import Fit
from narrator.language.listing import LINKS, PROSE, beside, homes, is_explicit, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import closest
from narrator.language.wording import NOUN_OPENERS
from narrator.language.words import texts

Home = tuple[Seat, str]
_TERMS = ("term", "loose")


def claim_terms(marks: Sequence[Mark]) -> None:
    """A "loose" mark becomes a term where it can only belong to the roll."""
    if not any(mark.kind == "loose" for mark in marks) or not _speaks_of_dice(marks):
        return
    open_homes = _open_homes(marks)
    claims = {
        at: found
        for at, mark in enumerate(marks)
        if mark.kind == "loose" and (found := _said_homes(mark) & open_homes)
    }
    traits = [found for at, found in claims.items() if is_trait(marks[at], Fit.SHORT)]
    if len(traits) == 1:
        claims = {at: found & traits[0] for at, found in claims.items() if found & traits[0]}
    if not claims or not set.intersection(*claims.values()):
        return
    lists_tags = any(
        mark.kind == "term" and not is_trait(mark) and beside(marks, at, -1).kind not in PROSE
        for at, mark in enumerate(marks)
    )
    for at in (*claims, *reversed(claims)):
        adjoins = any(beside(marks, at, step, LINKS).kind == "term" for step in (-1, 1))
        if _is_denied(marks, at):
            continue
        # Whoever lists some tags may have left this one out on purpose.
        if not lists_tags or adjoins or is_trait(marks[at]):
            marks[at].kind = "term"


def _speaks_of_dice(marks: Sequence[Mark]) -> bool:
    return any(
        (is_explicit(mark) and not mark.says("save", "saves", "saving", "keep", "keeps"))
        or (mark.kind == "pool" and mark.says("from", "spend", "spends", "spending"))
        or (mark.kind == "difficulty" and mark.says("needs", "beat", "hits", "successes"))
        or (mark.kind in ("help", "die") and beside(marks, at, -1).kind in LINKS and at > 0)
        or (mark.kind in _TERMS and is_trait(mark, Fit.SHORT) and _is_set_apart(marks, at))
        for at, mark in enumerate(marks)
    )


def _is_set_apart(marks: Sequence[Mark], at: int) -> bool:
    """Whether a trait stands as no word of a sentence would: after a pause, or against its tag."""
    mark, before, after = marks[at], beside(marks, at, -1), beside(marks, at, 1)
    if after.kind == "roll" or (mark.lead_in == "so" and before.kind == "word"):
        return True
    if mark.lead_in in NOUN_OPENERS:
        return False
    if any(each.kind in _TERMS and homes(each) & homes(mark) for each in (before, after)):
        return True
    return mark.kind == "term" and before.kind in ("pause", "roll", "with")


def _open_homes(marks: Sequence[Mark]) -> set[Home]:
    """The traits of whoever may be rolling that fit every term listed so far."""
    names = [mark.mention for mark in marks if mark.kind == "name"]
    names += [mark.mentions[-1] for mark in marks if "to" in mark.groups]
    names = names or [
        each for mark in marks if mark.kind in ("object", "pool", "die") for each in mark.mentions
    ]
    seats = {seat for name in names for seat in closest(name, "character")}
    found = {home for mark in marks if mark.kind == "loose" for home in homes(mark)}
    found = {home for home in found if home[0] in seats}
    return found.intersection(*(homes(mark) for mark in marks if mark.kind == "term"))


def _said_homes(mark: Mark) -> set[Home]:
    """Only a usable name counts, said as it is written; a trait may go by one of its words."""
    is_a_belonging = mark.lead_in in ("my", "his", "her") and len(mark.said) > 6
    return {
        (named.owner, named.trait)
        for named, fit in mark.mention.fits.items()
        if named.trait and named.usable
        if fit == Fit.EXACT
        or (fit == Fit.SHORT and (mark.mention.length > 1 or is_a_belonging))
        or (named.kind == "trait" and mark.said in texts(named.name) and not mark.lead_in)
    }


def _is_denied(marks: Sequence[Mark], at: int) -> bool:
    before = beside(marks, at, -1, ("small", "word", "with", "be"))
    return before.kind in ("not", "no", "drop")
