"""Why a crewmate helps, or holds back. They know their own secret and nobody else's."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.battle import hurts, lethal
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.events import Motive
from narrator.games.alien_survivor.rules.roll_setup import difficulty_of
from narrator.games.alien_survivor.rules.secrets import secret_of
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting

GENEROSITY = {"selfless": 0.22, "steady": 0.12, "wary": 0.06, "selfish": 0.02}
ASKING = 0.35
LOW_POOL = 2
LOW_HEALTH = 3


def debt(state: State, crewmate: Member, other: Seat) -> int:
    """How much more the other has done for them than they for the other."""
    return state.crew[other].backed.get(crewmate.id, 0) - crewmate.backed.get(other, 0)


def closeness(state: State, crewmate: Member, other: Seat) -> int:
    if other in crewmate.wronged_by:
        return -3
    return state.crew[other].backed.get(crewmate.id, 0) + crewmate.backed.get(other, 0)


def mood(state: State, crewmate: Member, other: Seat) -> Literal["warm", "level", "cold"]:
    if other in crewmate.wronged_by or debt(state, crewmate, other) <= -3:
        return "cold"
    return "warm" if state.crew[other].backed.get(crewmate.id) else "level"


def favourite(state: State, crewmate: Member) -> Seat | None:
    """Of the living, whom they most want on the ship."""
    others = [member.id for member in state.living if member.id != crewmate.id]
    return max(
        others,
        key=lambda other: (
            _protects(state, crewmate, other),
            closeness(state, crewmate, other),
            whim(state.terms.seed, "liking", crewmate.id, other),
        ),
        default=None,
    )


def _protects(state: State, crewmate: Member, other: Seat) -> bool:
    secret = secret_of(state, crewmate.id)
    return secret is not None and secret.protects == other


def will_help(
    state: State, crewmate: Member, waiting: Waiting, *, asked: bool
) -> tuple[bool, Motive]:
    """The same question gets the same answer, so asking again gains nothing."""
    roller, deadly = state.crew[waiting.character], lethal(state, waiting)
    if roller.id in crewmate.wronged_by:
        return False, "grudge"
    if not crewmate.alive:
        backs = (deadly or asked) and favourite(state, crewmate) == roller.id
        return (
            (True, "owes" if debt(state, crewmate, roller.id) > 0 else "kind")
            if backs
            else (False, "saving")
        )
    if deadly and _protects(state, crewmate, roller.id):
        return True, "private"
    temper = state.content.characters[crewmate.id].temper
    owes = debt(state, crewmate, roller.id) > 0
    will = GENEROSITY[temper] + 0.4 * owes + 0.1 * deadly
    if crewmate.pool <= LOW_POOL or (hurts(waiting) and crewmate.health <= LOW_HEALTH):
        will -= 0.15
    if will <= 0 and not asked:
        return False, _reluctance(crewmate, temper)
    key = (state.scene.number, roller.id, roller.attempts, crewmate.id)
    impulse = whim(state.terms.seed, "help", *key)
    if impulse < will:
        return True, "owes" if owes else "needed" if deadly else "kind"
    if asked and impulse < will + ASKING:
        return True, "asked"
    return False, _reluctance(crewmate, temper)


def _reluctance(crewmate: Member, temper: str) -> Motive:
    if crewmate.health <= LOW_HEALTH:
        return "afraid"
    return "selfish" if temper == "selfish" else "saving"


def will_take_it_on(
    state: State, crewmate: Member, asker: Seat, obstacle: Obstacle
) -> tuple[bool, Motive]:
    """Anyone will try an ordinary obstacle. A blow is another matter."""
    if asker in crewmate.wronged_by:
        return False, "grudge"
    if state.route(obstacle).test not in ("battle", "dash"):
        return True, "asked"
    if crewmate.health <= (
        difficulty_of(state, obstacle, obstacle.routes[0], foe_at_hand(obstacle)) or 0
    ):
        return False, "afraid"
    if _protects(state, crewmate, asker):
        return True, "private"
    temper, owed = state.content.characters[crewmate.id].temper, debt(state, crewmate, asker)
    impulse = whim(state.terms.seed, "stand in", state.scene.number, obstacle.rolls)
    if impulse < 2 * GENEROSITY[temper] + 0.25 * owed + 0.1 * (
        crewmate.health > state.crew[asker].health
    ):
        return True, "owes" if owed > 0 else "asked"
    return False, _reluctance(crewmate, temper)


def will_oblige(
    state: State, crewmate: Member, asker: Seat, *, risky: bool, paid: bool
) -> tuple[bool, Motive]:
    """One impulse a scene, so that only a better offer changes the answer."""
    if asker in crewmate.wronged_by:
        return False, "grudge"
    if risky and crewmate.health <= LOW_HEALTH:
        return False, "afraid"
    temper, owed = state.content.characters[crewmate.id].temper, debt(state, crewmate, asker)
    will = 2 * GENEROSITY[temper] + 0.25 * owed + 0.4 * paid + 0.55 * (not risky)
    if whim(state.terms.seed, "favour", state.scene.number, crewmate.id) < will:
        return True, "owes" if owed > 0 else "asked"
    return False, _reluctance(crewmate, temper)
