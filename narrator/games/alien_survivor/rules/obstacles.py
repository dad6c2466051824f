"""Ordinary obstacles: passing, failing, pushing through and going around."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import EndObstacle, GoAround, PushThrough
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living, the_obstacle
from narrator.games.alien_survivor.state import CORNERED, Obstacle, State


def ended(obstacle: Obstacle, how: ev.Ending, roller: Seat | None = None) -> ev.ObstacleEnded:
    roller = roller or (obstacle.last[0] if obstacle.last else None)
    return ev.ObstacleEnded(how=how, kind=obstacle.kind, character=roller)


def overcome(
    state: State, obstacle: Obstacle, route: str | None, roller: Seat, how: ev.Ending = "passed"
) -> Events:
    events: Events = [ended(obstacle, how, roller)]
    if obstacle.shakes_off:
        seat, condition = obstacle.shakes_off
        events.append(ev.ConditionCleared(character=seat, condition=condition))
    if squares := state.route(obstacle, route).squares:
        events.append(ev.LeapEarned(by="tunnel", squares=squares))
    return events


def drive(obstacle: Obstacle, rolled: ev.Rolled) -> Events:
    """One roll, and up to a square for each hit."""
    if not rolled.hits:
        return [ended(obstacle, "failed", rolled.character)]
    leap = ev.LeapEarned(by="vehicle", squares=rolled.hits)
    return [ended(obstacle, "passed", rolled.character), leap]


def failure(obstacle: Obstacle, roller: Seat) -> Events:
    """After the first, the players choose. A second pushes through."""
    failed = ev.ObstacleFailed(character=roller)
    return [failed, ev.PushedThrough(character=roller)] if obstacle.failures else [failed]


def push_through(state: State, _: Seat, __: PushThrough) -> Events:
    obstacle = the_obstacle(state)
    if not obstacle.failures or not obstacle.last or obstacle.price_due:
        raise Refused("Pushing through is a choice after a failed roll.")
    return [ev.PushedThrough(character=living(state, obstacle.last[0]).id)]


def why_no_way_around(state: State, obstacle: Obstacle) -> str:
    if obstacle.price_due:
        return "The crew is already pushing through."
    if obstacle.shakes_off and obstacle.shakes_off[1] == CORNERED:
        return "There is no way around being Cornered."
    if state.content.kinds[obstacle.kind].optional:
        return ""
    if not obstacle.failures:
        return "This stands in the way, and has to be faced."
    return f"There is no way around it {state.content.map.inside}." if state.aboard else ""


def go_around(state: State, _: Seat, __: GoAround) -> Events:
    """An obstacle that is not overcome bars the ways toward the starport."""
    obstacle, zone = the_obstacle(state), state.terms.zone
    if reason := why_no_way_around(state, obstacle):
        raise Refused(reason, "Say what you do about it.")
    if state.content.kinds[obstacle.kind].optional:
        return [ended(obstacle, "skipped")]
    blocked = tuple(zone.onward(state.spot)) if zone else ()
    if zone and len(blocked) == len(zone.neighbours(state.spot)):
        blocked = blocked[:1]
    return [ended(obstacle, "around").model_copy(update={"blocked": blocked})]


def end_obstacle(state: State, _: Seat, __: EndObstacle) -> Events:
    return [ended(the_obstacle(state), "called")]
