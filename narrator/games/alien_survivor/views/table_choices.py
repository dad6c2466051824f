"""Choices at a table: the narrator's, and each player's on a phone."""

from narrator.core.moves import Cancel, Help, Roll
from narrator.core.seats import NARRATOR, Seat
from narrator.core.view import Choice
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.obstacles import why_no_way_around
from narrator.games.alien_survivor.rules.refresh import may_refresh
from narrator.games.alien_survivor.rules.roll_setup import why_no_help
from narrator.games.alien_survivor.rules.secrets import keeps_a_secret
from narrator.games.alien_survivor.rules.travel import cornered
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting
from narrator.games.alien_survivor.views.forms import fitting_note
from narrator.games.alien_survivor.views.proposals import dice_count, odds_of
from narrator.games.alien_survivor.views.sheet_choices import (
    last_choices,
    leaving,
    revealing,
    secret_die,
    unlocking,
)
from narrator.games.alien_survivor.views.travel_choices import choice, shaking_off, ways_on


def narrator_choices(state: State) -> list[Choice]:
    """They hold no secret, so the dying are all offered the same."""
    if dying := state.dying:
        name = state.name(dying.id)
        telling = choice(f"{name} reveals the secret, and dies", dying.id, do.RevealSecret())
        quiet = choice(f"{name} dies with nothing more to say", dying.id, do.Die())
        return [quiet, telling] if keeps_a_secret(state, dying) else [quiet]
    if state.waiting:
        return _rolling(NARRATOR, state.waiting)
    if state.duel:
        return _standing_down(state, state.duel.up)
    if state.reserve_offered and len(state.living) < 2:
        return _reserve(state)
    advancing = next((member for member in state.living if member.advances), None)
    advances = unlocking(state, advancing, state.name(advancing.id)) if advancing else []
    scene = _obstacle(state, state.obstacle) if state.obstacle else _moving_on(state)
    return [*_reserve(state), *scene, *advances]


def _reserve(state: State) -> list[Choice]:
    if not state.reserve or not state.reserve_offered:
        return []
    name = state.name(state.reserve)
    return [
        choice(f"Bring {name} in", NARRATOR, do.AnswerReserve(), "with 3 to 5 damage"),
        choice(f"Go on without {name}", NARRATOR, do.AnswerReserve(join=False)),
    ]


def _rolling(seat: Seat, waiting: Waiting) -> list[Choice]:
    roll = choice(f"Roll {dice_count(waiting.dice)}", seat, Roll())
    return [roll, choice("Cancel the roll", seat, Cancel())]


def _standing_down(state: State, seat: Seat) -> list[Choice]:
    struck = state.duel is not None and state.duel.hits is not None
    label = f"{state.name(seat)} {'does not strike back' if struck else 'stands down'}"
    return [choice(label, seat, do.StandDown())]


def _obstacle(state: State, obstacle: Obstacle) -> list[Choice]:
    call = choice("Call it a close call, and move on", NARRATOR, do.EndObstacle())
    if obstacle.price_due and obstacle.last:
        seat = obstacle.last[0]
        return [
            choice(
                f"{state.name(seat)} is {kind.name}",
                NARRATOR,
                do.ImposeCondition(
                    character=seat,
                    condition=condition,
                    note=fitting_note(state, state.crew[seat], kind),
                ),
                kind.effect,
            )
            for condition, kind in state.content.conditions.items()
        ]
    if not is_battle(state, obstacle):
        return [*_after_a_failure(state, NARRATOR, obstacle), call]
    present = [m.id for m in state.living if m.id in (obstacle.abandoned or state.crew)]
    threats = [
        choice(f"Threaten {state.name(seat)}", NARRATOR, do.Threaten(character=seat))
        for seat in present
        if seat != obstacle.facing
    ]
    ways_out = leaving(state, NARRATOR) if obstacle.rolls and not state.aboard else []
    return [*(ways_out or [call]), *threats]


def _after_a_failure(state: State, seat: Seat, obstacle: Obstacle) -> list[Choice]:
    if not obstacle.failures or obstacle.price_due:
        return []
    push = choice("Push through", seat, do.PushThrough(), "at the price of a condition")
    if why_no_way_around(state, obstacle):
        return [push]
    return [push, choice("Go around", seat, do.GoAround())]


def _moving_on(state: State) -> list[Choice]:
    if cornered(state):
        return shaking_off(state, NARRATOR)
    refresh = choice("Play a refreshment scene", NARRATOR, do.Refresh(), "pools go back to 7")
    resting = [refresh] if may_refresh(state) else []
    return [*resting, *ways_on(state, NARRATOR), *shaking_off(state, NARRATOR)]


def player_choices(state: State, me: Member) -> list[Choice]:
    if me.dying:
        return last_choices(state, me)
    own = [*unlocking(state, me), *revealing(state, me)]
    if state.dying or (state.reserve_offered and len(state.living) < 2):
        return own
    if waiting := state.waiting:
        if waiting.character == me.id:
            return [*_rolling(me.id, waiting), *secret_die(state, me), *own]
        return [*_giving(state, me, waiting), *own]
    if state.duel:
        return [*(_standing_down(state, me.id) if state.duel.up == me.id else []), *own]
    if (obstacle := state.obstacle) and me.alive:
        ways_out = leaving(state, me.id) if obstacle.way_out else []
        own = [*_after_a_failure(state, me.id, obstacle), *ways_out, *own]
    targets = [
        other.id for other in state.living if state.terms.pvp and me.alive and other is not me
    ]
    return own + [choice(f"Turn on {state.name(t)}", me.id, do.Attack(target=t)) for t in targets]


def _giving(state: State, me: Member, waiting: Waiting) -> list[Choice]:
    if me.id in waiting.helpers:
        return [choice("Take your die back", me.id, Help(give=False))]
    if why_no_help(state, me, waiting):
        return []
    label = f"Give {state.name(waiting.character)} a die"
    return [choice(label, me.id, Help(), odds_of(state, waiting, 1))]
