"""The rest of a game that the player only watches: each place and how it ends, and every death."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from narrator.core.moves import Event
from narrator.core.story import Line
from narrator.core.text import listed
from narrator.games.alien_survivor.prose import arrivals, outcomes
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.picker import Pen, paragraph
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


def watched_lines(pen: Pen, beat: Beat) -> Iterator[Line]:
    """`pen` holds the state before the beat."""
    event = beat.event
    if isinstance(event, _IN_FULL):
        yield from solo_lines(event, pen, beat)
    elif isinstance(event, ev.Rolled):
        yield from _roll(pen, event, beat)
    elif isinstance(event, ev.RestFound) or (isinstance(event, ev.ObstaclePlaced) and not event.by):
        yield from _place(then(pen, beat), beat.later)
    elif isinstance(event, ev.ObstacleEnded | ev.Refreshed):
        yield from (line for line in solo_lines(event, pen, beat) if line.kind == "prose")
        yield from _toll(pen) if isinstance(event, ev.ObstacleEnded) else ()


def _place(pen: Pen, later: Sequence[Event]) -> Iterator[Line]:
    """A battle that is won with nobody lost needs only its last blow."""
    here = list(takewhile(lambda event: not isinstance(event, ev.SceneOpened), later))
    deadly = any(isinstance(event, ev.Died) for event in here)
    fled = any(isinstance(event, ev.ObstacleEnded) and event.how == "left" for event in here)
    foes = pen.state.obstacle.foes if pen.state.obstacle else ()
    yield arrivals.heading(pen)
    yield from paragraph(
        arrivals.surroundings(pen) if deadly or not foes else "",
        arrivals.entrance(pen, foes) if deadly or fled else "",
    )


def _roll(pen: Pen, roll: ev.Rolled, beat: Beat) -> Iterator[Line]:
    """Only one that kills, or that settles the obstacle."""
    if not beat.after.crew[roll.character].alive:
        yield from solo_lines(roll, pen, beat)
        return
    before_the_next = takewhile(lambda event: not isinstance(event, ev.Rolled), beat.later)
    ended = any(isinstance(event, ev.ObstacleEnded) for event in before_the_next)
    if ended and (roll.passed or roll.test != "battle") and roll.test != "duel":
        yield from paragraph(*outcomes.upshot(pen, roll, beat.attached))


def _toll(pen: Pen) -> Iterator[Line]:
    state = pen.state
    here = takewhile(lambda event: not isinstance(event, ev.ObstaclePlaced), pen.earlier[::-1])
    hurt = {event.character for event in here if isinstance(event, ev.Hurt)}
    if left := [f"{state.name(m.id)} {m.health}" for m in state.living if m.id in hurt]:
        yield Line("rule", f"Health left: {listed(left)}.")
