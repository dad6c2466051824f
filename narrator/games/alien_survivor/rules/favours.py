"""What a solo player may ask of crewmates, who answer for their own reasons."""

from narrator.core.fiction import Record
from narrator.core.moves import Help
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.director.motives import will_help, will_oblige, will_take_it_on
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import AskHelp, Favour, HandOver
from narrator.games.alien_survivor.rules.fiction import written
from narrator.games.alien_survivor.rules.refusals import (
    Events,
    Refused,
    in_play,
    living,
    the_obstacle,
    the_roll,
)
from narrator.games.alien_survivor.rules.roll_setup import helping, may_face, why_no_help
from narrator.games.alien_survivor.state import State


def crewmate_helps(state: State, seat: Seat, command: Help) -> Events:
    helper, waiting = in_play(state, seat), the_roll(state)
    if reason := why_no_help(state, helper, waiting):
        raise Refused(reason)
    willing, why = will_help(state, helper, waiting, asked=command.give)
    gives = willing and command.give
    return helping(state, seat, Help(give=gives), why if gives == willing else "")


def unasked(state: State) -> list[Seat]:
    """Living crewmates who could help the waiting roll, and have not said whether they will."""
    waiting = the_roll(state)
    return [
        member.id
        for member in state.living
        if member.id not in waiting.answered and not why_no_help(state, member, waiting)
    ]


def ask_help(state: State, seat: Seat, command: AskHelp) -> Events:
    """One crewmate after another, until one gives a die."""
    if the_roll(state).character != seat:
        raise Refused("Only the one who rolls asks for help.")
    asked = [command.of] if command.of else unasked(state)
    if not asked:
        raise Refused("Nobody else can help.")
    events: Events = []
    for crewmate in asked:
        events += crewmate_helps(state, crewmate, Help())
        if any(isinstance(event, ev.Helped) for event in events):
            break
    return events


def hand_over(state: State, seat: Seat, command: HandOver) -> Events:
    obstacle, crewmate = the_obstacle(state), living(state, command.to)
    living(state, seat)
    if crewmate.id == seat or obstacle.facing not in (None, seat) or obstacle.price_due:
        raise Refused("That is not yours to hand over.")
    if obstacle.asked:
        raise Refused("There is no time to ask again.")
    may_face(state, crewmate, obstacle)
    agreed, why = will_take_it_on(state, crewmate, seat, obstacle)
    text = plain(command.text)
    events: Events = [
        ev.HandedOver(character=seat, to=crewmate.id, agreed=agreed, why=why, text=text)
    ]
    if agreed and obstacle.threat:
        events.append(ev.SteppedIn(character=crewmate.id, instead_of=seat))
    return events


def favour(state: State, seat: Seat, command: Favour) -> Events:
    crewmate = living(state, command.to)
    if living(state, seat) is crewmate:
        raise Refused("That is for a crewmate to be asked.")
    agreed, why = will_oblige(state, crewmate, seat, risky=command.lead, paid=bool(command.offer))
    events: Events = [
        ev.FavourAsked(
            character=seat,
            to=crewmate.id,
            text=plain(command.text),
            lead=command.lead,
            agreed=agreed,
            why=why,
        )
    ]
    if agreed and command.thing:
        events += written(state, seat, Record(kind="thing", name=command.thing, holder=seat))
    if agreed and command.offer:
        promise = Record(kind="fact", name=command.offer, sort="promise", holder=crewmate.id)
        events += written(state, seat, promise)
    return events
