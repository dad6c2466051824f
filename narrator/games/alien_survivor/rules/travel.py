"""From one scene to the next."""

from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import listed
from narrator.games.alien_survivor.rules import battle, obstacles
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import Board, Go, GoAround, Leave, NextScene
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.rules.refusals import Events, Refused, nothing_in_the_way
from narrator.games.alien_survivor.rules.secrets import secret_dealt
from narrator.games.alien_survivor.rules.sight import sightings
from narrator.games.alien_survivor.rules.zone import Direction, Spot, Zone
from narrator.games.alien_survivor.state import CORNERED, CRAZED, LOST, Member, State


def next_scene(state: State, seat: Seat, _: NextScene) -> Events:
    zone = state.terms.zone
    if not state.scene.number:
        spot = zone.compound if zone else None
        opened = ev.SceneOpened(scene=1, by="start", ground="compound", spot=spot)
        return [opened, *secret_dealt(state, state.player)]
    if zone and not state.aboard:
        raise Refused("On the map, a scene is a square.", 'Say where: "we go north".')
    return go(state, seat, Go())


def go(state: State, seat: Seat, command: Go) -> Events:
    events = _breaking_off(state, seat)
    state = after(state, events)
    nothing_in_the_way(state)
    if stuck := cornered(state):
        instead = "Get out of the corner first."
        raise Refused(f"{state.name(stuck.id)} is Cornered, and cannot leave the square.", instead)
    zone = state.terms.zone
    if not zone or state.aboard:
        return [*events, *scene_without_a_map(state)]
    ways = open_ways(state)
    direction = command.direction or ways[0]
    if direction not in ways:
        why = "blocked" if direction in state.scene.blocked else state.content.map.edge
        raise Refused(f"The way {direction} is {why}.", f"Go {listed(ways, 'or')}.")
    return [*events, *_moving(state, zone, direction, command.squares)]


def _breaking_off(state: State, seat: Seat) -> Events:
    """Moving on takes whatever way past the obstacle is open."""
    if not (obstacle := state.obstacle):
        return []
    if battle.is_battle(state, obstacle) and (obstacle.rolls or seat != NARRATOR):
        return battle.leave(state, seat, Leave())
    if seat == NARRATOR:
        return [obstacles.ended(obstacle, "called")]
    return obstacles.go_around(state, seat, GoAround())


def cornered(state: State) -> Member | None:
    return next((member for member in state.living if member.condition(CORNERED)), None)


def open_ways(state: State) -> list[Direction]:
    """Those toward the starport first, and new ground before old."""
    assert state.terms.zone
    near, onward = state.terms.zone.neighbours(state.spot), state.terms.zone.onward(state.spot)

    def rank(way: Direction) -> tuple[bool, bool, int]:
        square = state.squares.get(near[way])
        return way not in onward, bool(square and square.visited), (*onward, way).index(way)

    return sorted((way for way in near if way not in state.scene.blocked), key=rank)


def _moving(state: State, zone: Zone, direction: Direction, squares: int | None) -> Events:
    leap = state.scene.leap
    most = leap.squares if leap else 1
    least = most if leap and leap.by == "tunnel" else 1
    if squares is not None and not least <= squares <= most:
        raise Refused(f"The crew can move {most} at a time from here.")
    if leap:
        spot = landing(zone, state.spot, direction, squares or most)
        return _entering(state, zone, spot, direction, leap.by)
    for member in state.living:
        if (lost := member.condition(LOST)) and lost.astray:
            return _astray(state, zone, member, direction)
    return _entering(state, zone, landing(zone, state.spot, direction, 1), direction, "foot")


def landing(zone: Zone, spot: Spot, direction: Direction, squares: int) -> Spot:
    """A run toward the starport turns when it would overshoot. The squares between are skipped."""
    heading_in = direction in zone.onward(spot)
    for _ in range(squares):
        if spot == zone.starport:
            break
        if heading_in and direction not in zone.onward(spot):
            direction = zone.onward(spot)[0]
        spot = zone.step(spot, direction) or spot
    return spot


def _astray(state: State, zone: Zone, lost: Member, meant: Direction) -> Events:
    """The Lost lead the crew one square the wrong way, and then know where they are."""
    onward = zone.onward(state.spot)
    wrong = min(open_ways(state), key=lambda way: (way == meant, way in onward))
    entering = _entering(state, zone, landing(zone, state.spot, wrong, 1), wrong, "astray")
    return [*entering, ev.ConditionCleared(character=lost.id, condition=LOST)]


def _entering(state: State, zone: Zone, spot: Spot, direction: Direction, by: ev.Arrival) -> Events:
    scene, square = state.scene.number + 1, state.squares.get(spot)
    opened = ev.SceneOpened(
        scene=scene,
        by=by,
        ground=zone.ground(spot),
        spot=spot,
        direction=direction,
        revisit=bool(square and square.visited),
    )
    seen = [ev.Boarded()] if spot == zone.starport else sightings(state, spot, scene)
    return [opened, *seen, *rash_acts(state)]


def scene_without_a_map(state: State) -> Events:
    scene = state.scene.number + 1
    if state.aboard:
        return [ev.SceneOpened(scene=scene, by="ship", ground="ship"), *rash_acts(state)]
    return [ev.SceneOpened(scene=scene, by="narrator", ground="streets"), *rash_acts(state)]


def rash_acts(state: State) -> Events:
    """Prompt a rash act in the scene after someone becomes Crazed."""
    return [
        ev.RashActPrompted(character=member.id)
        for member in state.living
        if (crazed := member.condition(CRAZED)) and crazed.since == state.scene.number
    ]


def board(state: State, _: Seat, __: Board) -> Events:
    if state.aboard:
        raise Refused(f"The crew is {state.content.map.inside} already.")
    events: Events = [obstacles.ended(state.obstacle, "called")] if state.obstacle else []
    spot = state.terms.zone.starport if state.terms.zone else None
    opened = ev.SceneOpened(scene=state.scene.number + 1, by="narrator", ground="ship", spot=spot)
    return [*events, opened, ev.Boarded()]
