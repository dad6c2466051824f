"""Plays the steps that a line was read as: all of them in one turn, or none."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import ValidationError

from narrator.core.moves import Help, Move, Refusal, Roll
from narrator.core.playout import play
from narrator.core.seats import NARRATOR, Seat, may_know
from narrator.core.view import Proposal, View
from narrator.parsing.notation import PlainRoll
from narrator.parsing.reader import Step
from narrator.parsing.results import Context, Entered, Refused, SheetRequest, Spoken
from narrator.saves.table import STALE
from narrator.session.exchange import Exchange
from narrator.session.offers import Offers
from narrator.session.plain_rolls import roll_plain
from narrator.session.rolling import gathering
from narrator.session.stage import Stage

_MOST_BETWEEN = 1000  # of the program's own moves between two steps


@dataclass
class Plan:
    state: Any  # after the moves so far
    replaces: bool = False  # the last turn, which it corrects
    moves: list[Move] = field(default_factory=list)
    rolled: SheetRequest | None = None  # by the last step, with the program's dice
    before_roll: int = 0  # how many of the moves come before that step
    notes: list[str] = field(default_factory=list)


class Steps:
    def __init__(self, stage: Stage, offers: Offers) -> None:
        self._stage, self._table, self._offers = stage, stage.table, offers
        self._rules = stage.game.rules
        self._last: tuple[int, Plan] | None = None  # the roll just made, at this version
        self._earlier: SheetRequest | None = None
        self._named: tuple[Seat, ...] = ()

    def context(self, exchange: Exchange, view: View) -> Context:
        narrates = exchange.seat == NARRATOR
        fresh = self._last and self._last[0] == exchange.version and narrates
        return Context(
            speaker=view.awaited if narrates else exchange.seat,
            waiting=view.proposal,
            last=self._last[1].rolled if self._last and fresh else None,
            earlier=self._earlier,
            named=(*self._named, *filter(None, [view.awaited])) if narrates else (),
            solo=self._stage.solo,
        )

    def play(self, exchange: Exchange, steps: Sequence[Step], words: str, ask: bool = True) -> None:
        """`ask` is false once the speaker has confirmed the steps."""
        if isinstance(steps[0], PlainRoll):
            self._roll_plain(exchange, steps[0])
            return
        try:
            with self._table.lock:
                plan = self._plan(exchange, steps)
                if ask and self._asks_first(exchange, steps, plan, words):
                    return
        except Refused as refused:
            exchange.refuse(refused.refusal)
            return
        if not self._stage.play(exchange, plan.moves, replaces=plan.replaces):
            return
        for note in plan.notes:
            exchange.aside(note, aloud=True)
        self._last = (exchange.version, plan) if plan.rolled else None
        self._earlier = plan.rolled or self._earlier
        people = [seat for step in steps for seat in self._people(step)]
        self._named = tuple(dict.fromkeys((*reversed(people), *self._named)))

    def allows(self, exchange: Exchange, steps: Sequence[Step]) -> bool:
        try:
            with self._table.lock:
                self._plan(exchange, steps)
        except Refused:
            return False
        return True

    def play_moves(self, exchange: Exchange, moves: Sequence[Move], words: str, sure: bool) -> None:
        """Something that kills or reveals is too much to stake on a guess at the words."""
        grave = any(move.command.grave for move in moves)
        if grave and not sure and not isinstance(self._table.preview(moves), Refusal):
            self._confirm(
                exchange,
                f"{words.rstrip('.')}: are you sure?",
                lambda e: self._stage.play(e, moves),
            )
            return
        waiting = self._stage.view(exchange.seat).proposal
        if self._stage.play(exchange, moves) and waiting and [m.command for m in moves] == [Roll()]:
            self._earlier = _as_request(waiting)
            self._last = (exchange.version, Plan(None, rolled=self._earlier))

    def _people(self, step: Step) -> list[Seat]:
        if isinstance(step, Spoken):
            seats = {figure.id for figure in self._stage.view(NARRATOR).characters}
            return [
                v for v in (*step.fields.values(), step.seat) if isinstance(v, str) and v in seats
            ]
        return [step.character] if isinstance(step, SheetRequest) else []

    def _plan(self, exchange: Exchange, steps: Sequence[Step]) -> Plan:
        if exchange.version != self._table.version:
            raise Refused(STALE.reason, STALE.instead)
        plan, first = Plan(self._table.state), steps[0]
        corrects = isinstance(first, SheetRequest) and first.amends and not self._waiting(plan)
        if corrects and self._last and (rolled := self._last[1].rolled):
            # The turn is taken back and made as corrected. The faces stay the same.
            plan = Plan(self._table.chronicle.turns[-1].before, replaces=True)
            plan.notes.append("Corrected. The dice that were already rolled stay.")
            self._extend(plan, self._last[1].moves[: self._last[1].before_roll])
            assert isinstance(first, SheetRequest)
            if first.character == rolled.character:
                steps = [replace(first, extras=first.extras or rolled.extras), *steps[1:]]
        try:
            for place, step in enumerate(steps):
                for _ in range(_MOST_BETWEEN if place else 0):
                    if (own := self._rules.automatic(plan.state)) is None:
                        break
                    self._extend(plan, [own])
                plan.rolled, plan.before_roll = None, len(plan.moves)
                self._add(plan, step, exchange)
        except Refused as refused:
            rest = (
                "The roll stands." if plan.replaces else "None of it was done." * (len(steps) > 1)
            )
            raise Refused(
                refused.refusal.reason, f"{refused.refusal.instead} {rest}".strip()
            ) from None
        return plan

    def _extend(self, plan: Plan, moves: Sequence[Move]) -> None:
        played = play(self._rules, plan.state, moves, self._table.dice)
        if isinstance(played, Refusal):
            raise Refused(played.reason, played.instead)
        plan.state = played[0]
        plan.moves += moves

    def _waiting(self, plan: Plan) -> Proposal | None:
        seat = self._rules.host(plan.state)
        return self._stage.game.views.view(plan.state, seat).proposal

    def _add(self, plan: Plan, step: Step, exchange: Exchange) -> None:
        waiting = self._waiting(plan)
        if isinstance(step, Spoken):
            self._extend(plan, [self._move(step, exchange.seat)])
        elif isinstance(step, Entered):
            if waiting is None:
                raise Refused("No roll is waiting.", "")
            seat = waiting.character if exchange.seat == NARRATOR else exchange.seat
            self._extend(plan, [Move(seat, step.roll)])
            plan.rolled = _as_request(waiting) if step.roll == Roll() else None
        elif isinstance(step, SheetRequest):
            self._add_request(plan, step, waiting, exchange)

    def _move(self, spoken: Spoken, speaker: Seat) -> Move:
        seat = spoken.seat or speaker
        if speaker not in (seat, NARRATOR):
            raise Refused("You can only act for your own character.", "")
        try:
            return Move(seat, self._rules.commands[spoken.fields["type"]](**spoken.fields))
        except ValidationError as error:
            problem = error.errors()[0]
            raise Refused(
                f"That cannot be done ({problem['loc'][0]}: {problem['msg']}).", ""
            ) from None

    def _add_request(
        self, plan: Plan, request: SheetRequest, waiting: Proposal | None, exchange: Exchange
    ) -> None:
        if exchange.seat == NARRATOR:
            self._extend(plan, gathering(request, waiting))
        else:
            self._extend(plan, self._own_dice(plan, request, waiting, exchange.seat))
        self._extend(plan, [self._move(extra, exchange.seat) for extra in request.extras])
        gathered = self._waiting(plan)
        # A player looks at their dice before they roll. The narrator's are rolled at once.
        waits = (
            exchange.seat != NARRATOR
            or request.held
            or (request.amends and not plan.replaces)
            or self._table.header.setup.options.get("physical-dice") == "yes"
            or (exchange.heard and gathered is not None and gathered.lethal and not plan.replaces)
        )
        if roll := request.entered or (None if waits else Roll()):
            self._extend(plan, [Move(request.character, roll)])
            plan.rolled = replace(request, entered=None) if roll == Roll() else None

    def _own_dice(
        self, plan: Plan, request: SheetRequest, waiting: Proposal | None, seat: Seat
    ) -> list[Move]:
        given = waiting.helpers if waiting else ()
        if request.character != seat:
            same = waiting and (request.character, request.propose) == (
                waiting.character,
                waiting.request,
            )
            if not same or set(request.helpers) ^ set(given) != {seat}:
                raise Refused("You can only roll for your own character.", "")
            return [Move(seat, Help(give=seat not in given))]
        asked = [helper for helper in request.helpers if helper not in given]
        if asked and not self._stage.solo:
            plan.notes.append("The others decide for themselves whether to give a die.")
            asked = []
        # In solo play the rules put it to the crewmate, who may hold back.
        return [Move(seat, request.propose), *(Move(helper, Help()) for helper in asked)]

    def _asks_first(
        self, exchange: Exchange, steps: Sequence[Step], plan: Plan, words: str
    ) -> bool:
        def played(these: Sequence[Step]) -> Callable[[Exchange], None]:
            return lambda later: self.play(later, these, words, ask=False)

        for place, step in enumerate(steps):
            if not isinstance(step, SheetRequest) or exchange.seat != NARRATOR:
                continue
            stated = step.propose.difficulty
            if stated is None:
                continue
            unstated = replace(step, propose=step.propose.model_copy(update={"difficulty": None}))
            asked, usual = (
                self._gathered(exchange, [*steps[:place], each]) for each in (step, unstated)
            )
            if asked and usual and usual.request.foe and not asked.request.foe:
                foes = self._stage.view(NARRATOR).foes
                foe = next((f.name for f in foes if f.id == usual.request.foe), "The foe")
                in_battle = [*steps[:place], unstated, *steps[place + 1 :]]
                answers = {
                    f"A battle roll against that {usual.difficulty}": played(in_battle),
                    f"A roll for something else, at {stated}, with no wounds": played(steps),
                }
                self._offers.ask(
                    exchange,
                    f"{foe} is at {usual.difficulty}, not {stated}. Which is it?",
                    dict(answers),
                )
                return True
            levels = self._stage.game.views.vocabulary(plan.state).difficulties.values()
            if (
                exchange.heard
                and stated < min(levels, default=0)
                and not (asked and asked.request.foe)
            ):
                self._confirm(exchange, f"Did you say difficulty {stated}?", played(steps))
                return True
        if any(isinstance(step, Spoken) and not step.sure for step in steps):
            self._confirm(
                exchange,
                f"Is this what you mean? {self._outcome(exchange, plan) or words}",
                played(steps),
            )
        elif exchange.heard and any(move.command.grave for move in plan.moves):
            self._confirm(exchange, f"{words.rstrip('.')}: are you sure?", played(steps))
        else:
            return False
        return True

    def _gathered(self, exchange: Exchange, steps: list[Step]) -> Proposal | None:
        """The last step's roll, as it would wait."""
        last = steps[-1]
        assert isinstance(last, SheetRequest)
        try:
            return self._waiting(
                self._plan(exchange, [*steps[:-1], replace(last, held=True, entered=None)])
            )
        except Refused:
            return None

    def _outcome(self, exchange: Exchange, plan: Plan) -> str:
        """What the books would say, unless that shows dice or a secret before their time."""
        played = play(self._rules, self._table.state, plan.moves, self._table.dice)
        if isinstance(played, Refusal) or any(
            m.command.grave or isinstance(m.command, Roll) for m in plan.moves
        ):
            return ""
        lines = self._stage.game.story.lines(self._table.state, played[1])
        return " ".join(
            each.text
            for each in lines
            if each.kind == "rule" and may_know(exchange.seat, each.audience)
        )

    def _confirm(self, exchange: Exchange, question: str, do: Callable[[Exchange], object]) -> None:
        self._offers.ask(exchange, question, {"Yes": do}, drop="No")

    def _roll_plain(self, exchange: Exchange, roll: PlainRoll) -> None:
        with self._table.lock:
            if exchange.version != self._table.version:
                exchange.refuse(STALE)
                return
            line = roll_plain(self._table, roll)
            self._table.log_plain_roll([*exchange.said, line])
            exchange.show(line)


def _as_request(waiting: Proposal) -> SheetRequest:
    return SheetRequest(waiting.character, waiting.request, waiting.helpers)
