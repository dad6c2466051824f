"""Follows a request from its first word to its last, so that later words correct earlier ones."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from narrator.language.lexicon import Fit
from narrator.language.listing import PROSE, beside, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import Mention

_ONE = ("a", "an", "another", "last", "final")
_NONE: tuple[str, ...] = (
    "no",
    "none",
    "nothing",
    "save",
    "saves",
    "saving",
    "keep",
    "keeps",
    "keeping",
)
_NONE += ("not", "without", "drop", "skip", "forget", "leave", "leaves", "leaving")
_RESTATING = ("yeah", "yes", "yep", "yup", "so")
_PASSED_OVER = ("pause", "and", "with", "roll", "be", "total", "small", "aim")


@dataclass(frozen=True, slots=True)
class Step:
    """A mark that bears on the roll, and how it was meant."""

    mark: Mark
    how: str  # "" (simply said), "add", "fix", "only", "no", "not" or "drop"
    after: str  # the kind of the step before
    joined: bool  # by "and" or "with", with nothing of its own to follow
    paused: bool  # its marker follows a comma
    in_prose: bool  # it ends a sentence about something else: "which leaves me with three"


def steps(marks: Sequence[Mark]) -> list[Step]:
    found: list[Step] = []
    how = ""
    took_back = False  # since the last step, however much was said after it
    for at, mark in enumerate(marks):
        before, after = beside(marks, at, -1), beside(marks, at, 1)
        if mark.kind in ("fix", "no", "not", "drop", "add", "only", "swap"):
            how = _blend(how, mark)
            took_back = took_back or mark.kind == "fix"
        elif mark.kind == "pause" and how in ("not", "drop", "no", "swap"):
            how = ""
        elif mark.kind == "be" and before.says("it", "that") and how == "not":
            how = ""  # "it is not, it is Shrewd" lost its comma
        elif mark.kind == "and" and how == "fix":
            how = "add"  # "wait, and body armor"
        elif mark.kind in ("word", "loose"):
            how = how if how == "fix" and before.kind not in PROSE else ""
        elif mark.kind not in (*_PASSED_OVER, "instead", "dropped"):
            if how == "swap" and not after.says("for", "with", "to", "out"):
                how = "fix"  # "switch to Keen"
            last = found[-1] if found else None
            carried = last and last.how in ("drop", "not") and last.mark.kind == mark.kind
            if last and carried and not how and (before.kind == "and" or before.said == "or"):
                how = last.how
            if took_back and not how and mark.kind == "term" and is_trait(mark, Fit.SHORT):
                how = "fix"
            if how == "not" and mark.kind == "difficulty" and before.kind == "small":
                how = "not" if before.said in ("be", "at", "it") else ""  # "doesn't care"
            meant, took_back = _meant(how, marks, at), False
            joined = before.kind in ("and", "with", "add") and after.kind not in (*PROSE, "roll")
            joined = joined and beside(marks, at, 1, ("pause",)).said != "you"
            paused = beside(marks, at - 1, -1).kind == "pause"
            prose = beside(marks, at, -1, ("with", "be")).kind in PROSE and before.kind != "be"
            prose = prose or before.says("use", "uses", "using")
            found.append(Step(mark, meant, last.mark.kind if last else "", joined, paused, prose))
            how = "fix" if how == "swap" and mark.kind != "term" else "add" if how == "swap" else ""
            how = "fix" if how == "add" and after.says("to") else how
    return found


def _blend(how: str, mark: Mark) -> str:
    return "swap" if how == "swap" and mark.kind == "fix" else mark.kind


def _meant(how: str, marks: Sequence[Mark], at: int) -> str:
    after = beside(marks, at, 1)
    if how == "swap":
        return "not"
    if after.kind == "dropped" or (
        marks[at].kind in ("help", "die") and marks[at].says("not", "longer")
    ):
        return "drop"
    if after.kind == "add" and after.says("too", "well"):
        return "add"
    if after.kind == "only" and beside(marks, at + 1, 1).kind == "pause":
        return "only"
    if after.kind == "instead" and how not in ("not", "drop"):
        return "fix"
    # "X, not Y" takes Y out itself, so X must not also push out its neighbour.
    if how == "fix" and marks[at].kind == "term" and beside(marks, at, 1, ("pause",)).kind == "not":
        return "add"
    return how


@dataclass(slots=True)
class Amounts:
    """The pool dice and the difficulty."""

    pool: int = 0
    difficulty: int | None = None
    whole_pool: bool = False
    lender: Mention | None = None  # whose pool was named
    unplaced: list[Mark] = field(default_factory=list)
    _latest: str = ""
    _denied: str = ""  # "not three from the pool" leaves room for the next number

    def take(self, step: Step, *, amending: bool) -> None:
        mark = step.mark
        denied, self._denied = self._denied, mark.kind if step.how == "not" else ""
        if mark.kind == "number" and step.how != "not" and not step.in_prose:
            if denied == "pool":
                self.pool = mark.number or 0
                return
            if denied == "difficulty":
                self.difficulty = mark.number
                return
        if mark.kind == "pool" and step.after == "number":
            is_stammer = any(each.number == mark.number for each in self.unplaced[-1:])
            if is_stammer or step.how in ("fix", "no"):
                del self.unplaced[-1:]  # "two, no, three from the pool"
        if mark.kind == "pool":
            self._take_pool(step)
        elif mark.kind in ("difficulty", "level"):
            if step.how == "fix" and step.after == "pool" and mark.said == f"a {mark.number}":
                self.unplaced += [mark] if self.difficulty is not None else []
            if step.how not in ("not", "drop"):
                self.difficulty = mark.number
            self._latest = "difficulty"
        elif mark.kind == "number":
            self._take_number(step, amending)

    def _take_pool(self, step: Step) -> None:
        mark = step.mark
        count = mark.number
        if count is None:
            count = 0 if mark.says(*_NONE) else 1 if mark.says(*_ONE) else None
        self.whole_pool = count is None
        self.lender = mark.mentions[0] if mark.mentions else self.lender
        adds = step.how == "add" or mark.says("add", "adds", "adding", "plus", "extra")
        if count is None or step.how == "not":
            pass
        elif step.how == "drop" and not mark.says("to") and self.pool < count:
            self.unplaced.append(mark)
        elif (step.how == "drop" and not mark.says("to")) or mark.says("less", "fewer", "back"):
            self.pool = max(self.pool - count, 0)
        elif mark.says("more", "another") or (adds and not self._latest):
            self.pool += count
        else:
            self.pool = count
        self._latest = "pool"

    def _take_number(self, step: Step, amending: bool) -> None:
        mark, count = step.mark, step.mark.number or 0
        if step.how == "not":  # "three, not two"
            self._latest = self._latest or ("pool" if count == self.pool else "difficulty")
            return
        slot = ""
        if mark.says("dice", "die"):
            corrects = step.how in ("fix", "no", "only") and bool(self.pool)
            slot = "pool" if step.how == "add" or corrects else ""
        elif step.how in ("fix", "no", "only") or step.after == "number":
            slot = self._latest if step.after in ("pool", "difficulty", "level", "number") else ""
            if amending and not self._latest and step.how != "only":
                slot = "" if self.pool else "difficulty"
            elif not slot and (self.difficulty is None) == bool(self.pool):
                slot = self._latest  # only one number has been said
            elif step.how == "only" and self.pool:
                slot = "pool"
        elif step.after == "pool" and count == self.pool and mark.lead_in in _RESTATING:
            return  # "two from the pool, yeah, two"
        elif self._latest == "pool" and self.difficulty is None and step.after != "term":
            slot = "" if step.in_prose or mark.lead_in == "so" else "difficulty"  # "2 pool, 4"
        elif count == self.difficulty and step.after == "level":
            return  # "challenging, so 4"
        if slot == "pool":
            self.pool, self.whole_pool = count, False
        elif slot == "difficulty":
            self.difficulty = count
        else:
            self.unplaced.append(mark)
