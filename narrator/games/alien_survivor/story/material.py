"""What there is to write about as a turn closes. A name is given only while it holds true."""

import re
from collections.abc import Iterator, Sequence

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.content import SetPiece
from narrator.games.alien_survivor.story.briefing import standing_foes
from narrator.games.alien_survivor.story.echo import turned
from narrator.games.alien_survivor.story.pen import Pen
from narrator.games.alien_survivor.story.prose import Pool
from narrator.games.alien_survivor.story.replies import topic_of
from narrator.games.alien_survivor.story.templates import fill

Found = Iterator[tuple[str, Pool]]
_HEARD = {"fear": "fear"} | dict.fromkeys(("kin", "home", "keepsake", "afterwards"), "news")
_OUTDOORS = ("wind", "breeze", "street")
_ASKING = re.compile(r"^(?:(?:can|could|may) )?I(?:['’]ll)? |[?.!]+$", re.IGNORECASE)
_WANT_KINDNESS = ("fear", "ailing", "grief", "kin", "sorry", "fond", "thanks", "wishes")


def material(pen: Pen, events: Sequence[Event], speaker: Seat | None) -> dict[str, Pool]:
    """Nothing from content that has no props, such as that of an older save."""
    state = pen.state
    if not any(piece.props for piece in state.content.pieces.values()):
        return {}
    if state.over:
        ending = pen.prose.setting.ending
        return {"absence": ending.props if state.living else (), "cabin": ending.fittings}
    # What happened in the square before is no part of this one.
    opened = [place for place, event in enumerate(events) if isinstance(event, ev.SceneOpened)]
    here = events[opened[-1] :] if opened else events
    found = {"prop": pen.piece.props if pen.piece else ()}
    if dead := [event.character for event in here if isinstance(event, ev.Died)]:
        return found | {"keepsake": _belongings(pen, dead[-1])}
    if state.dying:
        return found | {"dying": (pen.person(state.dying.id).called,)}
    found |= _place(pen.piece) if pen.piece else ()
    found |= _deed(pen, here)
    if state.player and state.crew[state.player].alive:
        found["you"] = ("you",)
    found |= _felt(pen, here)
    if not (pen.ground.indoors or state.scene.rest):
        found["present"] = _OUTDOORS
    found |= _threat(pen) if state.obstacle else _aftermath(pen, here)
    if not standing_foes(state):
        found["shelter" if state.scene.rest else "exposed"] = (pen.place,)
        if "exposed" in found and "you" in found:
            found["followed"] = (pen.place,)
        if speaker and "you" in found and any(isinstance(e, ev.Refreshed) for e in here):
            found["treat"] = _treats(pen, speaker)
        found |= _answer(pen, here, speaker) if speaker else ()
    return found


def _place(piece: SetPiece) -> Found:
    yield "setting", (piece.scene,)
    yield "fixture", piece.fixtures
    yield "noise", piece.noises
    yield "odor", piece.smells


def _belongings(pen: Pen, seat: Seat) -> Pool:
    things = pen.prose.voice(seat).belongings or pen.prose.telling.anyone.belongings
    return _owned(pen, seat, "{whose}", things)


def _treats(pen: Pen, seat: Seat) -> Pool:
    things = pen.prose.voice(seat).treats or pen.prose.telling.anyone.treats
    return _owned(pen, seat, "{their}", things)


def _owned(pen: Pen, seat: Seat, whose: str, things: Pool) -> Pool:
    return tuple(f"{fill(whose, pen.cast(seat))} {thing}" for thing in things)


def _deed(pen: Pen, events: Sequence[Event]) -> Found:
    rolls = [e for e in events if isinstance(e, ev.Rolled) and e.character == pen.state.player]
    if not rolls or not rolls[-1].action or rolls[-1].approach:
        return
    roll = rolls[-1]
    deed = ("you " + turned(_ASKING.sub("", roll.action)),)
    if roll.passed:
        yield "worked", deed
    elif pen.state.obstacle:  # with none left, the crew has got past at a price
        yield "gamble", deed
        yield "dented" if roll.test == "battle" and roll.hits else "failed", deed
    if roll.test == "battle" and roll.hits:
        yield "smear", (pen.prose.foe(roll.foe_kind).smear,) if roll.foe_kind else ()
    elif roll.test == "hurdle" and roll.passed and pen.piece:
        yield "smear", (pen.piece.trace,)


def _felt(pen: Pen, events: Sequence[Event]) -> Found:
    """What the crew would be sure to react to."""
    state = pen.state
    hurt = {event.character for event in events if isinstance(event, ev.Hurt)}
    if state.player in hurt:
        yield "wound", ("your wound",)
    if state.obstacle:
        yield (
            "stricken",
            tuple(state.name(m.id) for m in state.living if m.id in hurt - {state.player}),
        )
    if state.player and not state.crew[state.player].alive:
        yield "ghost", ("you",)
    for event in events:
        if isinstance(event, ev.TruthRevealed):
            yield "truth", ("the truth",)
            yield "revealed", (state.content.truth[event.stage].text,)
        elif isinstance(event, ev.AdvanceEarned) and event.character == state.player:
            yield "story", ("your story",)


def _threat(pen: Pen) -> Found:
    state, obstacle, piece = pen.state, pen.state.obstacle, pen.piece
    if obstacle and obstacle.standing:
        foe = next((f for f in obstacle.standing if f.id == obstacle.threat), obstacle.standing[0])
        prose = pen.prose.foe(foe.kind)
        yield from ((name, (standing_foes(state)[0],)) for name in ("foe", "trouble"))
        if not prose.far:
            yield "creature", (pen.the_foe(foe.id),)
            yield "nature", (prose.about,)
        talks = piece and piece.reasonable
        target = state.waiting.character if state.waiting else obstacle.facing
        if target and state.crew[target].alive:
            yield "quarry", (fill("{whose}", pen.cast(target)),)
            yield "cornered", (state.name(target),) if target != state.player else ()
            yield "target", (state.name(target) if target != state.player else "you",)
            yield "species", (foe.kind,) if obstacle.rolls or not talks else ()
        # Those who have only taken aim, or who would still talk, must not be made to fire.
        if prose.shots and obstacle.rolls and not talks:
            yield "shot", prose.shots
        else:
            yield "aim" if prose.far else "limb", prose.parts
    elif piece:
        called = piece.name or "the " + re.sub(r"^(?:the|an?) ", "", piece.place.lower())
        yield from ((name, (called,)) for name in ("hazard", "trouble"))


def _aftermath(pen: Pen, events: Sequence[Event]) -> Found:
    state = pen.state
    ends = [event for event in events if isinstance(event, ev.ObstacleEnded)]
    if not ends or not pen.piece or ends[-1].piece != state.scene.piece:
        return
    if ends[-1].how in ("passed", "pushed"):
        yield "trace", (pen.piece.trace,)
        yield "passed", (pen.piece.name,)
    hits = [event for event in events if isinstance(event, ev.FoeHit)]
    if ends[-1].how == "beaten" and hits:
        yield "beaten", (pen.the_foe(hits[-1].foe_kind),)
        yield "slain", (hits[-1].foe_kind,)
        yield "remains", pen.prose.foe(hits[-1].foe_kind).remains
        hurt = {event.character for event in events if isinstance(event, ev.Hurt)} - {state.player}
        yield "winded", tuple(state.name(m.id) for m in state.living if m.id in hurt)
        last = [event for event in events if isinstance(event, ev.Rolled)][-1:]
        backed = (roll.character for roll in last if state.player in roll.helpers)
        yield "grateful", tuple(state.name(seat) for seat in backed if state.crew[seat].alive)


def _answer(pen: Pen, events: Sequence[Event], speaker: Seat) -> Found:
    answers = [e for e in events if isinstance(e, ev.Answered) and e.character == speaker]
    if not answers or answers[-1].mood == "cold" or answers[-1].bullet is not None:
        return
    for said in (event.text for event in events if isinstance(event, ev.Said)):
        yield "said", (said,)
        topic = topic_of(pen, said, speaker)
        if topic in _WANT_KINDNESS:
            yield "treat", _treats(pen, speaker)
        if topic in _HEARD:
            yield _HEARD[topic], (said,)
