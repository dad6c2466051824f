"""A narrator's rulings on the crew: damage, stepping in and advances."""

from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.rules import advancement, battle
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import CreditBullet, Threaten, Unlock
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.rules.refusals import (
    Events,
    Refused,
    in_play,
    living,
    the_obstacle,
)
from narrator.games.alien_survivor.rules.table_commands import Adjust, Award, StepIn
from narrator.games.alien_survivor.state import FULL_POOL, Member, State


def adjust(state: State, _: Seat, command: Adjust) -> Events:
    if command.value < 0:
        raise Refused("Give a number from 0 up.")
    named = [in_play(state, seat) for seat in dict.fromkeys(command.characters)] or state.living
    step = {"less": -command.value, "more": command.value}.get(command.how)
    changes = [
        change
        for member in named
        if member.id not in command.spared and (change := _change(state, member, command, step))
    ]
    if not changes:
        raise Refused("That changes nothing.")
    if command.to:
        taken = sum(change.was - change.value for change in changes)
        given = _change(state, in_play(state, command.to), command, taken)
        if given is None or given.value - given.was < taken:
            raise Refused(f"{state.name(command.to)} has no room for that many.")
        changes.append(given)
    return [*changes]


def _change(state: State, member: Member, command: Adjust, step: int | None) -> ev.Overruled | None:
    health = (member.health, state.content.characters[member.id].health)
    was, most = health if command.what == "health" else (member.pool, FULL_POOL)
    if step is None and command.value > most:
        raise Refused(f"That value runs from 0 to {most}.")
    value = max(0, min(most, command.value if step is None else was + step))
    note = plain(command.note)
    change = ev.Overruled(what=command.what, was=was, value=value, character=member.id, note=note)
    return change if value != was else None


def step_in(state: State, seat: Seat, command: StepIn) -> Events:
    obstacle, name = the_obstacle(state), state.name(living(state, seat).id)
    if not battle.is_battle(state, obstacle):
        raise Refused("Stepping in is for a battle.", f"Here, {name} can simply roll.")
    other = command.instead_of or obstacle.facing
    if other == seat:
        raise Refused(f"{name} is facing it already.")
    threat = Threaten(character=seat, foe=obstacle.threat, why="engaged" if other else "named")
    stepped = [ev.SteppedIn(character=seat, instead_of=living(state, other).id)] if other else []
    return [*stepped, *battle.threaten(state, seat, threat)]


def award(state: State, seat: Seat, command: Award) -> Events:
    """A tag named with no bullet point spends an advance that is waiting, if there is one."""
    member = living(state, command.character)
    events: Events = []
    if command.bullet or not (command.tag and member.advances):
        credit = CreditBullet(character=member.id, bullet=command.place)
        events = advancement.credit_bullet(state, seat, credit)
    if command.tag:
        events += advancement.unlock(after(state, events), member.id, Unlock(tag=command.tag))
    return events
