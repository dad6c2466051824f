"""The next move of the crewmates that the program runs."""

from narrator.core.dice import stream
from narrator.core.moves import Command, Help, Move, Roll
from narrator.games.alien_survivor.director.motives import closeness, favourite, will_help
from narrator.games.alien_survivor.director.tactics import blows_against, gathered, handiest
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.battle import hurts, lethal
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.death import BLAST, is_cyborg
from narrator.games.alien_survivor.rules.refresh import may_refresh
from narrator.games.alien_survivor.rules.roll_setup import why_no_help
from narrator.games.alien_survivor.rules.secrets import implicated, keeps_a_secret
from narrator.games.alien_survivor.rules.sheets import locked_tags
from narrator.games.alien_survivor.rules.travel import cornered
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting

BLASTS = 0.4
DIES_SILENT = 0.15


def last_act(state: State, member: Member) -> Command:
    chance = stream(state.terms.seed, "last act", member.id)
    heir = favourite(state, member)
    if is_cyborg(state, member.id) and heir:
        harmless = all(other.health > BLAST for other in state.living)
        if harmless and chance.random() < BLASTS:
            return do.Detonate()
        trait = chance.choice(list(state.content.characters[member.id].traits))
        return do.LeaveHead(carrier=heir, trait=trait)
    if not keeps_a_secret(state, member) or chance.random() < DIES_SILENT:
        return do.Die()
    named = implicated(state, member.id)
    return do.RevealSecret(
        favour=max(named, key=lambda s: closeness(state, member, s), default=None)
    )


def sheet_work(state: State) -> Move | None:
    """Spending an advance, or owning up in a rest area."""
    for member in state.living:
        if member.id == state.player:
            continue
        if member.advances:
            chance = stream(state.terms.seed, "unlock", member.id, len(member.unlocked))
            return Move(member.id, do.Unlock(tag=chance.choice(locked_tags(state, member))[1]))
        if state.scene.partner == member.id and state.scene.exchanges and _owns_up(state, member):
            return Move(member.id, do.RevealSecret())
    return None


def _owns_up(state: State, member: Member) -> bool:
    """Each has a scene from which the secret weighs too much. Being named by another's ends it."""
    if not keeps_a_secret(state, member):
        return False
    told = [other for other in state.crew.values() if other.revealed]
    if any(other.advanced_in == state.scene.number for other in told):
        return False
    if any(member.id in state.content.secrets[other.id].implicates for other in told):
        return True
    last = state.terms.schedule[-1]
    return (
        state.scene.number >= (0.2 + 0.9 * whim(state.terms.seed, "confession", member.id)) * last
    )


def before_the_roll(state: State, waiting: Waiting) -> Move | None:
    """Help given or kept back, and then a crewmate's own roll. None waits for the player."""
    roller, deadly = state.crew[waiting.character], lethal(state, waiting)
    if move := _volunteer(state, waiting, deadly):
        return move
    if roller.id == state.player:
        return None
    if deadly and _owns_up(state, roller):
        return Move(roller.id, do.RevealSecret())
    if roller.secret_die and not waiting.secret_die and hurts(waiting):
        return Move(roller.id, do.AddSecretDie())
    return None if player_has_a_say(state, waiting) else Move(roller.id, Roll())


def _volunteer(state: State, waiting: Waiting, deadly: bool) -> Move | None:
    if any(seat != state.player for seat in waiting.answered):
        return None
    able = [
        member
        for member in state.crew.values()
        if member.id != state.player and not why_no_help(state, member, waiting)
    ]
    for member in sorted(able, key=lambda member: -member.pool):
        if will_help(state, member, waiting, asked=False)[0]:
            return Move(member.id, Help())
    # When a life is at stake, the one with most to give is seen not to give it.
    living = [member for member in able if member.alive]
    if (
        deadly
        and living
        and waiting.character != state.player
        and not state.crew[waiting.character].attempts
    ):
        return Move(max(living, key=lambda member: member.pool).id, Help(give=False))
    return None


def player_has_a_say(state: State, waiting: Waiting) -> bool:
    """Once for each crewmate at an obstacle, and before every roll that could kill."""
    assert state.player
    player, obstacle = state.crew[state.player], state.obstacle
    if state.fate == "watching" or player.id in waiting.answered:
        return False
    if obstacle and obstacle.way_out:
        return True
    if why_no_help(state, player, waiting) and not may_step_in(state, waiting):
        return False
    return lethal(state, waiting) or not obstacle or waiting.character not in obstacle.weighed


def may_step_in(state: State, waiting: Waiting) -> bool:
    assert state.player
    player, obstacle = state.crew[state.player], state.obstacle
    if not (waiting.at_obstacle and obstacle and obstacle.threat and player.alive):
        return False
    return not player.separated and (not obstacle.abandoned or player.id in obstacle.abandoned)


def striking_back(state: State) -> Move | None:
    assert state.duel
    member = state.crew[state.duel.up]
    if member.id == state.player:
        return None
    if state.content.characters[member.id].temper == "selfless" and not member.attempts:
        return Move(member.id, do.StandDown())
    return Move(member.id, blows_against(state, member)[0].request(min(member.pool, 3)))


def at_the_obstacle(state: State, obstacle: Obstacle) -> Move | None:
    """Whoever is threatened rolls. The rest is the player's to decide while they live."""
    if state.fate == "watching" and obstacle.way_out:
        return Move(state.living[0].id, do.Leave())
    if obstacle.facing and obstacle.facing != state.player:
        return Move(obstacle.facing, gathered(state, state.crew[obstacle.facing], obstacle))
    if state.fate == "playing":
        return None
    member = handiest(state, obstacle, state.living)
    if obstacle.failures:
        return Move(member.id, do.PushThrough())
    if state.content.kinds[obstacle.kind].optional and state.route(obstacle).test == "dash":
        return Move(member.id, do.GoAround())
    return Move(member.id, gathered(state, member, obstacle))


def moving_on(state: State) -> Move | None:
    """A ghost still picks the route. Only for someone who watches does the crew go by itself."""
    if state.fate == "playing":
        return None
    leader = state.living[0].id
    if stuck := cornered(state):
        return Move(stuck.id, do.ShakeOff())
    if may_refresh(state):
        return Move(leader, do.Refresh())
    return Move(leader, do.Go()) if state.fate == "watching" else None
