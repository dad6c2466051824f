"""The director's next move."""

from narrator.core.dice import stream
from narrator.core.moves import Command
from narrator.games.alien_survivor.director.pacing import death_due
from narrator.games.alien_survivor.director.set_pieces import staging
from narrator.games.alien_survivor.director.threats import threat, way_out_due
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.commands import ImposeCondition, OfferWayOut, RevealTruth
from narrator.games.alien_survivor.state import CORNERED, LOST, Obstacle, State

ASTRAY = 0.3


def direction(state: State) -> Command | None:
    obstacle, scene = state.obstacle, state.scene
    if obstacle is None:
        if not scene.staged and (not scene.revisit or death_due(state)):
            return staging(state)
        return RevealTruth() if truth_due(state) else None
    if obstacle.price_due:
        return price(state, obstacle)
    if obstacle.facing or state.waiting or not is_battle(state, obstacle):
        return None
    return OfferWayOut() if way_out_due(state, obstacle) else threat(state, obstacle)


def truth_due(state: State, early_by: int = 0) -> bool:
    """The stages are spread over the game, each in a lull."""
    stages, told, scene = len(state.content.truth), len(state.truths), state.scene
    if told == stages or state.truth_in == scene.number or state.obstacle or scene.rest:
        return False
    if scene.number in state.deaths or not scene.staged:
        return False
    return scene.number + early_by >= max(2, (told + 1) * (state.terms.schedule[-1] - 2) // stages)


def prices(state: State, obstacle: Obstacle) -> dict[str, str]:
    """The conditions that a failure may cost here, with their notes. The set-piece's come first."""
    chance = stream(state.terms.seed, "price", state.scene.number, obstacle.kind)
    usual = [(name, chance.choice(kind.notes)) for name, kind in state.content.conditions.items()]
    own = list(obstacle.piece.conditions.items()) if obstacle.piece else []
    chance.shuffle(usual)
    chance.shuffle(own)
    found = dict(own) | dict(usual) | dict(own)
    if obstacle.shakes_off:
        # Else one corner could lead to the next for ever.
        return {c: note for c, note in found.items() if c not in (CORNERED, obstacle.shakes_off[1])}
    return found


def price(state: State, obstacle: Obstacle) -> ImposeCondition:
    assert obstacle.last
    member, offered = state.crew[obstacle.last[0]], prices(state, obstacle)
    condition = min(offered, key=lambda name: member.condition(name) is not None)
    astray = whim(state.terms.seed, "astray", state.scene.number) < ASTRAY
    return ImposeCondition(
        character=member.id,
        condition=condition,
        note=offered[condition],
        astray=astray and condition == LOST,
    )
