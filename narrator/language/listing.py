"""Tells the names that a request lists from the same words in a sentence about something else.

"Run, grab" lists two tags; "I grab the pipe and run" lists none.
"""

from collections.abc import Sequence

from narrator.core.seats import Seat
from narrator.language.lexicon import Fit
from narrator.language.marks import Mark
from narrator.language.wording import EXCLAMATIONS, URGINGS

PROSE = ("word", "small", "loose")
EDGE = Mark("pause", ".")
LINKS = ("pause", "and", "with", "add")


def sort_out(marks: list[Mark], speaker: Seat | None) -> None:
    """A term that is not listed becomes "loose", and a name that does not act, "object"."""
    for at, mark in enumerate(marks):
        if mark.kind == "word" and mark.said in EXCLAMATIONS:
            mark.kind = "pause"
        elif mark.kind == "name":
            mark.kind = _name_kind(marks, at)
        elif mark.kind in ("foe", "stance") and mark.mention.fit > Fit.TYPO:
            mark.kind = "word"
    _drop_lookalikes(marks, speaker)
    for at, mark in enumerate(marks):
        if mark.kind == "term" and not _stands_alone(marks, at):
            mark.kind = "loose"
    places = [at for at, mark in enumerate(marks) if mark.kind in ("term", "loose")]
    for at in (*places, *reversed(places)):
        if marks[at].kind == "loose" and _joins_list(marks, at):
            marks[at].kind = "term"
    _list_the_obvious(marks)


def _people(marks: Sequence[Mark], kinds: Sequence[str]) -> set[Seat]:
    mentions = (each for mark in marks if mark.kind in kinds for each in mark.mentions)
    return {named.name for each in mentions for named in each.fits if named.kind == "character"}


def _drop_lookalikes(marks: list[Mark], speaker: Seat | None) -> None:
    """ "Fires" is no slip for Firearms unless that tag is on a sheet in question."""
    people = _people(marks, ("name", "object", "help", "die"))
    if _people(marks, ("name",)) or speaker:
        people.add(speaker or "")
    else:
        terms = [mark for mark in marks if mark.kind == "term" and mark.mention.fit <= Fit.TYPO]
        people |= {owner for term in terms for owner, _ in homes(term)}
    for at, mark in enumerate(marks):
        if mark.kind == "term" and mark.mention.fit > Fit.SHORT and not is_trait(mark):
            owned = any(named.owner in people for named in mark.mention.fits)
            mark.kind = "term" if owned and not _is_far_off_in_prose(marks, at) else "word"
    if len(marks) > 2 and marks[0].said in URGINGS and marks[1].kind == "pause":
        traits = [mark for mark in marks[1:] if mark.kind == "term" and is_trait(mark)]
        fits = marks[0].kind == "term" and any(homes(marks[0]) & homes(each) for each in traits)
        marks[0].kind = "pause" if traits and not fits else marks[0].kind


def _is_far_off_in_prose(marks: Sequence[Mark], at: int) -> bool:
    """The "tracks" of "she is looking for tracks" is no slip for Traps."""
    if marks[at].mention.fit != Fit.DOUBTFUL:
        return False
    if beside(marks, at, -1).kind == "name" and marks[at].said.endswith("s"):
        return any(mark.kind == "term" and is_trait(mark, Fit.SHORT) for mark in marks[at + 1 :])
    follows_prose = beside(marks, at - 1, -1).kind in PROSE
    is_object = beside(marks, at, -1).said in ("of", "for", "from", "under")
    return follows_prose and is_object


def _list_the_obvious(marks: list[Mark]) -> None:
    """Nobody says a long name from the roller's own sheet by chance."""
    people = _people(marks, ("name",))
    listed = [homes(mark) for mark in marks if mark.kind == "term"]
    shared = set.intersection(*listed) if listed else None
    for at, mark in enumerate(marks):
        if mark.kind != "loose" or mark.mention.fit > Fit.EXACT:
            continue
        own = {home for home in homes(mark) if home[0] in people}
        follows_name = beside(marks, at, -1, ("pause",)).kind == "name"
        opens = follows_name and beside(marks, at, 1).kind == "small"
        is_item = beside(marks, at, -1).kind == "and" and beside(marks, at, 1).kind == "pause"
        is_item = is_item and any(each.kind == "term" for each in marks[:at])
        if shared is None:
            is_meant = bool(own) and (opens or mark.mention.length > 1)
        else:
            is_meant = bool(own & shared) and (mark.mention.length > 1 or is_trait(mark) or is_item)
        mark.kind = "term" if is_meant else "loose"


def beside(marks: Sequence[Mark], at: int, step: int, past: Sequence[str] = ()) -> Mark:
    """The next mark in one direction, passing over a few of the kinds in `past`."""
    for place in range(at + step, at + 5 * step, step):
        if not 0 <= place < len(marks):
            break
        if marks[place].kind not in past:
            return marks[place]
    return EDGE


def homes(mark: Mark) -> set[tuple[str, str]]:
    """Each character and trait under which a term could stand."""
    fits = mark.mention.fits.items()
    return {(named.owner, named.trait) for named, fit in fits if named.trait and fit <= Fit.TYPO}


def is_trait(mark: Mark, worst: Fit = Fit.TYPO) -> bool:
    return any(named.kind == "trait" and fit <= worst for named, fit in mark.mention.fits.items())


def is_explicit(mark: Mark) -> bool:
    if mark.kind == "pool":
        return mark.says("pool", "dice", "die", "own")
    return mark.kind == "difficulty" and mark.says("difficulty", "diff", "dc", "against", "vs")


def _name_kind(marks: list[Mark], at: int) -> str:
    mark, before, after = marks[at], beside(marks, at, -1), beside(marks, at, 1)
    if before.said in ("i", "we") or after.says("myself", "yourself", "himself", "herself"):
        return "word"  # "I brace myself"
    if mark.mention.fit > Fit.EXACT:
        others = (each for each in marks if each.kind == "name" and each is not mark)
        in_prose = before.kind in (*PROSE, "name") or after.kind in PROSE
        if mark.lead_in in ("the", "a") or (
            in_prose and any(other.mention.fit < mark.mention.fit for other in others)
        ):
            return "word"
    if before.kind in PROSE and after.kind not in ("roll", "with", "term"):
        return "object"
    acts_already = any(each.kind == "name" for each in marks[:at])
    return "object" if before.kind in (*PROSE, "stance", "vague") and acts_already else "name"


def _stands_alone(marks: list[Mark], at: int) -> bool:
    mark, before, after = marks[at], beside(marks, at, -1), beside(marks, at, 1)
    if before.kind in ("and", "with", "be", "not", "no", "drop", "only"):
        further = beside(marks, at - 1, -1)
        if further.kind in PROSE and before.kind != "with" and mark.mention.fit > Fit.EXACT:
            return False
        if further.kind in PROSE and before.kind == "and":
            return False
    if _sets_the_scene(marks, at):
        return False
    if before.kind in PROSE and not (before.said in ("to", "for") and _swaps(marks, at)):
        return False
    if after.kind in ("term", "foe", "object") and after.lead_in in ("the", "a"):
        return before.kind in ("with", "roll", "term")  # "repair the power loader"
    if after.said == "for" and beside(marks, at + 1, 1).kind in ("name", "object"):
        return True  # "just Scientist for Johanesson"
    if after.kind in (*PROSE, "be"):
        is_plain = mark.mention.fit <= Fit.SHORT and mark.lead_in not in ("the", "a")
        return is_plain and (before.kind in ("with", "roll", "drop", "swap", "not", "add"))
    return True


def _sets_the_scene(marks: list[Mark], at: int) -> bool:
    """As in "makes a run for it", "a tough one" or "goes for the gun, Tricky"."""
    mark, after = marks[at], beside(marks, at, 1)
    is_used = beside(marks, at, -1).says("with", "use", "uses", "using", "and", "plus", "has")
    if is_trait(mark) or after.kind == "roll":
        return False
    if mark.lead_in in ("a", "an"):
        return not is_used or after.kind in (*PROSE, "number")
    following = beside(marks, at, 1, ("pause",))
    leads_to_trait = following.kind == "term" and is_trait(following)
    return mark.lead_in == "the" and mark.mention.fit > Fit.EXACT and leads_to_trait and not is_used


def _swaps(marks: list[Mark], at: int) -> bool:
    return any(mark.kind == "swap" for mark in marks[max(at - 4, 0) : at])


def _joins_list(marks: list[Mark], at: int) -> bool:
    mark = marks[at]
    before, after = beside(marks, at, -1, LINKS), beside(marks, at, 1, LINKS)
    touches = beside(marks, at, -1).kind != "pause"
    if _sets_the_scene(marks, at):
        return False
    if before.kind == "term" and touches and mark.mention.fit == Fit.EXACT:
        return True
    if mark.mention.fit > Fit.SHORT and beside(marks, at, 1).kind in PROSE and not touches:
        return False
    if before.kind in ("term", "loose") and homes(mark) & homes(before):
        return before.kind == "term" or is_trait(before, Fit.SHORT)
    if after.kind in ("term", "loose") and homes(mark) & homes(after):
        runs_on = beside(marks, at, 1) is after or is_trait(after)
        return is_trait(mark) or (
            after.kind == "term" and runs_on and mark.mention.fit == Fit.EXACT
        )
    return False
