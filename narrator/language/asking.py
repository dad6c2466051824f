"""Whether a line that is no mere talk says enough to ask for a roll."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

from narrator.core.seats import Seat
from narrator.language import wording
from narrator.language.framing import ends_a_phrase
from narrator.language.lexicon import Fit
from narrator.language.listing import LINKS, PROSE, beside, homes, is_explicit, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import closest
from narrator.language.strays import is_for_someone, strays
from narrator.language.words import texts

SLOTS = ("pool", "difficulty", "level")
_TALLIES = ("left", "needs", "back", "down", "still", "far")


def asks_for_roll(marks: Sequence[Mark], speaker: Seat | None) -> bool:
    kinds = {mark.kind for mark in marks}
    terms = [mark for mark in marks if mark.kind == "term"]
    prose = any(mark.kind in (*PROSE, "be") and mark.said != "s" for mark in marks)
    prose = prose or ("be" in kinds and "name" not in kinds)
    named = "name" in kinds
    rolls = any(_is_roll_verb(marks, at) for at in range(len(marks)))
    if not terms:
        return _needs_no_trait(marks, speaker, rolls)
    if all(_is_denied(marks, at) for at, mark in enumerate(marks) if mark.kind == "term"):
        return False
    if any(is_explicit(mark) for mark in marks) or kinds & {"stance", "all_tags"}:
        return True
    sure = [term for term in terms if term.mention.fit <= Fit.TYPO]
    if not sure:
        return named and (rolls or not prose)
    certain = named or not prose or any(map(is_trait, sure)) or is_for_someone(marks)
    if (rolls or kinds & {*SLOTS, "help", "die"}) and certain:
        return True
    if named and any(_is_vague_addition(marks, at) for at in range(len(marks))):
        return True
    if rolls and any(term.mention.fit == Fit.EXACT and _owns(speaker, term) for term in sure):
        return speaker is not None or "word" not in kinds
    return _lists_in_prose(marks, sure, speaker) if prose else _lists(marks, sure, speaker)


def _needs_no_trait(marks: Sequence[Mark], speaker: Seat | None, rolls: bool) -> bool:
    kinds = {mark.kind for mark in marks}
    named = "name" in kinds
    if not rolls and "difficulty" not in kinds and _counts_a_pool(marks):
        return False
    if "no_trait" in kinds or _orders_bare_roll(marks):
        return True
    if kinds & {*PROSE, "be"}:
        has_sheet = named or (speaker is not None and "loose" in kinds)
        states = "be" in kinds and not rolls and "loose" not in kinds
        if has_sheet and not states and any(is_explicit(mark) and mark.number for mark in marks):
            return True
        is_sure = any(mark.kind == "name" and mark.mention.fit <= Fit.SHORT for mark in marks)
        return is_sure and rolls and (bool(strays(marks)) or not kinds & {"word", "loose", "be"})
    if named and (rolls or "difficulty" in kinds):
        return True
    spends = (
        mark
        for mark in marks
        if mark.kind == "pool"
        and mark.number != 0
        and not mark.says("not", "is", "no", "save", "keep")
    )
    return "stance" in kinds or any(map(is_explicit, spends))


def _counts_a_pool(marks: Sequence[Mark]) -> bool:
    """ "Zoe gets two pool dice" spends none of them."""
    return any(
        mark.said in ("gets", "give", "needs") and beside(marks, at, 1, ("object",)).kind == "pool"
        for at, mark in enumerate(marks)
    )


def _orders_bare_roll(marks: Sequence[Mark]) -> bool:
    """A name and an amount among small words: "I need a roll from Zoe, difficulty 2"."""
    if not any(mark.mentions for mark in marks):
        return False
    for at, mark in enumerate(marks):
        states = mark.kind == "be" and (
            mark.says("has", "have", "got")
            or beside(marks, at, 1).kind in ("level", "only")
            or beside(marks, at, -1).kind in SLOTS
        )
        if states or mark.kind in ("word", "loose", "not", "no") or mark.says(*_TALLIES):
            return False
    return any(map(_sets_an_amount, marks))


def _sets_an_amount(mark: Mark) -> bool:
    if mark.kind == "pool":  # but not "Zoe's pool is down to two"
        return bool(mark.number) and is_explicit(mark) and not mark.says("is", "in", "at")
    return mark.says("pool") if mark.kind == "die" else is_explicit(mark)


def _is_vague_addition(marks: Sequence[Mark], at: int) -> bool:
    """As in "with some pool dice", which deserves a question back."""
    return marks[at].kind == "vague" and beside(marks, at, -1, ("small",)).kind in ("with", "add")


def _is_denied(marks: Sequence[Mark], at: int) -> bool:
    return beside(marks, at, -1, ("with", "roll")).kind in ("not", "drop", "no")


def _lists(marks: Sequence[Mark], terms: list[Mark], speaker: Seat | None) -> bool:
    kinds = {mark.kind for mark in marks}
    is_one_word = len(terms) == terms[0].mention.length == 1 and not is_trait(terms[0])
    if speaker and is_one_word and {"name", "pause"} <= kinds and "with" not in kinds:
        return False  # "Braugher, run!" is shouted to a crewmate
    if (
        len(terms) == 1
        and marks[0].said.split()[0] in wording.EXCLAMATIONS
        and marks[-1].kind != "term"
    ):
        return marks[0].kind == "pause" and marks[1] is not terms[0]  # "nice shooting, Costich"
    if len(terms) == 1 and len(marks) > 1 and marks[-2].said in ("nice", "sweet"):
        return False  # "Costich, nice shooting"
    if kinds & {"name", "with"}:
        return True
    shared = set.intersection(*map(homes, terms))
    if len(terms) > 1 and any(map(is_trait, terms)):
        return True
    if terms[0].mention.fit > (Fit.EXACT if len(terms) == 1 else Fit.TYPO):
        return len(terms) == 1 and is_trait(terms[0], Fit.SHORT) and _owns(speaker, terms[0])
    if speaker is None:
        return len(terms) > 1 or len(shared) == 1 or is_trait(terms[0])
    # A lone "hide" is something to do, and is better read with the scene in mind.
    is_list = len(terms) > 1 or is_trait(terms[0]) or terms[0].mention.length > 1
    return is_list and any(owner == speaker for owner, _ in shared)


def _lists_in_prose(marks: Sequence[Mark], terms: list[Mark], speaker: Seat | None) -> bool:
    named = any(mark.kind in ("name", "object") for mark in marks)
    if _calls_someone_a_trait(marks):
        return False
    if named and speaker is None and _closes_a_deed(marks):
        return True
    if named and {mark.said for mark in marks if mark.kind in (*PROSE, "be")} == {"for"}:
        return speaker is None  # "star charts, for Zoe"
    is_paired = any(_pairs_trait_and_tag(marks, at) for at in range(len(marks)))
    if named and not _tells_of_a_sheet(marks) and is_paired:
        return True
    is_terse = not any(mark.kind in ("small", "be", "loose") for mark in marks)
    if named and speaker is None and is_terse and strays(marks):
        return True
    for at, mark in enumerate(marks):
        if mark.kind != "term" or mark.mention.fit > Fit.TYPO:
            continue
        before = beside(marks, at, -1)
        if before.kind == "be" and (before.said != "s" or len(terms) == 1):
            return False
        is_tool = named and speaker is None and before.kind == "with"
        bare = is_tool or mark.lead_in not in ("the", "a", "an")
        paired = any(other is not mark and homes(other) & homes(mark) for other in terms)
        if is_trait(mark) and paired:
            return True
        in_full = mark.mention.fit == Fit.EXACT or any(
            mark.said in texts(named.name) for named in mark.mention.best
        )
        if is_trait(mark, Fit.SHORT) and bare and in_full and (named or _owns(speaker, mark)):
            return before.kind not in PROSE or (mark.lead_in == "so" and before.kind == "word")
        heads = before.kind == "name" and beside(marks, at, 1).kind == "pause"
        if named and speaker is None and (paired or heads or before.says("use", "uses", "using")):
            return True
    return False


def _calls_someone_a_trait(marks: Sequence[Mark]) -> bool:
    """As in "Zoe is a good navigator with star charts"."""
    return not any(mark.kind == "pause" and mark.said == "," for mark in marks) and any(
        mark.kind == "be" and after.kind in PROSE and after.lead_in in ("a", "an")
        for mark, after in pairwise(marks)
    )


def _closes_a_deed(marks: Sequence[Mark]) -> bool:
    """ "Zoe takes a bearing, Star Charts". One word alone may be only a part of the story."""
    marks = marks[:-1] if marks[-1].kind == "pause" else marks
    if len(marks) < 3 or marks[0].kind != "name" or not marks[1].said.endswith("s"):
        return False
    tail = list(takewhile(lambda mark: mark.kind in ("term", *LINKS), reversed(marks)))
    terms = [mark for mark in tail if mark.kind == "term"]
    seats = closest(marks[0].mention, "character")
    if marks[1].kind == "be" or not terms:
        return False
    if tail[-1].kind not in ("pause", "with") and not ends_a_phrase(marks[: -len(tail)]):
        return False
    is_own = all(any(owner in seats for owner, _ in homes(term)) for term in terms)
    is_bare = all(term.mention.fit == Fit.EXACT and not term.lead_in for term in terms)
    is_long = sum(term.mention.length for term in terms) > 1
    return is_own and is_bare and (is_long or tail[-1].kind == "with")


def _tells_of_a_sheet(marks: Sequence[Mark]) -> bool:
    """As in "Zoe has Navigator" or "Star Charts is hers"."""
    return any(
        mark.kind == "be" and (mark.says("has") or beside(marks, at, -1).kind == "term")
        for at, mark in enumerate(marks)
    )


def _pairs_trait_and_tag(marks: Sequence[Mark], at: int) -> bool:
    first, second = marks[at], beside(marks, at, 1, ("pause", "with"))
    if not first.kind == second.kind == "term" or first.lead_in in wording.NOUN_OPENERS:
        return False
    is_pair = is_trait(first, Fit.SHORT) != is_trait(second, Fit.SHORT)
    return is_pair and bool(homes(first) & homes(second))


def _owns(speaker: Seat | None, term: Mark) -> bool:
    return speaker is None or any(owner == speaker for owner, _ in homes(term))


def _is_roll_verb(marks: Sequence[Mark], at: int) -> bool:
    """Not "I roll under the truck", nor "I check the scanner"."""
    mark, after = marks[at], beside(marks, at, 1)
    if mark.kind != "roll":
        return False
    if not mark.says("roll", "rolls", "rolling"):
        return beside(marks, at, -1).kind == "term"
    if mark.lead_in in ("your", "my", "his", "her") and after.kind != "term":
        return False
    if beside(marks, at, -1).kind == "term" or (after.kind == "word" and not after.lead_in):
        return any(each.kind in ("name", "object") for each in marks) or after.kind != "word"
    return after.kind not in (*PROSE, "and") and after.lead_in != "the"
