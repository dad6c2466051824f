"""Every event of the game under one name, and their fold. Their fields are the save format."""

from collections.abc import Iterable

from narrator.core import fiction
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Asked, Event
from narrator.core.tabletop import Narrated
from narrator.games.alien_survivor.rules.advancement_events import *
from narrator.games.alien_survivor.rules.battle_events import *
from narrator.games.alien_survivor.rules.changes import Change, Personal, with_scene
from narrator.games.alien_survivor.rules.condition_events import *
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.rules.death_events import *
from narrator.games.alien_survivor.rules.favour_events import *
from narrator.games.alien_survivor.rules.idea_events import *
from narrator.games.alien_survivor.rules.obstacle_events import *
from narrator.games.alien_survivor.rules.pvp_events import *
from narrator.games.alien_survivor.rules.refresh_events import *
from narrator.games.alien_survivor.rules.roll_events import *
from narrator.games.alien_survivor.rules.secret_events import *
from narrator.games.alien_survivor.rules.stand_in_events import *
from narrator.games.alien_survivor.rules.table_events import *
from narrator.games.alien_survivor.rules.travel_events import *
from narrator.games.alien_survivor.state import State

_KINDS: list[type[Event]] = [*Change.__subclasses__(), *Personal.__subclasses__()]
_KINDS += [Asked, Recorded, Settled, Narrated]
EVENTS: dict[str, type[Event]] = {
    kind.model_fields["type"].default: kind for kind in _KINDS if kind is not Personal
}


def apply(state: State, event: Event) -> State:
    state = replace(state, clock=state.clock + 1)
    if isinstance(event, Change):
        return event.fold(state)
    if isinstance(event, Recorded | Settled):
        return replace(state, fiction=fiction.apply(state.fiction, event))
    if isinstance(event, Narrated) and event.title:
        return with_scene(state, title=event.title)
    return state


def after(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = apply(state, event)
    return state
