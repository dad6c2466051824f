"""Reads a roll from a character's sheet, new or amended."""

import re
from collections.abc import Sequence
from dataclasses import replace

from narrator.core.moves import Propose, Refusal, Roll
from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.core.vocabulary import Roller, Vocabulary
from narrator.language import talk
from narrator.language.cast import Cast, owners
from narrator.language.doubts import Questions
from narrator.language.draft import Amounts, Step, steps
from narrator.language.lexicon import Fit
from narrator.language.listing import LINKS, PROSE, beside, is_trait
from narrator.language.marks import Mark
from narrator.language.mentions import Mention, closest
from narrator.language.results import Doubt, SheetRequest
from narrator.language.traits import Picks


class SheetReader:
    """Reads one line. `base` is the request that the line amends, if it does."""

    def __init__(
        self,
        marks: Sequence[Mark],
        vocabulary: Vocabulary,
        speaker: Seat | None,
        base: SheetRequest | None,
    ) -> None:
        self.marks, self.vocabulary, self.speaker, self.base = marks, vocabulary, speaker, base
        self.rollers = {roller.id: roller for roller in vocabulary.rollers}
        self.steps = [step for step in steps(marks) if not self._is_description(step)]
        self.cast = Cast(list(base.helpers) if base else [])
        for step in self.steps:
            self.cast.take(step, speaker)

    def read(self, text: str) -> SheetRequest | Doubt | Refusal:
        if any(mark.kind == "gift" for mark in self.marks):
            return Refusal(
                "A helper gives one die.", "Name each helper, and any dice from the pool."
            )
        seats, is_sure = self._who()
        if is_sure and len(seats) == 1:
            return self._read_for(self.rollers[seats[0]], text)
        ask = Questions(self.vocabulary)
        requests = [self._gather(self.rollers[seat], "")[0] for seat in seats]
        if len(requests) == 1 and len(self.cast.rollers) > 1:
            return ask.whether_helping(requests[0], self.cast.rollers)
        readings = [ask.sentence(request) for request in requests]
        names = listed([self.rollers[seat].term.name for seat in seats], "or")
        return Doubt(f"Who rolls: {names}?" if seats[1:] else f"Do you mean {names}?", (*readings,))

    def _who(self) -> tuple[list[Seat], bool]:
        terms = self._standing_terms()
        if self.cast.rollers:
            return self._named(self.cast.rollers, terms)
        lenders = [step.mark.mention for step in self.steps if _is_named_pool(step.mark)]
        onlookers = [seat for each in self.cast.bystanders for seat in closest(each, "character")]
        usual = self.base.character if self.base else self.speaker
        if usual and (not terms or owners(terms, [usual])):
            return [usual], True
        if found := owners(terms, [*onlookers, *self.cast.listed_together, *self.cast.presumed]):
            return [seat for seat in found if seat == self.cast.run_in] or found, True
        spenders = {seat for seat in (*self.cast.own_dice, *self.cast.presumed) if seat}
        if not (usual or terms or lenders or onlookers) and len(spenders) == 1:
            return [*spenders], self.cast.helpers != [*spenders] or not self.cast.own_dice
        if usual and (self.speaker or talk.corrects(self.marks)):
            return [usual if talk.corrects(self.marks) else self.speaker or usual], True
        if lenders or (self.cast.bystanders and not owners(terms, list(self.rollers))):
            return self._named(lenders or self.cast.bystanders, terms)
        free = [seat for seat in self.rollers if seat not in self.cast.helpers] or [*self.rollers]
        traits = [term for term in terms if is_trait(term)]
        return owners(terms, free) or owners(traits or terms[:1], [*self.rollers]) or free, True

    def _named(self, names: Sequence[Mention], terms: list[Mark]) -> tuple[list[Seat], bool]:
        seats = list(dict.fromkeys(s for name in names for s in closest(name, "character")))
        if len(names) > 1:
            return owners(terms, seats) or seats, False
        if names[0].fit == Fit.EXACT and len(seats) == 1:
            return seats, True
        near = [n.name for n, fit in names[0].fits.items() if n.kind == "character"]
        owning = [seat for seat in seats if owners(terms, [seat])]
        if confirmed := owning or owners(terms, near):
            # A name that is far off stands only if no other sheet could be meant.
            only_one = len(owners(terms, list(self.rollers))) == 1
            return confirmed, only_one or (names[0].fit <= Fit.TYPO and confirmed[0] in seats)
        return seats, names[0].fit <= Fit.TYPO

    def _standing_terms(self) -> list[Mark]:
        terms: list[Mark] = []
        for step in self.steps:
            if step.mark.kind in ("term", "name") and step.how == "fix" and step.after != "help":
                is_tag = step.mark.kind == "term" and not is_trait(step.mark)
                terms = terms[:-1] if is_tag or step.mark.kind == "name" else []
            if step.mark.kind == "term" and step.how not in ("drop", "not"):
                terms.append(step.mark)
        return terms

    def _is_description(self, step: Step) -> bool:
        """The "two" of "two guards", and the "extreme" of "extreme care"."""
        mark = step.mark
        if mark.kind not in ("number", "level", "vague"):
            return False
        at = next(at for at, each in enumerate(self.marks) if each is mark)
        before, after = beside(self.marks, at, -1), beside(self.marks, at, 1)
        in_prose = after.kind in ("word", "loose", "foe", "object") and not after.lead_in
        if mark.kind == "level":
            has_number = any(each.kind == "difficulty" for each in self.marks)
            return has_number and step.how != "fix" and (in_prose or before.kind in PROSE)
        if mark.kind == "vague":
            is_idle = mark.said in ("hard", "everything", "or", "half", "double", "twice")
            aims = before.said == "to" and mark.says("help")
            if (
                mark.says("everything", "dice", "pool")
                and beside(self.marks, at, 1, LINKS).kind == "pool"
            ):
                return True  # "some extra dice, two from the pool" goes on to say how many
            if mark.said == "everything" and beside(self.marks, at, 1, LINKS).kind == "term":
                return sum(each.kind == "term" for each in self.marks[at:]) > 2  # and lists it
            return aims or (is_idle and (before.kind in PROSE or after.kind == "small"))
        is_pronoun = mark.said == "1" and (
            before.kind in (*PROSE, "foe")
            or mark.lead_in == "the"
            or (before.said == "only" and before.lead_in == "the")
            or (not at and after.kind in PROSE)
        )
        counts = mark.said.isdecimal() and (in_prose or after.said == "of")
        return is_pronoun or (counts and before.kind in (*PROSE, "be", "stance", "name"))

    def _gather(self, roller: Roller, text: str) -> tuple[SheetRequest, Picks, Amounts]:
        before = self._carried_over(roller.id)
        picks = Picks(roller, [before.trait] if before.trait else [], list(before.tags))
        picks.follow(self.steps)
        amounts = Amounts(before.pool, before.difficulty)
        for step in self.steps:
            amounts.take(step, amending=self.base is not None)
        amounts.pool += sum(seat in (roller.id, None) for seat in self.cast.own_dice)
        if amounts.whole_pool and roller.pool is not None:
            amounts.pool, amounts.whole_pool = roller.pool, False
        describes = any(mark.kind == "word" for mark in self.marks) and not self.base
        propose = Propose(
            trait=next(iter(picks.possible_traits()), None),
            tags=tuple(picks.tags),
            pool=amounts.pool,
            difficulty=amounts.difficulty,
            foe=self._latest("foe") or before.foe,
            stance=self._latest("stance") or before.stance,
            action=text if describes else before.action,
        )
        is_listed = roller.id in (*self.cast.listed_together, *self.cast.presumed) or (
            self.base is not None and self.base.character != roller.id
        )
        helpers = tuple(seat for seat in self.cast.helpers if seat != roller.id or not is_listed)
        request = SheetRequest(roller.id, propose, helpers, self._entered(), self.base is not None)
        return request, picks, amounts

    def _carried_over(self, seat: Seat) -> Propose:
        if self.base is None:
            return Propose()
        before = self.base.propose
        terms = self._standing_terms()
        is_new = bool(terms) and not talk.corrects(self.marks)
        if is_new and (self.cast.rollers or seat != self.base.character):
            return before.model_copy(update={"trait": None, "tags": (), "pool": 0})
        if is_new and len(terms) > 1 and any(map(is_trait, terms)):
            return before.model_copy(update={"trait": None, "tags": ()})
        return before if seat == self.base.character else before.model_copy(update={"pool": 0})

    def _latest(self, kind: str) -> str | None:
        chosen = None
        for step in self.steps:
            if step.mark.kind in (kind, "name", "object") and step.how not in ("not", "drop"):
                names = closest(step.mark.mention, kind)
                chosen = names[0] if len(names) == 1 and step.mark.kind != "name" else chosen
        return chosen

    def _entered(self) -> Roll | None:
        for mark in reversed(self.marks):
            if mark.kind == "hits":
                return Roll(hits=mark.number or 0)
            if mark.kind == "faces":
                return Roll(faces=tuple(map(int, re.findall(r"\d+", mark.said))))
        return None

    def _read_for(self, roller: Roller, text: str) -> SheetRequest | Doubt | Refusal:
        request, picks, amounts = self._gather(roller, text)
        ask = Questions(self.vocabulary)
        if sources := self._unexplained_names(request):
            return ask.whether_helping(request, sources)
        if len(picks.traits) > 1:
            own = [trait.term.name for trait in roller.traits if trait.term.name in picks.traits]
            if len(own) > 1:
                return Refusal("A roll uses one trait.", f"Choose {listed(own, 'or')}.")
            foreign = next(name for name in picks.traits if name not in own)
            return replace(request, propose=request.propose.model_copy(update={"trait": foreign}))
        if amounts.lender and roller.id not in closest(amounts.lender, "character"):
            return self._borrowed(amounts.lender)
        return ask.about(request, self.marks, self.steps, picks, amounts, self.cast) or request

    def _unexplained_names(self, request: SheetRequest) -> list[Mention]:
        """Others who are named with no story around them, or as the source of something."""
        found = []
        for at, mark in enumerate(self.marks):
            seats = set(closest(mark.mention, "character")) if mark.kind == "object" else set()
            if not seats or seats & {request.character, request.propose.foe, *request.helpers}:
                continue
            before = beside(self.marks, at, -1)
            is_bare = beside(self.marks, at, -1, ("small",)).kind in ("pause", "and")
            if before.said in ("from", "by") or (is_bare and before.said not in ("to", "at")):
                found.append(mark.mention)
        return found

    def _borrowed(self, lender: Mention) -> Refusal:
        seat = closest(lender, "character")[0]
        name = self.rollers[seat].term.name
        return Refusal(
            f"Only {name} spends {name}'s pool.", f'A helper gives one die: say "{name} helps".'
        )


def _is_named_pool(mark: Mark) -> bool:
    return mark.kind == "pool" and bool(mark.mentions)
