"""The game's `Rules`: set-up, deciding, and the moves that the program makes."""

from collections.abc import Mapping, Sequence
from typing import Any

from narrator.core.dice import Dice
from narrator.core.limits import StorySettings
from narrator.core.moves import Command, Event, Help, Move, Refusal
from narrator.core.seats import NARRATOR, Seat
from narrator.core.setup import Question, Setup
from narrator.core.tools import Tool
from narrator.games.alien_survivor import cues, setup
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.director import bots, budget, crewmates, tools
from narrator.games.alien_survivor.director.next_move import direction
from narrator.games.alien_survivor.director.stand_ins import stand_ins
from narrator.games.alien_survivor.rules import dispatch
from narrator.games.alien_survivor.rules.commands import AnswerReserve, NextScene
from narrator.games.alien_survivor.rules.events import EVENTS, apply
from narrator.games.alien_survivor.rules.refusals import Refused, in_play
from narrator.games.alien_survivor.state import State

COMMANDS = {command.model_fields["type"].default: command for command in dispatch.RULES}


class Referee:
    commands: Mapping[str, type[Command]] = COMMANDS
    events: Mapping[str, type[Event]] = EVENTS
    styles: tuple[str, ...] = bots.STYLES

    def __init__(self, content: Content) -> None:
        self._content = content
        # `decide` checks a move against the plan that `automatic` has just worked out.
        self._planned: tuple[State, Move | None] | None = None

    def question(self, asked: Setup, /) -> Question | None:
        return setup.question(self._content, asked)

    def settle(self, asked: Setup, /) -> Setup | Refusal:
        return setup.settle(self._content, asked)

    def start(self, settled: Setup, /) -> State:
        return setup.start(self._content, settled)

    def decide(self, state: State, move: Move, dice: Dice) -> Sequence[Event] | Refusal:
        try:
            if state.solo and not state.over and move.seat != state.player:
                move = self._for_the_program(state, move)
            return dispatch.decide(state, cues.read(state, move), dice)
        except Refused as refused:
            return refused.refusal

    def _for_the_program(self, state: State, move: Move) -> Move:
        """In solo play nobody commands a crewmate, and a model keeps to the director's budget."""
        planned = self.automatic(state)
        if move == planned:
            return move
        if move.seat == NARRATOR:
            return budget.within_budget(state, move.command, planned)
        in_play(state, move.seat)
        if isinstance(move.command, Help) and move.command.give:
            return move
        name = state.name(move.seat)
        raise Refused(f"{name} decides that, not you.", f"You can ask {name} to help, or to try.")

    def apply(self, state: State, event: Event) -> State:
        return apply(state, event)

    def automatic(self, state: State) -> Move | None:
        planned = self._planned
        if planned is None or planned[0] is not state:
            planned = self._planned = (state, _automatic(state))
        return planned[1]

    def tools(self, state: State) -> tuple[Tool, ...]:
        return tools.tools(state, self.automatic(state))

    def stand_ins(self, state: State, limits: StorySettings) -> Sequence[Event]:
        return stand_ins(state, limits)

    def host(self, state: State) -> Seat:
        return state.player or NARRATOR

    def bot(self, state: State, style: str) -> Sequence[Move]:
        return bots.bot(state, style)

    def result(self, state: State) -> dict[str, Any] | None:
        if not state.over:
            return None
        return {
            "scenes": state.scene.number,
            "rolls": sum(member.rolls for member in state.crew.values()),
            "over": True,
            "deaths": state.deaths,
            "survivors": [member.id for member in state.living],
        }


def _automatic(state: State) -> Move | None:
    if state.over or state.terms.mode == "dice":
        return None
    if not state.scene.number:
        return Move(NARRATOR, NextScene())
    if not state.solo:
        return None
    if dying := state.dying:
        return (
            None if dying.id == state.player else Move(dying.id, crewmates.last_act(state, dying))
        )
    if state.fate == "undecided":
        return None
    if state.reserve_offered:
        return Move(NARRATOR, AnswerReserve()) if state.fate == "watching" else None
    return crewmates.sheet_work(state) or _in_the_scene(state)


def _in_the_scene(state: State) -> Move | None:
    if state.waiting:
        return crewmates.before_the_roll(state, state.waiting)
    if state.duel:
        return crewmates.striking_back(state)
    if command := direction(state):
        return Move(NARRATOR, command)
    if state.obstacle:
        return crewmates.at_the_obstacle(state, state.obstacle)
    return crewmates.moving_on(state)
