"""A run of events, cut into the beats that are told together."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from narrator.core.moves import Event
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.state import State


@dataclass(frozen=True, slots=True)
class Beat:
    """An event, with those that are told in the same breath: a roll's effects, or more help."""

    event: Event
    attached: tuple[Event, ...]
    before: State
    after: State
    earlier: Sequence[Event]  # in the same run
    later: Sequence[Event]


def _belongs(first: Event, event: Event) -> bool:
    if isinstance(first, ev.Rolled):
        wound = isinstance(event, ev.Hurt) and event.cause != "blast"
        return wound or isinstance(event, ev.FoeHit)
    if isinstance(first, ev.SquareSighted):
        return isinstance(event, ev.SquareSighted)
    return isinstance(first, ev.Helped | ev.HeldBack) and isinstance(event, ev.Helped | ev.HeldBack)


def in_telling_order(run: Iterable[Beat]) -> Iterator[Beat]:
    """What is noticed on entering a square waits until the square itself has been described."""
    held: list[Beat] = []
    for beat in run:
        staging = isinstance(beat.event, ev.ObstaclePlaced | ev.RestFound)
        if isinstance(beat.event, ev.SquareSighted | ev.RashActPrompted):
            held.append(beat)
            continue
        yield from [beat, *held] if staging else [*held, beat]
        held = []
    yield from held


def beats(state: State, events: Sequence[Event]) -> Iterator[Beat]:
    start = 0
    while start < len(events):
        end = start + 1
        while end < len(events) and _belongs(events[start], events[end]):
            end += 1
        then = after(state, events[start:end])
        attached = tuple(events[start + 1 : end])
        yield Beat(events[start], attached, state, then, events[:start], events[end:])
        state, start = then, end
