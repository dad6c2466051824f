"""Dying, the reserve and the end."""

from narrator.core.dice import stream
from narrator.core.mistakes import nearest
from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import Range
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.battle import wound
from narrator.games.alien_survivor.rules.commands import (
    AnswerReserve,
    ChooseFate,
    Detonate,
    Die,
    LeaveHead,
)
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.rules.obstacles import ended
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living
from narrator.games.alien_survivor.rules.secrets import (
    keeps_a_secret,
    made_public,
    secret_dealt,
    secret_of,
)
from narrator.games.alien_survivor.rules.sheets import as_printed
from narrator.games.alien_survivor.state import Member, State

BLAST = 2
RESERVE_DAMAGE = Range(least=3, most=5)


def aftermath(state: State) -> Events:
    """What a fatal wound sets off. It stops while someone has a last choice to make."""
    events: Events = []
    for step in (_deaths, _nobody_left_to_face_it, _reserve_offered, sole_survivor):
        following = step(state)
        events, state = events + following, after(state, following)
        if state.dying:
            break
    return events


def is_cyborg(state: State, seat: Seat) -> bool:
    secret = secret_of(state, seat)
    return secret is not None and secret.cyborg


def _deaths(state: State) -> Events:
    """The dying who have nothing left to choose."""
    return [
        _died(member)
        for member in state.crew.values()
        if member.dying and not keeps_a_secret(state, member) and not is_cyborg(state, member.id)
    ]


def _died(member: Member) -> ev.Died:
    return ev.Died(character=member.id, cause=member.hurt_by[0], by=member.hurt_by[1])


def _nobody_left_to_face_it(state: State) -> Events:
    if not (obstacle := state.obstacle):
        return []
    concerned = obstacle.abandoned or (obstacle.shakes_off or ())[:1]
    if concerned and not any(state.crew[seat].alive for seat in concerned):
        return [ended(obstacle, "left")]
    if obstacle.failures and obstacle.last and not state.crew[obstacle.last[0]].alive:
        return [ended(obstacle, "pushed")]
    return []


def _reserve_offered(state: State) -> Events:
    """Once, after an early death. At a table the offer lapses with the next scene or death."""
    early = state.deaths and state.deaths[0] < state.pace.early
    if state.reserve and early and not state.reserve_called:
        return [ev.ReserveOffered(character=state.reserve)]
    return []


def sole_survivor(state: State) -> Events:
    """The second-last death finishes the game, and every kept secret is told."""
    left = state.living
    if len(left) > 1 or state.reserve_offered:
        return []
    hidden = [event for seat in state.crew for event in made_public(state, seat, "ending")]
    return [*hidden, ev.GameEnded(survivor=left[0].id if left else None)]


def _dying(state: State, seat: Seat) -> Member:
    if not state.crew[seat].dying:
        raise Refused(f"{state.name(seat)} is not dying.")
    return state.crew[seat]


def _dying_cyborg(state: State, seat: Seat) -> Member:
    member = _dying(state, seat)
    if not is_cyborg(state, seat):
        raise Refused(f"{state.name(seat)} cannot do that.")
    return member


def die(state: State, seat: Seat, _: Die) -> Events:
    return [_died(_dying(state, seat))]


def leave_head(state: State, seat: Seat, command: LeaveHead) -> Events:
    """Whoever carries it can roll the trait chosen here, and its unlocked tags."""
    member, carrier = _dying_cyborg(state, seat), living(state, command.carrier)
    traits = state.content.characters[seat].traits
    if (trait := as_printed(command.trait, traits)) is None:
        reason = f"{state.name(seat)} has no trait {command.trait}."
        raise Refused(reason, nearest(command.trait, traits))
    taken = ev.HeadTaken(character=seat, carrier=carrier.id, trait=trait)
    return [*made_public(state, seat, "head"), taken, _died(member)]


def detonate(state: State, seat: Seat, _: Detonate) -> Events:
    """Only PvP allows a game with no survivor, so otherwise the fittest keeps 1 Health."""
    member, others = _dying_cyborg(state, seat), state.living
    healthiest = max(others, key=lambda other: other.health, default=None)
    events = [*made_public(state, seat, "blast"), ev.Detonated(character=seat), _died(member)]
    for other in others:
        spared = other is healthiest and not state.terms.pvp
        amount = min(BLAST, other.health - 1) if spared else BLAST
        events += wound(state, other.id, amount, "blast", seat)
    return events


def answer_reserve(state: State, _: Seat, command: AnswerReserve) -> Events:
    """The reserve arrives already hurt. A human narrator judges what is early."""
    if not state.reserve:
        raise Refused("Nobody is waiting in reserve.")
    if not state.reserve_offered and (state.solo or not state.deaths):
        raise Refused(f"{state.name(state.reserve)} joins only after an early death.")
    damage = stream(state.terms.seed, "reserve").randint(RESERVE_DAMAGE.least, RESERVE_DAMAGE.most)
    if command.damage is not None:
        if state.solo or command.damage not in RESERVE_DAMAGE:
            raise Refused("The reserve starts with 3 to 5 damage, as the narrator says.")
        damage = command.damage
    health = state.content.characters[state.reserve].health - damage
    return [ev.ReserveAnswered(character=state.reserve, joined=command.join, health=health)]


def choose_fate(state: State, seat: Seat, command: ChooseFate) -> Events:
    """Stay as a ghost, take over a crewmate or the reserve, or watch the end."""
    if state.fate != "undecided" and (state.fate, command.fate) != ("ghost", "watching"):
        raise Refused("That is a choice to make on dying.")
    character = command.character if command.fate == "playing" else seat
    if character is None:
        raise Refused("Say whom you take over.")
    takes_reserve = state.reserve_offered and character == state.reserve
    events: Events = []
    if state.reserve_offered:
        events = answer_reserve(state, seat, AnswerReserve(join=takes_reserve))
    if command.fate == "playing" and not takes_reserve:
        living(state, character)
    events.append(ev.FateChosen(fate=command.fate, character=character))
    return [*events, *secret_dealt(state, character if character != seat else None)]
