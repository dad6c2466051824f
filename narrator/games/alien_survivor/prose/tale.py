"""A table's books as sentences of a story. They claim nothing that the events do not hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import singledispatch
from typing import Any

from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.core.tabletop import sentence
from narrator.core.text import listed
from narrator.english.cues import mentions
from narrator.english.nouns import definite, indefinite
from narrator.english.numbers import CARDINALS
from narrator.english.tale import ledger_sentence
from narrator.games.alien_survivor.prose.beats import Beat, beats
from narrator.games.alien_survivor.prose.templates import Cast, fill, mild
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import Foe, State

BADLY = 3  # damage at once, or Health left
_ENDINGS = {
    "around": "They give it up, and look for another way",
    "left": "They break off and run",
    "called": "They get away",
    "skipped": "They leave it alone",
}


def tale(before: State, events: Sequence[Event]) -> Iterator[Line]:
    for beat in beats(before, events):
        event = beat.event
        staged = isinstance(event, ev.ObstaclePlaced | ev.RestFound)
        if staged and beat.after.place and not beat.after.scene.title:
            yield Line("heading", f"Scene {beat.after.scene.number}: {beat.after.place}")
        if isinstance(event, ev.SceneOpened):
            yield Line("heading", f"Scene {event.scene}")
        if text := sentence(told(event, beat)):
            yield Line("prose", text, audience=event.audience)


@singledispatch
def told(event: Event, beat: Beat) -> str:
    return ""


def _in_turn(state: State, *options: str) -> str:
    return options[state.clock % len(options)]


def _foes(foes: Sequence[Foe], state: State) -> str:
    nouns = [state.noun(foe) for foe in foes]
    groups = {state.noun(foe): foe for foe in foes}
    return listed(
        [
            f"{CARDINALS[nouns.count(noun)]} {state.plural(foe)}"
            if nouns.count(noun) > 1
            else indefinite(noun)
            for noun, foe in groups.items()
        ]
    )


def _described(foes: Sequence[Foe]) -> str:
    return " ".join(sentence(note) for note in dict.fromkeys(foe.note for foe in foes))


def _obstacle(state: State) -> str:
    piece = state.obstacle and state.obstacle.piece
    return definite(piece.name) if piece and piece.name else "what is in the way"


@told.register(ev.ObstaclePlaced)
@told.register(ev.RestFound)
def _(event: ev.ObstaclePlaced | ev.RestFound, beat: Beat) -> str:
    state = beat.after
    written = state.content.pieces.get(event.piece or "")
    scene = mild(fill(written.scene, Cast())) if written and not event.own else ""
    if isinstance(event, ev.RestFound) or event.shakes_off:
        return scene
    if event.foes:
        more = [f for later in beat.later if isinstance(later, ev.FoesArrived) for f in later.foes]
        foes = (*event.foes, *more)
        met = _in_turn(state, "They run into", "They are set upon by", "In their way they find")
        return f"{scene} {met} {_foes(foes, state)}. {_described(foes)}".strip()
    named = event.own and event.own.name
    return f"In their way is {indefinite(named)}" if named else scene


@told.register
def _(event: ev.FoesArrived, beat: Beat) -> str:
    if any(isinstance(earlier, ev.ObstaclePlaced) for earlier in beat.earlier):
        return ""
    come = "comes" if len(event.foes) == 1 else "come"
    return (
        f"Into the fight {come} {_foes(event.foes, beat.after)}. {_described(event.foes)}".strip()
    )


@told.register
def _(event: ev.FoeChanged, beat: Beat) -> str:
    if event.foe is None or event.gone == "removed":
        return ""
    foe = beat.before.foe_name(event.foe, article=True)
    if not event.gone:
        return f"They come to know {foe} as {definite(event.name)}" if event.name else event.note
    gone = _together(
        beat, lambda other: isinstance(other, ev.FoeChanged) and other.gone == event.gone
    )
    if len(gone) > 1:
        foes = _foes([beat.before.foe(each.foe) for each in gone], beat.before)
        return f"{definite(foes)} {'die' if event.gone == 'dead' else 'get away'}"
    return f"{foe} {'dies' if event.gone == 'dead' else 'gets away'}" if gone else ""


@told.register
def _(event: ev.Threatened, beat: Beat) -> str:
    state = beat.before
    goes = _in_turn(state, "goes for", "turns on", "comes at")
    foe = state.foe_name(event.foe, article=True)
    return "" if event.why == "engaged" else f"{foe} {goes} {state.name(event.character)}"


@told.register
def _(event: ev.SteppedIn, beat: Beat) -> str:
    names = beat.before.names
    return f"{names[event.character]} steps in front of {names[event.instead_of]}"


@told.register
def _(event: ev.Rolled, beat: Beat) -> str:
    state, name = beat.before, beat.before.name(event.character)
    wounds = [_wound(each, beat) for each in beat.attached if isinstance(each, ev.Hurt)]
    if event.test == "duel":
        return " ".join([f"{name} strikes.", *wounds]).strip()
    helpers = [
        state.name(seat) if state.crew[seat].alive else f"the memory of {state.name(seat)}"
        for seat in event.helpers
    ]
    helped = f", with help from {listed(helpers)}," if helpers else ","
    usual, target, result = _attempt(event, beat)
    deed = _own_words(event, name, target) or (usual and f"{usual} {target}")
    return " ".join([f"{name} {deed.strip()}{helped} {result}."] * bool(deed) + wounds).strip()


def _attempt(event: ev.Rolled, beat: Beat) -> tuple[str, str, str]:
    """A verb for it, what it is against, and what comes of it."""
    state = beat.before
    if hit := next((each for each in beat.attached if isinstance(each, ev.FoeHit)), None):
        again = state.obstacle and state.obstacle.last == (event.character, hit.foe)
        verb = "keeps at" if again else _in_turn(state, "takes on", "goes at", "fights")
        won = _in_turn(state, "and wins", "and that settles it", "and finishes the job")
        gained = _in_turn(state, "and it half works", "and gains some ground")
        result = won if not hit.difficulty else gained if hit.hits else "and gets nowhere"
        return verb, state.foe_name(hit.foe, article=True), result
    if event.test == "drive":
        return "takes the wheel", "", "and it works" if event.hits else "and gets nowhere"
    if state.obstacle and not state.obstacle.shakes_off:
        result = "and gets them past" if event.passed else "and it goes wrong"
        return "tackles", _obstacle(state), result
    return "", "", "and it works" if event.passed else "and it goes wrong"


def _own_words(roll: ev.Rolled, name: str, target: str) -> str:
    """The narrator's words for the deed, short of its dice, if they can follow the name."""
    said = re.split(r",| with | using | against ", roll.action.removeprefix(name))[0].strip(" .")
    words = said.split()
    dice = (roll.trait or "", *roll.tags, "pool", "rolls", "helps")
    if not words or not words[0].endswith("s") or mentions(said, dice):
        return ""
    return f"{said} {target}" if len(words) == 1 else said


def _dies(seat: Seat, beat: Beat) -> bool:
    return any(isinstance(later, ev.Died) and later.character == seat for later in beat.later)


def _wound(hurt: ev.Hurt, beat: Beat) -> str:
    name = beat.before.name(hurt.character)
    if not hurt.health:
        return "" if _dies(hurt.character, beat) else f"{name} goes down."
    if hurt.health <= BADLY:
        return f"{name} is hurt, and cannot take much more."
    if hurt.damage >= BADLY:
        return f"{name} is badly hurt."
    return _in_turn(beat.before, f"{name} is hurt doing it.", f"It costs {name} some blood.")


def _together(beat: Beat, alike: Callable[[Event], object]) -> list[Any]:
    """The events that are told in one sentence with this one, if it is the first of them."""
    return [] if any(map(alike, beat.earlier)) else [beat.event, *filter(alike, beat.later)]


@told.register
def _(event: ev.Hurt, beat: Beat) -> str:
    if event.cause != "blast":
        return _wound(event, beat)
    caught = _together(beat, lambda other: isinstance(other, ev.Hurt))
    names = [beat.before.name(each.character) for each in caught]
    return f"The blast catches {listed(names)}" if names else ""


@told.register
def _(event: ev.Overruled, beat: Beat) -> str:
    def effect(other: Event) -> tuple[object, ...]:
        if not isinstance(other, ev.Overruled):
            return ()
        return other.what, other.note, other.value > other.was, other.value == 0

    if event.what != "health" or not event.character:
        return ""
    alike = _together(beat, lambda other: effect(other) == effect(event))
    names, note = [beat.before.name(each.character) for each in alike], event.note.rstrip(".")
    if not names:
        return ""
    are, first = "is" if len(names) == 1 else "are", note.partition(" ")[0]
    result = f"{are} patched up" if event.value > event.was else f"{are} hurt"
    if not event.value:
        result = "" if _dies(event.character, beat) else f"{are} down"
    if first.islower() and first.endswith("ed"):
        return f"{listed(names)} {are} {note}"
    cause = f" ({note})" if note else ""
    return f"{listed(names)} {result}{cause}" if result else note


@told.register
def _(event: ev.ObstacleEnded, beat: Beat) -> str:
    quiet = event.how == "called" and not (beat.before.obstacle and beat.before.obstacle.standing)
    return "" if quiet else _ENDINGS.get(event.how, "")


@told.register
def _(event: ev.PushedThrough, beat: Beat) -> str:
    return "They push through anyway"


@told.register
def _(event: ev.ConditionGained, beat: Beat) -> str:
    condition = beat.before.content.conditions[event.condition].name.lower()
    note = f": {event.note}" if event.note else ""
    return f"{beat.before.name(event.character)} is {condition}{note}"


@told.register
def _(event: ev.ConditionCleared, beat: Beat) -> str:
    condition = beat.before.content.conditions[event.condition].name.lower()
    return f"{beat.before.name(event.character)} is no longer {condition}"


@told.register
def _(event: ev.Refreshed, beat: Beat) -> str:
    names = listed([beat.before.name(seat) for seat in event.characters])
    names = "They" if len(event.characters) == len(beat.before.living) else names
    return f"{names} {'think back to another day' if event.flashback else 'get their breath back'}"


@told.register(Recorded)
@told.register(Settled)
def _(event: Recorded | Settled, beat: Beat) -> str:
    return ledger_sentence(event, beat.before.names)


@told.register
def _(event: ev.EdgeUsed, beat: Beat) -> str:
    return f"Their preparation pays off: {definite(event.name)}"


@told.register
def _(event: ev.AdvanceEarned, beat: Beat) -> str:
    sheet = beat.before.content.characters[event.character]
    if event.bullet is None:
        return ""
    return f"The others see another side of {sheet.name}: “{sheet.bullets[event.bullet].text}.”"


@told.register
def _(event: ev.SecretRevealed, beat: Beat) -> str:
    name = beat.before.name(event.character)
    how = {"ending": f"{name} never told them this.", "dying": f"{name} has one thing left to say."}
    return f"{how.get(event.how, f'The truth about {name} comes out.')} {event.text}"


@told.register
def _(event: ev.TruthRevealed, beat: Beat) -> str:
    return f"They learn something. {event.text}"


@told.register
def _(event: ev.DuelBegan, beat: Beat) -> str:
    return f"{beat.before.name(event.character)} turns on {beat.before.name(event.target)}"


@told.register
def _(event: ev.Detonated, beat: Beat) -> str:
    return f"{beat.before.name(event.character)} self-destructs"


@told.register
def _(event: ev.HeadTaken, beat: Beat) -> str:
    return (
        f"{beat.before.name(event.carrier)} takes {beat.before.name(event.character)}'s head along"
    )


@told.register
def _(event: ev.Died, beat: Beat) -> str:
    return f"{beat.before.name(event.character)} dies there"


@told.register
def _(event: ev.ReserveAnswered, beat: Beat) -> str:
    return f"{beat.before.name(event.character)} joins them" if event.joined else ""


@told.register
def _(event: ev.Boarded, beat: Beat) -> str:
    return f"They reach {beat.before.content.map.goal}, and they are not alone"


@told.register
def _(event: ev.GameEnded, beat: Beat) -> str:
    survivor = event.survivor and beat.before.name(event.survivor)
    return f"Only {survivor} gets away" if survivor else "Nobody gets away"
