"""Sets aside the storytelling that leads up to a dice request.

In "Oh God, here it comes, Marten, Target, Hide" nothing before the name bears on the roll.
"""

from collections.abc import Sequence

from narrator.language.lexicon import Fit
from narrator.language.listing import PROSE, beside, homes, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import closest
from narrator.language.wording import NOUN_OPENERS
from narrator.language.words import texts

_TERMS = ("term", "loose")
_JUDGING = texts(
    "be looks sounds seems feels call say rate set make consider count mark very quite super"
)


def set_story_aside(marks: Sequence[Mark]) -> None:
    """A story's word that only resembles another trait's tag becomes a plain word."""
    _set_manner_aside(marks)
    found = _named_trait(marks)
    if found is None:
        return
    name_at, trait_at = found
    trait = homes(marks[trait_at])
    seats = closest(marks[name_at].mention, "character")
    lookalikes = [
        at
        for at, mark in enumerate(marks[:trait_at])
        if mark.kind in _TERMS and mark.mention.fit > Fit.EXACT and not _is_own_trait(mark, seats)
        if not homes(mark) & trait or (at < name_at and _is_slip(mark))
    ]
    for at in lookalikes:
        neighbours = (beside(marks, at, step) for step in (-1, 1))
        in_sentence = marks[at].lead_in in NOUN_OPENERS or any(
            each.kind in PROSE or each.lead_in in NOUN_OPENERS for each in neighbours
        )
        if at < name_at or in_sentence:
            marks[at].kind = "word"


def _set_manner_aside(marks: Sequence[Mark]) -> None:
    """The "hard" of "pulls hard" says how it is done, and that of "looks hard" how hard it is."""
    for at, mark in enumerate(marks):
        if mark.kind != "level" or " " in mark.said or mark.lead_in:
            continue
        before = beside(marks, at, -1, ("and",))
        told = marks[max(at - 3, 0) : at]
        judges = any(each.kind == "be" or each.says(*_JUDGING) for each in told)
        in_lead_in = before.kind in PROSE and any(each.kind == "term" for each in marks[at:])
        is_manner = in_lead_in or before.said in ("it", "him", "them")
        if is_manner and not judges and beside(marks, at, 1).kind != "roll":
            mark.kind = "word"


def _is_slip(mark: Mark) -> bool:
    return mark.mention.length == 1 and mark.mention.fit >= Fit.TYPO and len(mark.said) < 5


def _is_own_trait(mark: Mark, seats: Sequence[str]) -> bool:
    return any(
        named.kind == "trait" and fit <= Fit.SHORT and named.owner in seats
        for named, fit in mark.mention.fits.items()
    )


def _named_trait(marks: Sequence[Mark]) -> tuple[int, int] | None:
    """Where the first name stands, and where one of that character's traits is said after it."""
    name_at = next((at for at, mark in enumerate(marks) if mark.kind in ("name", "object")), None)
    if name_at is None:
        return None
    seats = closest(marks[name_at].mention, "character")
    for at, mark in enumerate(marks[name_at:], start=name_at):
        is_sure = mark.kind in _TERMS and is_trait(mark, Fit.SHORT)
        if is_sure and any(owner in seats for owner, _ in homes(mark)):
            return name_at, at
    return None
