"""The rest of a game that the player only watches: each place and how it ends, and every death."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from narrator.core.moves import Event
from narrator.core.story import Line
from narrator.core.text import listed
from narrator.games.alien_survivor.prose import arrivals, outcomes
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.solo_prose import solo_lines, then
from narrator.games.alien_survivor.rules import events as ev

_IN_FULL = (
    ev.Abandoned,
    ev.Boarded,
    ev.Detonated,
    ev.Died,
    ev.DuelBegan,
    ev.GameEnded,
    ev.HeadTaken,
    ev.Hurt,
    ev.PushedThrough,
    ev.ReserveAnswered,
    ev.ReserveOffered,
    ev.SecretRevealed,
    ev.TruthRevealed,
)


def watched_lines(picker: Picker, beat: Beat) -> Iterator[Line]:
    """`picker` holds the state before the beat."""
    event = beat.event
    if isinstance(event, _IN_FULL):
        yield from solo_lines(event, picker, beat)
    elif isinstance(event, ev.Rolled):
        yield from _roll(picker, event, beat)
    elif isinstance(event, ev.RestFound) or (isinstance(event, ev.ObstaclePlaced) and not event.by):
        yield from _place(then(picker, beat), beat.later)
    elif isinstance(event, ev.ObstacleEnded | ev.Refreshed):
        yield from (line for line in solo_lines(event, picker, beat) if line.kind == "prose")
        yield from _toll(picker) if isinstance(event, ev.ObstacleEnded) else ()


def _place(picker: Picker, later: Sequence[Event]) -> Iterator[Line]:
    """A battle that is won with nobody lost needs only its last blow."""
    here = list(takewhile(lambda event: not isinstance(event, ev.SceneOpened), later))
    deadly = any(isinstance(event, ev.Died) for event in here)
    fled = any(isinstance(event, ev.ObstacleEnded) and event.how == "left" for event in here)
    foes = picker.state.obstacle.foes if picker.state.obstacle else ()
    yield arrivals.heading(picker)
    yield from paragraph(
        arrivals.surroundings(picker) if deadly or not foes else "",
        arrivals.entrance(picker, foes) if deadly or fled else "",
    )


def _roll(picker: Picker, roll: ev.Rolled, beat: Beat) -> Iterator[Line]:
    """Only one that kills, or that settles the obstacle."""
    if not beat.after.crew[roll.character].alive:
        yield from solo_lines(roll, picker, beat)
        return
    before_the_next = takewhile(lambda event: not isinstance(event, ev.Rolled), beat.later)
    ended = any(isinstance(event, ev.ObstacleEnded) for event in before_the_next)
    if ended and (roll.passed or roll.test != "battle") and roll.test != "duel":
        yield from paragraph(*outcomes.upshot(picker, roll, beat.attached))


def _toll(picker: Picker) -> Iterator[Line]:
    state = picker.state
    here = takewhile(lambda event: not isinstance(event, ev.ObstaclePlaced), picker.earlier[::-1])
    hurt = {event.character for event in here if isinstance(event, ev.Hurt)}
    if left := [f"{state.name(m.id)} {m.health}" for m in state.living if m.id in hurt]:
        yield Line("rule", f"Health left: {listed(left)}.")
