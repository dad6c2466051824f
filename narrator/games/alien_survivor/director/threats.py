"""Whom a foe goes for, and when there is a way out."""

from narrator.games.alien_survivor.director.pacing import WORN_DOWN, behind_time, death_due
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.commands import Threaten
from narrator.games.alien_survivor.rules.events import Why
from narrator.games.alien_survivor.rules.roll_setup import difficulty_of
from narrator.games.alien_survivor.state import CRAZED, HUNTED, Foe, Member, Obstacle, State

WEAK = 3  # finishing off such a foe takes rolls, and costs little Health


def _present(state: State, obstacle: Obstacle) -> list[Member]:
    return [m for m in state.living if not obstacle.abandoned or m.id in obstacle.abandoned]


def _danger(state: State, obstacle: Obstacle) -> int:
    """The most that the next roll can cost."""
    return difficulty_of(state, obstacle, obstacle.routes[0], _attacker(state, obstacle)) or 0


def way_out_due(state: State, obstacle: Obstacle) -> bool:
    """Before a roll that could kill, after a death, and in place of mopping up."""
    if not may_offer_way_out(state, obstacle):
        return False
    best = max(member.health for member in _present(state, obstacle))
    deadly = best <= _danger(state, obstacle) or state.scene.number in state.deaths
    return deadly or _mopping_up(state, obstacle)


def may_offer_way_out(state: State, obstacle: Obstacle) -> bool:
    if obstacle.way_out or obstacle.abandoned or state.aboard or not obstacle.rolls:
        return False
    worn_down = max(member.health for member in state.living) <= WORN_DOWN
    return _mopping_up(state, obstacle) or (worn_down and not death_due(state))


def _mopping_up(state: State, obstacle: Obstacle) -> bool:
    return behind_time(state) and all(foe.difficulty <= WEAK for foe in obstacle.standing)


def _attacker(state: State, obstacle: Obstacle) -> Foe | None:
    """When time is short, a weak foe falls back and a stronger one comes on."""
    foe = foe_at_hand(obstacle)
    if foe and foe.difficulty <= WEAK and behind_time(state):
        return max((foe, *obstacle.standing), key=lambda each: each.difficulty)
    return foe


def threat(state: State, obstacle: Obstacle) -> Threaten:
    foe = _attacker(state, obstacle)
    assert foe
    present = _present(state, obstacle)
    first = int(whim(state.terms.seed, "threat", state.scene.number, obstacle.rolls) * len(present))
    present = present[first:] + present[:first]  # so that a tie favours no sheet
    due = death_due(state)
    target, why = _weakest(state, present) if due else _fittest(state, obstacle, present)
    if obstacle.abandoned:
        why = "alone"
    if obstacle.last == (target.id, foe.id):
        why = "engaged"
    return Threaten(character=target.id, foe=foe.id, why=why)


def _weakest(state: State, present: list[Member]) -> tuple[Member, Why]:
    """Among equals, the Hunted first, and those whom the dead have backed last."""

    def rank(member: Member) -> tuple[int, bool, int]:
        backing = sum(other.haunted.get(member.id, 0) for other in state.crew.values())
        return member.health, not member.condition(HUNTED), backing

    target = min(present, key=rank)
    return target, "hunted" if target.condition(HUNTED) else "wounded"


def _fittest(state: State, obstacle: Obstacle, present: list[Member]) -> tuple[Member, Why]:
    """The healthiest, unless the story points at someone else who can bear it."""
    best = max(present, key=lambda member: member.health)
    danger, foe = _danger(state, obstacle), _attacker(state, obstacle)
    safe = [member for member in present if member.health > danger]
    ready = [m for m in safe if m.health > WORN_DOWN or best.health <= WORN_DOWN]
    for member in ready:
        if foe and obstacle.last == (member.id, foe.id) and member.health >= best.health - 3:
            return member, "engaged"
    if not obstacle.rolls:
        for member in safe:
            if member.id == state.point:
                return member, "front"
        for member in safe:
            if (crazed := member.condition(CRAZED)) and crazed.since == state.scene.number - 1:
                return member, "crazed"
    for member in ready:
        if member.condition(HUNTED) and member.health >= best.health - 2:
            return member, "hunted"
    # The player leads off whenever that does not upset the count.
    leeway = 2 if best.health > WORN_DOWN else 0
    for member in ready:
        if (
            member.id == state.player
            and not obstacle.rolls
            and member.health >= best.health - leeway
        ):
            return member, "front"
    return best, "strongest" if obstacle.rolls else "front"
