"""Prose for what the crew say and do between rolls."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.english.cues import mentions
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.templates import Cast, Person, fill, uncapital
from narrator.games.alien_survivor.rules import events as ev

Answer = ev.Helped | ev.HeldBack
_CONFESSED = ("told", "pressed", "dying")


def reason(picker: Picker, answer: Answer) -> str:
    character = picker.state.content.characters[answer.character]
    motive = "" if _dead(answer) else picker.prose.telling.motives.get(answer.why, "")
    return fill(motive, Cast(Person(character.name, character.pronoun)))


def on_helping(picker: Picker, answers: Sequence[Answer]) -> str:
    """One voice at most: whoever has been heard least, and a helper before one who holds back."""
    scenes = {answer: _scenes_like(picker, answer) for answer in answers if _voiced(picker, answer)}
    for answer in sorted(scenes, key=lambda a: (isinstance(a, ev.HeldBack), len(scenes[a]))):
        unheard = picker.state.scene.number not in scenes[answer]
        if unheard and (words := _helping_words(picker, answer, len(scenes[answer]))):
            return words
    return ""


def _dead(answer: Answer) -> bool:
    return isinstance(answer, ev.Helped) and answer.dead


def _voiced(picker: Picker, answer: Answer) -> bool:
    """A crewmate's roll names its helpers, so only the dead get words of their own there."""
    player = picker.state.player
    return answer.character != player and (answer.roller == player or _dead(answer))


def _scenes_like(picker: Picker, answer: Answer) -> set[int]:
    """Those in which the same character has given the same answer."""
    scenes, scene = set(), 0
    for past in picker.earlier:
        if type(past) is ev.SceneOpened:
            scene = past.scene
        elif (type(past) is ev.Helped or type(past) is ev.HeldBack) and past.type == answer.type:
            same = (past.character, _dead(past)) == (answer.character, _dead(answer))
            scenes |= {scene} if same and _voiced(picker, past) else set()
    return scenes


def _helping_words(picker: Picker, answer: Answer, turn: int) -> str:
    seat = answer.character
    if _dead(answer):
        pool = picker.prose.voice(seat).haunts or picker.prose.telling.anyone.haunts
        return picker.tell(turn, picker.cast(seat), pool) if turn < len(pool) else ""
    if not picker.state.crew[seat].alive:
        return ""
    gives = isinstance(answer, ev.Helped)
    return picker.speak(seat, turn, lambda v: v.helps if gives else v.holds_back, answer.roller)


def on_stepping_in(picker: Picker, event: ev.SteppedIn) -> list[str]:
    cast = picker.cast(event.character, event.instead_of)
    turn = picker.count(ev.SteppedIn, lambda past: past.character == event.character)
    return [
        picker.tell(picker.count(ev.SteppedIn), cast, picker.prose.telling.beats.stepped_in),
        picker.speak(event.character, turn, lambda voice: voice.steps_in, event.instead_of),
    ]


def on_handing_over(picker: Picker, event: ev.HandedOver) -> str:
    """One who agrees speaks on stepping in."""
    turn = picker.count(ev.HandedOver, lambda past: past.to == event.to and not past.agreed)
    return (
        ""
        if event.agreed
        else picker.speak(event.to, turn, lambda v: v.holds_back, event.character)
    )


def opening_up(picker: Picker, seat: Seat, bullet: int) -> str:
    """A bullet point, talked about or shown. The player's is only shown: their words are theirs."""
    scenes = (
        picker.prose.voice(seat).bullet(bullet).scenes
        or picker.prose.telling.anyone.bullet(0).scenes
    )
    text = picker.state.content.characters[seat].bullets[bullet].text
    cast = picker.cast(seat, words=uncapital(text))
    if seat == picker.state.player:
        return fill(scenes[-1], cast)
    rests = picker.past(ev.Refreshed)
    flashback = picker.state.scene.refreshed and bool(rests) and rests[-1].flashback
    turn = picker.count(
        ev.AdvanceEarned, lambda past: (past.character, past.bullet) == (seat, bullet)
    )
    return fill(scenes[(turn + flashback + picker.take) % len(scenes)], cast)


def overseen(picker: Picker, rest: ev.Refreshed) -> list[str]:
    """A dead player has no one to talk to, and is shown a crewmate's flashback instead."""
    turn = picker.count(ev.Refreshed)
    member = picker.state.crew[rest.characters[turn % len(rest.characters)]]
    bullets = picker.prose.voice(member.id).bullets
    fresh = [
        each.scenes[-1]
        for n, each in enumerate(bullets)
        if each.scenes and n not in member.bullets_used
    ]
    if not fresh:
        return []
    cast = picker.cast(member.id)
    return [
        picker.tell(turn, cast, picker.prose.telling.beats.overseen),
        fill(fresh[turn % len(fresh)], cast),
    ]


def bullet_question(picker: Picker, seat: Seat, bullet: int) -> str:
    question = picker.prose.voice(seat).bullet(bullet).question
    text = picker.state.content.characters[seat].bullets[bullet].text
    cast = picker.cast(seat, words=uncapital(text))
    return fill(question or picker.prose.telling.anyone.bullet(0).question, cast)


def confession(picker: Picker, event: ev.SecretRevealed) -> str:
    speech = picker.prose.voice(event.character).confession
    if not speech or event.character == picker.state.player or event.how not in _CONFESSED:
        return ""
    beats, cast = picker.prose.telling.beats, picker.cast(event.character)
    lead = beats.confessing_late if event.how == "dying" else beats.confessing
    return f"{picker.tell(picker.count(ev.SecretRevealed), cast, lead)} “{fill(speech, cast)}”"


def on_hearing_a_secret(picker: Picker) -> str:
    """A crewmate's word on the player's own."""
    hearers = [member.id for member in picker.state.living if member.id != picker.state.player]
    seat = picker.state.scene.partner or next(iter(hearers), None)
    if seat not in hearers:
        return ""
    return picker.speak(seat, 0, lambda voice: voice.replies.get("revealed", ()), None)


def death(picker: Picker, seat: Seat, later: Sequence[Event]) -> list[str]:
    """`picker` holds the state before the death is final."""
    state, voice = picker.state, picker.prose.voice(seat)
    last_acts = (a for a in (*picker.earlier, *later) if isinstance(a, ev.Detonated | ev.HeadTaken))
    if any(act.character == seat for act in last_acts):
        return []
    scenes = [scene for scene in (voice.death, picker.prose.telling.anyone.death) if scene]
    scene = scenes[picker.take % len(scenes)]
    if seat == state.player or not voice.last_words:
        return [fill(scene, picker.cast(seat))]
    words = picker.quote(seat, voice.last_words, None)
    return [words, fill(scene.replace("{Who}", "{They}", 1), picker.cast(seat))]


def mourning(picker: Picker, dead: Seat) -> str:
    """`picker` holds the state before the death is final."""
    mourners = [member.id for member in picker.state.living if member.id != picker.state.player]
    turn = len(picker.state.deaths)
    if not mourners:
        return picker.tell(turn, picker.cast(dead), picker.prose.telling.beats.bereft)
    seat = mourners[turn % len(mourners)]
    speech = picker.pick(turn, picker.prose.voice(seat).mourns, picker.prose.telling.anyone.mourns)
    return picker.quote(seat, speech, dead)


def remembered(picker: Picker, dead: Seat) -> str:
    """What passed between the player and someone who is now dead."""
    state, turn = picker.state, len(picker.state.deaths)
    if dead == state.player or state.player is None:
        return ""
    for kept in reversed(state.fiction):
        to_them = kept.holder == dead or mentions(kept.name, [state.name(dead)])
        if kept.sort == "promise" and to_them:
            cast = picker.cast(state.player, words=kept.name.rstrip(".!"))
            return picker.tell(turn, cast, picker.prose.telling.beats.promised)
    if picker.count(ev.SteppedIn, lambda s: (s.character, s.instead_of) == (dead, state.player)):
        return picker.tell(
            turn, picker.cast(state.player, dead), picker.prose.ideas.told.blow_taken
        )
    return ""
