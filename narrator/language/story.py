"""Sets aside the storytelling that leads up to a dice request.

In "Oh God, here it comes, Marten, Target, Hide" nothing before the name bears on the roll.
"""

from collections.abc import Sequence

from narrator.language.lexicon import Fit
from narrator.language.listing import PROSE, beside, homes, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import closest
from narrator.language.wording import NOUN_OPENERS

_TERMS = ("term", "loose")


def set_story_aside(marks: Sequence[Mark]) -> None:
    """A story's word that only resembles another trait's tag becomes a plain word."""
    found = _named_trait(marks)
    if found is None:
        return
    name_at, trait_at = found
    trait = homes(marks[trait_at])
    lookalikes = [
        at
        for at, mark in enumerate(marks[:trait_at])
        if mark.kind in _TERMS and mark.mention.fit > Fit.EXACT and not homes(mark) & trait
        if not is_trait(mark, Fit.SHORT)
    ]
    for at in lookalikes:
        neighbours = (beside(marks, at, step) for step in (-1, 1))
        in_sentence = marks[at].lead_in in NOUN_OPENERS or any(
            each.kind in PROSE or each.lead_in in NOUN_OPENERS for each in neighbours
        )
        if at < name_at or in_sentence:
            marks[at].kind = "word"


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
