"""Prose for what the crew say and do between rolls."""

from collections.abc import Sequence

from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.story.pen import Pen
from narrator.games.alien_survivor.story.templates import Cast, Person, fill, uncapital
from narrator.games.alien_survivor.words import mentions

Answer = ev.Helped | ev.HeldBack


def reason(pen: Pen, answer: Answer) -> str:
    character = pen.state.content.characters[answer.character]
    motive = pen.prose.telling.motives.get(answer.why, "")
    return fill(motive, Cast(Person(character.name, character.pronoun)))


def on_helping(pen: Pen, answers: Sequence[Answer]) -> str:
    """One voice at most: whoever has been heard least, and a helper before one who holds back."""

    def heard(answer: Answer) -> int:
        return sum(
            past.character == answer.character and _dead(past) == _dead(answer)
            for past in pen.state.recent
            if type(past) is type(answer) and isinstance(past, Answer)
        )

    for answer in sorted(answers, key=lambda each: (isinstance(each, ev.HeldBack), heard(each))):
        if words := _helping_words(pen, answer, heard(answer)):
            return words
    return ""


def _dead(answer: Answer) -> bool:
    return isinstance(answer, ev.Helped) and answer.dead


def _helping_words(pen: Pen, answer: Answer, turn: int) -> str:
    seat = answer.character
    if isinstance(answer, ev.HeldBack):
        if not pen.state.crew[seat].alive or answer.roller != pen.state.player:
            return ""
        return pen.speak(seat, turn, lambda voice: voice.holds_back, answer.roller)
    if not answer.dead:
        return pen.speak(seat, turn, lambda voice: voice.helps, answer.roller)
    own = pen.prose.voice(seat).haunts
    if turn < len(own):
        return pen.tell(turn, pen.cast(seat), own)
    # The dead share the common lines, so those are counted for all of them together.
    common = pen.prose.telling.anyone.haunts
    spent = sum(
        max(0, sum(member.haunted.values()) - len(pen.prose.voice(member.id).haunts))
        for member in pen.state.crew.values()
    )
    return pen.tell(spent, pen.cast(seat), common) if spent < len(common) else ""


def on_stepping_in(pen: Pen, event: ev.SteppedIn) -> list[str]:
    cast = pen.cast(event.character, event.instead_of)
    turn = pen.count(ev.SteppedIn, lambda past: past.character == event.character)
    return [
        pen.tell(pen.count(ev.SteppedIn), cast, pen.prose.telling.beats.stepped_in),
        pen.speak(event.character, turn, lambda voice: voice.steps_in, event.instead_of),
    ]


def on_handing_over(pen: Pen, event: ev.HandedOver) -> str:
    turn = pen.count(ev.HandedOver, lambda past: (past.to, past.agreed) == (event.to, event.agreed))
    return pen.speak(
        event.to,
        turn,
        lambda voice: voice.steps_in if event.agreed else voice.holds_back,
        event.character,
    )


def topic_of(pen: Pen, words: str) -> str:
    for topic, cues in pen.prose.telling.topics.items():
        if mentions(words, cues):
            return topic
    return "question" if words.rstrip().endswith("?") else "other"


def _replies(pen: Pen) -> list[tuple[Seat, str]]:
    """Who has replied so far, and on what topic."""
    replies, topic = [], "other"
    for event in pen.state.recent:
        if isinstance(event, ev.Answered):
            replies.append((event.character, topic))
        topic = _prompted(pen, event) or topic
    return replies


def _prompted(pen: Pen, event: Event) -> str:
    if isinstance(event, ev.Said):
        return topic_of(pen, event.text)
    confided = isinstance(event, ev.AdvanceEarned) and event.character == pen.state.player
    return "confided" if confided else ""


def reply(pen: Pen, event: ev.Answered, confided: bool) -> str:
    """To the player's last words; `confided` when those told of a bullet point."""
    seat, said = event.character, pen.past(ev.Said)
    if event.bullet is not None:
        return opening_up(pen, seat, event.bullet)
    topic = "confided" if confided or not said else topic_of(pen, said[-1].text)
    turn = _replies(pen).count((seat, topic))
    if event.mood == "cold" and topic not in ("sorry", "anger"):
        topic, turn = "cold", pen.count(ev.Answered, lambda past: past.mood == "cold")
    own, common = pen.prose.voice(seat).replies, pen.prose.telling.anyone.replies
    speech = pen.pick(turn, own.get(topic, ()), common.get(topic, ()), own.get("other", ()))
    return pen.quote(seat, speech or pen.pick(turn, common["other"]), event.to, len(said))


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


def bullet_question(pen: Pen, seat: Seat, bullet: int) -> str:
    question = pen.prose.voice(seat).bullet(bullet).question
    text = pen.state.content.characters[seat].bullets[bullet].text
    cast = pen.cast(seat, words=uncapital(text))
    return fill(question or pen.prose.telling.anyone.bullet(0).question, cast)


def confession(pen: Pen, event: ev.SecretRevealed) -> str:
    if event.character == pen.state.player or event.how not in ("told", "dying"):
        return ""
    return pen.quote(event.character, pen.prose.voice(event.character).confession, None)


def death(pen: Pen, seat: Seat, later: Sequence[Event]) -> list[str]:
    """`pen` holds the state before the death is final."""
    state, voice = pen.state, pen.prose.voice(seat)
    last_acts = (*state.recent, *later)
    if any(
        isinstance(act, ev.Detonated | ev.HeadTaken) and act.character == seat for act in last_acts
    ):
        return []
    scenes = [scene for scene in (voice.death, pen.prose.telling.anyone.death) if scene]
    words = "" if seat == state.player else pen.quote(seat, voice.last_words, None)
    return [words, fill(scenes[pen.take % len(scenes)], pen.cast(seat))]


def mourning(pen: Pen, dead: Seat) -> str:
    mourners = [member.id for member in pen.state.living if member.id != pen.state.player]
    turn = len(pen.state.deaths)
    if not mourners:
        return pen.tell(turn, pen.cast(dead), pen.prose.telling.beats.bereft)
    seat = mourners[turn % len(mourners)]
    pool = pen.prose.voice(seat).mourns or pen.prose.telling.anyone.mourns
    return pen.quote(seat, pen.pick(turn, pool), dead)
