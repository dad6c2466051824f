"""A table's books as sentences of a story. They claim nothing that the events do not hold."""

from collections.abc import Iterator, Sequence

from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.story import Line
from narrator.core.tabletop import sentence
from narrator.english.tale import ledger_sentence
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules.events import apply
from narrator.games.recurring_villain.state import State

_TRIES = ("goes for", "attacks", "rounds on")
_RESULTS = {
    "wound": ("and draws blood", "and it tells", "and leaves a wound"),
    "graze": ("and gains ground, but no more", "and very nearly gets through"),
    "miss": ("and is held off", "and gets nowhere", "to no effect"),
}
_LEAVINGS = {"fled": "gets away", "died": "is out of the fight", "out": "is beaten for good"}


def tale(state: State, events: Sequence[Event]) -> Iterator[Line]:
    for event in events:
        after = apply(state, event)
        if isinstance(event, e.SceneOpened):
            yield Line("heading", f"Scene {after.scene}")
        if text := sentence(_told(event, after)):
            yield Line("prose", text, audience=event.audience)
        state = after


def _told(event: Event, state: State) -> str:
    names = state.names
    match event:
        case e.Rolled():
            sides = [(event.character, event.trait), (event.opposed.foe, event.opposed.trait)]
            (attacker, trait), (defender, _) = sides[:: 1 if event.stance == "attack" else -1]
            turn, results = sum(state.tally.values()), _RESULTS[event.outcome]
            means = f" with {trait}" if trait else ""
            tried = f"{names[attacker]} {_TRIES[turn % len(_TRIES)]} {names[defender]}{means}"
            return f"{tried}, {results[turn // len(_TRIES) % len(results)]}"
        case e.Left():
            return f"{names[event.who]} {_LEAVINGS[event.how]}"
        case e.Entered():
            return f"{names[event.who]} joins the fight. {sentence(event.note)}".strip()
        case Recorded() | Settled():
            return ledger_sentence(event, names)
    return ""
