"""Lines for solo play: each beat's prose, set around its line of the books."""

from collections.abc import Iterator
from dataclasses import replace
from functools import singledispatch

from narrator.core.moves import Asked, Event
from narrator.core.story import Line
from narrator.games.alien_survivor.prose import (
    arrivals,
    crew_lines,
    deeds,
    epilogue,
    idea_lines,
    outcomes,
    replies,
    scene_answers,
)
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.books import book_lines
from narrator.games.alien_survivor.prose.picker import Pen, paragraph
from narrator.games.alien_survivor.prose.shapes import Pool
from narrator.games.alien_survivor.prose.templates import Cast, named_once
from narrator.games.alien_survivor.rules import events as ev

Lines = Iterator[Line]


@singledispatch
def solo_lines(event: Event, pen: Pen, beat: Beat) -> Lines:
    """`pen` holds the state before the beat."""
    return book_lines(beat)


def _told(beat: Beat, *texts: str) -> Lines:
    yield from paragraph(*texts)
    yield from book_lines(beat)


def _next(pen: Pen, event: Event, pool: Pool, cast: Cast) -> str:
    """The next of the lines kept for this kind of event."""
    return pen.tell(pen.count(type(event)), cast, pool)


def then(pen: Pen, beat: Beat) -> Pen:
    """The state after the beat, without counting the beat as past."""
    return replace(pen, state=beat.after)


@solo_lines.register
def _(event: ev.SceneOpened, pen: Pen, beat: Beat) -> Lines:
    pen = then(pen, beat)
    if event.by == "start":
        yield from arrivals.opening(pen)
    yield from paragraph(arrivals.arrival(pen, event), arrivals.turning_hour(pen))
    if event.revisit:
        yield arrivals.heading(pen)
        yield from paragraph(arrivals.revisit(pen))


@solo_lines.register
def _(event: ev.Boarded, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, pen.tell(0, Cast(), pen.prose.setting.arrivals.boarding))


@solo_lines.register(ev.RestFound)
@solo_lines.register(ev.ObstaclePlaced)
def _(event: ev.RestFound | ev.ObstaclePlaced, pen: Pen, beat: Beat) -> Lines:
    recalled = arrivals.recalled(pen, event.recalls)
    pen, placed = then(pen, beat), isinstance(event, ev.ObstaclePlaced)
    if isinstance(event, ev.ObstaclePlaced) and event.by:
        yield from book_lines(beat)
        return
    if not beat.before.scene.revisit:
        yield arrivals.heading(pen)
    foes = pen.state.obstacle.foes if placed and pen.state.obstacle else ()
    if event.own and event.own.scene:
        yield Line("prose", event.own.scene, modelled=True)
    else:
        yield from paragraph(arrivals.surroundings(pen), arrivals.entrance(pen, foes), recalled)
    # With one way past, the view's list of foes says it all.
    if isinstance(event, ev.RestFound) or len(event.routes) > 1:
        yield from book_lines(beat)


@solo_lines.register
def _(event: ev.FoesArrived, pen: Pen, beat: Beat) -> Lines:
    pen = then(pen, beat)
    if not event.pursuing:
        return _told(beat, arrivals.entrance(pen, event.foes))
    cast = pen.cast(None, foe=event.foes[0].id)
    return _told(beat, _next(pen, event, pen.prose.telling.beats.pursued, cast))


@solo_lines.register
def _(event: ev.Threatened, pen: Pen, beat: Beat) -> Lines:
    return paragraph(arrivals.threat(pen, event))


@solo_lines.register
def _(event: ev.HandedOver, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, crew_lines.on_handing_over(pen, event))


@solo_lines.register(ev.Helped)
@solo_lines.register(ev.HeldBack)
def _(event: ev.Helped | ev.HeldBack, pen: Pen, beat: Beat) -> Lines:
    given = [each for each in (event, *beat.attached) if isinstance(each, crew_lines.Answer)]
    own_roll = event.roller == pen.state.player
    yield from paragraph(crew_lines.on_helping(pen, given))
    if own_roll or not any(isinstance(later, ev.Rolled) for later in beat.later):
        yield from book_lines(beat, tuple(crew_lines.reason(pen, answer) for answer in given))


@solo_lines.register
def _(event: ev.SteppedIn, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, *crew_lines.on_stepping_in(pen, event))


@solo_lines.register
def _(event: ev.RouteTaken, pen: Pen, beat: Beat) -> Lines:
    obstacle = pen.state.obstacle
    if obstacle and pen.piece and pen.piece.reasonable:
        fought = not pen.state.route(obstacle, event.route).parley
        pool = pen.prose.telling.beats.no_more_talk if fought else ()
        yield from paragraph(_next(pen, event, pool, Cast()))


def _mid_run(roll: ev.Rolled, beat: Beat) -> bool:
    """Of a crewmate's rolls in a row, only the first, the last and the costly get prose."""
    earlier, later = (
        [each.character for each in run if isinstance(each, ev.Rolled)]
        for run in (beat.earlier, beat.later)
    )
    survived = beat.after.crew[roll.character].alive
    return earlier[-1:] == later[:1] == [roll.character] and roll.damage < 2 and survived


@solo_lines.register
def _(event: ev.Rolled, pen: Pen, beat: Beat) -> Lines:
    yield from book_lines(beat)
    if _mid_run(event, beat):
        return
    cries = [outcomes.cry(pen, each) for each in beat.attached if isinstance(each, ev.Hurt)]
    told = outcomes.outcome(pen, event, beat.attached)
    yield from paragraph(*named_once(told, pen.person(event.character)), *cries)


@solo_lines.register
def _(event: ev.Hurt, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, outcomes.wound(pen, event))


@solo_lines.register
def _(event: ev.PushedThrough, pen: Pen, beat: Beat) -> Lines:
    pushed = pen.prose.telling.beats.pushed
    return paragraph(_next(pen, event, pushed, pen.cast(event.character)))


@solo_lines.register
def _(event: ev.ObstacleEnded, pen: Pen, beat: Beat) -> Lines:
    beats = pen.prose.telling.beats
    pool = {"around": beats.around, "left": beats.left}.get(event.how, ())
    turn = pen.count(ev.ObstacleEnded, lambda past: past.how == event.how)
    return _told(beat, pen.tell(turn, pen.cast(event.character), pool))


@solo_lines.register
def _(event: ev.WayOutOffered, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, _next(pen, event, pen.prose.telling.beats.way_out, Cast()))


@solo_lines.register
def _(event: ev.Abandoned, pen: Pen, beat: Beat) -> Lines:
    cast = pen.cast(event.characters[0])
    return _told(beat, _next(pen, event, pen.prose.telling.beats.abandoned, cast))


@solo_lines.register
def _(event: ev.FoeFollowed, pen: Pen, beat: Beat) -> Lines:
    cast = pen.cast(event.character, foe=event.foe.id)
    return _told(beat, _next(pen, event, pen.prose.telling.beats.followed, cast))


@solo_lines.register
def _(event: ev.ConditionCleared, pen: Pen, beat: Beat) -> Lines:
    pool = pen.prose.telling.cleared.get(event.condition, ())
    return _told(beat, _next(pen, event, pool, pen.cast(event.character)))


@solo_lines.register
def _(event: ev.RashActPrompted, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, _next(pen, event, pen.prose.telling.beats.rash, pen.cast(event.character)))


@solo_lines.register
def _(event: ev.Refreshed, pen: Pen, beat: Beat) -> Lines:
    beats = pen.prose.telling.beats
    pool = beats.flashback if event.flashback else beats.rested
    yield from _told(beat, _next(pen, event, pool, Cast()))
    if pen.state.fate == "ghost":
        yield from paragraph(*crew_lines.overseen(pen, event))


@solo_lines.register
def _(event: ev.Said, pen: Pen, beat: Beat) -> Lines:
    speaker = pen.state.crew[event.character]
    if not (speaker.alive or speaker.dying):
        yield from paragraph(_next(pen, event, pen.prose.telling.beats.bodiless, Cast()))
    elif event.deed:
        yield from paragraph(*deeds.deed(pen, event))
    elif not any(isinstance(later, ev.Answered) for later in beat.later):
        yield from paragraph(_next(pen, event, pen.prose.telling.beats.unheard, Cast()))


def _confides(event: Event, pen: Pen) -> bool:
    return isinstance(event, ev.AdvanceEarned) and (event.source, event.character) == (
        "bullet",
        pen.state.player,
    )


@solo_lines.register
def _(event: ev.Answered, pen: Pen, beat: Beat) -> Lines:
    confided = any(_confides(each, pen) for each in (*beat.earlier, *beat.later))
    return paragraph(replies.reply(pen, event, confided), speaker=event.character)


@solo_lines.register
def _(event: ev.FavourAsked, pen: Pen, beat: Beat) -> Lines:
    yield from book_lines(beat)
    yield from paragraph(idea_lines.favour(pen, event), speaker=event.to)


@solo_lines.register
def _(event: Asked, pen: Pen, beat: Beat) -> Lines:
    if event.outside:
        yield Line("aside", pen.prose.ideas.told.outside)
    else:
        asked = replace(pen, take=pen.take + pen.count(Asked))
        yield from paragraph(scene_answers.answer(asked, event.character, event.text))


@solo_lines.register
def _(event: ev.AdvanceEarned, pen: Pen, beat: Beat) -> Lines:
    told_already = any(
        isinstance(each, ev.Said | ev.Rolled | ev.Answered) and each.character == event.character
        for each in beat.earlier[-3:]
    )
    if event.bullet is None or told_already:
        return book_lines(beat)
    lead = ""
    if event.character == pen.state.player:
        turn = pen.count(ev.AdvanceEarned, lambda past: _confides(past, pen))
        lead = pen.tell(turn, pen.cast(event.character), pen.prose.telling.beats.confided)
    return _told(beat, lead, crew_lines.opening_up(pen, event.character, event.bullet))


@solo_lines.register
def _(event: ev.SecretRevealed, pen: Pen, beat: Beat) -> Lines:
    if event.how == "ending":
        return
    if spoken := crew_lines.confession(pen, event):
        yield from paragraph(spoken, speaker=event.character)
        yield Line("rule", f"{pen.state.name(event.character)}'s secret is out.")
    else:
        yield from book_lines(beat)
    answered = any(isinstance(later, ev.Answered) for later in beat.later)
    if event.how == "told" and event.character == pen.state.player and not answered:
        yield from paragraph(crew_lines.on_hearing_a_secret(pen))


@solo_lines.register
def _(event: ev.HeadTaken, pen: Pen, beat: Beat) -> Lines:
    cast = pen.cast(event.character, event.carrier)
    return _told(beat, pen.tell(0, cast, pen.prose.telling.beats.head))


@solo_lines.register
def _(event: ev.Detonated, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, pen.tell(0, pen.cast(event.character), pen.prose.telling.beats.blast))


@solo_lines.register
def _(event: ev.Died, pen: Pen, beat: Beat) -> Lines:
    scene = crew_lines.death(pen, event.character, beat.later)
    yield from _told(beat, *scene)
    if scene and len(beat.after.living) > 1 and not beat.after.dying:
        yield from paragraph(
            crew_lines.mourning(pen, event.character), crew_lines.remembered(pen, event.character)
        )


@solo_lines.register
def _(event: ev.ReserveOffered, pen: Pen, beat: Beat) -> Lines:
    return _told(beat, pen.tell(0, pen.cast(event.character), pen.prose.setting.arrivals.reserve))


@solo_lines.register
def _(event: ev.ReserveAnswered, pen: Pen, beat: Beat) -> Lines:
    beats = pen.prose.telling.beats
    pool = beats.joined if event.joined else beats.declined
    return _told(beat, pen.tell(0, pen.cast(event.character), pool))


@solo_lines.register
def _(event: ev.FateChosen, pen: Pen, beat: Beat) -> Lines:
    beats = pen.prose.telling.beats
    pool = {"ghost": beats.ghost, "playing": beats.taken_over}.get(event.fate, ())
    return paragraph(pen.tell(0, pen.cast(event.character), pool))


@solo_lines.register
def _(event: ev.DuelBegan, pen: Pen, beat: Beat) -> Lines:
    cast = pen.cast(event.character, event.target)
    return _told(beat, _next(pen, event, pen.prose.telling.beats.duel, cast))


@solo_lines.register
def _(event: ev.TruthRevealed, pen: Pen, beat: Beat) -> Lines:
    return paragraph(arrivals.discovery(pen, event))


@solo_lines.register
def _(event: ev.GameEnded, pen: Pen, beat: Beat) -> Lines:
    yield from epilogue.ending(pen, event.survivor)
    yield from book_lines(beat)
