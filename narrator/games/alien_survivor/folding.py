"""Events, folded into the state."""

from collections.abc import Callable, Iterable
from typing import Any

from narrator.core.moves import Event
from narrator.games.alien_survivor.folds import characters, ideas, obstacles, recast, rolls, scenes
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.table import folds as table

RECENT = 1200  # events: a whole standard game, and a limit so that a turn never gets slower

# An event that is not here only tells the story.
FOLDS: dict[type[Event], Callable[[State, Any], State]] = {
    **scenes.FOLDS,
    **obstacles.FOLDS,
    **rolls.FOLDS,
    **recast.FOLDS,
    **characters.FOLDS,
    **ideas.FOLDS,
    **table.FOLDS,
}


def apply(state: State, event: Event) -> State:
    if fold := FOLDS.get(type(event)):
        state = fold(state, event)
    recent = (state.recent if state.clock < RECENT else state.recent[1:]) + (event,)
    return replace(state, clock=state.clock + 1, recent=recent)


def after(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state
