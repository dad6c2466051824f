"""How a turn closes: a little atmosphere or a voice, and the question."""

from collections.abc import Iterator, Sequence

from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Asked, Event
from narrator.core.story import Line
from narrator.games.alien_survivor.content_shapes import SCOUT, SHAKE_OFF
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.questions import question
from narrator.games.alien_survivor.prose.templates import Cast, mild
from narrator.games.alien_survivor.rules import events as ev

# A turn of these alone gathers dice or talks, and the last question still stands.
_UNTOLD = (
    *(ev.Proposed, ev.Helped, ev.HeldBack, ev.SecretDieAdded, ev.Cancelled),
    *(ev.Said, ev.Answered, ev.FavourAsked, Asked, Recorded, Settled),
)


def closing(picker: Picker, events: Sequence[Event]) -> Iterator[Line]:
    """`picker` holds the state after the events."""
    state = picker.state
    own_roll_waits = state.waiting and state.waiting.character == state.player
    if state.over or own_roll_waits or all(isinstance(event, _UNTOLD) for event in events):
        return
    yield from paragraph(mild(_atmosphere(picker, events)))
    yield Line("question", question(picker))


def _atmosphere(picker: Picker, events: Sequence[Event]) -> str:
    """Nothing where the turn's own lines are enough, or where all that fits has been said."""
    state, obstacle = picker.state, picker.state.obstacle
    if state.dying or any(isinstance(event, ev.Died) for event in events):
        return ""
    arrived = any(isinstance(event, ev.SceneOpened) for event in events)
    if obstacle and arrived:
        optional = state.content.kinds[obstacle.kind].optional
        return _remark(picker, in_danger=not optional) if not obstacle.rolls else ""
    if obstacle:
        return _looming(picker) if any(isinstance(event, ev.Rolled) for event in events) else ""
    if any(isinstance(e, ev.ObstacleEnded) and e.kind not in (SCOUT, SHAKE_OFF) for e in events):
        return _quiet(picker)
    return _remark(picker, in_danger=False) if arrived and state.scene.rest else ""


def _remark(picker: Picker, in_danger: bool) -> str:
    """The crew take turns by scene, so that each has a fresh line when their turn comes."""
    seats = list(picker.state.crew)
    turn, place = divmod(picker.state.scene.number, len(seats))
    member = picker.state.crew[seats[place]]
    if not member.alive or member.separated:
        return ""
    return picker.speak(member.id, turn, lambda v: v.in_danger if in_danger else v.at_ease, None)


def _looming(picker: Picker) -> str:
    obstacle = picker.state.obstacle
    if not obstacle or not obstacle.standing:
        return ""
    foe = next(
        (each for each in obstacle.standing if each.id == obstacle.threat), obstacle.standing[0]
    )
    # Every other blow that leaves this kind standing has a line, until they are used up.
    blows = picker.count(ev.FoeHit, lambda past: past.foe_kind == foe.kind and past.difficulty)
    pool = picker.prose.foe(foe.kind).looms or picker.prose.telling.any_foe.looms
    wounded = any(past.foe == foe.id and past.difficulty for past in picker.past(ev.FoeHit)[-1:])
    if not wounded or blows % 2 == 0 or blows // 2 >= len(pool):
        return ""
    return picker.tell(blows // 2, picker.cast(None, foe=foe.id), pool)


def _quiet(picker: Picker) -> str:
    """By turns, the hour or the ground."""
    scene, ground = picker.state.scene, picker.ground
    if scene.number % 2 == 0 and not ground.indoors:
        return picker.tell(scene.number // 2, Cast(), picker.hour(scene.number).details)
    turn = picker.count(
        ev.SceneOpened,
        lambda past: past.ground == scene.ground and (ground.indoors or past.scene % 2),
    )
    return picker.tell(turn, Cast(), ground.senses)
