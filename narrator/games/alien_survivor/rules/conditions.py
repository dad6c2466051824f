"""Gaining conditions and shaking them off."""

from narrator.core.mistakes import nearest
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.content_shapes import SHAKE_OFF
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import ImposeCondition, LiftCondition, ShakeOff
from narrator.games.alien_survivor.rules.obstacles import overcome
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living, nothing_in_the_way
from narrator.games.alien_survivor.state import CORNERED, HUNTED, LOST, Member, Obstacle, State

HIDING_IN_THE_WARREN = 2


def _known(state: State, condition: str) -> str:
    known = state.content.conditions
    if condition not in known:
        raise Refused(f"There is no condition called {condition}.", nearest(condition, known))
    return condition


def impose_condition(state: State, _: Seat, command: ImposeCondition) -> Events:
    """It takes no dice away. After a failure it is the price, and the crew is then past."""
    member, obstacle = living(state, command.character), state.obstacle
    condition = _known(state, command.condition)
    events: Events = []
    again = member.condition(condition) is not None
    if obstacle and not obstacle.price_due and not state.solo and _just_failed(obstacle, member):
        events = [ev.PushedThrough(character=member.id)]
    if obstacle and (obstacle.price_due or events):
        events += overcome(state, obstacle, None, member.id, "pushed")
    gained = ev.ConditionGained(
        character=member.id,
        condition=condition,
        note=plain(command.note),
        astray=command.astray and condition == LOST and bool(state.terms.zone) and not state.aboard,
        again=again,
    )
    return [*events, gained]


def _just_failed(obstacle: Obstacle, member: Member) -> bool:
    return bool(obstacle.failures and obstacle.last and obstacle.last[0] == member.id)


def _held(state: State, member: Member, condition: str | None) -> str:
    if condition is None and member.conditions:
        return CORNERED if member.condition(CORNERED) else member.conditions[0].id
    if condition is None:
        raise Refused(f"{state.name(member.id)} has no condition.")
    if not member.condition(_known(state, condition)):
        raise Refused(f"{state.name(member.id)} is not {state.content.conditions[condition].name}.")
    return condition


def lift_condition(state: State, _: Seat, command: LiftCondition) -> Events:
    member = living(state, command.character)
    condition = _held(state, member, command.condition)
    return [ev.ConditionCleared(character=member.id, condition=condition)]


def shake_off(state: State, seat: Seat, command: ShakeOff) -> Events:
    """Clearing a condition is an obstacle. One try a scene, but the Cornered must get out."""
    nothing_in_the_way(state)
    if seat == NARRATOR and not command.character:
        raise Refused("Say whose condition.")
    member = living(state, command.character or seat)
    condition = _held(state, member, command.condition)
    if state.solo and member.id in state.scene.tried and condition != CORNERED:
        raise Refused("That has been tried in this scene.", "Try again in the next.")
    kind = state.content.kinds[SHAKE_OFF]
    hiding = condition == HUNTED and state.scene.ground == "warren"
    placed = ev.ObstaclePlaced(
        kind=SHAKE_OFF,
        routes=tuple(kind.routes),
        difficulty=HIDING_IN_THE_WARREN if hiding else kind.difficulty.nearest(3),
        shakes_off=(member.id, condition),
        by=seat,
    )
    return [placed]
