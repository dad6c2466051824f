"""How a turn closes: a little atmosphere or a voice, and the question."""

from collections.abc import Sequence
from dataclasses import replace

from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.core.story import Passage
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.content import SCOUT, SHAKE_OFF
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.story import answers, briefing
from narrator.games.alien_survivor.story.pen import Pen
from narrator.games.alien_survivor.story.questions import question
from narrator.games.alien_survivor.story.templates import Cast, mild

# A turn of these alone only gathers dice or takes a note.
_UNTOLD = (ev.Proposed, ev.Helped, ev.HeldBack, ev.SecretDieAdded, ev.Cancelled, Recorded, Settled)
_KINDS: dict[str, type[Event] | tuple[type[Event], ...]] = {
    "ending": ev.GameEnded,
    "death": ev.Died,
    "scene": ev.SceneOpened,
    "outcome": (ev.Rolled, ev.ObstacleEnded),
    "talk": (ev.Said, ev.Answered, ev.Refreshed, ev.SecretRevealed),
}


def closing(pen: Pen, before: State, events: Sequence[Event]) -> Passage | None:
    """`pen` holds the state after the events."""
    state = pen.state
    own_roll_waits = state.waiting and state.waiting.character == state.player
    if all(isinstance(event, _UNTOLD) for event in events) or (
        own_roll_waits and not _news(events)
    ):
        return None
    kind = _news(events) or "outcome"
    speaker = _speaker(pen, events)
    return Passage(
        kind=kind,
        written=mild(_written(pen, kind, events)),
        question=question(pen),
        brief=briefing.brief(pen, events),
        action=_own_words(before, events),
        speaker=state.name(speaker) if speaker else "",
        voice=_manner(pen, speaker),
        memory=_remembered(state),
        facts=briefing.facts(before, state, events),
        background=briefing.background(pen, speaker, scene_opens=kind == "scene"),
    )


def answering(pen: Pen, seat: Seat, asked: str) -> Passage:
    """A reply to a question about the scene, after which the turn's own question stands."""
    state, written = pen.state, answers.answer(pen, seat, asked)
    return Passage(
        kind="answer",
        written=written,
        question=question(replace(pen, take=0)),
        brief=(briefing.where(pen), briefing.before_them(pen)),
        action=asked,
        memory=_remembered(state),
        facts=briefing.facts(state, state, ()),
        background=(written,),
    )


def _news(events: Sequence[Event]) -> str | None:
    return next(
        (k for k, types in _KINDS.items() if any(isinstance(e, types) for e in events)), None
    )


def _manner(pen: Pen, seat: Seat | None) -> str:
    return (pen.prose.voice(seat).manner or pen.prose.telling.anyone.manner) if seat else ""


def _remembered(state: State) -> tuple[str, ...]:
    return tuple(kept.name for kept in state.fiction)


def _own_words(before: State, events: Sequence[Event]) -> str:
    for event in events:
        if isinstance(event, ev.Said):
            return event.text
        if isinstance(event, ev.Rolled) and event.character == before.player and not event.approach:
            return event.action
    return ""


def _speaker(pen: Pen, events: Sequence[Event]) -> Seat | None:
    state = pen.state
    near = (member for member in state.living if not member.separated and not member.dying)
    others = [member.id for member in near if member.id != state.player]
    for event in reversed(events):
        if isinstance(event, ev.Answered) and event.character in others:
            return event.character
    turn = state.scene.number + pen.count(ev.Rolled)
    return others[turn % len(others)] if others else None


def _written(pen: Pen, kind: str, events: Sequence[Event]) -> str:
    """Nothing where the turn's own lines are enough, or where all that fits has been said."""
    state, obstacle = pen.state, pen.state.obstacle
    if kind in ("ending", "death", "talk") or state.dying:
        return ""
    if obstacle and kind == "scene":
        optional = state.content.kinds[obstacle.kind].optional
        return _remark(pen, in_danger=not optional) if not obstacle.rolls else ""
    if obstacle:
        return _looming(pen) if any(isinstance(event, ev.Rolled) for event in events) else ""
    if any(isinstance(e, ev.ObstacleEnded) and e.kind not in (SCOUT, SHAKE_OFF) for e in events):
        return _quiet(pen)
    return _remark(pen, in_danger=False) if kind == "scene" and state.scene.rest else ""


def _remark(pen: Pen, in_danger: bool) -> str:
    """The crew take turns by scene, so that each has a fresh line when their turn comes."""
    seats = list(pen.state.crew)
    turn, place = divmod(pen.state.scene.number, len(seats))
    member = pen.state.crew[seats[place]]
    if not member.alive or member.separated:
        return ""
    return pen.speak(member.id, turn, lambda v: v.in_danger if in_danger else v.at_ease, None)


def _looming(pen: Pen) -> str:
    obstacle = pen.state.obstacle
    if not obstacle or not obstacle.standing:
        return ""
    foe = next(
        (each for each in obstacle.standing if each.id == obstacle.threat), obstacle.standing[0]
    )
    # Every other blow that leaves this kind standing has a line, until they are used up.
    blows = pen.count(ev.FoeHit, lambda past: past.foe_kind == foe.kind and past.difficulty)
    pool = pen.prose.foe(foe.kind).looms or pen.prose.telling.any_foe.looms
    wounded = any(past.foe == foe.id and past.difficulty for past in pen.past(ev.FoeHit)[-1:])
    if not wounded or blows % 2 == 0 or blows // 2 >= len(pool):
        return ""
    return pen.tell(blows // 2, pen.cast(None, foe=foe.id), pool)


def _quiet(pen: Pen) -> str:
    """By turns, the hour or the ground."""
    scene, ground = pen.state.scene, pen.ground
    if scene.number % 2 == 0 and not ground.indoors:
        return pen.tell(scene.number // 2, Cast(), pen.hour(scene.number).details)
    turn = pen.count(
        ev.SceneOpened,
        lambda past: past.ground == scene.ground and (ground.indoors or past.scene % 2),
    )
    return pen.tell(turn, Cast(), ground.senses)
