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
from narrator.games.alien_survivor.prose.picker import Picker, paragraph
from narrator.games.alien_survivor.prose.shapes import Pool
from narrator.games.alien_survivor.prose.templates import Cast, named_once
from narrator.games.alien_survivor.rules import events as ev

Lines = Iterator[Line]


@singledispatch
def solo_lines(event: Event, picker: Picker, beat: Beat) -> Lines:
    """`picker` holds the state before the beat."""
    return book_lines(beat)


def _told(beat: Beat, *texts: str) -> Lines:
    yield from paragraph(*texts)
    yield from book_lines(beat)


def _next(picker: Picker, event: Event, pool: Pool, cast: Cast) -> str:
    """The next of the lines kept for this kind of event."""
    return picker.tell(picker.count(type(event)), cast, pool)


def then(picker: Picker, beat: Beat) -> Picker:
    """The state after the beat, without counting the beat as past."""
    return replace(picker, state=beat.after)


@solo_lines.register
def _(event: ev.SceneOpened, picker: Picker, beat: Beat) -> Lines:
    picker = then(picker, beat)
    if event.by == "start":
        yield from arrivals.opening(picker)
    yield from paragraph(arrivals.arrival(picker, event), arrivals.turning_hour(picker))
    if event.revisit:
        yield arrivals.heading(picker)
        yield from paragraph(arrivals.revisit(picker))


@solo_lines.register
def _(event: ev.Boarded, picker: Picker, beat: Beat) -> Lines:
    return _told(beat, picker.tell(0, Cast(), picker.prose.setting.arrivals.boarding))


@solo_lines.register(ev.RestFound)
@solo_lines.register(ev.ObstaclePlaced)
def _(event: ev.RestFound | ev.ObstaclePlaced, picker: Picker, beat: Beat) -> Lines:
    recalled = arrivals.recalled(picker, event.recalls)
    picker, placed = then(picker, beat), isinstance(event, ev.ObstaclePlaced)
    if isinstance(event, ev.ObstaclePlaced) and event.by:
        yield from book_lines(beat)
        return
    if not beat.before.scene.revisit:
        yield arrivals.heading(picker)
    foes = picker.state.obstacle.foes if placed and picker.state.obstacle else ()
    if event.own and event.own.scene:
        yield Line("prose", event.own.scene, modelled=True)
    else:
        yield from paragraph(
            arrivals.surroundings(picker), arrivals.entrance(picker, foes), recalled
        )
    # With one way past, the view's list of foes says it all.
    if isinstance(event, ev.RestFound) or len(event.routes) > 1:
        yield from book_lines(beat)


@solo_lines.register
def _(event: ev.FoesArrived, picker: Picker, beat: Beat) -> Lines:
    picker = then(picker, beat)
    if not event.pursuing:
        return _told(beat, arrivals.entrance(picker, event.foes))
    cast = picker.cast(None, foe=event.foes[0].id)
    return _told(beat, _next(picker, event, picker.prose.telling.beats.pursued, cast))


@solo_lines.register
def _(event: ev.Threatened, picker: Picker, beat: Beat) -> Lines:
    return paragraph(arrivals.threat(picker, event))


@solo_lines.register
def _(event: ev.HandedOver, picker: Picker, beat: Beat) -> Lines:
    return _told(beat, crew_lines.on_handing_over(picker, event))


@solo_lines.register(ev.Helped)
@solo_lines.register(ev.HeldBack)
def _(event: ev.Helped | ev.HeldBack, picker: Picker, beat: Beat) -> Lines:
    given = [each for each in (event, *beat.attached) if isinstance(each, crew_lines.Answer)]
    own_roll = event.roller == picker.state.player
    yield from paragraph(crew_lines.on_helping(picker, given))
    if own_roll or not any(isinstance(later, ev.Rolled) for later in beat.later):
        yield from book_lines(beat, tuple(crew_lines.reason(picker, answer) for answer in given))


@solo_lines.register
def _(event: ev.SteppedIn, picker: Picker, beat: Beat) -> Lines:
    return _told(beat, *crew_lines.on_stepping_in(picker, event))


@solo_lines.register
def _(event: ev.RouteTaken, picker: Picker, beat: Beat) -> Lines:
    obstacle = picker.state.obstacle
    if obstacle and picker.piece and picker.piece.reasonable:
        fought = not picker.state.route(obstacle, event.route).parley
        pool = picker.prose.telling.beats.no_more_talk if fought else ()
        yield from paragraph(_next(picker, event, pool, Cast()))


def _mid_run(roll: ev.Rolled, beat: Beat) -> bool:
    """Of a crewmate's rolls in a row, only the first, the last and the costly get prose."""
    earlier, later = (
        [each.character for each in run if isinstance(each, ev.Rolled)]
        for run in (beat.earlier, beat.later)
    )
    survived = beat.after.crew[roll.character].alive
    return earlier[-1:] == later[:1] == [roll.character] and roll.damage < 2 and survived


@solo_lines.register
def _(event: ev.Rolled, picker: Picker, beat: Beat) -> Lines:
    yield from book_lines(beat)
    if _mid_run(event, beat):
        return
    cries = [outcomes.cry(picker, each) for each in beat.attached if isinstance(each, ev.Hurt)]
    told = outcomes.outcome(picker, event, beat.attached)
    yield from paragraph(*named_once(told, picker.person(event.character)), *cries)


@solo_lines.register
def _(event: ev.Hurt, picker: Picker, beat: Beat) -> Lines:
    return _told(beat, outcomes.wound(picker, event))


@solo_lines.register
def _(event: ev.PushedThrough, picker: Picker, beat: Beat) -> Lines:
    pushed = picker.prose.telling.beats.pushed
    return paragraph(_next(picker, event, pushed, picker.cast(event.character)))


@solo_lines.register
def _(event: ev.ObstacleEnded, picker: Picker, beat: Beat) -> Lines:
    beats = picker.prose.telling.beats
    pool = {"around": beats.around, "left": beats.left}.get(event.how, ())
    turn = picker.count(ev.ObstacleEnded, lambda past: past.how == event.how)
    return _told(beat, picker.tell(turn, picker.cast(event.character), pool))


@solo_lines.register
def _(event: ev.WayOutOffered, picker: Picker, beat: Beat) -> Lines:
    return _told(beat, _next(picker, event, picker.prose.telling.beats.way_out, Cast()))


@solo_lines.register
def _(event: ev.Abandoned, picker: Picker, beat: Beat) -> Lines:
    cast = picker.cast(event.characters[0])
    return _told(beat, _next(picker, event, picker.prose.telling.beats.abandoned, cast))


@solo_lines.register
def _(event: ev.FoeFollowed, picker: Picker, beat: Beat) -> Lines:
    cast = picker.cast(event.character, foe=event.foe.id)
    return _told(beat, _next(picker, event, picker.prose.telling.beats.followed, cast))


@solo_lines.register
def _(event: ev.ConditionCleared, picker: Picker, beat: Beat) -> Lines:
    pool = picker.prose.telling.cleared.get(event.condition, ())
    return _told(beat, _next(picker, event, pool, picker.cast(event.character)))


@solo_lines.register
def _(event: ev.RashActPrompted, picker: Picker, beat: Beat) -> Lines:
    return _told(
        beat, _next(picker, event, picker.prose.telling.beats.rash, picker.cast(event.character))
    )


@solo_lines.register
def _(event: ev.Refreshed, picker: Picker, beat: Beat) -> Lines:
    beats = picker.prose.telling.beats
    pool = beats.flashback if event.flashback else beats.rested
    yield from _told(beat, _next(picker, event, pool, Cast()))
    if picker.state.fate == "ghost":
        yield from paragraph(*crew_lines.overseen(picker, event))


@solo_lines.register
def _(event: ev.Said, picker: Picker, beat: Beat) -> Lines:
    speaker = picker.state.crew[event.character]
    if not (speaker.alive or speaker.dying):
        yield from paragraph(_next(picker, event, picker.prose.telling.beats.bodiless, Cast()))
    elif event.deed:
        yield from paragraph(*deeds.deed(picker, event))
    elif not any(isinstance(later, ev.Answered) for later in beat.later):
        yield from paragraph(_next(picker, event, picker.prose.telling.beats.unheard, Cast()))


def _confides(event: Event, picker: Picker) -> bool:
    return isinstance(event, ev.AdvanceEarned) and (event.source, event.character) == (
        "bullet",
        picker.state.player,
    )


@solo_lines.register
def _(event: ev.Answered, picker: Picker, beat: Beat) -> Lines:
    confided = any(_confides(each, picker) for each in (*beat.earlier, *beat.later))
    return paragraph(replies.reply(picker, event, confided), speaker=event.character)


@solo_lines.register
def _(event: ev.FavourAsked, picker: Picker, beat: Beat) -> Lines:
    yield from book_lines(beat)
    yield from paragraph(idea_lines.favour(picker, event), speaker=event.to)


@solo_lines.register
def _(event: Asked, picker: Picker, beat: Beat) -> Lines:
    if event.outside:
        figures = scene_answers.outside(picker, event.character, event.text)
        yield Line("aside", figures or picker.prose.ideas.told.outside)
    else:
        asked = replace(picker, take=picker.take + picker.count(Asked))
        yield from paragraph(scene_answers.answer(asked, event.character, event.text))


@solo_lines.register
def _(event: ev.AdvanceEarned, picker: Picker, beat: Beat) -> Lines:
    told_already = any(
        isinstance(each, ev.Said | ev.Rolled | ev.Answered) and each.character == event.character
        for each in beat.earlier[-3:]
    )
    if event.bullet is None or told_already:
        return book_lines(beat)
    lead = ""
    if event.character == picker.state.player:
        turn = picker.count(ev.AdvanceEarned, lambda past: _confides(past, picker))
        lead = picker.tell(turn, picker.cast(event.character), picker.prose.telling.beats.confided)
    return _told(beat, lead, crew_lines.opening_up(picker, event.character, event.bullet))


@solo_lines.register
def _(event: ev.SecretRevealed, picker: Picker, beat: Beat) -> Lines:
    if event.how == "ending":
        return
    if spoken := crew_lines.confession(picker, event):
        yield from paragraph(spoken, speaker=event.character)
        yield Line("rule", f"{picker.state.name(event.character)}'s secret is out.")
    else:
        yield from book_lines(beat)
    answered = any(isinstance(later, ev.Answered) for later in beat.later)
    if event.how == "told" and event.character == picker.state.player and not answered:
        yield from paragraph(crew_lines.on_hearing_a_secret(picker))


@solo_lines.register
def _(event: ev.HeadTaken, picker: Picker, beat: Beat) -> Lines:
    cast = picker.cast(event.character, event.carrier)
    return _told(beat, picker.tell(0, cast, picker.prose.telling.beats.head))


@solo_lines.register
def _(event: ev.Detonated, picker: Picker, beat: Beat) -> Lines:
    return _told(
        beat, picker.tell(0, picker.cast(event.character), picker.prose.telling.beats.blast)
    )


@solo_lines.register
def _(event: ev.Died, picker: Picker, beat: Beat) -> Lines:
    scene = crew_lines.death(picker, event.character, beat.later)
    yield from _told(beat, *scene)
    if scene and len(beat.after.living) > 1 and not beat.after.dying:
        yield from paragraph(
            crew_lines.mourning(picker, event.character),
            crew_lines.remembered(picker, event.character),
        )


@solo_lines.register
def _(event: ev.ReserveOffered, picker: Picker, beat: Beat) -> Lines:
    return _told(
        beat, picker.tell(0, picker.cast(event.character), picker.prose.setting.arrivals.reserve)
    )


@solo_lines.register
def _(event: ev.ReserveAnswered, picker: Picker, beat: Beat) -> Lines:
    beats = picker.prose.telling.beats
    pool = beats.joined if event.joined else beats.declined
    return _told(beat, picker.tell(0, picker.cast(event.character), pool))


@solo_lines.register
def _(event: ev.FateChosen, picker: Picker, beat: Beat) -> Lines:
    beats = picker.prose.telling.beats
    pool = {"ghost": beats.ghost, "playing": beats.taken_over}.get(event.fate, ())
    return paragraph(picker.tell(0, picker.cast(event.character), pool))


@solo_lines.register
def _(event: ev.DuelBegan, picker: Picker, beat: Beat) -> Lines:
    cast = picker.cast(event.character, event.target)
    return _told(beat, _next(picker, event, picker.prose.telling.beats.duel, cast))


@solo_lines.register
def _(event: ev.TruthRevealed, picker: Picker, beat: Beat) -> Lines:
    return paragraph(arrivals.discovery(picker, event))


@solo_lines.register
def _(event: ev.GameEnded, picker: Picker, beat: Beat) -> Lines:
    yield from epilogue.ending(picker, event.survivor)
    yield from book_lines(beat)
