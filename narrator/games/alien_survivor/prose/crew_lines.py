"""Prose for what the crew say and do between rolls."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.games.alien_survivor.prose.picker import Pen
from narrator.games.alien_survivor.prose.templates import Cast, Person, fill, uncapital
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.words import mentions

Answer = ev.Helped | ev.HeldBack
_CONFESSED = ("told", "pressed", "dying")


def reason(pen: Pen, answer: Answer) -> str:
    character = pen.state.content.characters[answer.character]
    motive = "" if _dead(answer) else pen.prose.telling.motives.get(answer.why, "")
    return fill(motive, Cast(Person(character.name, character.pronoun)))


def on_helping(pen: Pen, answers: Sequence[Answer]) -> str:
    """One voice at most: whoever has been heard least, and a helper before one who holds back."""
    scenes = {answer: _scenes_like(pen, answer) for answer in answers if _voiced(pen, answer)}
    for answer in sorted(scenes, key=lambda a: (isinstance(a, ev.HeldBack), len(scenes[a]))):
        unheard = pen.state.scene.number not in scenes[answer]
        if unheard and (words := _helping_words(pen, answer, len(scenes[answer]))):
            return words
    return ""


def _dead(answer: Answer) -> bool:
    return isinstance(answer, ev.Helped) and answer.dead


def _voiced(pen: Pen, answer: Answer) -> bool:
    """A crewmate's roll names its helpers, so only the dead get words of their own there."""
    player = pen.state.player
    return answer.character != player and (answer.roller == player or _dead(answer))


def _scenes_like(pen: Pen, answer: Answer) -> set[int]:
    """Those in which the same character has given the same answer."""
    scenes, scene = set(), 0
    for past in pen.earlier:
        if type(past) is ev.SceneOpened:
            scene = past.scene
        elif (type(past) is ev.Helped or type(past) is ev.HeldBack) and past.type == answer.type:
            same = (past.character, _dead(past)) == (answer.character, _dead(answer))
            scenes |= {scene} if same and _voiced(pen, past) else set()
    return scenes


def _helping_words(pen: Pen, answer: Answer, turn: int) -> str:
    seat = answer.character
    if _dead(answer):
        pool = pen.prose.voice(seat).haunts or pen.prose.telling.anyone.haunts
        return pen.tell(turn, pen.cast(seat), pool) if turn < len(pool) else ""
    if not pen.state.crew[seat].alive:
        return ""
    gives = isinstance(answer, ev.Helped)
    return pen.speak(seat, turn, lambda v: v.helps if gives else v.holds_back, answer.roller)


def on_stepping_in(pen: Pen, event: ev.SteppedIn) -> list[str]:
    cast = pen.cast(event.character, event.instead_of)
    turn = pen.count(ev.SteppedIn, lambda past: past.character == event.character)
    return [
        pen.tell(pen.count(ev.SteppedIn), cast, pen.prose.telling.beats.stepped_in),
        pen.speak(event.character, turn, lambda voice: voice.steps_in, event.instead_of),
    ]


def on_handing_over(pen: Pen, event: ev.HandedOver) -> str:
    """One who agrees speaks on stepping in."""
    turn = pen.count(ev.HandedOver, lambda past: past.to == event.to and not past.agreed)
    return (
        "" if event.agreed else pen.speak(event.to, turn, lambda v: v.holds_back, event.character)
    )


def opening_up(pen: Pen, seat: Seat, bullet: int) -> str:
    """A bullet point, talked about or shown. The player's is only shown: their words are theirs."""
    scenes = (
        pen.prose.voice(seat).bullet(bullet).scenes or pen.prose.telling.anyone.bullet(0).scenes
    )
    text = pen.state.content.characters[seat].bullets[bullet].text
    cast = pen.cast(seat, words=uncapital(text))
    if seat == pen.state.player:
        return fill(scenes[-1], cast)
    rests = pen.past(ev.Refreshed)
    flashback = pen.state.scene.refreshed and bool(rests) and rests[-1].flashback
    turn = pen.count(ev.AdvanceEarned, lambda past: (past.character, past.bullet) == (seat, bullet))
    return fill(scenes[(turn + flashback + pen.take) % len(scenes)], cast)


def overseen(pen: Pen, rest: ev.Refreshed) -> list[str]:
    """A dead player has no one to talk to, and is shown a crewmate's flashback instead."""
    turn = pen.count(ev.Refreshed)
    member = pen.state.crew[rest.characters[turn % len(rest.characters)]]
    bullets = pen.prose.voice(member.id).bullets
    fresh = [
        each.scenes[-1]
        for n, each in enumerate(bullets)
        if each.scenes and n not in member.bullets_used
    ]
    if not fresh:
        return []
    cast = pen.cast(member.id)
    return [
        pen.tell(turn, cast, pen.prose.telling.beats.overseen),
        fill(fresh[turn % len(fresh)], cast),
    ]


def bullet_question(pen: Pen, seat: Seat, bullet: int) -> str:
    question = pen.prose.voice(seat).bullet(bullet).question
    text = pen.state.content.characters[seat].bullets[bullet].text
    cast = pen.cast(seat, words=uncapital(text))
    return fill(question or pen.prose.telling.anyone.bullet(0).question, cast)


def confession(pen: Pen, event: ev.SecretRevealed) -> str:
    speech = pen.prose.voice(event.character).confession
    if not speech or event.character == pen.state.player or event.how not in _CONFESSED:
        return ""
    beats, cast = pen.prose.telling.beats, pen.cast(event.character)
    lead = beats.confessing_late if event.how == "dying" else beats.confessing
    return f"{pen.tell(pen.count(ev.SecretRevealed), cast, lead)} “{fill(speech, cast)}”"


def on_hearing_a_secret(pen: Pen) -> str:
    """A crewmate's word on the player's own."""
    hearers = [member.id for member in pen.state.living if member.id != pen.state.player]
    seat = pen.state.scene.partner or next(iter(hearers), None)
    if seat not in hearers:
        return ""
    return pen.speak(seat, 0, lambda voice: voice.replies.get("revealed", ()), None)


def death(pen: Pen, seat: Seat, later: Sequence[Event]) -> list[str]:
    """`pen` holds the state before the death is final."""
    state, voice = pen.state, pen.prose.voice(seat)
    last_acts = (a for a in (*pen.earlier, *later) if isinstance(a, ev.Detonated | ev.HeadTaken))
    if any(act.character == seat for act in last_acts):
        return []
    scenes = [scene for scene in (voice.death, pen.prose.telling.anyone.death) if scene]
    scene = scenes[pen.take % len(scenes)]
    if seat == state.player or not voice.last_words:
        return [fill(scene, pen.cast(seat))]
    words = pen.quote(seat, voice.last_words, None)
    return [words, fill(scene.replace("{Who}", "{They}", 1), pen.cast(seat))]


def mourning(pen: Pen, dead: Seat) -> str:
    """`pen` holds the state before the death is final."""
    mourners = [member.id for member in pen.state.living if member.id != pen.state.player]
    turn = len(pen.state.deaths)
    if not mourners:
        return pen.tell(turn, pen.cast(dead), pen.prose.telling.beats.bereft)
    seat = mourners[turn % len(mourners)]
    speech = pen.pick(turn, pen.prose.voice(seat).mourns, pen.prose.telling.anyone.mourns)
    return pen.quote(seat, speech, dead)


def remembered(pen: Pen, dead: Seat) -> str:
    """What passed between the player and someone who is now dead."""
    state, turn = pen.state, len(pen.state.deaths)
    if dead == state.player or state.player is None:
        return ""
    for kept in reversed(state.fiction):
        to_them = kept.holder == dead or mentions(kept.name, [state.name(dead)])
        if kept.sort == "promise" and to_them:
            cast = pen.cast(state.player, words=kept.name.rstrip(".!"))
            return pen.tell(turn, cast, pen.prose.telling.beats.promised)
    if pen.count(ev.SteppedIn, lambda s: (s.character, s.instead_of) == (dead, state.player)):
        return pen.tell(turn, pen.cast(state.player, dead), pen.prose.ideas.told.blow_taken)
    return ""
