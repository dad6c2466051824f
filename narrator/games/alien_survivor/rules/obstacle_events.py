"""An obstacle, from its placing to its end."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import REST, SCOUT, SetPiece
from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    with_obstacle,
    with_scene,
    with_square,
    with_strengths,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.rules.zone import Direction
from narrator.games.alien_survivor.state import (
    Foe,
    Obstacle,
    State,
)

Ending = Literal["beaten", "passed", "pushed", "around", "left", "skipped", "failed", "called"]
RECENT_KINDS = 4


class ObstaclePlaced(Change):
    type: Literal["obstacle_placed"] = "obstacle_placed"
    kind: str
    routes: tuple[str, ...]
    difficulty: int
    foes: tuple[Foe, ...] = ()
    piece: str | None = None
    own: SetPiece | None = None  # a model's or a narrator's, in place of a written one
    recalls: str = ""  # the hope or fear that it answers
    shakes_off: tuple[Seat, str] | None = None
    toward: Direction | None = None
    by: Seat | None = None

    def fold(self, state: State) -> State:
        if self.by is None:
            state = _staged(state, self.kind, self)
        if self.kind == SCOUT:
            state = with_scene(state, scouted=True)
        obstacle = Obstacle(
            kind=self.kind,
            routes=self.routes,
            difficulty=self.difficulty,
            foes=self.foes,
            piece=_piece_of(state, self),
            shakes_off=self.shakes_off,
            toward=self.toward,
        )
        return replace(with_strengths(state, self.foes), obstacle=obstacle)


class RestFound(Change):
    type: Literal["rest_found"] = "rest_found"
    piece: str | None = None
    own: SetPiece | None = None
    recalls: str = ""

    def fold(self, state: State) -> State:
        state = _staged(state, REST, self)
        return replace(state, rested_in=state.scene.number)


class RouteTaken(Change):
    type: Literal["route_taken"] = "route_taken"
    route: str
    difficulty: int
    foes: tuple[Foe, ...]

    def fold(self, state: State) -> State:
        return with_obstacle(
            state, routes=(self.route,), difficulty=self.difficulty, foes=self.foes
        )


class ObstacleFailed(Personal):
    type: Literal["obstacle_failed"] = "obstacle_failed"

    def fold(self, state: State) -> State:
        return with_obstacle(state, failures=1)


class PushedThrough(Personal):
    type: Literal["pushed_through"] = "pushed_through"

    def fold(self, state: State) -> State:
        return with_obstacle(state, price_due=True)


class ObstacleEnded(Change):
    """`called`: a human narrator moved on. `failed`: a scout or a driver got nothing."""

    type: Literal["obstacle_ended"] = "obstacle_ended"
    how: Ending
    kind: str
    character: Seat | None = None  # the last roller
    blocked: tuple[Direction, ...] = ()

    def fold(self, state: State) -> State:
        scene, obstacle = state.scene, state.obstacle
        if obstacle and obstacle.shakes_off and obstacle.rolls:
            scene = replace(scene, tried=(*scene.tried, obstacle.shakes_off[0]))
        if self.blocked:
            scene = replace(scene, blocked=self.blocked)
        return replace(state, obstacle=None, scene=scene)


def _piece_of(state: State, event: ObstaclePlaced | RestFound) -> SetPiece | None:
    return event.own or (state.content.pieces[event.piece] if event.piece else None)


def _staged(state: State, kind: str, event: ObstaclePlaced | RestFound) -> State:
    """The scene has its obstacle or rest area. A hope or fear that it answers is paid off."""
    piece, answered = event.piece, ("hope", "fear")
    if not state.scene.revisit and not state.scene.staged:
        state = with_square(state, kind=kind)
    used = state.pieces_used
    return replace(
        state,
        scene=replace(state.scene, staged=True, piece=_piece_of(state, event), rest=kind == REST),
        pieces_used=(*(old for old in used if old != piece), piece) if piece else used,
        recent_kinds=(*state.recent_kinds, kind)[-RECENT_KINDS:],
        fiction=tuple(
            e for e in state.fiction if e.name != event.recalls or e.sort not in answered
        ),
    )
