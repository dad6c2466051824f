"""A table's books as sentences of a story. They claim nothing that the events do not hold."""

from collections.abc import Iterator, Sequence
from functools import singledispatch

from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.story import Line
from narrator.core.tabletop import sentence
from narrator.core.text import listed
from narrator.english.nouns import definite, indefinite
from narrator.english.numbers import CARDINALS
from narrator.english.tale import ledger_sentence
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.state import Foe, State
from narrator.games.alien_survivor.story.beats import Beat, beats
from narrator.games.alien_survivor.story.templates import Cast, fill, mild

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
        met = _in_turn(state, "They run into", "Then they are facing", "In their way they find")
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
    foe = beat.before.foe_name(event.foe, article=True) if event.foe else ""
    ends = {"dead": f"{foe} dies", "fled": f"{foe} gets away", "removed": ""}
    if event.gone or not foe:
        return ends.get(event.gone, "")
    return f"They come to know {foe} as {definite(event.name)}" if event.name else event.note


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
    helpers = [
        state.name(seat) if state.crew[seat].alive else f"the memory of {state.name(seat)}"
        for seat in event.helpers
    ]
    helped = f", with help from {listed(helpers)}," if helpers else ""
    hit = next((each for each in beat.attached if isinstance(each, ev.FoeHit)), None)
    wounds = [_wound(each, state) for each in beat.attached if isinstance(each, ev.Hurt)]
    if event.test == "duel":
        return " ".join([f"{name} strikes.", *wounds])
    if hit:
        foe = state.foe_name(hit.foe, article=True)
        again = state.obstacle and state.obstacle.last == (event.character, hit.foe)
        tried = "keeps at" if again else _in_turn(state, "takes on", "goes at", "fights")
        result = (
            _in_turn(state, "and that is the end of the matter", "and wins", "and finishes the job")
            if not hit.difficulty
            else _in_turn(state, "and does some damage", "and lands a blow")
            if hit.hits
            else "and gets nowhere"
        )
    elif state.obstacle and event.difficulty and event.test != "drive":
        foe, tried = _obstacle(state), "tackles"
        result = "and gets them past" if event.passed else "and it goes wrong"
    elif event.action or event.test == "drive":
        foe, tried = "", "takes the wheel"
        result = "and it works" if event.passed or event.test == "drive" else "and it goes wrong"
    else:
        return " ".join(wounds)
    deed = _deed(event.action, name, foe) or f"{name} {tried} {foe}".strip()
    return " ".join([f"{deed}{helped or ','} {result}.", *wounds])


def _deed(action: str, name: str, foe: str) -> str:
    """The narrator's own words for it, if they can follow the name."""
    words = action.removeprefix(name).strip(" .,").split()
    if not words or not words[0].endswith("s"):
        return ""
    dangles = len(words) == 1 or words[-1] in ("at", "on", "into", "toward", "against")
    return " ".join([name, *words, *[foe] * dangles]).strip()


def _wound(hurt: ev.Hurt, state: State) -> str:
    name = state.name(hurt.character)
    if not hurt.health:
        return f"{name} goes down."
    if hurt.health <= BADLY:
        return f"{name} is hurt, and cannot take much more."
    if hurt.damage >= BADLY:
        return f"{name} is badly hurt."
    return _in_turn(state, f"{name} is hurt doing it.", f"It costs {name} some blood.")


@told.register
def _(event: ev.Hurt, beat: Beat) -> str:
    return _wound(event, beat.before)


@told.register
def _(event: ev.Overruled, beat: Beat) -> str:
    if event.what != "health" or not event.character:
        return ""
    alike = [e for e in (*beat.earlier, event, *beat.later) if _same_blow(e, event)]
    if alike[0] is not event:
        return ""
    names = [
        beat.before.name(e.character) for e in alike if isinstance(e, ev.Overruled) and e.character
    ]
    are, note = "is" if len(names) == 1 else "are", event.note.rstrip(".")
    result = f"{are} patched up" if event.value > event.was else f"{are} hurt"
    if note[:1].islower() and note.split()[0].endswith("s") and len(names) == 1:
        return f"{names[0]} {note}" + f" and {result}" * bool(event.value)
    return f"{sentence(note)} {listed(names)} {result if event.value else 'goes down'}".strip()


def _same_blow(other: Event, event: ev.Overruled) -> bool:
    return (
        isinstance(other, ev.Overruled)
        and (other.what, other.note, bool(other.value))
        == (event.what, event.note, bool(event.value))
        and (other.value > other.was) == (event.value > event.was)
    )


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
    return f"They use {definite(event.name)}"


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
