"""Dice requests as moves, and `narrator roll`: requests against fresh sheets."""

from dataclasses import dataclass, field
from typing import Any

from narrator.core.dice import Dice
from narrator.core.game import Game
from narrator.core.moves import MAX_LINE, Cancel, Help, Move, Refusal, Roll
from narrator.core.playout import play, run_on, settled
from narrator.core.seats import NARRATOR, TABLE, Seat, may_know
from narrator.core.setup import Setup
from narrator.core.story import Line, Run
from narrator.core.text import listed, plain
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.parsing.notation import PlainRoll
from narrator.parsing.notation.throw import throws
from narrator.parsing.reader import read_request
from narrator.parsing.results import Doubt, Entered, SheetRequest
from narrator.session.plain_rolls import plain_json, plain_line, plain_name

TOO_LONG = f"That line is over the limit of {MAX_LINE:,} characters."
NOTHING_WAITS = "No roll is waiting for dice. Name the character and the trait as well."


def gathering(request: SheetRequest, waiting: Proposal | None) -> list[Move]:
    """The moves that leave this request as the waiting roll."""
    same = waiting is not None and waiting.character == request.character
    given = waiting.helpers if waiting and same else ()
    return [
        *([Move(waiting.character, Cancel())] if waiting and not same else []),
        Move(request.character, request.propose),
        *(Move(seat, Help(give=False)) for seat in given if seat not in request.helpers),
        *(Move(seat, Help()) for seat in request.helpers if seat not in given),
    ]


def example_request(vocabulary: Vocabulary, speaker: Seat | None = None) -> str:
    own = next((roller for roller in vocabulary.rollers if roller.id == speaker), None)
    roller = own or vocabulary.rollers[0]
    trait = roller.traits[0]
    terms = [*([] if own else [roller.term]), trait.term, *trait.tags[:1]]
    return ", ".join(term.name for term in terms)


@dataclass
class Outcome:
    """One object of `narrator roll --json`, and the lines that say the same."""

    lines: list[Line]
    request: dict[str, Any] | None = None
    rolled: dict[str, Any] = field(default_factory=dict)

    def as_json(self) -> dict[str, Any]:
        message = " ".join(line.text for line in self.lines)
        return {"message": message, "request": self.request, **self.rolled}


def declined(reason: Refusal | str) -> Outcome:
    return Outcome([Line("refusal", plain(str(reason)))])


def fresh_state(game: Game, setup: Setup) -> Any:
    complete = settled(game, setup)
    return run_on(game.rules, game.rules.start(complete), Dice(setup.seed))[0]


class FreshSheets:
    """Each request stands alone: nothing is spent, and nothing is remembered."""

    def __init__(self, game: Game, setup: Setup) -> None:
        self._game = game
        self._seed = setup.seed
        self.speaker: Seat | None = None  # who "I" is
        self._requests = 0
        self._state = fresh_state(game, setup)
        self.vocabulary = game.views.vocabulary(self._state)

    def roll(self, text: str, dry_run: bool = False) -> Outcome:
        if len(text) > MAX_LINE:
            return declined(TOO_LONG)
        self._requests += 1
        dice = Dice(Dice(self._seed).roll(("request", self._requests), 1, 2**62)[0])
        match read_request(plain(text), self.vocabulary, guess=True, speaker=self.speaker):
            case SheetRequest() as request:
                return self._sheet_roll(request, dice, dry_run)
            case PlainRoll() as roll:
                return self._plain_roll(roll, dice, dry_run)
            case Doubt(question=question, readings=readings):
                ways = listed([f'"{reading}"' for reading in readings[:3]], "or")
                return declined(f"{question} Say {ways}." if ways else question)
            case Refusal() as refusal:
                return declined(refusal)
            case Entered():
                return declined(NOTHING_WAITS)
        return declined(
            "That is not a dice request, so nothing was rolled. "
            f'Try "{example_request(self.vocabulary)}" or "roll 2d6".'
        )

    def _plain_roll(self, roll: PlainRoll, dice: Dice, dry_run: bool) -> Outcome:
        request: dict[str, Any] = {"character": None, "trait": None, "tags": [], "pool": 0}
        request |= {"helpers": [], "difficulty": roll.difficulty}
        request |= {"dice": roll.count, "sides": roll.sides, "modifier": roll.modifier}
        request |= {"notation": str(roll), "label": roll.label}
        if dry_run:
            return Outcome([Line("rule", f"{plain_name(roll)}, not rolled.")], request)
        thrown = throws(roll, dice, ("plain",))
        line = plain_line(roll, thrown, self.vocabulary)
        return Outcome([line], request, plain_json(roll, thrown, self.vocabulary))

    def _sheet_roll(self, asked: SheetRequest, dice: Dice, dry_run: bool) -> Outcome:
        rules = self._game.rules
        gathered = play(rules, self._state, gathering(asked, None), dice)
        if isinstance(gathered, Refusal):
            return declined(gathered)
        proposal = self._game.views.view(gathered[0], NARRATOR).proposal
        assert proposal is not None
        played = play(rules, gathered[0], [Move(asked.character, asked.entered or Roll())], dice)
        if isinstance(played, Refusal):
            return declined(played)
        request = proposal_json(proposal)
        if dry_run:
            name = next(r.term.name for r in self.vocabulary.rollers if r.id == asked.character)
            parts = (f"{name}: {proposal.gathered}", proposal.odds, proposal.warning, "Not rolled")
            text = " ".join(f"{part.rstrip('.')}." for part in parts if part)
            return Outcome([Line("rule", text)], request)
        lines = self._game.story.lines(Run(self._state, gathered[1] + played[1]))
        result = next(event for event in played[1] if event.type == "rolled")
        return Outcome(
            [line for line in lines if may_know(TABLE, line.audience)],
            request,
            result.model_dump(mode="json", include={"faces", "hits"}),
        )


def proposal_json(proposal: Proposal) -> dict[str, Any]:
    return {
        "character": proposal.character,
        "trait": proposal.request.trait,
        "tags": list(proposal.request.tags),
        "pool": proposal.request.pool,
        "helpers": list(proposal.helpers),
        "difficulty": proposal.difficulty,
        "dice": proposal.dice,
        "sides": 6,
    }
