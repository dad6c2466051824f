"""Dice gathered, given and spent."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import (
    Folds,
    one_more,
    with_member,
    with_obstacle,
    with_scene,
    with_waiting,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import Duel, State, Waiting


def proposed(state: State, event: ev.Proposed) -> State:
    waiting = Waiting(
        event.character, event.request, event.test, event.difficulty, event.at_obstacle
    )
    if (old := state.waiting) and old.character == event.character:
        waiting = replace(
            waiting, helpers=old.helpers, answered=old.answered, secret_die=old.secret_die
        )
    return replace(state, waiting=waiting)


def cancelled(state: State, _: ev.Cancelled) -> State:
    return replace(state, waiting=None)


def _answered(state: State, seat: Seat, gives: bool) -> State:
    if not (waiting := state.waiting):
        return state
    if seat == state.player and state.obstacle:
        weighed = dict.fromkeys((*state.obstacle.weighed, waiting.character))
        state = with_obstacle(state, weighed=tuple(weighed))
    others = tuple(helper for helper in waiting.helpers if helper != seat)
    answered = tuple(dict.fromkeys((*waiting.answered, seat)))
    return with_waiting(state, helpers=(*others, seat) if gives else others, answered=answered)


def helped(state: State, event: ev.Helped) -> State:
    return _answered(state, event.character, gives=True)


def held_back(state: State, event: ev.HeldBack) -> State:
    return _answered(state, event.character, gives=False)


def secret_die_added(state: State, _: ev.SecretDieAdded) -> State:
    return with_waiting(state, secret_die=True)


def stepped_in(state: State, event: ev.SteppedIn) -> State:
    backed = one_more(state.crew[event.character].backed, event.instead_of)
    return with_member(state, event.character, backed=backed)


def rolled(state: State, event: ev.Rolled) -> State:
    crew = dict(state.crew)
    roller = crew[event.character]
    crew[roller.id] = replace(
        roller,
        pool=roller.pool - event.pool,
        secret_die=roller.secret_die and not event.secret_die,
        attempts=roller.attempts + 1,
        rolls=roller.rolls + 1,
        rolled_in=state.scene.number,
    )
    for seat in event.helpers:
        helper = crew[seat]
        crew[seat] = replace(
            helper,
            pool=helper.pool - (event.passed is not False),
            backed=one_more(helper.backed, roller.id),
            haunted=helper.haunted if helper.alive else one_more(helper.haunted, roller.id),
        )
    aim = event.idea.aim if event.idea else ""
    if aim in ("prepare", "press"):
        state = with_scene(state, ideas=(*state.scene.ideas, aim))
    if aim in ("hold off", "surrender") and event.passed:  # everyone else is in their debt
        for other in state.living:
            backed = crew[roller.id].backed
            owed = backed if other.id == roller.id else one_more(backed, other.id)
            crew[roller.id] = replace(crew[roller.id], backed=owed)
    obstacle, duel = state.obstacle, state.duel
    if obstacle and state.waiting and state.waiting.at_obstacle:
        obstacle = replace(
            obstacle,
            rolls=obstacle.rolls + 1,
            last=(roller.id, event.foe),
            facing=None,
            threat=None,
            asked=False,
        )
    if duel and event.test == "duel" and duel.hits is None:
        duel = replace(duel, hits=event.hits)
    return replace(state, crew=crew, obstacle=obstacle, duel=duel, waiting=None)


def duel_began(state: State, event: ev.DuelBegan) -> State:
    wronged_by = state.crew[event.target].wronged_by | {event.character}
    state = with_member(state, event.target, wronged_by=wronged_by)
    return replace(state, duel=Duel(event.character, event.target))


def duel_ended(state: State, _: ev.DuelEnded) -> State:
    return replace(state, duel=None)


FOLDS: Folds = {
    ev.Proposed: proposed,
    ev.Cancelled: cancelled,
    ev.Helped: helped,
    ev.HeldBack: held_back,
    ev.SecretDieAdded: secret_die_added,
    ev.SteppedIn: stepped_in,
    ev.Rolled: rolled,
    ev.DuelBegan: duel_began,
    ev.DuelEnded: duel_ended,
}
