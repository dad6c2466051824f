"""Events, folded into the state."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from narrator.core.moves import Event
from narrator.games.alien_survivor.folds import characters, obstacles, rolls, scenes
from narrator.games.alien_survivor.state import State

HISTORY = 2000  # events: more than two standard games, so that a turn never gets slower

# An event that is not here only tells the story.
FOLDS: dict[type[Event], Callable[[State, Any], State]] = {
    **scenes.FOLDS,
    **obstacles.FOLDS,
    **rolls.FOLDS,
    **characters.FOLDS,
}


def apply(state: State, event: Event) -> State:
    if fold := FOLDS.get(type(event)):
        state = fold(state, event)
    return replace(state, history=state.history[1 - HISTORY :] + (event,))  # noqa: RUF005


def after(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state
