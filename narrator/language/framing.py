"""Finds a whole request inside a longer line, so that the chatter around it counts for nothing.

In "Zoe won't give up, Navigator, difficulty 3, what does she see" the "won't" denies no trait and
the "what" makes no question of the roll.
"""

from collections.abc import Sequence

from narrator.language.lexicon import Fit
from narrator.language.listing import LINKS, PROSE, beside, homes, is_explicit, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import closest
from narrator.language.wording import NOUN_OPENERS
from narrator.language.words import texts

_TERMS = ("term", "loose")
_CHATTER = (*PROSE, "term", "be", "not", "with", "and", "only", "dropped", "number", "roll", "add")
# With one of these the words around a list are about the roll, and must be weighed.
_OF_DICE = texts(
    "roll rolls rolling rolled use uses using used spend spends spent dice pool passed failed "
    "missed got should would could might maybe last next later earlier ago yesterday yet ready if "
    "unless said say about example instance but do doing pick ignore"
)
_HABITS = ("always", "usually", "once", "was", "were", "had", "did", "has", "remember", "imagine")
_LAST_WORDS = ("it", "him", "them", "go", "up", "down", "away", "back", "times", "all", "around")
_REASONS = ("because", "since", "cause", "cos", "which", "otherwise")
_QUESTIONS = ("what", "does", "do", "can")
_SLOTS = ("pool", "difficulty", "level", "help", "die")


def frame_request(marks: Sequence[Mark]) -> None:
    """Chatter becomes idle: "word" marks, or at the end of the line, pauses."""
    found = _request(marks)
    if found is None:
        return
    name_at, list_at = found
    own = homes(marks[list_at])
    for start, end in ((0, name_at), (name_at + 1, list_at)):
        if _is_story(marks[start:end], marks[end]):
            for mark in marks[start:end]:
                _set_aside(mark, own)
            marks[end].kind = "term" if end == list_at else "name"
    for mark in marks[_afterthought(marks, list_at, own) :]:
        mark.kind, mark.idle = "pause", True


def _request(marks: Sequence[Mark]) -> tuple[int, int] | None:
    """Where the roller is named, and where the list from that sheet begins."""
    name_at = next((at for at, mark in enumerate(marks) if mark.kind in ("name", "object")), None)
    if name_at is None:
        return None
    seats = closest(marks[name_at].mention, "character")
    for at, mark in enumerate(marks[name_at:], start=name_at):
        if mark.kind not in _TERMS or mark.mention.fit > Fit.SHORT:
            continue
        own = {home for home in homes(mark) if home[0] in seats}
        if own and _runs_to_an_amount(marks, at, own):
            return name_at, at
    return None


def _runs_to_an_amount(marks: Sequence[Mark], at: int, own: set[tuple[str, str]]) -> bool:
    for mark in marks[at + 1 :]:
        if mark.kind in _SLOTS:
            return is_explicit(mark) or mark.kind == "help"
        if mark.kind in _TERMS and (own := own & homes(mark)):
            continue
        if mark.kind not in LINKS:
            break
    return False


def _is_story(told: Sequence[Mark], following: Mark) -> bool:
    """A sentence that is over before the request goes on, and says nothing of dice."""
    words = [mark for mark in told if mark.kind != "pause"]
    if len(words) < 2 or any(mark.kind not in _CHATTER or _is_of_dice(mark) for mark in words):
        return False
    is_over = told[-1].kind == "pause" or (ends_a_phrase(told) and not following.lead_in)
    is_list = not any(mark.kind in ("word", "small") or _is_guess(mark) for mark in words)
    # Two traits, or a trait and another's tag, are for the rules to refuse.
    lists = any(
        mark.kind == "term" and mark.mention.fit <= Fit.SHORT and _is_listed(told, at)
        for at, mark in enumerate(told)
    )
    has_amount = any(
        mark.kind == "number" and not _counts_things(told, at) for at, mark in enumerate(told)
    )
    return is_over and not (is_list or lists or has_amount) and words[-1].kind != "not"


def _counts_things(told: Sequence[Mark], at: int) -> bool:
    """As in "three guards" or "there are two of them"."""
    before, after = beside(told, at, -1), beside(told, at, 1)
    is_noun = after.kind in ("word", *_TERMS) and not after.lead_in
    return is_noun or after.said == "times" or before.kind == "be"


def _is_of_dice(mark: Mark) -> bool:
    return mark.said.split()[-1] in _OF_DICE if mark.kind == "not" else mark.says(*_OF_DICE)


def ends_a_phrase(told: Sequence[Mark]) -> bool:
    """Whether a lost comma would fit here: after "opens the door", and not after "can't afford"."""
    if not told or any(mark.says(*_HABITS) for mark in told):
        return False
    last, before = told[-1], beside(told, len(told) - 1, -1)
    if last.kind == "small":
        return last.said in _LAST_WORDS
    is_noun = last.lead_in in NOUN_OPENERS or before.said in ("this", "that", "some")
    return last.kind in ("word", *_TERMS) and (is_noun or before.said == "is not")


def _is_guess(mark: Mark) -> bool:
    """A verb or a noun that only looks a little like a tag."""
    is_prose = mark.said.endswith(("s", "ed")) or mark.lead_in in NOUN_OPENERS
    return mark.kind in _TERMS and mark.mention.fit > Fit.SHORT and is_prose


def _is_listed(told: Sequence[Mark], at: int) -> bool:
    before, after = beside(told, at, -1), beside(told, at, 1)
    is_noun = told[at].lead_in in NOUN_OPENERS and not is_trait(told[at])
    return not (is_noun or _is_guess(before) or before.kind in PROSE or after.kind == "word")


def _set_aside(mark: Mark, own: set[tuple[str, str]]) -> None:
    """A word that could be a tag of this very roll is left to be claimed or asked about."""
    fits = mark.mention.fits if mark.kind in _TERMS else {}
    could_count = any(
        fit <= Fit.SHORT or (fit == Fit.BENT and len(texts(named.name)) == mark.mention.length)
        for named, fit in fits.items()
        if (named.owner, named.trait) in own
    )
    if mark.kind != "pause" and not could_count:
        mark.kind, mark.idle = "word", True


def _afterthought(marks: Sequence[Mark], list_at: int, own: set[tuple[str, str]]) -> int:
    """Where a closing reason or a question about the story begins."""
    is_whole = False
    for at, mark in enumerate(marks[list_at:], start=list_at):
        is_whole = is_whole or mark.kind in _SLOTS
        rest = marks[at:]
        asks = mark.said in _QUESTIONS and any(each.kind in ("word", "loose") for each in rest)
        if not (is_whole and (mark.said in _REASONS or asks)):
            continue
        bears_on_roll = any(
            each.kind in (*_SLOTS, "fix", "name", "object", "vague", "roll", "foe", "stance")
            or each.says("rolled", "last", "earlier", "later", "yet", "work", "count", "allowed")
            or (each.kind in _TERMS and each.mention.fit == Fit.EXACT and homes(each) & own)
            for each in rest
        )
        if not bears_on_roll:
            return at
    return len(marks)
