"""How a rule says no."""

from narrator.core.mistakes import nearest
from narrator.core.moves import Event, Refusal
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting

Events = list[Event]


class Refused(Exception):
    """Caught by `decide`, which returns the refusal."""

    def __init__(self, reason: str, instead: str = "") -> None:
        self.refusal = Refusal(plain(reason), plain(instead))


def in_play(state: State, seat: Seat) -> Member:
    if seat not in state.crew:
        known = state.content.characters.get(seat)
        names = [state.name(member) for member in state.crew]
        raise Refused(f"{known.name if known else seat} is not in the crew.", nearest(seat, names))
    return state.crew[seat]


def living(state: State, seat: Seat) -> Member:
    member = in_play(state, seat)
    if not member.alive:
        raise Refused(f"{state.name(seat)} is dead.", "The dead can still give a die to a roll.")
    return member


def the_obstacle(state: State) -> Obstacle:
    if not state.obstacle:
        raise Refused("Nothing stands in the way.")
    return state.obstacle


def the_roll(state: State) -> Waiting:
    if not state.waiting:
        raise Refused("No roll is waiting.", "Say what is being tried first.")
    return state.waiting


def nothing_in_the_way(state: State) -> None:
    if state.obstacle:
        raise Refused("There is an obstacle to deal with first.")
    if state.solo and not (state.scene.staged or state.scene.revisit):
        raise Refused("The scene has not been set yet.")
