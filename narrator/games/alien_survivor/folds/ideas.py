"""The fiction, and what ideas and favours leave in the state."""

from narrator.core import fiction
from narrator.core.fiction import Recorded, Settled
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import Folds, with_obstacle, with_scene
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import State


def written(state: State, event: Recorded | Settled) -> State:
    return replace(state, fiction=fiction.apply(state.fiction, event))


def edge_used(state: State, event: ev.EdgeUsed) -> State:
    """A foe is lowered by the roll's own hit, and a hurdle stays lowered for another try."""
    if state.waiting and state.waiting.at_obstacle and state.waiting.test == "hurdle":
        state = with_obstacle(state, difficulty=event.difficulty)
    if event.held:
        return written(state, Settled(kind="edge", name=event.name))
    return with_scene(state, ideas=(*state.scene.ideas, "improvise"))


def favour_asked(state: State, event: ev.FavourAsked) -> State:
    return replace(state, point=event.to) if event.lead and event.agreed else state


FOLDS: Folds = {
    Recorded: written,
    Settled: written,
    ev.EdgeUsed: edge_used,
    ev.FavourAsked: favour_asked,
}
