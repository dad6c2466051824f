"""What is written on a sheet: wounds, conditions, advances, secrets and death."""

from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import Folds, with_member, with_obstacle
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import FULL_POOL, HUNTED, Condition, Member, State


def hurt(state: State, event: ev.Hurt) -> State:
    return with_member(state, event.character, health=event.health, hurt_by=(event.cause, event.by))


def condition_gained(state: State, event: ev.ConditionGained) -> State:
    others = (c for c in state.crew[event.character].conditions if c.id != event.condition)
    gained = Condition(event.condition, event.note, state.scene.number, event.astray)
    return with_member(state, event.character, conditions=(*others, gained))


def condition_cleared(state: State, event: ev.ConditionCleared) -> State:
    left = tuple(c for c in state.crew[event.character].conditions if c.id != event.condition)
    return _trail_lost(with_member(state, event.character, conditions=left))


def _trail_lost(state: State) -> State:
    """A foe follows only while somebody is Hunted."""
    if state.pursuer and not any(member.condition(HUNTED) for member in state.living):
        return replace(state, pursuer=None)
    return state


def advance_earned(state: State, event: ev.AdvanceEarned) -> State:
    member = state.crew[event.character]
    if event.deferred:
        return with_member(state, member.id, owed=member.owed + 1)
    used = member.bullets_used + (() if event.bullet is None else (event.bullet,))
    cycle_done = len(used) == len(state.content.characters[member.id].bullets)
    return with_member(
        state,
        member.id,
        bullets_used=() if cycle_done else used,
        advances=member.advances + 1,
        advanced_in=state.scene.number,
    )


def tag_unlocked(state: State, event: ev.TagUnlocked) -> State:
    member = state.crew[event.character]
    unlocked = (*member.unlocked, (event.trait, event.tag))
    return with_member(state, member.id, unlocked=unlocked, advances=member.advances - 1)


def secret_revealed(state: State, event: ev.SecretRevealed) -> State:
    state = with_member(state, event.character, revealed=True, secret_die=event.how == "told")
    facts = state.content.secrets[event.character].facts
    return replace(state, public_facts=state.public_facts.union(facts))


def head_taken(state: State, event: ev.HeadTaken) -> State:
    return with_member(state, event.carrier, head=(event.character, event.trait))


def died(state: State, event: ev.Died) -> State:
    state = with_member(
        state,
        event.character,
        died_in=state.scene.number,
        pool=FULL_POOL,
        conditions=(),
        advances=0,
        owed=0,
        secret_die=False,
        head=None,
    )
    if state.obstacle and state.obstacle.facing == event.character:
        state = with_obstacle(state, facing=None, threat=None)
    fate = "undecided" if event.character == state.player else state.fate
    return _trail_lost(replace(state, fate=fate, duel=None, reserve_offered=False))


def reserve_offered(state: State, _: ev.ReserveOffered) -> State:
    return replace(state, reserve_offered=True, reserve_called=True)


def reserve_answered(state: State, event: ev.ReserveAnswered) -> State:
    joined = {event.character: Member(event.character, event.health)} if event.joined else {}
    return replace(state, crew={**state.crew, **joined}, reserve=None, reserve_offered=False)


def fate_chosen(state: State, event: ev.FateChosen) -> State:
    return replace(state, fate=event.fate, player=event.character)


FOLDS: Folds = {
    ev.Hurt: hurt,
    ev.ConditionGained: condition_gained,
    ev.ConditionCleared: condition_cleared,
    ev.AdvanceEarned: advance_earned,
    ev.TagUnlocked: tag_unlocked,
    ev.SecretRevealed: secret_revealed,
    ev.HeadTaken: head_taken,
    ev.Died: died,
    ev.ReserveOffered: reserve_offered,
    ev.ReserveAnswered: reserve_answered,
    ev.FateChosen: fate_chosen,
}
