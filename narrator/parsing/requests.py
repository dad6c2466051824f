"""The parts of a dice request, as one roll from one sheet."""

from collections.abc import Sequence
from dataclasses import replace

from narrator.core.moves import MAX_LINE, Roll
from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.core.vocabulary import Roller, Vocabulary
from narrator.english.tokens import PAUSES
from narrator.parsing.chart import Match
from narrator.parsing.commands import which
from narrator.parsing.draft import FOREIGN, Draft, ranked
from narrator.parsing.evidence import DETAILS, TERMS, enough, is_players_story, terms_of, weight
from narrator.parsing.line import Line, Value
from narrator.parsing.results import Entered, Refused, SheetRequest, Unclear
from narrator.parsing.revisions import revised
from narrator.parsing.suggestions import likeliest_traits

NOTHING_TO_CORRECT = (
    "No roll can be corrected now.",
    '"undo" takes back the last step, real dice too.',
)
NOTHING_WAITS = ("No roll is waiting for dice.", "Name the character and the trait as well.")


class Talk(Exception):
    """The words are all known, and ask for no dice."""


def worded(request: SheetRequest, vocabulary: Vocabulary) -> str:
    """A plain line that reads back as this request."""
    names = {roller.id: roller.term.name for roller in vocabulary.rollers}
    asked, entered = request.propose, request.entered
    foe = next((foe for foe in vocabulary.foes if foe.name == asked.foe), None)
    shared = {a for other in vocabulary.foes if other is not foe for a in other.aliases}
    aliases = [a for a in foe.aliases if a not in shared and not a[-1].isdecimal()] if foe else []
    stance = next((each for each in vocabulary.stances if each.name == asked.stance), None)
    parts = [
        f"{'ready ' if request.held else ''}{names[request.character]}",
        *([(*stance.aliases, stance.name)[0]] if stance else []),
        asked.trait or "no trait",
        *asked.tags,
        *([f"{asked.pool} from the pool"] if asked.pool else []),
        *(f"{names[seat]} helps" for seat in request.helpers),
        *([f"against {(*aliases, foe.name)[0]}"] if foe else []),
        *([f"difficulty {asked.difficulty}"] if asked.difficulty is not None else []),
        *([f"got {entered.hits} hits"] if entered and entered.hits is not None else []),
        *([f"rolled {' '.join(map(str, entered.faces))}"] if entered and entered.faces else []),
    ]
    return ", ".join(parts)


class Request:
    def __init__(self, matches: Sequence[Match], line: Line, carried: Seat | None = None) -> None:
        """`carried` is the subject of a command earlier in the line."""
        self._line, self._context, self._carried = line, line.context, carried
        self._matches = matches
        self._weight = weight(matches, line)
        self._parts = revised(matches, line)
        self._kinds = {part.kind for part in self._parts}
        self._terms = terms_of(self._parts)
        self._deeds = [deed for part in self._parts if (deed := part.slot("deed"))]
        self._span = line.span(matches[0].start, matches[-1].end)
        self._rollers = {roller.id: roller for roller in line.vocabulary.rollers}
        opening = next(m for m in matches if m.kind not in ("filler", "pause", "joint"))
        self._correction = opening if opening.kind == "correction" else None

    def read(self, trait: str | None = None) -> SheetRequest | Entered:
        """`trait` was named by the command before, and serves if this names none."""
        try:
            return self._read(trait)
        except Unclear as unclear:
            corrects = self._correction or self._context.waiting or self._carried
            unclear.loose = unclear.loose or (self._weight < 2 and not corrects)
            raise

    def _read(self, trait: str | None) -> SheetRequest | Entered:
        named = self._named()
        if self._kinds <= {"who", "roll", "entered"} and (entered := self._entered(named)):
            return entered
        base = self._base(named)
        if base is None and not self._terms and not named and not self._carried:
            if (
                self._correction
                and self._kinds & (DETAILS | {"drop", "number"})
                and not self._context.solo
            ):
                raise Refused(*NOTHING_TO_CORRECT)
            if not self._context.speaker or self._kinds <= {"difficulty", "roll", "number"}:
                raise Talk
        if base and self._kinds <= {"who", "deed", "scene"} and not self._correction:
            raise Talk
        if base is None and self._kinds == {"deed"} and not named and not self._context.speaker:
            raise Talk
        if self._context.solo and is_players_story(
            self._matches, self._parts, self._line, bool(base)
        ):
            raise Talk
        roller = self._roller(named, base)
        own = base if base and base.character == roller.id else None
        corrected = own is not None and own is self._context.last and "again" not in self._kinds
        draft = Draft(self._line, roller, own, own.propose.pool if own and corrected else 0)
        draft.restated = bool(named and len(self._terms) > 1)
        for part in self._parts:
            draft.add(part)
        request = draft.request(self._line.text[:MAX_LINE] if self._deeds else "")
        if trait and not request.propose.trait and "no_trait" not in self._kinds:
            request = _with(request, trait=trait)
        amends = base is not None and "again" not in self._kinds
        request = replace(request, amends=amends, held="hold" in self._kinds)
        if self._says_roll_now() and (amends or self._context.solo):
            request = replace(request, entered=request.entered or Roll())
        self._check(request, draft, roller, own)
        return request

    def _named(self) -> list[Seat]:
        """Who the line says rolls: several, if a short name fits several."""
        seats: list[Seat] = []
        first: Value | None = None
        for part in self._parts:
            person = part.slot("roller") or part.slot("character") or part.slot("owner")
            if person is None or (part.slot("owner") and seats):
                continue
            closest = min(person.names.values())
            these = [named.value for named, fit in person.names.items() if fit == closest]
            if first and not set(these) & set(seats) and not part.get("corrects"):
                names = [self._rollers[seat].term.name for seat in (seats[0], these[0])]
                words = part if part.kind == "deed" else person
                place = self._line.span(words.start, words.end)
                ways = (f", {names[1]} helps,", f", no, {names[1]},", "")
                raise Unclear(
                    f"Who rolls, {names[0]} or {names[1]}?", place, *ways, loose=not self._terms
                )
            seats, first = [seat for seat in these if seat in seats] or these, person
        self._person = first
        barred = [
            named.value
            for part in self._parts
            if part.get("bars") and (people := part.slot("characters"))
            for named in people.items[0].names
        ]
        self._rollers = {s: r for s, r in self._rollers.items() if s not in barred or s in seats}
        return seats

    def _entered(self, named: list[Seat]) -> Entered | None:
        waiting = self._context.waiting
        dice = [part for part in self._parts if part.kind == "entered"]
        if not waiting:
            if dice and not named and not self._context.solo:
                raise Refused(*NOTHING_WAITS)
            if dice or not named:
                raise Talk
            return None
        if named and waiting.character not in named:
            if dice:
                name = self._line.vocabulary.rollers and self._rollers[waiting.character].term.name
                raise Refused(f"The waiting roll is {name}'s.", "Enter its dice, or cancel it.")
            return None
        if not dice and "roll" not in self._kinds:
            raise Talk
        draft = Draft(self._line, self._rollers[waiting.character], None, 0)
        for part in dice:
            draft.add(part)
        return Entered(draft.entered or Roll())

    def _base(self, named: list[Seat]) -> SheetRequest | None:
        """The roll that the line changes or repeats."""
        context, waiting = self._context, self._context.waiting
        if "again" in self._kinds:
            earlier = context.last or context.earlier
            if not earlier or (named and earlier.character not in named):
                if self._terms:
                    return None
                raise (
                    Talk
                    if context.solo
                    else Refused("There is no such roll to repeat.", "Name the trait.")
                )
            standing = any(f.name == earlier.propose.foe for f in self._line.vocabulary.foes)
            return earlier if standing else _with(earlier, foe=None)
        if waiting and waiting.character in self._rollers:
            helps = self._kinds == {"help"}
            theirs = context.solo and waiting.character != context.speaker and not helps
            if theirs or (named and waiting.character not in named):
                return None
            return SheetRequest(waiting.character, waiting.request, waiting.helpers)
        last = context.last
        if last is None or last.character not in self._rollers or self._carried:
            return None
        if self._correction:
            another = named and last.character not in named
            return None if another and self._correction.get("soft") else last
        changes = any(
            part.kind in ("drop", "swap", "help", "pool")
            or any(part.get(mark) for mark in ("adds", "corrects", "only"))
            for part in self._parts
        )
        fresh = any(
            p.kind == "term" and not (p.get("adds") or p.get("only") or p.get("instead"))
            for p in self._parts
        )
        return last if changes and not fresh and not named else None

    def _roller(self, named: list[Seat], base: SheetRequest | None) -> Roller:
        def distance(seat: Seat) -> int:
            return sum(min(ranked(term, self._rollers[seat]).values()) for term in self._terms)

        def owns(seat: Seat) -> bool:
            return all(min(ranked(t, self._rollers[seat]).values()) < FOREIGN for t in self._terms)

        expected = self._carried or (base and base.character) or self._context.speaker
        if not named and expected in self._rollers:
            assert expected
            if owns(expected) or self._carried or self._context.solo or base:
                return self._rollers[expected]
        helpers = {
            name.value
            for part in self._parts
            if (people := part.slot("characters"))
            and not (part.get("withdrawn") or part.get("or_pool"))
            for item in people.items
            for name in item.names
        }
        seats = named or [seat for seat in self._rollers if seat not in helpers]
        if not seats:
            raise Talk
        least = min(map(distance, seats))
        seats = [seat for seat in seats if distance(seat) <= least + (2 if named else 1)]
        names = [self._rollers[seat].term.name for seat in seats]
        if len(seats) > 1 and named and self._person:
            raise which(self._person, self._line, names)
        if len(seats) > 1:
            ways = (f"{name}, " for name in names)
            loose = self._weight < 2
            raise Unclear(
                f"Who rolls: {listed(names, 'or')}?", (self._span[0],) * 2, *ways, loose=loose
            )
        return self._rollers[seats[0]]

    def _says_roll_now(self) -> bool:
        last = self._parts[-1]
        before = self._line.word(last.start - 1)
        return last.kind == "roll" and (before in PAUSES or before in ("and", "then"))

    def _check(
        self, request: SheetRequest, draft: Draft, roller: Roller, base: SheetRequest | None
    ) -> None:
        """Ask wherever the words are all known and the roll is still a guess."""
        line, asked = self._line, request.propose

        def ask(question: str, *readings: SheetRequest, loose: bool = False) -> Unclear:
            lines = (worded(reading, line.vocabulary) for reading in readings)
            return Unclear(question, self._span, *lines, loose=loose)

        heavy = self._weight + bool(self._carried)
        untrained = not asked.trait and "no_trait" not in self._kinds and base is None
        if untrained and (self._deeds or not self._kinds & {"pool", "difficulty", "help"}):
            brief = sum(deed.end - deed.start for deed in self._deeds) < 3
            meant = self._kinds - {"who", "deed"} or (brief and roller.id == self._context.speaker)
            guesses = likeliest_traits(" ".join(deed.plain for deed in self._deeds), roller)
            if self._kinds == {"who"} or not (meant or guesses[0].score):
                raise Talk
            ways = [_with(request, trait=g.trait, tags=g.tags) for g in guesses]
            raise ask(f"Which trait does {roller.term.name} use?", *ways, request, loose=heavy < 2)
        if (
            base is None
            and heavy < enough(self._matches, self._parts, line)
            and not self._context.solo
        ):
            raise ask("Is that a roll?", request, loose=True)
        if base and self._terms and not (heavy or self._correction):
            raise ask("Does that change the roll?", request, loose=True)
        for deed in self._deeds:
            if named := draft.overlooked(deed, request):
                own = named.trait == asked.trait
                tags = (*(asked.tags if own else ()), *([named.value] * (named.kind == "tag")))
                counted = _with(request, trait=named.trait, tags=tags)
                raise ask(f"Does {named.value} count?", counted, request)
        if "again" in self._kinds and (asked.pool or request.helpers) and "pool" not in self._kinds:
            alone = replace(_with(request, pool=0), helpers=())
            raise ask("With the same pool dice and help?", request, alone)
        for at, part in enumerate(self._parts):
            early = any(later.kind in TERMS for later in self._parts[at:])
            if part.kind == "entered" and (early or (part.get("weak") and not request.amends)):
                needed = replace(_with(request, difficulty=part.get("hits")), entered=None)
                raise ask("Were those dice rolled?", request, needed, loose=early)


def _with(request: SheetRequest, **fields: object) -> SheetRequest:
    return replace(request, propose=request.propose.model_copy(update=fields))
