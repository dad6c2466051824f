"""The questions asked back when some words could change a roll and were not understood."""

from collections.abc import Sequence
from dataclasses import replace

from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.core.vocabulary import Vocabulary
from narrator.language.cast import Cast
from narrator.language.draft import Amounts, Step
from narrator.language.lexicon import Fit
from narrator.language.listing import beside
from narrator.language.marks import Mark
from narrator.language.mentions import Mention, Named, closest
from narrator.language.results import Doubt, SheetRequest
from narrator.language.strays import strays
from narrator.language.traits import Picks


class Questions:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._names = {roller.id: roller.term.name for roller in vocabulary.rollers}
        self._foes = {foe.name: (*foe.aliases, foe.name)[0] for foe in vocabulary.foes}

    def sentence(self, request: SheetRequest) -> str:
        """The request in words that read back as the same request."""
        propose = request.propose
        parts = [
            self._names[request.character],
            propose.stance,
            propose.trait or ("" if propose.tags else "no trait"),
            *propose.tags,
            propose.foe and f"against {propose.foe}",
            propose.pool and f"{propose.pool} from the pool",
            *(f"{self._names.get(seat, seat)} helps" for seat in request.helpers),
            propose.difficulty is not None and f"difficulty {propose.difficulty}",
        ]
        return ", ".join(str(part) for part in parts if part)

    def about(
        self,
        request: SheetRequest,
        marks: Sequence[Mark],
        steps: Sequence[Step],
        picks: Picks,
        amounts: Amounts,
        cast: Cast,
    ) -> Doubt | None:
        return (
            self._about_terms(request, marks, picks)
            or self._about_helper(request, cast)
            or self._about_amounts(request, amounts)
            or self._about_foe(request, steps)
            or self._about_leftovers(request, marks, steps, picks)
        )

    def whether_helping(self, request: SheetRequest, names: Sequence[Mention]) -> Doubt:
        seats = [closest(name, "character")[0] for name in names]
        others = [seat for seat in dict.fromkeys(seats) if seat != request.character]
        who = listed([self._names[seat] for seat in others])
        roller = self._names[request.character]
        return self._ask(
            f"Does {roller} roll with help from {who}?", _helped(request, *others), request
        )

    def _ask(self, question: str, *requests: SheetRequest) -> Doubt:
        return Doubt(question, tuple(dict.fromkeys(map(self.sentence, requests))))

    def _about_terms(
        self, request: SheetRequest, marks: Sequence[Mark], picks: Picks
    ) -> Doubt | None:
        if picks.unsure:
            mark, options = picks.unsure
            if not options:
                return self._unknown(mark, request)
            names = listed([named.name for named in options], "or")
            readings = [_using(request, [named]) for named in options]
            if options[0].name in request.propose.tags or mark.mention.fit == Fit.EXACT:
                alone = _changed(request, tags=(options[0].name,))
                return self._ask(f"Which tags go with {names}?", *readings, alone, request)
            return self._ask(f'By "{mark.said}", do you mean {names}?', *readings)
        if len(traits := picks.possible_traits()) > 1:
            readings = [_changed(request, trait=trait) for trait in traits]
            return self._ask(f"Which trait: {listed(traits, 'or')}?", *readings)
        if not request.amends and (unlisted := picks.unlisted(marks, request.propose.trait)):
            same = [named for named in unlisted if named.trait == unlisted[0].trait]
            names = listed([named.name for named in same])
            return self._ask(f"Does this roll use {names}?", _using(request, same), request)
        return None

    def _about_helper(self, request: SheetRequest, cast: Cast) -> Doubt | None:
        if cast.doubtful_helper is None:
            return None
        near = [s for each in cast.doubtful_helper.mentions for s in closest(each, "character")]
        seats = [seat for seat in near or self._names if seat != request.character]
        readings = (_helped(request, seat) for seat in seats)
        return self._ask("Who helps?", *readings)

    def _about_amounts(self, request: SheetRequest, amounts: Amounts) -> Doubt | None:
        if amounts.whole_pool:
            return self._how_many(request)
        if not amounts.unplaced:
            return None
        number = amounts.unplaced[0].number or 0
        return self._ask(
            f"Is {number} the difficulty, or dice from the pool?",
            _changed(request, difficulty=number),
            _changed(request, pool=number),
        )

    def _how_many(self, request: SheetRequest) -> Doubt:
        readings = (_changed(request, pool=count) for count in (1, 2, 3))
        return self._ask("How many dice from the pool?", *readings)

    def _about_foe(self, request: SheetRequest, steps: Sequence[Step]) -> Doubt | None:
        for step in steps:
            foes = closest(step.mark.mention, "foe") if step.mark.kind == "foe" else []
            # A word for all of them, such as "the aliens", leaves the choice to the rules.
            if 1 < len(foes) < len(self._foes) and request.propose.foe not in foes:
                return self._ask("Against which?", *(_changed(request, foe=foe) for foe in foes))
        return None

    def _about_leftovers(
        self, request: SheetRequest, marks: Sequence[Mark], steps: Sequence[Step], picks: Picks
    ) -> Doubt | None:
        for step in steps:
            mark = step.mark
            if mark.kind == "vague" and mark.says("pool", "dice", "all"):
                return self._how_many(request)
            if mark.kind == "vague" and mark.said.startswith(("help", "assist", "aid", "support")):
                others = (seat for seat in self._names if seat != request.character)
                readings = (_helped(request, seat) for seat in others)
                return self._ask("Who helps?", *readings)
            if mark.kind == "vague":
                return self._unknown(mark, request)
        for at, mark in enumerate(marks):
            is_adjective = mark.kind == "level" and beside(marks, at, 1).kind == "word"
            if is_adjective and " " not in mark.said and any(step.mark is mark for step in steps):
                without = _changed(request, difficulty=None)
                return self._ask(f'Is "{mark.said}" the difficulty?', request, without)
        if unknown := strays(marks) or _dangling(marks, steps):
            return self._unknown(unknown[0], request)
        describes = any(mark.kind in ("word", "loose") for mark in marks) and not request.amends
        if describes and not request.propose.trait and not request.propose.tags:
            if any(mark.kind in ("no_trait", "stance") for mark in marks):
                return None
            traits = (_changed(request, trait=trait.term.name) for trait in picks.roller.traits)
            return self._ask("With which trait?", *traits, request)
        return None

    def _unknown(self, mark: Mark, request: SheetRequest) -> Doubt:
        return self._ask(f'I cannot place "{mark.said[:40]}". Do you mean this?', request)


def _dangling(marks: Sequence[Mark], steps: Sequence[Step]) -> list[Mark]:
    """Corrections and denials with nothing after them that was understood."""
    found = [step.mark for step in steps if step.mark.kind == "retract" and step.after != "help"]
    for at, mark in enumerate(marks):
        if mark.kind == "not" and beside(marks, at, 1, ("small", "with")).kind in (
            "pause",
            "dropped",
        ):
            found.append(mark)
    for mark in reversed(marks):
        if steps and mark is steps[-1].mark:
            break
        if mark.kind in ("fix", "swap", "drop") and not mark.says("sorry", "actually"):
            found.append(mark)
    return found


def _changed(request: SheetRequest, **fields: object) -> SheetRequest:
    return replace(request, propose=request.propose.model_copy(update=fields))


def _helped(request: SheetRequest, *seats: Seat) -> SheetRequest:
    return replace(request, helpers=tuple(dict.fromkeys((*request.helpers, *seats))))


def _using(request: SheetRequest, terms: Sequence[Named]) -> SheetRequest:
    tags = (*request.propose.tags, *(named.name for named in terms if named.kind == "tag"))
    trait = terms[0].trait if terms[0].kind == "trait" else request.propose.trait or terms[0].trait
    return _changed(request, trait=trait, tags=tuple(dict.fromkeys(tags)))
