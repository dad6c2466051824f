"""From one scene to the next."""

from typing import Literal

from narrator.games.alien_survivor.content_shapes import REST
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.rules.changes import (
    Change,
    with_member,
    with_scene,
    with_square,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.rules.zone import Direction, Spot
from narrator.games.alien_survivor.state import (
    Leap,
    Scene,
    Square,
    State,
)

Arrival = Literal["start", "foot", "astray", "tunnel", "vehicle", "ship", "narrator"]


class SceneOpened(Change):
    type: Literal["scene_opened"] = "scene_opened"
    scene: int
    by: Arrival
    ground: Ground
    spot: Spot | None = None  # None without a map, and deeper in the ship
    direction: Direction | None = None
    revisit: bool = False

    def fold(self, state: State) -> State:
        crew = {s: replace(m, attempts=0) if m.attempts else m for s, m in state.crew.items()}
        scene = Scene(self.scene, self.ground, revisit=self.revisit)
        state = replace(state, crew=crew, scene=scene, reserve_offered=False)
        for member in state.living:
            if member.owed:
                paid = {"owed": member.owed - 1, "advances": member.advances + 1}
                state = with_member(state, member.id, advanced_in=self.scene, **paid)
        if self.spot is None or not state.terms.zone:
            return state
        next_door = dict.fromkeys(state.terms.zone.neighbours(self.spot).values(), Square())
        state = replace(state, spot=self.spot, squares={**next_door, **state.squares})
        state = replace(state, trail=(*state.trail, self.spot))
        here = state.squares.get(self.spot, Square())
        if self.revisit and here.kind == REST:
            state = with_scene(state, rest=True, staged=True, refreshed=here.refreshed)
        return with_square(state, visited=True)


class Boarded(Change):
    type: Literal["boarded"] = "boarded"

    def fold(self, state: State) -> State:
        return replace(state, aboard=True)


class SquareSighted(Change):
    type: Literal["square_sighted"] = "square_sighted"
    spot: Spot
    direction: Direction
    kind: str
    by: Literal["next_door", "thoroughfare", "scouting"]

    def fold(self, state: State) -> State:
        square = replace(state.squares.get(self.spot, Square()), kind=self.kind)
        rested_in = state.scene.number + 1 if self.kind == REST else state.rested_in
        return replace(state, squares={**state.squares, self.spot: square}, rested_in=rested_in)


class LeapEarned(Change):
    type: Literal["leap_earned"] = "leap_earned"
    by: Literal["tunnel", "vehicle"]
    squares: int

    def fold(self, state: State) -> State:
        state = with_scene(state, leap=Leap(self.by, self.squares))
        return replace(state, shortcuts=state.shortcuts + 1)
