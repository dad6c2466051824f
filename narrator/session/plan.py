"""The moves that a line's steps come to. Making a plan changes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from narrator.core.moves import Help, Move, Refusal, Roll
from narrator.core.playout import MAX_MOVES, play
from narrator.core.seats import NARRATOR, Seat
from narrator.core.view import Proposal
from narrator.parsing.reader import Step
from narrator.parsing.results import Entered, Refused, SheetRequest, Spoken
from narrator.session.dice_requests import gathering
from narrator.session.turn_runner import TurnRunner


def as_request(waiting: Proposal) -> SheetRequest:
    return SheetRequest(waiting.character, waiting.request, waiting.helpers)


class Plan:
    def __init__(self, runner: TurnRunner, seat: Seat, heard: bool = False) -> None:
        self._runner, self._rules, self._seat, self._heard = runner, runner.game.rules, seat, heard
        self.state: Any = runner.table.state  # after the moves so far
        self.moves: list[Move] = []
        self.replaces = False  # the last turn, which it corrects
        self.rolled: SheetRequest | None = None  # by the last step, with the program's dice
        self.notes: list[str] = []  # for the speaker, once it has been played
        self._before_last: list[Move] = []

    @property
    def waiting(self) -> Proposal | None:
        table, host = self._runner.table, self._rules.host(self.state)
        unchanged = self.state is table.state
        return (table.view(host) if unchanged else table.game.views.view(self.state, host)).proposal

    def add(self, steps: Sequence[Step], last: "Plan | None" = None) -> "Plan":
        """`last` made the roll that the first step may correct. Raises Refused."""
        first = steps[0]
        if isinstance(first, SheetRequest) and first.amends and last and not self.waiting:
            steps = [self._correcting(last, first), *steps[1:]]
        try:
            for place, step in enumerate(steps):
                # What one step sets off must happen before the next is judged.
                for _ in range(MAX_MOVES if place else 0):
                    if (own := self._rules.automatic(self.state)) is None:
                        break
                    self._extend([own])
                self.rolled, self._before_last = None, list(self.moves)
                self._add(step)
        except Refused as refused:
            rest = "None of it was done." if len(steps) > 1 else ""
            instead = f"{refused.refusal.instead} {'The roll stands.' if self.replaces else rest}"
            raise Refused(refused.refusal.reason, instead.strip()) from None
        return self

    def _correcting(self, last: "Plan", request: SheetRequest) -> SheetRequest:
        """The turn is taken back and made again. The same dice show the same faces."""
        self.state, self.replaces = self._runner.table.chronicle.turns[-1].before, True
        self.notes.append("Corrected. The dice that were already rolled stay.")
        self._extend(last._before_last)
        if last.rolled and last.rolled.character == request.character:
            return replace(request, extras=request.extras or last.rolled.extras)
        return request

    def _extend(self, moves: Sequence[Move]) -> None:
        played = play(self._rules, self.state, moves, self._runner.table.dice)
        if isinstance(played, Refusal):
            raise Refused(played.reason, played.instead)
        self.state = played[0]
        self.moves += moves

    def _add(self, step: Step) -> None:
        if isinstance(step, Spoken):
            self._extend([self._move(step)])
        elif isinstance(step, SheetRequest):
            self._add_request(step)
        elif isinstance(step, Entered):
            if (waiting := self.waiting) is None:
                raise Refused("No roll is waiting.", "")
            roller = waiting.character if self._seat == NARRATOR else self._seat
            self._extend([Move(roller, step.roll)])
            self.rolled = as_request(waiting) if step.roll == Roll() else None

    def _move(self, spoken: Spoken) -> Move:
        seat = spoken.seat or self._seat
        if self._seat not in (seat, NARRATOR):
            raise Refused("You can only act for your own character.", "")
        try:
            return Move(seat, self._rules.commands[spoken.fields["type"]](**spoken.fields))
        except ValidationError as error:
            problem = error.errors()[0]
            reason = f"That cannot be done ({problem['loc'][0]}: {problem['msg']})."
            raise Refused(reason, "") from None

    def _add_request(self, request: SheetRequest) -> None:
        narrates = self._seat == NARRATOR
        self._extend(gathering(request, self.waiting) if narrates else self._own_dice(request))
        self._extend([self._move(extra) for extra in request.extras])
        if roll := request.entered or (Roll() if narrates and not self._waits(request) else None):
            self._extend([Move(request.character, roll)])
            self.rolled = replace(request, entered=None) if roll == Roll() else None

    def _waits(self, request: SheetRequest) -> bool:
        """A player always looks at their dice first. The narrator's mostly fall at once."""
        if request.held or self._runner.table.header.setup.options.get("physical-dice") == "yes":
            return True
        if self.replaces:
            return False
        return request.amends or bool(
            self._heard and (gathered := self.waiting) and gathered.lethal
        )

    def _own_dice(self, request: SheetRequest) -> list[Move]:
        seat, waiting = self._seat, self.waiting
        given = waiting.helpers if waiting else ()
        if request.character != seat:
            same = waiting and waiting.request == request.propose
            if not same or set(request.helpers) ^ set(given) != {seat}:
                raise Refused("You can only roll for your own character.", "")
            return [Move(seat, Help(give=seat not in given))]
        asked = [helper for helper in request.helpers if helper not in given]
        if asked and not self._runner.solo:
            self.notes.append("The others decide for themselves whether to give a die.")
            asked = []
        # In solo play the rules put it to the crewmate, who may hold back.
        return [Move(seat, request.propose), *(Move(helper, Help()) for helper in asked)]
