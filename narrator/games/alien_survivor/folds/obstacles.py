"""An obstacle, from its placing to its end."""

from narrator.games.alien_survivor.content import SCOUT
from narrator.games.alien_survivor.folds.scenes import piece_of, staged
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import (
    Folds,
    with_foe_at,
    with_member,
    with_obstacle,
    with_scene,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import Obstacle, State


def obstacle_placed(state: State, event: ev.ObstaclePlaced) -> State:
    if event.by is None:
        state = staged(state, event.kind, event)
    if event.kind == SCOUT:
        state = with_scene(state, scouted=True)
    obstacle = Obstacle(
        kind=event.kind,
        routes=event.routes,
        difficulty=event.difficulty,
        foes=event.foes,
        piece=piece_of(state, event),
        shakes_off=event.shakes_off,
        toward=event.toward,
    )
    return replace(state, obstacle=obstacle)


def foes_arrived(state: State, event: ev.FoesArrived) -> State:
    present = state.obstacle.foes if state.obstacle else ()
    state = with_obstacle(state, foes=present + event.foes)
    return replace(state, pursuer=None) if event.pursuing else state


def threatened(state: State, event: ev.Threatened) -> State:
    state = replace(state, point=None) if state.point else state
    return with_obstacle(state, facing=event.character, threat=event.foe)


def handed_over(state: State, event: ev.HandedOver) -> State:
    if event.agreed:
        state = with_obstacle(state, facing=event.to)
    return with_obstacle(state, asked=True)


def route_taken(state: State, event: ev.RouteTaken) -> State:
    return with_obstacle(state, routes=(event.route,), difficulty=event.difficulty, foes=event.foes)


def foe_hit(state: State, event: ev.FoeHit) -> State:
    if not event.difficulty:
        state = with_scene(state, beaten=(*state.scene.beaten, (state.foe(event.foe), event.aim)))
    return with_foe_at(state, event.foe, event.difficulty)


def obstacle_failed(state: State, _: ev.ObstacleFailed) -> State:
    return with_obstacle(state, failures=1)


def pushed_through(state: State, _: ev.PushedThrough) -> State:
    return with_obstacle(state, price_due=True)


def obstacle_ended(state: State, event: ev.ObstacleEnded) -> State:
    scene, obstacle = state.scene, state.obstacle
    if obstacle and obstacle.shakes_off and obstacle.rolls:
        scene = replace(scene, tried=(*scene.tried, obstacle.shakes_off[0]))
    if event.blocked:
        scene = replace(scene, blocked=event.blocked)
    return replace(state, obstacle=None, scene=scene)


def way_out_offered(state: State, _: ev.WayOutOffered) -> State:
    return with_obstacle(state, way_out=True)


def abandoned(state: State, event: ev.Abandoned) -> State:
    for seat in event.characters:
        state = with_member(state, seat, wronged_by=state.crew[seat].wronged_by | {event.by})
    return with_obstacle(state, abandoned=event.characters, way_out=False, facing=None, threat=None)


def foe_followed(state: State, event: ev.FoeFollowed) -> State:
    return replace(state, pursuer=event.foe)


FOLDS: Folds = {
    ev.ObstaclePlaced: obstacle_placed,
    ev.FoesArrived: foes_arrived,
    ev.Threatened: threatened,
    ev.HandedOver: handed_over,
    ev.RouteTaken: route_taken,
    ev.FoeHit: foe_hit,
    ev.ObstacleFailed: obstacle_failed,
    ev.PushedThrough: pushed_through,
    ev.ObstacleEnded: obstacle_ended,
    ev.WayOutOffered: way_out_offered,
    ev.Abandoned: abandoned,
    ev.FoeFollowed: foe_followed,
}
