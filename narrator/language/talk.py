"""Whether a line asks for a roll, or only talks about one."""

import re
from collections.abc import Sequence

from narrator.core.seats import Seat
from narrator.language import wording
from narrator.language.lexicon import Fit
from narrator.language.listing import PROSE, beside, homes, is_explicit, is_trait, strays
from narrator.language.marks import Mark, pattern
from narrator.language.patterns import FILLER
from narrator.language.words import texts

_ABOUT_A_ROLL = r"TERM|LEVEL|rolls?|rolling|pool|difficulty|helps?|helping|helped|\d+"
_OPENING = f"(?:(?:{FILLER}|and|but|wait|sorry|actually) )*"
_REPORT = r"(?:rolled|got) (?:\d+|no) (?:hits?|successes)|rolled(?:(?: ,| and| a)* \d+){2,}"
# These look like questions and ask nothing.
_NO_QUESTION = (
    "(?:(?<=NAME , )who|(?<=[A-Z] , )which)(?! .*[?]) |why do not (?:we|you|i) "
    "|what the (?:heck|hell) |if (?=NAME (?:is |s )?help(?:s|ing) (?:, )?then)"
)
_REMARK = r"(?:(?!NAME|rolled)\S+ ){3,}(?=NAME (?:, )?TERM)"
_OPENS_QUESTION = "if|is|was|does|did|would|should|about|whether|when|for|of|with|time"
_SLOTS = ("pool", "difficulty", "level")
_EDITS = (*_SLOTS, "help", "die", "gift", "alone", "no_trait", "no_tags", "all_tags")
_MARKERS = ("fix", "no", "not", "drop", "dropped", "add", "only", "swap", "instead")


def is_talk(line: str, marks: Sequence[Mark], *, waiting: bool) -> bool:
    """Questions, musings, reports and "not yet". `line` is in symbols."""
    if pattern(wording.HOLD).search(line) or line.endswith("right ?"):
        return True
    kinds = [mark.kind for mark in marks if mark.kind in ("hits", "faces", "term")]
    if kinds[:1] in (["hits"], ["faces"]):
        return True  # "Brace got four hits with Pilot"
    has_numbers = any(mark.kind in _SLOTS for mark in marks)
    is_helped = {"name", "help"} <= {mark.kind for mark in marks}
    is_polite = _asks_politely(line, has_numbers or is_helped, waiting)
    is_whole = has_numbers and "NAME" in line and "TERM" in line
    musing = wording.MUSING if is_whole else f"{wording.MUSING}|{wording.REMARKING}"
    clauses = re.split(
        " ([,.?]) ", pattern(_NO_QUESTION).sub("", _from_the_list_on(line, marks)) + " "
    )
    for clause, ending in zip(clauses[::2], [*clauses[1::2], "."], strict=True):
        if not pattern(_ABOUT_A_ROLL).search(clause):
            continue
        opening = pattern(_OPENING).match(clause)
        start = opening.end() if opening else 0
        if pattern(wording.ASKING).match(clause, start):
            return True
        if pattern(wording.UNSURE).search(clause) and not is_whole:
            return True
        muses = pattern(musing).search(re.sub(_REPORT, "", clause))
        if muses and not _is_aside(clause, line, has_numbers):
            return True
        asks = ending == "?" or pattern(f"(?:NAME )?(?:{wording.POLITE})").match(clause, start)
        if asks and not is_polite:
            return True
    return False


def _from_the_list_on(line: str, marks: Sequence[Mark]) -> str:
    """No sentence runs "Marten Target Hide", so a remark before that is no part of it."""
    remark = re.match(_REMARK, line)
    lists = sum(mark.kind in ("term", *_SLOTS) for mark in marks) > 1
    if not (remark and lists) or pattern(f"(?:{_OPENS_QUESTION}) $").search(remark.group()):
        return line
    return line[remark.end() :]


def _is_aside(clause: str, line: str, has_numbers: bool) -> bool:
    """A remark beside a request that is whole without it."""
    rest = line.replace(clause, "")
    if pattern("pool|helps?|helped|rolled|rolls?|used|spent|might|maybe|perhaps|later").search(
        clause
    ):
        return False
    return has_numbers and rest.count("TERM") > ("TERM" in clause) and "WORD" in clause


def _asks_politely(line: str, is_detailed: bool, waiting: bool) -> bool:
    wanted = "roll|give|get|have|do|make|try" + ("|add|drop|use|spend|swap" if waiting else "")
    may = "(?:can|could|would|will|may|shall)"
    asks = f"{may} (?:i|we|you) (?:please |just |also )?(?:{wanted})"
    asks += (
        "|(?:can|could|may) NAME (?:please |just )?(?:roll|(?:make|have|get) an? (?:TERM )?roll)"
    )
    asks += "|(?:can|could|may) (?:NAME|i) use(?=.* TERM.* TERM)"
    return bool(pattern(f"{asks}|how about|why do not|mind rolling").search(line)) or (
        is_detailed and "TERM" in line
    )


def corrects(marks: Sequence[Mark]) -> bool:
    """Whether the line opens as a change to something already said."""
    for mark in marks:
        if mark.kind in _MARKERS or (mark.kind == "and" and mark is marks[0]):
            return True
        if mark.kind in ("name", "term"):
            break
    return any(
        mark.kind in ("instead", "dropped", "swap", "not") or mark.says("too", "more", "another")
        for mark in marks
    )


def changes_roll(marks: Sequence[Mark]) -> bool:
    """Whether the line says enough to change a roll that is already gathered."""
    kinds = {mark.kind for mark in marks}
    if not kinds & {"word", "loose"}:
        edits = {*_EDITS, "term", "foe", "stance"}
        if corrects(marks):
            return bool(kinds & {*edits, "number", "name", "vague"})
        states = "be" in kinds and bool(kinds & {"name", "object", "term"})
        return bool(kinds & edits) and not states
    if corrects(marks) and strays(marks) and ("term" in kinds or marks[0].says("add")):
        return "small" not in kinds
    return any(
        is_explicit(mark) or mark.kind == "help" or (mark.kind == "term" and _is_edited(marks, at))
        for at, mark in enumerate(marks)
    )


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
    certain = named or not prose or any(map(is_trait, sure))
    if (rolls or kinds & {*_SLOTS, "help", "die"}) and certain:
        return True
    if named and any(_is_vague_addition(marks, at) for at in range(len(marks))):
        return True
    if rolls and any(term.mention.fit == Fit.EXACT and _owns(speaker, term) for term in sure):
        return speaker is not None or "word" not in kinds
    return _lists_in_prose(marks, sure, speaker) if prose else _lists(marks, sure, speaker)


def _needs_no_trait(marks: Sequence[Mark], speaker: Seat | None, rolls: bool) -> bool:
    kinds = {mark.kind for mark in marks}
    named = "name" in kinds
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


def _orders_bare_roll(marks: Sequence[Mark]) -> bool:
    """A name and an amount among small words: "I need a roll from Zoe, difficulty 2"."""
    if not any(mark.mentions for mark in marks):
        return False
    for at, mark in enumerate(marks):
        states = mark.kind == "be" and (
            mark.says("has", "have", "got") or beside(marks, at, 1).kind in ("level", "only")
        )
        if states or mark.kind in ("word", "loose", "not", "no") or mark.says("left", "needs"):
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
    if named and {mark.said for mark in marks if mark.kind in (*PROSE, "be")} == {"for"}:
        return speaker is None  # "star charts, for Zoe"
    if named and any(_heads_its_tags(marks, at) for at in range(len(marks))):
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
            return before.kind not in PROSE
        heads = before.kind == "name" and beside(marks, at, 1).kind == "pause"
        if named and speaker is None and (paired or heads or before.says("use", "uses", "using")):
            return True
    return False


def _heads_its_tags(marks: Sequence[Mark], at: int) -> bool:
    trait, tag = marks[at], beside(marks, at, 1, ("pause", "with"))
    if not trait.kind == tag.kind == "term" or trait.lead_in in wording.NOUN_OPENERS:
        return False
    return is_trait(trait, Fit.SHORT) and not is_trait(tag) and bool(homes(trait) & homes(tag))


def _owns(speaker: Seat | None, term: Mark) -> bool:
    return speaker is None or any(owner == speaker for owner, _ in homes(term))


def _is_edited(marks: Sequence[Mark], at: int) -> bool:
    return beside(marks, at, -1).kind in ("add", "swap") or (
        beside(marks, at, 1).kind in ("instead", "dropped")
        or (beside(marks, at, -1).kind == "drop" and not marks[at].lead_in)
    )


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
