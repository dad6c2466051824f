"""How the program gathers dice for a character."""

from narrator.core.moves import Propose
from narrator.english.templates import filled
from narrator.games.alien_survivor.rules.approaches import Attempt, attempts, fitted, foe_at_hand
from narrator.games.alien_survivor.rules.roll_setup import difficulty_of
from narrator.games.alien_survivor.state import Member, Obstacle, State

# Against another character, for whom no obstacle has words.
BLOWS = {
    "fight": "Go for {name} with your fists",
    "shoot": "Turn a gun on {name}",
    "trick": "Catch {name} off guard",
    "nerve": "Do it coldly, and look {name} in the eye",
}


def blows_against(state: State, member: Member) -> list[Attempt]:
    assert state.duel
    other = state.duel.target if member.id == state.duel.attacker else state.duel.attacker
    labels = {
        way: filled(label, {"name": state.name(other)})
        for way, label in BLOWS.items()
        if way in state.content.approaches
    }
    return fitted(state, member, labels, None)


def best_attempt(state: State, member: Member, obstacle: Obstacle) -> Attempt:
    """On the usual route, with some variety among those that are as good."""
    found = attempts(state, member, obstacle, obstacle.routes[0])
    best = [attempt for attempt in found if len(attempt.tags) == len(found[0].tags)]
    return best[(state.scene.number + member.attempts) % len(best)]


def pool_wanted(member: Member, attempt: Attempt, difficulty: int, *, hurts: bool) -> int:
    """Enough for even odds when it could kill; otherwise a little, keeping some back."""
    short = max(0, 2 * difficulty - 1 - attempt.dice)
    if hurts and difficulty >= member.health:
        return min(member.pool, short)
    return min(short, 2, max(0, member.pool - 3))


def gathered(state: State, member: Member, obstacle: Obstacle) -> Propose:
    attempt = best_attempt(state, member, obstacle)
    difficulty = difficulty_of(state, obstacle, obstacle.routes[0], foe_at_hand(obstacle)) or 2
    hurts = state.route(obstacle).test in ("battle", "dash")
    return attempt.request(pool_wanted(member, attempt, difficulty, hurts=hurts))


def handiest(state: State, obstacle: Obstacle, among: list[Member]) -> Member:
    """Who has most dice for an ordinary obstacle; the healthiest, for one that can hurt."""
    if state.route(obstacle).test in ("battle", "dash"):
        return max(among, key=lambda member: member.health)
    return max(among, key=lambda m: (best_attempt(state, m, obstacle).dice, m.pool))
