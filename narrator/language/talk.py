"""Whether a line asks for a roll, or only talks about one."""

import re
from collections.abc import Sequence

from narrator.language import wording
from narrator.language.asking import SLOTS
from narrator.language.listing import beside, is_explicit
from narrator.language.marks import Mark, pattern
from narrator.language.patterns import FILLER
from narrator.language.strays import strays

_ABOUT_A_ROLL = r"TERM|LEVEL|rolls?|rolling|pool|difficulty|helps?|helping|helped|\d+"
_OPENING = f"(?:(?:{FILLER}|and|but|wait|sorry|actually) )*"
_REPORT = r"(?:rolled|got) (?:\d+|no) (?:hits?|successes)|rolled(?:(?: ,| and| a)* \d+){2,}"
# These look like questions and ask nothing.
_NO_QUESTION = (
    "(?:(?<=NAME , )who|(?<=[A-Z] , )which)(?! .*[?]) |why do not (?:we|you|i) "
    "|(?:when|if) (?:you are|we are|everyone s) ready |might (?=i have)"
    "|(?<=and so )(?:does|is) (?=TERM)|^(?:(?!rolled )\\S+ )+(?=so (?:he|she) rolls )"
    "|(?<=you know )what |what (?:i|we) (?:want|need|would like) is "
    "|what the (?:heck|hell) |what am i saying |if (?=NAME (?:is |s )?help(?:s|ing) (?:, )?then)"
)
_REMARK = r"(?:(?!NAME|rolled)\S+ ){3,}(?=NAME (?:, )?TERM|so NAME rolls TERM)"
_LEADS_INTO_LIST = (
    "(?:is|does|did|should|about|whether|when|for|of|with|time|had|was|were|say|said|be) (?:, )?$"
    "|how many|dice|what if|instance|last|earlier|ago|yesterday"
)
_EDITS = (*SLOTS, "help", "die", "gift", "alone", "no_trait", "no_tags", "all_tags")
_MARKERS = ("fix", "no", "not", "drop", "dropped", "add", "only", "swap", "instead")


def holds_back(line: str) -> bool:
    return bool(pattern(wording.HOLD).search(line)) or line.endswith("right ?")


def is_talk(line: str, marks: Sequence[Mark], *, waiting: bool) -> bool:
    """Questions, musings, reports and "not yet". `line` is in symbols."""
    if holds_back(line):
        return True
    kinds = [mark.kind for mark in marks if mark.kind in ("hits", "faces", "term")]
    if kinds[:1] in (["hits"], ["faces"]):
        return True  # "Brace got four hits with Pilot"
    has_numbers = any(mark.kind in SLOTS for mark in marks)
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
    lists = sum(mark.kind in ("term", *SLOTS) for mark in marks) > 1
    if not (remark and lists) or pattern(_LEADS_INTO_LIST).search(remark.group()):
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
    may = "(?:can|could|would|will|may|might|shall)"
    asks = f"{may} (?:i|we|you) (?:please |just |also )?(?:{wanted})"
    asks += "|(?:can|could|may) NAME (?:please |just )?(?:roll(?=.* TERM)|make an? TERM roll)"
    asks += "|(?:can|could|may) (?:NAME|i) use(?=.* TERM (?:, |with )TERM)"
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


def _is_edited(marks: Sequence[Mark], at: int) -> bool:
    return beside(marks, at, -1).kind in ("add", "swap") or (
        beside(marks, at, 1).kind in ("instead", "dropped")
        or (beside(marks, at, -1).kind == "drop" and not marks[at].lead_in)
    )
