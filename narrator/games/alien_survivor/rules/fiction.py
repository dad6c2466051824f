"""The core's ledger of people, things, facts and edges, as this game keeps it."""

from narrator.core import fiction
from narrator.core.fiction import Record, Settle
from narrator.core.moves import Ask, Asked, Refusal
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import plain
from narrator.games.alien_survivor.rules.refusals import Events, Refused
from narrator.games.alien_survivor.state import State


def record(state: State, seat: Seat, command: Record) -> Events:
    if command.kind == "edge" and (state.solo or seat != NARRATOR):
        raise Refused("An edge has to be earned.", "Prepare something, and roll for it.")
    holder = state.crew.get(command.holder)
    if command.kind == "thing" and holder and not holder.alive:
        raise Refused("The dead carry nothing.")
    return written(state, seat, command)


def written(state: State, seat: Seat, command: Record) -> Events:
    """In solo play the narrator keeps nothing from the player."""
    author = state.player or seat
    return _or_refused(
        fiction.record(state.fiction, author, command, state.scene.number, state.place)
    )


def settle(state: State, seat: Seat, command: Settle) -> Events:
    author = state.player or seat
    return _or_refused(fiction.settle(state.fiction, author, command, state.scene.number))


def ask(state: State, seat: Seat, command: Ask) -> Events:
    return [Asked(character=seat, text=plain(command.text), outside=command.outside)]


def _or_refused(decided: Events | Refusal) -> Events:
    if isinstance(decided, Refusal):
        raise Refused(decided.reason, decided.instead)
    return decided
