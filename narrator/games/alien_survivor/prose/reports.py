"""Each event as a terse line of the books, in every mode of play."""

from collections.abc import Sequence
from functools import singledispatch

from narrator.core import journal
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.phrasing import capital
from narrator.core.text import counted, listed
from narrator.english.numbers import in_words
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.zone import distance
from narrator.games.alien_survivor.state import FULL_POOL, Foe, State

_ENDINGS = {
    "around": "The crew goes around.",
    "left": "The crew leaves the battle.",
    "skipped": "The crew walks on.",
    "called": "A close call. The way is open.",
}
_BEATEN = {
    ideas.DRIVE_OFF: "is driven off",
    ideas.TALK_DOWN: "is talked down",
    ideas.CAPTURE: "is taken alive",
    ideas.SURRENDER: "takes the terms",
    ideas.SLIP_PAST: "is left behind",
    ideas.HOLD_OFF: "is held off",
}
_TABLE_ENDINGS = {"beaten": "The battle is over.", "passed": "The way is open."}


@singledispatch
def report(event: Event, state: State) -> str:
    """From the state before the event. Empty where the view or another line says it all."""
    return ""


def foes_at(foes: Sequence[Foe], state: State) -> str:
    told = []
    for noun in dict.fromkeys(map(state.noun, foes)):
        alike = [foe for foe in foes if state.noun(foe) == noun]
        several = f"{in_words(len(alike))} {state.plural(alike[0])}"
        one = noun if alike[0].name else state.foe_name(alike[0].id)
        levels = listed([str(foe.difficulty) for foe in alike])
        told.append(f"{several if len(alike) > 1 else one} at {levels}")
    return ", and ".join(told)


def kind_name(kind: str, state: State) -> str:
    return state.content.kinds[kind].name.rstrip("!")


@report.register
def _(event: ev.Boarded, state: State) -> str:
    return f"The crew is {state.content.map.inside}, and not alone. No more rests, and no way out."


def sightings(seen: Sequence[ev.SquareSighted], state: State) -> str:
    places: dict[str, list[str]] = {}
    for each in seen:
        place = f"{distance(each.spot, state.spot)} {each.direction}"
        places.setdefault(kind_name(each.kind, state).lower(), []).append(place)
    told = "; ".join(f"{kind} {listed(where)}" for kind, where in places.items())
    return f"{'Scouted' if seen[0].by == 'scouting' else 'In sight'}: {told}."


@report.register
def _(event: ev.RestFound, state: State) -> str:
    return "A rest area: a refreshment scene here refills the pools."


@report.register
def _(event: ev.ObstaclePlaced, state: State) -> str:
    kind = state.content.kinds[event.kind]
    title = (
        capital(event.own.name) if event.own and event.own.name else kind_name(event.kind, state)
    )
    if event.shakes_off:
        seat, condition = event.shakes_off
        title = f"{state.name(seat)}, to shake off {state.content.conditions[condition].name}"
    ways = [kind.routes[route] for route in event.routes]
    if all(way.test == "drive" for way in ways):
        return f"{title}: one roll, and a square for each hit."
    own = foes_at(event.foes, state) or f"difficulty {event.difficulty}"
    if len(ways) == 1:
        return f"{title}: {own}."
    return (
        f"{title}: "
        + "; or ".join(
            f"{way.label} at {way.difficulty}" if way.difficulty else own for way in ways
        )
        + "."
    )


@report.register
def _(event: ev.FoesArrived, state: State) -> str:
    return f"{'In pursuit' if event.pursuing else 'Joining in'}: {foes_at(event.foes, state)}."


@report.register
def _(event: ev.Threatened, state: State) -> str:
    if state.solo or event.why == "engaged":
        return ""
    return f"{capital(state.foe_name(event.foe))} threatens {state.name(event.character)}."


@report.register
def _(event: ev.HandedOver, state: State) -> str:
    return f"{state.name(event.to)} {'takes it on' if event.agreed else 'will not take it on'}."


@report.register
def _(event: ev.Proposed, state: State) -> str:
    roll = f"{state.name(event.character)}'s roll"
    if event.worn_from and event.request.foe:
        foe = capital(state.foe_name(event.request.foe, article=True))
        return f"{foe} is down to {event.difficulty}, so {roll} is against that."
    if event.changed_from and event.difficulty:
        way = "lowered" if event.difficulty < event.changed_from else "raised"
        return f"The difficulty of {roll} is {way} from {event.changed_from} to {event.difficulty}."
    known = state.waiting and not state.waiting.at_obstacle
    if state.obstacle and not event.at_obstacle and event.test != "duel" and not known:
        return f"No foe is at {event.difficulty}, so {roll} is outside the battle, with no wound."
    return ""


@report.register
def _(event: ev.Cancelled, state: State) -> str:
    return f"{state.name(event.character)}'s roll is called off."


@report.register
def _(event: ev.SecretDieAdded, state: State) -> str:
    return f"{state.name(event.character)} adds the die that the secret earned."


@report.register
def _(event: ev.SteppedIn, state: State) -> str:
    return f"{state.name(event.character)} steps in for {state.name(event.instead_of)}."


@report.register
def _(event: ev.FoeHit, state: State) -> str:
    foe = capital(state.foe_name(event.foe))
    if not event.difficulty:
        return f"{foe} {_BEATEN.get(event.aim, 'is beaten')}."
    return f"{foe} {'drops to' if event.hits else 'stays at'} {event.difficulty}."


@report.register
def _(event: ev.Hurt, state: State) -> str:
    taken = f"{state.name(event.character)} takes {event.damage}"
    return f"{taken}; {event.health} Health left." if event.health else f"{taken} and is dying."


@report.register
def _(event: ev.ObstacleFailed, state: State) -> str:
    return "" if state.solo else "The obstacle stands: push through, go around or try once more."


@report.register
def _(event: ev.PushedThrough, state: State) -> str:
    return f"{state.name(event.character)} pushes through, at the price of a condition."


@report.register
def _(event: ev.ObstacleEnded, state: State) -> str:
    if event.how == "called" and state.obstacle and state.obstacle.standing:
        return f"A close call. Left behind: {foes_at(state.obstacle.standing, state)}."
    return _ENDINGS.get(event.how) or ("" if state.solo else _TABLE_ENDINGS.get(event.how, ""))


@report.register
def _(event: ev.LeapEarned, state: State) -> str:
    reach = "" if event.by == "tunnel" else "up to "
    return f"The {event.by} takes the crew {reach}{counted(event.squares, 'square')}."


@report.register
def _(event: ev.WayOutOffered, state: State) -> str:
    return "The crew may leave this battle."


@report.register
def _(event: ev.Abandoned, state: State) -> str:
    return f"The others leave {listed([state.name(seat) for seat in event.characters])} behind."


@report.register
def _(event: ev.FoeFollowed, state: State) -> str:
    foe = event.foe.name or state.foe_name(event.foe.id)
    return f"{capital(foe)} follows {state.name(event.character)}."


@report.register
def _(event: ev.ConditionGained, state: State) -> str:
    condition = state.content.conditions[event.condition]
    note = f": {event.note.rstrip('.')}" if event.note else ""
    held = f"{state.name(event.character)} is {'still ' * event.again}{condition.name}{note}."
    return held if event.again else f"{held} {condition.effect}"


@report.register
def _(event: ev.ConditionCleared, state: State) -> str:
    condition = state.content.conditions[event.condition].name
    return f"{state.name(event.character)} is no longer {condition}."


@report.register
def _(event: ev.RashActPrompted, state: State) -> str:
    return f"{state.name(event.character)} is in no state to be careful: this calls for a rash act."


@report.register
def _(event: ev.Refreshed, state: State) -> str:
    return f"Pools back to {FULL_POOL}: {listed([state.name(seat) for seat in event.characters])}."


@report.register(Recorded)
@report.register(Settled)
def _(event: Recorded | Settled, state: State) -> str:
    return journal.change(event, state.names, state.solo)


@report.register
def _(event: ev.EdgeUsed, state: State) -> str:
    return f"Edge used: {event.name}."


@report.register
def _(event: ev.FavourAsked, state: State) -> str:
    agrees = "will walk in front" if event.lead else "agrees"
    return f"{state.name(event.to)} {agrees if event.agreed else 'refuses'}."


@report.register
def _(event: ev.AdvanceEarned, state: State) -> str:
    character = state.content.characters[event.character]
    source = "for the secret" if event.source == "secret" else "for being named in a secret"
    if event.bullet is not None:
        source = f"for “{character.bullets[event.bullet].text}”"
    later = ", to take next scene" if event.deferred else ""
    return f"{character.name} earns an advance {source}{later}."


@report.register
def _(event: ev.TagUnlocked, state: State) -> str:
    return f"{state.name(event.character)} unlocks {event.tag} ({event.trait})."


@report.register
def _(event: ev.SecretDealt, state: State) -> str:
    # At a table one screen is shared, so a secret shows only on request.
    return f"Your secret: {state.content.secrets[event.character].text}" if state.solo else ""


@report.register
def _(event: ev.SecretRevealed, state: State) -> str:
    return f"{state.name(event.character)}'s secret is out. {event.text}"


@report.register
def _(event: ev.HeadTaken, state: State) -> str:
    owner, carrier = state.name(event.character), state.name(event.carrier)
    return f"{carrier} carries {owner}'s head, and may use {event.trait}."


@report.register
def _(event: ev.Detonated, state: State) -> str:
    return f"{state.name(event.character)} self-destructs."


@report.register
def _(event: ev.Died, state: State) -> str:
    dead = f"{state.name(event.character)} is dead."
    first = not state.deaths and len(state.living) > 1
    return f"{dead} The dead refill their pool and may still give dice." if first else dead


@report.register
def _(event: ev.ReserveOffered, state: State) -> str:
    return f"{state.name(event.character)} can join the crew."


@report.register
def _(event: ev.ReserveAnswered, state: State) -> str:
    name = state.name(event.character)
    return f"{name} joins with {event.health} Health." if event.joined else f"{name} stays behind."


@report.register
def _(event: ev.DuelBegan, state: State) -> str:
    return f"{state.name(event.character)} turns on {state.name(event.target)}."


@report.register
def _(event: ev.TruthRevealed, state: State) -> str:
    return "" if state.solo else f"The truth: {event.text}"


@report.register
def _(event: ev.Overruled, state: State) -> str:
    owner = state.name(event.character) if event.character else ""
    owner = state.foe_name(event.foe) if event.foe else owner
    value = "Health" if event.what == "health" else event.what
    what = f"{owner}'s {value}" if owner else f"the {value}"
    why = f" ({event.note.rstrip('.')})" if event.note else ""
    return f"The narrator overrules: {what} goes from {event.was} to {event.value}{why}."


@report.register
def _(event: ev.FoeChanged, state: State) -> str:
    foe = capital(state.foe_name(event.foe)) if event.foe else "The obstacle"
    if event.gone:
        return f"{foe} {'has fled' if event.gone == 'fled' else f'is {event.gone}'}."
    return f"{foe} is now called {event.name}." if event.name else f"{foe}: {event.note}"


@report.register
def _(event: ev.GameEnded, state: State) -> str:
    return f"{state.name(event.survivor)} survives." if event.survivor else "Nobody survives."
