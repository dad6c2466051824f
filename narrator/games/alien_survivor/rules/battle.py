"""Obstacles that cost Health."""

from narrator.core.seats import NARRATOR, Seat
from narrator.games.alien_survivor.content_shapes import SCOUT
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.commands import Leave, OfferWayOut, Threaten
from narrator.games.alien_survivor.rules.obstacles import ended
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living, the_obstacle
from narrator.games.alien_survivor.rules.sight import scouted
from narrator.games.alien_survivor.state import HUNTED, Cause, Obstacle, State, Waiting


def damage(difficulty: int, hits: int) -> int:
    return max(0, difficulty - hits)


def hurts(waiting: Waiting) -> bool:
    return waiting.test in ("battle", "dash")


def lethal(state: State, waiting: Waiting) -> bool:
    return hurts(waiting) and (waiting.difficulty or 0) >= state.crew[waiting.character].health


def is_battle(state: State, obstacle: Obstacle) -> bool:
    """Foes that would hurt whoever rolls next."""
    return bool(obstacle.foes) and state.route(obstacle).test != "hurdle"


def wound(state: State, seat: Seat, amount: int, cause: Cause, by: str | None) -> Events:
    if not amount:
        return []
    health = max(0, state.crew[seat].health - amount)
    return [ev.Hurt(character=seat, damage=amount, health=health, cause=cause, by=by)]


def battle_roll(state: State, obstacle: Obstacle, rolled: ev.Rolled) -> Events:
    """Hits weaken the foe, even a dying roller's, and it strikes back with what is left."""
    assert rolled.foe and rolled.foe_kind
    hit = ev.FoeHit(
        character=rolled.character,
        foe=rolled.foe,
        foe_kind=rolled.foe_kind,
        hits=rolled.hits,
        difficulty=rolled.damage,
        aim=rolled.idea.aim if rolled.idea else "",
    )
    events = [hit, *wound(state, rolled.character, rolled.damage, "battle", rolled.foe_kind)]
    if rolled.passed and len(obstacle.standing) == 1:
        events.append(ended(obstacle, "beaten", rolled.character))
    return events


def one_battle_roll(state: State, obstacle: Obstacle, rolled: ev.Rolled) -> Events:
    """A dash is through whatever it costs. A scout sees only on a success."""
    events = wound(state, rolled.character, rolled.damage, "battle", rolled.foe_kind)
    if obstacle.kind == SCOUT and not rolled.passed:
        return [*events, ended(obstacle, "failed", rolled.character)]
    seen = scouted(state, obstacle.toward) if obstacle.toward else []
    return [*events, ended(obstacle, "passed", rolled.character), *seen]


def threaten(state: State, _: Seat, command: Threaten) -> Events:
    obstacle = the_obstacle(state)
    living(state, command.character)
    named = (foe for foe in obstacle.standing if command.foe in (foe.id, foe.kind))
    foe = next(named, None) if command.foe else foe_at_hand(obstacle)
    if not foe:
        raise Refused("There is no such foe standing.")
    if obstacle.abandoned and command.character not in obstacle.abandoned:
        raise Refused(f"{state.name(command.character)} has left this battle.")
    return [
        ev.Threatened(character=command.character, foe=foe.id, foe_kind=foe.kind, why=command.why)
    ]


def stepping_in(obstacle: Obstacle, waiting: Waiting) -> Events:
    if obstacle.threat and obstacle.facing and obstacle.facing != waiting.character:
        return [ev.SteppedIn(character=waiting.character, instead_of=obstacle.facing)]
    return []


def offer_way_out(state: State, _: Seat, __: OfferWayOut) -> Events:
    obstacle = the_obstacle(state)
    if not is_battle(state, obstacle):
        raise Refused("This is no battle.")
    if state.aboard:
        raise Refused(f"There is no way out {state.content.map.inside}.")
    if not obstacle.rolls:
        raise Refused("A way out opens only after a roll.")
    return [ev.WayOutOffered()]


def hunted(state: State) -> tuple[Seat, ...]:
    return tuple(member.id for member in state.living if member.condition(HUNTED))


def leave(state: State, seat: Seat, command: Leave) -> Events:
    """Anyone Hunted either stays to fight alone or draws the foe after the crew."""
    obstacle, stuck = the_obstacle(state), hunted(state)
    if seat == NARRATOR:
        offer_way_out(state, seat, OfferWayOut())
    elif not obstacle.way_out:
        raise Refused("There is no way out of this yet.", "It has to be faced.")
    if not stuck:
        return [ended(obstacle, "left")]
    if not command.abandon:
        strongest = max(obstacle.standing, key=lambda foe: foe.difficulty)
        return [ended(obstacle, "left"), ev.FoeFollowed(character=stuck[0], foe=strongest)]
    if seat in stuck or len(stuck) == len(state.living):
        raise Refused("The Hunted cannot leave a battle behind.", "Run, and the foe will follow.")
    return [ev.Abandoned(characters=stuck, by=seat)]
