"""The beats of solo play, gathered into the passages that a model may tell."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from narrator.core.fiction import Entry, Recorded, Settled, described
from narrator.core.moves import Asked
from narrator.core.story import Line, Passage
from narrator.core.text import listed
from narrator.english.cues import mentions
from narrator.games.alien_survivor.prose import crew_lines, epilogue, scene_answers
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.prose.roll_briefs import result
from narrator.games.alien_survivor.prose.situation import about_foe
from narrator.games.alien_survivor.prose.templates import mild
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.refresh import companions
from narrator.games.alien_survivor.state import State

Told = tuple[Picker, Beat, Sequence[Line]]  # `picker` holds the state before the beat
Part = Line | Passage

# These belong to the passage before them.
_SEQUELS = (
    *(Recorded, Settled, ev.ObstacleFailed, ev.PushedThrough, ev.LeapEarned, ev.SquareSighted),
    *(ev.ConditionCleared, ev.ConditionGained, ev.AdvanceEarned, ev.Answered, ev.SteppedIn),
)
# These are as well told in written words, and so cost no call.
_WRITTEN = (
    *(ev.SceneOpened, ev.Boarded, ev.Proposed, ev.Cancelled, ev.Helped, ev.HeldBack, ev.EdgeUsed),
    *(ev.SecretDealt, ev.RouteTaken, ev.TagUnlocked, ev.RashActPrompted, ev.FoesArrived),
    ev.SteppedIn,
)
_REFUSALS = {
    "afraid": "is too badly hurt and afraid",
    "grudge": "bears a grudge",
    "selfish": "sees no gain in it",
}


def script(told: Iterable[Told]) -> list[Part]:
    parts: list[Part] = []
    for picker, beat, written in told:
        lines = [x for x in written if x.kind != "prose"] if _in_own_words(beat) else written
        last = parts[-1] if parts else None
        if isinstance(last, Passage) and _goes_on(last, beat, lines):
            parts[-1] = _longer(last, picker, beat, lines)
        else:
            parts += _parts(picker, beat, tuple(lines))
    return parts


def _in_own_words(beat: Beat) -> bool:
    """The player has played this moment themself, and other prose would tell it twice."""
    event, others = beat.event, (*beat.earlier, *beat.later)
    if isinstance(event, ev.Refreshed):
        return any(isinstance(other, ev.Said) for other in beat.later)
    own = isinstance(event, ev.AdvanceEarned) and event.character == beat.before.player
    return own and any(isinstance(other, ev.Said | ev.Proposed) for other in others)


def _goes_on(passage: Passage, beat: Beat, lines: Sequence[Line]) -> bool:
    event = beat.event
    if passage.kind == "memory" or beat.before.fate == "watching":
        return False
    if passage.kind == "events":
        starts = (ev.SceneOpened, ev.ObstaclePlaced, ev.RestFound, ev.GameEnded, ev.Said, Asked)
        return not (isinstance(event, starts) or _own_roll(beat))
    ended = isinstance(event, ev.ObstacleEnded) and passage.kind == "outcome"
    return ended or not lines or isinstance(event, _SEQUELS)


def _own_roll(beat: Beat) -> bool:
    event = beat.event
    own = isinstance(event, ev.Rolled) and event.character == beat.before.player
    return own and isinstance(event, ev.Rolled) and bool(event.action)


def _longer(passage: Passage, picker: Picker, beat: Beat, lines: Sequence[Line]) -> Passage:
    event, notes = beat.event, []
    if passage.kind == "events":
        notes = _notes(picker, beat, lines)
    elif isinstance(event, ev.Answered) and passage.kind == "talk":
        passage = replace(passage, speaker=event.character)
    elif passage.kind == "deed" and isinstance(event, Recorded) and event.entry.kind == "thing":
        notes = [f"You get {event.entry.name}, in good order."] * (
            event.entry.holder == picker.state.player
        )
    elif isinstance(event, ev.ConditionGained):
        notes = [picker.state.content.conditions[event.condition].notes[0].capitalize() + "."]
    return replace(passage, lines=(*passage.lines, *lines), result=(*passage.result, *notes))


def _notes(picker: Picker, beat: Beat, lines: Sequence[Line]) -> list[str]:
    """What a model is to retell: a roll's result, or else the written words themselves."""
    event, state = beat.event, picker.state
    if isinstance(event, ev.Rolled):
        tried = f"{state.name(event.character)} tries: {event.action or event.trait or 'anything'}."
        return [" ".join([tried, *result(picker, event, beat.attached)[0]])]
    prose = " ".join(line.text for line in lines if line.kind == "prose" and not line.graphic)
    if isinstance(event, ev.SecretRevealed) and event.how != "ending":
        return [f"{state.name(event.character)}'s secret comes out, in full: {event.text}"]
    if isinstance(event, ev.ConditionGained):
        return [f"It leaves its mark on {state.name(event.character)}: {event.note}."]
    if isinstance(event, ev.Died) and event.character == state.player:
        return ["The player's character dies. Tell it by what the others do, and give it weight."]
    if isinstance(event, ev.Died):
        return [f"{state.name(event.character)} dies. Give it weight. {prose}"]
    return [prose] * bool(prose)


def _parts(picker: Picker, beat: Beat, lines: tuple[Line, ...]) -> Iterator[Part]:
    event, state = beat.event, picker.state
    if isinstance(event, ev.GameEnded):
        yield from _ending(picker, event, lines)
    elif state.fate == "watching":
        yield from lines
    elif isinstance(event, ev.ObstaclePlaced | ev.RestFound):
        yield from lines
        yield from _memory(beat, event)
    elif answer := _answer(picker, beat, lines):
        yield answer
    elif (
        isinstance(event, ev.Helped | ev.HeldBack) and state.waiting and state.waiting.request.idea
    ):
        yield from (line for line in lines if line.kind != "prose")  # a stock remark would not fit
    elif isinstance(event, (*_WRITTEN, ev.Threatened)) or not any(x.kind == "prose" for x in lines):
        yield from lines
    else:
        yield Passage("events", lines, result=tuple(_notes(picker, beat, lines)))


def _answer(picker: Picker, beat: Beat, lines: tuple[Line, ...]) -> Passage | None:
    """The passage, if the beat answers something that the player did or said."""
    state = picker.state
    match event := beat.event:
        case Asked(outside=True):
            figures = scene_answers.outside(picker, event.character, event.text)
            return Passage("aside", lines, event.text, (figures,) * bool(figures))
        case Asked():
            return Passage("answer", lines, event.text)
        case ev.Rolled() if _own_roll(beat):
            told, doubts = result(picker, event, beat.attached)
            foe = about_foe(picker, state.foe(event.foe)) if event.foe and event.foe_kind else ""
            return Passage("outcome", lines, event.action, tuple(told), foe=foe, doubts=doubts)
        case ev.Said() if not (state.crew[event.character].alive or state.dying):
            return None
        case ev.Said() if event.deed or not (event.to or len(state.living) > 1):
            return Passage("deed", lines, event.text)
        case ev.Said():
            return Passage(
                "talk", lines, event.text, _settled(beat, event.to), speaker=event.to or ""
            )
        case ev.FavourAsked() | ev.HandedOver() if event.text:
            agreement = _agreement(state, event.to, event.agreed, event.why)
            return Passage("talk", lines, event.text, (agreement,), speaker=event.to)
        case ev.Helped() | ev.HeldBack() if any(isinstance(e, ev.Said) for e in beat.later):
            return None  # the talk that follows gives their answer
        case ev.Helped() | ev.HeldBack() if words := _called_on(state, event):
            agreement = _agreement(state, event.character, isinstance(event, ev.Helped), event.why)
            return Passage("talk", lines, words, (agreement,), speaker=event.character)
    return None


def _settled(beat: Beat, listener: str | None) -> tuple[str, ...]:
    """What the rules have made of these words already."""
    notes = []
    for event in beat.earlier:
        if isinstance(event, ev.SecretRevealed):
            notes.append(f"This is a confession, and a shock: {event.text}")
        elif isinstance(event, ev.Helped | ev.HeldBack) and event.character == listener:
            helps = isinstance(event, ev.Helped)
            notes.append(_agreement(beat.before, event.character, helps, event.why))
    return tuple(notes)


def _called_on(state: State, answer: crew_lines.Answer) -> str:
    """The player's words, if they asked this crewmate for help by name."""
    words = state.waiting.request.action if state.waiting and answer.roller == state.player else ""
    alive = state.crew[answer.character].alive
    return words if alive and mentions(words, [state.name(answer.character)]) else ""


def _agreement(state: State, seat: str, agreed: bool, why: ev.Motive) -> str:
    name = state.name(seat)
    if agreed:
        return f"Yes. {name} agrees to what the player asks."
    return f"No. {name} refuses, and {_REFUSALS.get(why, 'will not take the risk')}."


def _memory(beat: Beat, event: ev.ObstaclePlaced | ev.RestFound) -> Iterator[Passage]:
    """A written scene is tied to something of the player's: the newest, or else each in turn."""
    state = beat.before
    if event.own or getattr(event, "by", None) or event.recalls or state.fate != "playing":
        return
    scene, dead = state.scene.number, [state.name(m.id) for m in state.crew.values() if not m.alive]
    # A small model gives the deeds of the dead to whoever is left.
    threads = [e for e in state.fiction if e.may_return and not mentions(_labelled(e, state), dead)]
    edges = [entry for entry in threads if entry.kind == "edge" and entry.scene == scene - 1]
    if isinstance(event, ev.ObstaclePlaced) and edges:
        thread = edges[-1]
    elif threads and (scene % 2 or threads[-1].scene == scene - 1):
        thread = (
            threads[-1] if threads[-1].scene == scene - 1 else threads[scene // 2 % len(threads)]
        )
    else:
        return
    near = companions(state, state.player or "")
    speaker = near[scene % len(near)].id if near else ""
    yield Passage("memory", (), thread=_labelled(thread, state), speaker=speaker)


def _labelled(entry: Entry, state: State) -> str:
    lead = {"person": "You met ", "edge": "You have prepared ", "thing": "You have "}
    if entry.kind == "thing" and entry.holder == state.player and state.fate == "playing":
        return f"You still carry {entry.name}"
    return f"{lead.get(entry.kind, '') * (entry.kind != 'thing')}{described(entry, state.names)}"


def _ending(picker: Picker, event: ev.GameEnded, lines: tuple[Line, ...]) -> Iterator[Part]:
    """The escape and the last word are a model's to tell. Who backed whom is only reported."""
    state, escape = picker.state, tuple(epilogue.escape(picker, event.survivor))
    kept = tuple(line for line in lines if line.text == mild(" ".join(epilogue.kept(picker))))
    yield lines[0]
    notes = [line.text for line in escape if not line.graphic]
    lead = "This is the last scene. Settle what was promised, and put this story's own details in:"
    yield Passage("events", escape, result=(lead, *notes))
    yield from (line for line in lines[1:-1] if line not in (*escape, *kept))
    if threads := [_labelled(entry, state) for entry in state.fiction if entry.may_return]:
        left = listed([state.name(member.id) for member in state.living]) or "Nobody"
        news = (f"The story is over. Of the crew, {left} alone has got away.",)
        yield Passage("memory", kept, result=news, thread="; ".join(threads[-2:]))
    yield lines[-1]
