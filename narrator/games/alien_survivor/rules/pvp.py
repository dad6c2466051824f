"""Characters who turn on each other."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.battle import wound
from narrator.games.alien_survivor.rules.commands import Attack, StandDown
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living
from narrator.games.alien_survivor.state import State


def attack(state: State, seat: Seat, command: Attack) -> Events:
    """One target each."""
    if not state.terms.pvp:
        raise Refused("The crew cannot hurt each other in this game.", "PvP is chosen at set-up.")
    living(state, seat)
    if living(state, command.target).id == seat:
        raise Refused("An attack needs another character.")
    return [ev.DuelBegan(character=seat, target=command.target)]


def blows(state: State, hits: int) -> Events:
    """Damage equals hits, and both rolls land together."""
    duel = state.duel
    if duel is None or duel.hits is None:
        return []
    return [
        *wound(state, duel.target, duel.hits, "duel", duel.attacker),
        *wound(state, duel.attacker, hits, "duel", duel.target),
        ev.DuelEnded(),
    ]


def stand_down(state: State, seat: Seat, _: StandDown) -> Events:
    """The counterattack is optional."""
    if not state.duel or seat != state.duel.up:
        raise Refused(f"No fight waits for {state.name(seat)}.")
    return blows(state, 0) or [ev.DuelEnded()]
