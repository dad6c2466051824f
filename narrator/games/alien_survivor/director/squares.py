"""What kind of thing a square holds, decided when it is first seen."""

from typing import NamedTuple

from narrator.core.dice import stream
from narrator.games.alien_survivor.content_shapes import Kind
from narrator.games.alien_survivor.director.pacing import (
    WIDEST_GAP,
    best_health,
    next_death,
    pressure,
)
from narrator.games.alien_survivor.director.threads import recalled_by
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.zone import Direction, Spot, distance
from narrator.games.alien_survivor.state import State

THOROUGHFARE_RESTS = 0.15
HARD_PRESSED = 4.5  # damage a scene at which nothing but fights will do
LAST_STRETCH = 5  # squares from the starport in which no shortcut is worth having
RECALL_WEIGHT = 8
LAST_RESORT = 1e-9  # a weight, so that some kind is always left


def rest_next_door(state: State, spot: Spot, scene: int) -> tuple[Direction, Spot] | None:
    """One every five or six scenes, in a square that nobody has seen from next door."""
    zone, every = state.terms.zone, state.pace.rest_every
    spread = every.most - every.least + 1
    due = state.rested_in + every.least + int(whim(state.terms.seed, state.rested_in) * spread)
    if not zone or scene + 1 < due:
        return None
    if state.solo and state.deaths and scene + 1 - state.deaths[-1] > WIDEST_GAP:
        return None
    rare = whim(state.terms.seed, "rest", scene) < THOROUGHFARE_RESTS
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
    moment = _Moment(scene >= next_death(state), pressure(state, scene), best_health(state), to_go)
    weights = [
        kind.weights[ground] * _timeliness(state, kind, moment) * _freshness(state, name, ground)
        for name, kind in kinds.items()
    ]
    return stream(state.terms.seed, "kind", *spot, scene).choices(list(kinds), weights)[0]


class _Moment(NamedTuple):
    death_wanted: bool
    pressure: float
    best_health: int
    to_go: int


def _timeliness(state: State, kind: Kind, moment: _Moment) -> float:
    if kind.optional and moment.to_go < LAST_STRETCH:
        return LAST_RESORT
    if kind.is_shortcut and state.shortcuts >= state.pace.shortcuts:
        return LAST_RESORT
    if state.barred_foes and not all(_has_foes(state, side) for side in kind.sides):
        return LAST_RESORT
    if not state.solo:
        return 1
    if moment.death_wanted:
        return (1 if kind.difficulty.most == 5 else 0.02) if kind.is_fight else LAST_RESORT
    if kind.sides and kind.gentlest >= moment.best_health:
        return LAST_RESORT
    if kind.is_fight:
        return 1000 if moment.pressure >= HARD_PRESSED else max(0.5, moment.pressure - 1.5)
    return 1


def _has_foes(state: State, side: str) -> bool:
    foes = state.content.foes
    return any(foe.side == side and name not in state.barred_foes for name, foe in foes.items())


def _freshness(state: State, name: str, ground: Ground) -> float:
    """Less of what has just been met, and more of what a player hopes or fears."""
    content, met = state.content, state.recent_kinds
    weight = (
        0.4 ** met[-2:].count(name) if content.kinds[name].is_fight else 0.05 ** met.count(name)
    )
    if state.fiction and any(
        piece not in state.pieces_used and recalled_by(state, content.pieces[piece].cues)
        for piece in content.pieces_by_site.get((name, ground), ())
    ):
        weight *= RECALL_WEIGHT
    return weight
