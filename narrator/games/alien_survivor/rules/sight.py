"""What the crew can see of the map. Seeing a square is what decides its contents."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import REST, SCOUT
from narrator.games.alien_survivor.director.squares import kind_for, rest_next_door
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import Scout
from narrator.games.alien_survivor.rules.refusals import Events, Refused, nothing_in_the_way
from narrator.games.alien_survivor.rules.zone import STEPS, Direction, Spot
from narrator.games.alien_survivor.state import State

THOROUGHFARE_SIGHT = 2


def unknown(state: State, spot: Spot) -> bool:
    square, zone = state.squares.get(spot), state.terms.zone
    return not (zone and spot == zone.starport) and not (square and (square.kind or square.visited))


def rest_areas_show(state: State, spot: Spot, scene: int) -> list[ev.SquareSighted]:
    """Once adjacent."""
    if (found := rest_next_door(state, spot, scene)) is None:
        return []
    return [ev.SquareSighted(direction=found[0], spot=found[1], kind=REST, by="next_door")]


def thoroughfares_show(state: State, spot: Spot, scene: int) -> list[ev.SquareSighted]:
    """What waits in the next two squares of the road."""
    zone, seen = state.terms.zone, []
    if not zone or zone.ground(spot) != "thoroughfare":
        return []
    for direction in STEPS:
        ahead: Spot | None = spot
        for far in range(1, THOROUGHFARE_SIGHT + 1):
            ahead = zone.step(ahead, direction) if ahead else None
            if not ahead or zone.ground(ahead) != "thoroughfare":
                break
            if unknown(state, ahead):
                kind = kind_for(state, ahead, scene + far)
                seen.append(
                    ev.SquareSighted(spot=ahead, direction=direction, kind=kind, by="thoroughfare")
                )
    return seen


def sightings(state: State, spot: Spot, scene: int) -> Events:
    rests = rest_areas_show(state, spot, scene)
    taken = {rest.spot for rest in rests}
    return [*rests, *(s for s in thoroughfares_show(state, spot, scene) if s.spot not in taken)]


def scouting_difficulty(state: State) -> int:
    return 3 if state.scene.ground == "warren" else 2


def worth_scouting(state: State) -> list[Direction]:
    """The ways to unknown squares, those toward the starport first."""
    if not (zone := state.terms.zone) or state.aboard:
        return []
    onward = zone.onward(state.spot)
    ways = [way for way, near in zone.neighbours(state.spot).items() if unknown(state, near)]
    return sorted(ways, key=lambda way: (*onward, way).index(way))


def scout(state: State, seat: Seat, command: Scout) -> Events:
    nothing_in_the_way(state)
    ways = worth_scouting(state)
    if state.scene.scouted:
        raise Refused("The crew has scouted from here already.")
    if state.terms.zone and (not ways or command.direction not in (None, *ways)):
        raise Refused("There is no unknown square that way.")
    placed = ev.ObstaclePlaced(
        kind=SCOUT,
        routes=tuple(state.content.kinds[SCOUT].routes),
        difficulty=scouting_difficulty(state),
        toward=(command.direction or ways[0]) if ways else None,
        by=seat,
    )
    return [placed]


def scouted(state: State, direction: Direction) -> Events:
    """One adjacent square, which is not triggered."""
    spot = state.terms.zone.step(state.spot, direction) if state.terms.zone else None
    if spot is None or not unknown(state, spot):
        return []
    kind = kind_for(state, spot, state.scene.number + 1)
    return [ev.SquareSighted(spot=spot, direction=direction, kind=kind, by="scouting")]
