"""Refreshment scenes, and talk."""

from narrator.core.moves import Say
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.director.motives import closeness, mood
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.advancement import (
    bullet_advance,
    bullet_called,
    may_advance,
    unused_bullets,
)
from narrator.games.alien_survivor.rules.commands import Confide, Refresh
from narrator.games.alien_survivor.rules.placement import making_room, no_rests_aboard
from narrator.games.alien_survivor.rules.refusals import Events, Refused, in_play, living
from narrator.games.alien_survivor.state import Member, State


def may_refresh(state: State) -> bool:
    return state.scene.rest and not state.scene.refreshed and not state.obstacle


def refresh(state: State, seat: Seat, command: Refresh) -> Events:
    """A rest area is good for one scene, which refills the pools of the two or more in it."""
    no_rests_aboard(state)
    events: Events = []
    if state.scene.refreshed and (state.scene.rest or state.terms.zone):
        raise Refused("The crew has had its refreshment scene here.", "Each rest area gives one.")
    if state.obstacle and (state.solo or state.obstacle.standing):
        raise Refused("There is no resting with this in the way.")
    if not state.scene.rest:
        if seat in state.crew:
            raise Refused("This is no rest area.", "They show on the map once they are next door.")
        events = [*making_room(state), ev.RestFound()]
    named = [living(state, character).id for character in command.characters]
    joining = tuple(dict.fromkeys(named or [member.id for member in state.living]))
    if len(joining) < 2:
        raise Refused("A refreshment scene takes at least two.")
    partner = None
    if state.solo and state.crew[seat].alive:
        partner = listener_of(state, seat, command.partner).id
    return [*events, ev.Refreshed(characters=joining, partner=partner, flashback=command.flashback)]


def companions(state: State, seat: Seat) -> list[Member]:
    """The living others, the closest first."""
    others = [member for member in state.living if member.id != seat]
    return sorted(others, key=lambda other: -closeness(state, other, seat))


def listener_of(state: State, seat: Seat, named: Seat | None) -> Member:
    """The one addressed, else the partner, else the closest."""
    others = companions(state, seat)
    if not others:
        raise Refused("Nobody else is left.")
    return (
        [other for other in others if other.id == named]
        or [other for other in others if other.id == state.scene.partner]
        or others
    )[0]


def say(state: State, seat: Seat, command: Say) -> Events:
    """In solo play a crewmate answers, and talk in a rest area is its refreshment scene."""
    if not (text := plain(command.text)):
        raise Refused("Nothing was said.")
    if command.deed:
        return deed(state, seat, text)
    to = plain(command.to) if command.to else None
    events: Events = [ev.Said(character=seat, text=text, to=to)]
    if to and to not in state.crew:
        return events
    if seat != state.player or not state.crew[seat].alive or len(state.living) < 2:
        return events
    speaker, listener = state.crew[seat], listener_of(state, seat, to)
    if may_refresh(state):
        events = [*refresh(state, seat, Refresh(partner=listener.id)), *events]
    if not state.scene.rest or state.obstacle:
        return [*events, _answer(state, listener, seat, None)]
    theirs = bullet_called(state, listener, command.topic)
    own = None if theirs is not None else bullet_called(state, speaker, command.topic)
    return [
        *events,
        _answer(state, listener, seat, theirs),
        *bullet_advance(state, speaker, own),
        *bullet_advance(state, listener, theirs),
    ]


def deed(state: State, seat: Seat, action: str) -> Events:
    """With nothing at stake, an action simply happens."""
    return [ev.Said(character=seat, text=plain(action), deed=True)]


def _answer(state: State, listener: Member, to: Seat, bullet: int | None) -> ev.Answered:
    return ev.Answered(character=listener.id, to=to, mood=mood(state, listener, to), bullet=bullet)


def confide(state: State, seat: Seat, command: Confide) -> Events:
    speaker = living(state, seat)
    if not state.scene.partner or state.obstacle:
        raise Refused("That is talk for a refreshment scene.")
    listener = in_play(state, listener_of(state, seat, None).id)
    teller = listener if command.bullet is None else speaker
    unused = unused_bullets(state, teller)
    bullet = unused[0] if command.bullet is None else command.bullet
    if bullet not in unused or not may_advance(state, teller):
        raise Refused(f"{state.name(teller.id)} has said enough about that for now.")
    advance = bullet_advance(state, teller, bullet)
    if teller is listener:
        return [_answer(state, listener, seat, bullet), *advance]
    return [*advance, _answer(state, listener, seat, None)]
