"""A narrator's own scenes and passages."""

from narrator.core import tabletop
from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.tabletop import Disclose, Narrate, Narrated, SetScene
from narrator.games.alien_survivor.rules import travel
from narrator.games.alien_survivor.rules.commands import Go
from narrator.games.alien_survivor.rules.refusals import Events, Refused
from narrator.games.alien_survivor.state import State


def set_scene(state: State, seat: Seat, command: SetScene) -> Events:
    """On a map a new scene is the next square toward the goal."""
    scene, named = state.scene, _allowed(tabletop.titled(command))
    begun = scene.staged or any(member.attempts for member in state.living)
    busy = state.obstacle is not None
    later = command.moves_on(scene.number, named=bool(scene.title), begun=begun, busy=busy)
    return [*(travel.go(state, seat, Go()) if later else []), named]


def narrate(state: State, _: Seat, command: Narrate) -> Events:
    speaker = state.names.get(command.speaker, command.speaker)
    return [_allowed(tabletop.narrated(command.model_copy(update={"speaker": speaker})))]


def disclose(state: State, _: Seat, command: Disclose) -> Events:
    if isinstance(events := tabletop.disclosed(state.fiction, command), Refusal):
        raise Refused(events.reason, events.instead)
    return events


def _allowed(event: Narrated | Refusal) -> Narrated:
    if isinstance(event, Refusal):
        raise Refused(event.reason, event.instead)
    return event
