"""Plays the steps that a line was read as: all of them in one turn, or none."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from narrator.core.moves import Move, Refusal, Roll
from narrator.core.playout import play
from narrator.core.seats import NARRATOR, Seat, may_know
from narrator.core.story import Run
from narrator.core.view import Proposal, View
from narrator.parsing.notation import PlainRoll
from narrator.parsing.reader import Step
from narrator.parsing.results import Context, Refused, SheetRequest, Spoken
from narrator.saves.table import STALE
from narrator.session.exchange import Exchange
from narrator.session.offers import Answer, Offers
from narrator.session.plain_rolls import roll_plain
from narrator.session.plan import Plan, as_request
from narrator.session.turn_runner import TurnRunner


class Steps:
    def __init__(self, runner: TurnRunner, offers: Offers) -> None:
        self._runner, self._table, self._offers = runner, runner.table, offers
        self._last: tuple[int, Plan] | None = None  # made the latest roll, and left this version
        self._named: tuple[Seat, ...] = ()

    def context(self, exchange: Exchange, view: View) -> Context:
        narrates, last = exchange.seat == NARRATOR, self._just_rolled(exchange)
        return Context(
            speaker=view.awaited if narrates else exchange.seat,
            waiting=view.proposal,
            last=last.rolled if last else None,
            earlier=self._last[1].rolled if self._last else None,
            named=(*self._named, *filter(None, [view.awaited])) if narrates else (),
            solo=self._runner.solo,
        )

    def allows(self, exchange: Exchange, steps: Sequence[Step]) -> bool:
        try:
            self._plan(exchange, steps)
        except Refused:
            return False
        return True

    def play(self, exchange: Exchange, steps: Sequence[Step], words: str, ask: bool = True) -> None:
        """`ask` is false once the speaker has confirmed the steps."""
        if isinstance(steps[0], PlainRoll):
            self._roll_plain(exchange, steps[0])
            return
        try:
            plan = self._plan(exchange, steps)
        except Refused as refused:
            exchange.refuse(refused.refusal)
            return
        if ask and self._asks_first(exchange, steps, plan, words):
            return
        crew = {roller.id for roller in self._table.vocabulary().rollers}
        if self._runner.play(exchange, plan.moves, replaces=plan.replaces):
            for note in plan.notes:
                exchange.aside(note, aloud=True)
            self._last = (exchange.version, plan) if plan.rolled else self._last
            people = [seat for step in steps for seat in _mentioned(step) if seat in crew]
            self._named = tuple(dict.fromkeys((*reversed(people), *self._named)))

    def play_moves(self, exchange: Exchange, moves: Sequence[Move], words: str, sure: bool) -> None:
        """Something that kills or reveals is too much to stake on a guess at the words."""
        grave = any(move.command.grave for move in moves)
        if grave and not sure and not isinstance(self._table.preview(moves), Refusal):
            question = f"{words.rstrip('.')}: are you sure?"
            self._confirm(exchange, question, partial(self._runner.play, moves=moves))
            return
        plan = Plan(self._runner, exchange.seat)
        waiting = plan.waiting if [move.command for move in moves] == [Roll()] else None
        if self._runner.play(exchange, moves) and waiting:
            plan.rolled = as_request(waiting)
            self._last = (exchange.version, plan)

    def _just_rolled(self, exchange: Exchange) -> Plan | None:
        fresh = self._last and self._last[0] == exchange.version and exchange.seat == NARRATOR
        return self._last[1] if self._last and fresh else None

    def _plan(self, exchange: Exchange, steps: Sequence[Step]) -> Plan:
        with self._table.lock:
            if exchange.version != self._table.version:
                raise Refused(STALE.reason, STALE.instead)
            plan = Plan(self._runner, exchange.seat, exchange.heard)
            return plan.add(steps, self._just_rolled(exchange))

    def _asks_first(
        self, exchange: Exchange, steps: Sequence[Step], plan: Plan, words: str
    ) -> bool:
        if exchange.seat == NARRATOR and any(
            self._asks_difficulty(exchange, steps, place, words) for place in range(len(steps))
        ):
            return True
        if any(isinstance(step, Spoken) and not step.sure for step in steps):
            question = f"Is this what you mean? {self._outcome(exchange, plan) or words}"
        elif exchange.heard and any(move.command.grave for move in plan.moves):
            question = f"{words.rstrip('.')}: are you sure?"
        else:
            return False
        self._confirm(exchange, question, partial(self.play, steps=steps, words=words, ask=False))
        return True

    def _asks_difficulty(
        self, exchange: Exchange, steps: Sequence[Step], place: int, words: str
    ) -> bool:
        """Confirm a difficulty that matches no foe, or is so low that it may be misheard."""
        step, foes = steps[place], self._table.view(NARRATOR).foes
        if not isinstance(step, SheetRequest) or (stated := step.propose.difficulty) is None:
            return False
        if not place and any(meter.value == stated for foe in foes for meter in foe.meters):
            return False
        played = partial(self.play, words=words, ask=False)
        unstated = replace(step, propose=step.propose.model_copy(update={"difficulty": None}))
        usual = self._gathered(exchange, steps[:place], unstated) if foes or place else None
        if usual and usual.request.foe:
            asked = self._gathered(exchange, steps[:place], step)
            if not asked or asked.request.foe:
                return False
            foe = next((each.name for each in foes if each.id == usual.request.foe), "The foe")
            in_battle = [*steps[:place], unstated, *steps[place + 1 :]]
            answers = {
                f"A battle roll against that {usual.difficulty}": partial(played, steps=in_battle),
                f"A roll for something else, at {stated}": partial(played, steps=steps),
            }
            question = f"{foe} is at {usual.difficulty}, not {stated}. Which is it?"
            self._offers.ask(exchange, question, answers)
            return True
        least = min(self._table.vocabulary().difficulties.values(), default=0)
        if exchange.heard and stated < least:
            self._confirm(
                exchange, f"Did you say difficulty {stated}?", partial(played, steps=steps)
            )
        return exchange.heard and stated < least

    def _gathered(
        self, exchange: Exchange, before: Sequence[Step], request: SheetRequest
    ) -> Proposal | None:
        try:
            return self._plan(
                exchange, [*before, replace(request, held=True, entered=None)]
            ).waiting
        except Refused:
            return None

    def _outcome(self, exchange: Exchange, plan: Plan) -> str:
        """What the books would say, unless that shows dice or a secret before their time."""
        game, state = self._runner.game, self._table.state
        played = play(game.rules, state, plan.moves, self._table.dice)
        hidden = any(move.command.grave or isinstance(move.command, Roll) for move in plan.moves)
        if isinstance(played, Refusal) or hidden:
            return ""
        lines = (line for line in game.story.lines(Run(state, played[1])) if line.kind == "rule")
        return " ".join(line.text for line in lines if may_know(exchange.seat, line.audience))

    def _confirm(self, exchange: Exchange, question: str, do: Answer) -> None:
        self._offers.ask(exchange, question, {"Yes": do}, drop="No")

    def _roll_plain(self, exchange: Exchange, roll: PlainRoll) -> None:
        with self._table.lock:
            if exchange.version != self._table.version:
                exchange.refuse(STALE)
                return
            line = roll_plain(self._table, roll)
            self._table.log_plain_roll([*exchange.said, line])
            exchange.show(line)


def _mentioned(step: Step) -> list[str]:
    """Whatever in a step may be a character, the most prominent last."""
    if isinstance(step, Spoken):
        values = [
            v for each in step.fields.values() for v in (each if isinstance(each, list) else [each])
        ]
        return [value for value in (*values, step.seat) if isinstance(value, str)]
    return [step.character] if isinstance(step, SheetRequest) else []
