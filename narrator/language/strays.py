"""Finds the words that may be a misheard name, trait or tag, and so must not be passed over."""

from collections.abc import Sequence

from narrator.language.lexicon import Fit
from narrator.language.listing import EDGE, LINKS, PROSE, beside, is_trait
from narrator.language.marks import Mark
from narrator.language.wording import NOUN_OPENERS

_STORY_VERBS = ("makes", "making", "takes", "taking", "tries", "trying", "keep", "does", "gets")


def strays(marks: Sequence[Mark]) -> list[Mark]:
    """Unknown words that stand where a name, trait or tag would."""
    found = []
    named = any(mark.kind == "name" for mark in marks)
    has_trait = any(mark.kind == "term" and is_trait(mark) for mark in marks)
    for at, mark in enumerate(marks):
        before = beside(marks, at, -1)
        if mark.kind not in ("word", "loose") or before.kind in PROSE or mark.idle:
            continue
        run = [mark]
        while len(run) < 4 and beside(marks, at + len(run) - 1, 1).kind in PROSE:
            run.append(marks[at + len(run)])
        after = beside(marks, at + len(run) - 1, 1)
        is_sentence = any(each.kind == "small" or each.lead_in for each in run[1:])
        if len(run) > 2 or is_sentence or mark.kind == "loose" or after.kind in ("be", "foe"):
            continue
        left = beside(marks, at, -1, LINKS)
        if before.kind == "name" or left.kind == "name":
            is_verb = mark.said.endswith(("s", "ing")) and before.kind in ("name", "be")
            stray = not is_verb and (not has_trait or before.kind in ("with", "and"))
        elif before.kind == "add":
            stray = True
        elif left is EDGE:
            stray = not (named or is_for_someone(marks)) and after.kind != "with"
        else:
            stray = left.kind in ("term", "roll") or (
                before.kind in ("and", "with", "add", "fix") and left.kind not in PROSE
            )
        if stray and after.kind != "object" and not _tells_the_story(marks, at, after):
            found.append(Mark("word", " ".join(each.said for each in run)))
    return found


def is_for_someone(marks: Sequence[Mark]) -> bool:
    return any(
        mark.kind == "object" and beside(marks, at, -1).said == "for"
        for at, mark in enumerate(marks)
    )


def _tells_the_story(marks: Sequence[Mark], at: int, after: Mark) -> bool:
    mark, before = marks[at], beside(marks, at, -1)
    if mark.said.endswith("ing") and after.kind == "term" and after.lead_in:
        return True  # "flashing her charts"
    later = [each for each in marks[at:] if each.kind in ("name", "term")]
    trait_at = next((n for n, each in enumerate(later) if is_trait(each, Fit.SHORT)), None)
    if trait_at is not None and before.says(*_STORY_VERBS):
        return True  # "makes a break for it"
    if trait_at is not None and mark.lead_in in NOUN_OPENERS and before.kind not in ("with", "and"):
        return True  # "checks the samples, Navigator"
    if after.kind == "with" and after.said == "on" and before.kind == "and":
        return True  # "and tack on Knots"
    if trait_at == 1 and later[0].kind == "name":
        return not any(each.kind == "name" for each in marks[:at])  # the request is yet to come
    is_object = mark.lead_in in NOUN_OPENERS or mark.said in ("thing", "stuff")
    is_task = beside(marks, at, -1, ("with",)).kind == "help"  # "a hand with the sail"
    return is_object and (is_task or before.kind == "term")
