"""A narrator's own events, folded into the state."""

from narrator.core.tabletop import Narrated
from narrator.games.alien_survivor.content import SetPiece
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import Folds, with_obstacle, with_scene
from narrator.games.alien_survivor.state import State


def narrated(state: State, event: Narrated) -> State:
    return with_scene(state, title=event.title) if event.title else state


def foe_changed(state: State, event: ev.FoeChanged) -> State:
    if not (obstacle := state.obstacle):
        return state
    if event.foe is None:
        piece = obstacle.piece or SetPiece(kind=obstacle.kind, place="", scene="")
        return with_obstacle(
            state, piece=piece.model_copy(update={"name": event.name or piece.name})
        )
    words = {key: text for key, text in (("name", event.name), ("note", event.note)) if text}
    changes = words | ({"difficulty": 0} if event.gone else {})
    foes = tuple(f.model_copy(update=changes) if f.id == event.foe else f for f in obstacle.foes)
    if event.gone and obstacle.threat == event.foe:
        return with_obstacle(state, foes=foes, threat=None, facing=None)
    return with_obstacle(state, foes=foes)


FOLDS: Folds = {Narrated: narrated, ev.FoeChanged: foe_changed}
