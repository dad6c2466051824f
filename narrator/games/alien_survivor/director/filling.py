"""What kind of thing a square holds, decided when it is first seen."""

from narrator.core.dice import stream
from narrator.games.alien_survivor.content import Ground, Kind
from narrator.games.alien_survivor.director.pacing import best_health, next_death, pressure
from narrator.games.alien_survivor.rules.memory import recalled_by
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.zone import Direction, Spot, distance

THOROUGHFARE_RESTS = 0.15
HARD_PRESSED = 4.5  # damage a scene at which nothing but fights will do
LAST_STRETCH = 5  # squares from the starport in which no shortcut is worth having
RECALL_WEIGHT = 8


def rest_next_door(state: State, spot: Spot, scene: int) -> tuple[Direction, Spot] | None:
    """One every five or six scenes, in a square that nobody has seen from next door."""
    zone, every = state.terms.zone, state.pace.rest_every
    if not zone or scene + 1 - state.rested_in < every.least:
        return None
    if scene + 1 - state.rested_in < stream(state.terms.seed, state.rested_in).randint(
        every.least, every.most
    ):
        return None
    if state.solo and state.deaths and scene + 1 - state.deaths[-1] > 3:
        return None
    rare = stream(state.terms.seed, "rest", scene).random() < THOROUGHFARE_RESTS
    grounds = ("streets", "warren", "thoroughfare") if rare else ("streets", "warren")
    for direction in zone.onward(spot):
        near = zone.step(spot, direction)
        if near and near not in state.squares and zone.ground(near) in grounds:
            return direction, near
    return None


def kind_for(state: State, spot: Spot, scene: int) -> str:
    """For the square that the crew may enter as that scene."""
    zone = state.terms.zone
    ground: Ground = "ship" if state.aboard or not zone else zone.ground(spot)
    to_go = distance(spot, zone.starport) if zone else 0
    kinds = {name: kind for name, kind in state.content.kinds.items() if kind.weights.get(ground)}
    weights = [
        kind.weights[ground]
        * _timeliness(state, kind, scene, to_go)
        * _freshness(state, name, ground)
        for name, kind in kinds.items()
    ]
    return stream(state.terms.seed, "kind", *spot, scene).choices(list(kinds), weights)[0]


def _timeliness(state: State, kind: Kind, scene: int, to_go: int) -> float:
    """Never 0, so that some kind is always left."""
    never = 1e-9
    if kind.optional and to_go < LAST_STRETCH:
        return never
    if kind.is_shortcut and state.shortcuts >= state.pace.shortcuts:
        return never
    if not state.solo:
        return 1
    if scene >= next_death(state):
        return (1 if kind.difficulty.most == 5 else 0.02) if kind.is_fight else never
    if kind.sides and kind.gentlest >= best_health(state):
        return 1e-6
    need = pressure(state, scene)
    if kind.is_fight:
        return 1e3 if need >= HARD_PRESSED else max(0.5, need - 1.5)
    return 1


def _freshness(state: State, name: str, ground: Ground) -> float:
    """Less of what has just been met, and more of what a player hopes or fears."""
    content, met = state.content, state.recent_kinds
    weight = (
        0.4 ** met[-2:].count(name) if content.kinds[name].is_fight else 0.05 ** met.count(name)
    )
    if state.memory and any(
        piece not in state.pieces_used and recalled_by(state, content.pieces[piece].cues)
        for piece in content.pieces_by_site.get((name, ground), ())
    ):
        weight *= RECALL_WEIGHT
    return weight
