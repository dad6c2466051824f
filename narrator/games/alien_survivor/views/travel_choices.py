"""Choices between obstacles: the way on, scouting and conditions."""

from narrator.core.moves import Command, Move
from narrator.core.seats import Seat
from narrator.core.text import counted
from narrator.core.view import Choice
from narrator.english.templates import filled
from narrator.games.alien_survivor.content_shapes import REST
from narrator.games.alien_survivor.rules.commands import Go, Scout, ShakeOff
from narrator.games.alien_survivor.rules.sight import scouting_difficulty, worth_scouting
from narrator.games.alien_survivor.rules.travel import landing, open_ways
from narrator.games.alien_survivor.rules.zone import Direction, Spot, distance
from narrator.games.alien_survivor.state import CORNERED, State


def choice(label: str, seat: Seat, command: Command, hint: str = "", *cues: str) -> Choice:
    return Choice(label, (Move(seat, command),), hint, cues)


def _kind_at(state: State, spot: Spot | None) -> str | None:
    square = state.squares.get(spot) if spot else None
    return square.kind if square and not square.visited else None


def rest_ahead(state: State, direction: Direction) -> bool:
    zone = state.terms.zone
    return zone is not None and _kind_at(state, zone.step(state.spot, direction)) == REST


def ways_on(state: State, seat: Seat) -> list[Choice]:
    """Those toward the starport first, and among them a rest area."""
    zone, leap = state.terms.zone, state.scene.leap
    if state.aboard:
        return [choice(state.content.map.deeper, seat, Go(), "", "go on", "deeper", "move on")]
    if not zone:
        return [choice("Move on to the next scene", seat, Go(), "", "go on", "move on")]
    onward = zone.onward(state.spot)
    ways = sorted(open_ways(state), key=lambda w: not (w in onward and rest_ahead(state, w)))
    if not leap:
        return [_way(state, seat, way, 1, first=way == ways[0]) for way in ways]
    ways = [way for way in ways if way in onward] or ways
    far = [_way(state, seat, way, leap.squares, first=way == ways[0]) for way in ways]
    if leap.by == "tunnel" or leap.squares == 1:
        return far
    return far + [_way(state, seat, way, 1, first=False) for way in ways]


def _way(state: State, seat: Seat, direction: Direction, squares: int, *, first: bool) -> Choice:
    zone, leap = state.terms.zone, state.scene.leap
    assert zone
    spot = landing(zone, state.spot, direction, squares)
    kind, square, ground = _kind_at(state, spot), state.squares.get(spot), zone.ground(spot)
    names = state.content.map
    way = names.grounds["streets" if ground == "lab" else ground].way  # the lab lies unseen
    label = f"Go {direction}, {'to the rest area' if kind == REST else way}"
    if leap:
        verb = "Drive" if leap.by == "vehicle" else "Take the tunnel"
        label = f"{verb} {direction}, {counted(squares, 'square')}"
    to_go = distance(spot, zone.starport)
    hints = [
        state.content.kinds[kind].name.lower() if kind and (leap or kind != REST) else "",
        "already crossed" if square and square.visited else "",
        f"{to_go} from {names.goal}" if to_go else "no rest and no way out",
    ]
    cues = [direction, *(["rest area", "shelter"] if kind == REST else [])]
    cues += [ground] if ground in ("thoroughfare", "warren") else []
    cues += ["go on", "move on", "keep going", "onward", "starport", "ship"] if first else []
    command = Go(direction=direction, squares=squares)
    return choice(label, seat, command, "; ".join(filter(None, hints)), *cues)


def scouting(state: State, seat: Seat) -> list[Choice]:
    zone, ways = state.terms.zone, worth_scouting(state)
    if not zone or state.scene.scouted or not ways or ways[0] not in zone.onward(state.spot):
        return []
    hint = f"a battle roll at {scouting_difficulty(state)}, to see what waits there"
    return [choice(f"Scout {ways[0]} first", seat, Scout(direction=ways[0]), hint, "scout")]


def shaking_off(state: State, seat: Seat) -> list[Choice]:
    """The Cornered first."""
    held = [
        (member, condition)
        for member in state.living
        for condition in member.conditions
        if condition.id == CORNERED or not (member.id in state.scene.tried or condition.astray)
    ]
    found = []
    for member, condition in sorted(held, key=lambda pair: pair[1].id != CORNERED):
        kind = state.content.conditions[condition.id]
        label = filled(kind.shake_off, {"name": state.name(member.id)})
        command = ShakeOff(character=member.id, condition=condition.id)
        found.append(choice(label, seat, command, f"an obstacle; ends {kind.name}", condition.id))
    return found
