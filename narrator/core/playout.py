"""Moves run through a game's rules, with no save, model or person."""

from collections.abc import Callable, Iterable
from typing import Any

from narrator.core.data import UserError
from narrator.core.dice import Dice
from narrator.core.game import Game, Rules, State
from narrator.core.moves import Event, Move, Refusal
from narrator.core.setup import Setup

MAX_MOVES = 100_000  # far beyond any game that can end


def settled(game: Game, setup: Setup) -> Setup:
    complete = game.rules.settle(setup)
    if isinstance(complete, Refusal):
        raise UserError(str(complete))
    return complete


def play(
    rules: Rules[State], state: State, moves: Iterable[Move], dice: Dice
) -> tuple[State, list[Event]] | Refusal:
    """All of the moves, or none of them."""
    happened: list[Event] = []
    for move in moves:
        events = rules.decide(state, move, dice)
        if isinstance(events, Refusal):
            return events
        for event in events:
            state = rules.apply(state, event)
        happened += events
    return state, happened


def play_own(
    rules: Rules[State], state: State, moves: Iterable[Move], dice: Dice
) -> tuple[State, list[Event]]:
    """The program's own moves, where a refusal is a bug."""
    played = play(rules, state, moves, dice)
    if isinstance(played, Refusal):
        raise RuntimeError(f"The program's own move was refused: {played} {moves}")
    return played


def run_on(
    rules: Rules[State],
    state: State,
    dice: Dice,
    pause: Callable[[State, Move], bool] | None = None,
) -> tuple[State, list[Event]]:
    """The program's moves, until a person is awaited or `pause` holds before one."""
    happened: list[Event] = []
    for _ in range(MAX_MOVES):
        move = rules.automatic(state)
        if move is None or (pause and pause(state, move)):
            return state, happened
        state, events = play_own(rules, state, [move], dice)
        happened += events
    raise RuntimeError("The program never stopped moving.")


def simulate(rules: Rules[State], setup: Setup, style: str) -> dict[str, Any]:
    """A whole game from a settled set-up, with a bot in the player's seat."""
    dice = Dice(setup.seed)
    state = rules.start(setup)
    for _ in range(MAX_MOVES):
        state, _events = run_on(rules, state, dice)
        if (result := rules.result(state)) is not None:
            return result
        state, _events = play_own(rules, state, rules.bot(state, style), dice)
    return {"over": False}
