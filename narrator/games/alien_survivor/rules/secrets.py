"""The characters' secrets, and the Dirty Truth."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import Secret
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.advancement import secret_advance
from narrator.games.alien_survivor.rules.commands import AddSecretDie, RevealSecret, RevealTruth
from narrator.games.alien_survivor.rules.refusals import Events, Refused, in_play, the_roll
from narrator.games.alien_survivor.state import Member, State


def secret_of(state: State, seat: Seat) -> Secret | None:
    return state.content.secrets.get(seat) if state.terms.secrets else None


def keeps_a_secret(state: State, member: Member) -> bool:
    return not member.revealed and secret_of(state, member.id) is not None


def secret_dealt(state: State, seat: Seat | None) -> Events:
    if seat is None or not secret_of(state, seat):
        return []
    return [ev.SecretDealt(character=seat, audience=(seat,))]


def made_public(state: State, seat: Seat, how: ev.Telling) -> Events:
    if not keeps_a_secret(state, state.crew[seat]):
        return []
    return [ev.SecretRevealed(character=seat, text=state.content.told(seat), how=how)]


def implicated(state: State, seat: Seat) -> list[Seat]:
    """The living members of the crew whom the secret names."""
    named = state.content.secrets[seat].implicates
    return [member.id for member in state.living if member.id in named]


def reveal_secret(state: State, seat: Seat, command: RevealSecret) -> Events:
    """It earns its owner an advance and a die, whenever it is told."""
    member = in_play(state, seat)
    if not state.terms.secrets:
        raise Refused("This game is played without secrets.")
    if not keeps_a_secret(state, member):
        raise Refused(f"{state.name(seat)} has no secret left to reveal.")
    if member.dying:
        return _revealed_while_dying(state, seat, command.favour)
    if not member.alive:
        return made_public(state, seat, "dying")
    events = [*made_public(state, seat, "told"), *secret_advance(state, member, "secret")]
    if state.waiting and state.waiting.character == seat:
        events.append(ev.SecretDieAdded(character=seat))
    return events


def _revealed_while_dying(state: State, seat: Seat, favour: Seat | None) -> Events:
    """One living implicated character advances."""
    named = implicated(state, seat)
    if favour is not None and favour not in named:
        # A refusal at a shared keyboard is read by everyone, so it names nobody.
        raise Refused("The advance goes to someone living whom the secret names.")
    events = made_public(state, seat, "dying")
    if named:
        events += secret_advance(state, state.crew[favour or named[0]], "implicated")
    return events


def add_secret_die(state: State, seat: Seat, _: AddSecretDie) -> Events:
    waiting = the_roll(state)
    if waiting.character != seat or waiting.secret_die or not state.crew[seat].secret_die:
        raise Refused("A revealed secret gives its owner one die, for one roll.")
    return [ev.SecretDieAdded(character=seat)]


def reveal_truth(state: State, _: Seat, __: RevealTruth) -> Events:
    """In stages, never all at once."""
    for stage, truth in state.content.truth.items():
        if stage not in state.truths:
            return [ev.TruthRevealed(stage=stage, text=truth.text)]
    raise Refused("The whole truth is out.")
