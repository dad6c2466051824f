"""Every event of the game under one name, and their fold. Their fields are the save format."""

from narrator.core import fiction
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Asked, Event
from narrator.core.tabletop import Narrated
from narrator.games.recurring_villain.rules.changes import Change
from narrator.games.recurring_villain.rules.contest_events import *
from narrator.games.recurring_villain.rules.fiction_events import *
from narrator.games.recurring_villain.rules.rank_events import *
from narrator.games.recurring_villain.rules.scene_events import *
from narrator.games.recurring_villain.rules.stand_in_events import *
from narrator.games.recurring_villain.rules.table_events import *
from narrator.games.recurring_villain.state import State

_KINDS: list[type[Event]] = [*Change.__subclasses__(), *Throw.__subclasses__()]
_KINDS += [Asked, Recorded, Settled, Narrated]
EVENTS: dict[str, type[Event]] = {
    kind.model_fields["type"].default: kind for kind in _KINDS if kind is not Throw
}


def apply(state: State, event: Event) -> State:
    kinds = (tallied_as(state, event), *_traits_shown(event))
    state = state.but(tally={**state.tally, **{k: state.tally.get(k, 0) + 1 for k in kinds}})
    if isinstance(event, Change):
        return event.fold(state)
    if isinstance(event, Recorded | Settled):
        return state.but(fiction=fiction.apply(state.fiction, event))
    return state.but(title=event.title or state.title) if isinstance(event, Narrated) else state


def tallied_as(state: State, event: Event) -> str:
    """Like events are counted together, so that each can be told in new words."""
    match event:
        case Rolled():
            return f"{event.stance}_{event.outcome}"
        case Wounded() | Left() | Bought():
            return f"{state.fighters[event.who].side}_{event.type}"
    return event.type


def _traits_shown(event: Event) -> list[str]:
    """A defense is only seen at work when it holds."""
    if isinstance(event, Threatened):
        return [f"{event.foe}/{event.trait}"]
    if not isinstance(event, Rolled):
        return []
    own, foe = f"{event.character}/{event.trait}", f"{event.opposed.foe}/{event.opposed.trait}"
    if event.stance == "attack":
        return [own, foe] if event.outcome == "miss" else [own]
    return [own] if event.outcome == "miss" else []
