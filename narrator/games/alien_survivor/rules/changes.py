"""What an event of this game is, and copies of the state with one part changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import Foe, Square, State


class Change(Event):
    def fold(self, state: State) -> State:
        """The state after this event. One that only tells the story leaves it as it is."""
        return state


class Personal(Change):
    character: Seat  # who does it, or to whom it happens


def with_member(state: State, seat: Seat, **changes: Any) -> State:
    return replace(state, crew={**state.crew, seat: replace(state.crew[seat], **changes)})


def with_scene(state: State, **changes: Any) -> State:
    return replace(state, scene=replace(state.scene, **changes))


def with_obstacle(state: State, **changes: Any) -> State:
    return replace(state, obstacle=replace(state.obstacle, **changes)) if state.obstacle else state


def with_waiting(state: State, **changes: Any) -> State:
    return replace(state, waiting=replace(state.waiting, **changes)) if state.waiting else state


def with_square(state: State, **changes: Any) -> State:
    """The square that the crew is in, if they are on a map."""
    if not state.terms.zone or state.aboard:
        return state
    square = replace(state.squares.get(state.spot, Square()), **changes)
    return replace(state, squares={**state.squares, state.spot: square})


def with_foe_at(state: State, foe_id: str, difficulty: int) -> State:
    foes = tuple(
        foe.model_copy(update={"difficulty": difficulty}) if foe.id == foe_id else foe
        for foe in (state.obstacle.foes if state.obstacle else ())
    )
    return with_obstacle(state, foes=foes)


def with_strengths(state: State, foes: Sequence[Foe]) -> State:
    new = {(foe.kind, foe.name): foe.difficulty for foe in reversed(foes)}
    return replace(state, strengths={**state.strengths, **new})


def one_more(counts: Mapping[Seat, int], seat: Seat) -> dict[Seat, int]:
    return {**counts, seat: counts.get(seat, 0) + 1}
