"""Gathering dice, and helping."""

from narrator.core.moves import Cancel, Help, Idea, Propose
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import counted, listed, plain
from narrator.games.alien_survivor.content_shapes import Test
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.refusals import Events, Refused, in_play, living, the_roll
from narrator.games.alien_survivor.rules.sheets import trait_and_tags
from narrator.games.alien_survivor.state import Foe, Member, Obstacle, State, Waiting

USUAL_DIFFICULTY = 3
HARDEST = 5


def propose(state: State, seat: Seat, command: Propose) -> Events:
    member = living(state, seat)
    trait, tags = trait_and_tags(state, member, command.trait, command.tags)
    pool = pool_dice(state, member, command.pool)
    idea = ideas.carried_over(state, seat, command)
    action = command.action or (state.waiting.request.action if idea and state.waiting else "")
    request = Propose(trait=trait, tags=tags, pool=pool, action=plain(action))
    if idea and idea.aim in (ideas.PREPARE, ideas.PRESS) and state.solo:
        idea = ideas.side_roll(state, seat, idea)
        request = request.model_copy(update={"idea": idea})
        return [_proposed(seat, request, "hurdle", idea.difficulty, at_obstacle=False)]
    command = command.model_copy(update={"idea": idea})
    if command.difficulty is not None and not 1 <= command.difficulty <= HARDEST:
        raise Refused("Difficulty runs from 2 (easy) to 5 (extreme).", "It is usually 3.")
    if state.duel:
        return [_in_a_duel(state, seat, request)]
    if state.obstacle and _is_meant(state, state.obstacle, command):
        return [_at_the_obstacle(state, member, state.obstacle, command, request)]
    if state.obstacle and (worn := _once_at(state.obstacle, command.difficulty or 0)):
        unstated = command.model_copy(update={"difficulty": None, "foe": worn.id})
        proposed = _at_the_obstacle(state, member, state.obstacle, unstated, request)
        return [proposed.model_copy(update={"worn_from": command.difficulty})]
    if state.solo:
        raise Refused("Nothing here calls for dice.", "Move on, or talk to the crew.")
    if command.foe:
        raise Refused("There is no such foe here.", 'Bring one in: "a foe at four".')
    difficulty = command.difficulty or (USUAL_DIFFICULTY if state.terms.mode == "table" else None)
    idea = idea and ideas.fitted(state, seat, idea, "hurdle", None)
    request = request.model_copy(update={"difficulty": command.difficulty, "idea": idea})
    proposed = _proposed(seat, request, "hurdle", ideas.eased(difficulty, idea), at_obstacle=False)
    return [_with_change_noted(state, proposed, None)]


def _with_change_noted(state: State, proposed: ev.Proposed, usual: int | None) -> ev.Proposed:
    """Anyone at a table may name another difficulty for a roll, and the log then says so."""
    waiting = state.waiting
    amends = waiting and waiting.character == proposed.character
    if waiting and amends and waiting.at_obstacle == proposed.at_obstacle:
        usual = usual if proposed.request.stance != waiting.request.stance else waiting.difficulty
    if proposed.request.difficulty is None or usual == proposed.difficulty:
        return proposed
    return proposed.model_copy(update={"changed_from": usual})


def _proposed(
    seat: Seat, request: Propose, test: Test, difficulty: int | None, *, at_obstacle: bool
) -> ev.Proposed:
    return ev.Proposed(
        character=seat, request=request, test=test, difficulty=difficulty, at_obstacle=at_obstacle
    )


def pool_dice(state: State, member: Member, wanted: int) -> int:
    if not 0 <= wanted <= member.pool:
        held = counted(member.pool, "pool die", "pool dice")
        instead = f"Use up to {member.pool}." if member.pool else "Roll without, or refresh first."
        raise Refused(f"{state.name(member.id)} has {held}.", instead)
    return wanted


def _in_a_duel(state: State, seat: Seat, request: Propose) -> ev.Proposed:
    assert state.duel
    if seat != state.duel.up:
        raise Refused(f"The fight waits for {state.name(state.duel.up)}.")
    other = state.duel.target if seat == state.duel.attacker else state.duel.attacker
    request = request.model_copy(update={"foe": other})
    return _proposed(seat, request, "duel", None, at_obstacle=False)


def _is_meant(state: State, obstacle: Obstacle, command: Propose) -> bool:
    """At a table, a difficulty that no foe or route has is a roll for something else."""
    if state.solo or command.difficulty is None or command.foe or command.stance:
        return True
    if not obstacle.standing:
        return True
    return any(
        command.difficulty == difficulty_of(state, obstacle, route, foe)
        for route in obstacle.routes
        for foe in obstacle.standing
    )


def _once_at(obstacle: Obstacle, difficulty: int) -> Foe | None:
    """The foe that has been worn down from that difficulty, or from about there."""
    standing = {foe.id: foe for foe in obstacle.standing}
    blows = [(foe, was) for foe, was in reversed(obstacle.blows) if foe in standing]
    if exact := next((foe for foe, was in blows if was == difficulty), None):
        return standing[exact]
    above_all = all(foe.difficulty < difficulty for foe in standing.values())
    return standing[blows[0][0]] if blows and above_all else None


def difficulty_of(state: State, obstacle: Obstacle, route_id: str, foe: Foe | None) -> int | None:
    route = state.route(obstacle, route_id)
    if route.test == "drive":
        return None
    if route.difficulty and len(obstacle.routes) > 1:
        return route.difficulty
    return foe.difficulty if foe and route.test == "battle" else obstacle.difficulty


def _at_the_obstacle(
    state: State, member: Member, obstacle: Obstacle, command: Propose, request: Propose
) -> ev.Proposed:
    if obstacle.price_due:
        raise Refused("The crew is pushing through.", "A condition is to be named first.")
    may_face(state, member, obstacle)
    route_id = _route(state, obstacle, command)
    route = state.route(obstacle, route_id)
    foe = _foe(state, obstacle, route_id, command) if route.test == "battle" else None
    difficulty = usual = difficulty_of(state, obstacle, route_id, foe)
    stated = None
    if command.difficulty not in (None, difficulty) and route.test != "drive":
        if state.solo or foe:
            raise Refused(f"The difficulty here is {difficulty}.", "Leave it out of the request.")
        difficulty = stated = command.difficulty
    if state.solo and route.access:
        tunnel_access(route.access, request)
    details = {"stance": route_id, "foe": foe.id if foe else None, "difficulty": stated}
    against = foe or foe_at_hand(obstacle)
    idea = command.idea and ideas.fitted(state, member.id, command.idea, route.test, against)
    request = Propose(**(vars(request) | details | {"idea": idea}))
    difficulty = ideas.eased(difficulty, idea)
    proposed = _proposed(member.id, request, route.test, difficulty, at_obstacle=True)
    return _with_change_noted(state, proposed, usual)


def may_face(state: State, member: Member, obstacle: Obstacle) -> None:
    """Anyone present may step in."""
    if obstacle.abandoned and member.id not in obstacle.abandoned:
        raise Refused(f"{state.name(member.id)} has left this battle.")
    if member.separated and obstacle.threat and obstacle.facing != member.id:
        raise Refused(f"{state.name(member.id)} is Lost, and too far off to step in.")


def tunnel_access(access: tuple[str, ...], request: Propose) -> None:
    if not request.action and not set(request.tags) & set(access):
        raise Refused("The way is locked.", f"Use {listed(access, 'or')}, or describe a break-in.")


def _route(state: State, obstacle: Obstacle, command: Propose) -> str:
    """The one named, else the one that the difficulty or the words point to, else the first."""
    if command.stance in obstacle.routes:
        return command.stance
    if command.stance is not None:
        ways = [state.route(obstacle, route).label or route for route in obstacle.routes]
        raise Refused("That way is not open.", f"What is open: {listed(ways, 'or')}.")
    foe = foe_at_hand(obstacle)
    for route in obstacle.routes:
        if command.difficulty and command.difficulty == difficulty_of(state, obstacle, route, foe):
            return route
    if (command.idea or Idea()).aim in ideas.PARLEYS:
        for route in obstacle.routes:
            if state.route(obstacle, route).parley:
                return route
    return obstacle.routes[0]


def _foe(state: State, obstacle: Obstacle, route_id: str, command: Propose) -> Foe | None:
    """One roll, one foe."""
    at_hand = foe_at_hand(obstacle)
    foes = sorted(obstacle.standing, key=lambda foe: foe is not at_hand)
    if command.foe:
        named = [foe for foe in foes if command.foe == foe.id]
        foes = named or [foe for foe in foes if command.foe == foe.kind]
    if not foes:
        standing = listed([state.foe_name(foe.id) for foe in obstacle.standing])
        raise Refused("There is no such foe standing.", f"Still standing: {standing}.")
    stated = [f for f in foes if difficulty_of(state, obstacle, route_id, f) == command.difficulty]
    return (stated or foes)[0]


def rechecked(state: State, restates: bool) -> Events:
    """The waiting roll after a ruling: brought up to date, or called off if it cannot be made."""
    waiting = state.waiting
    if not waiting:
        return []
    changes = {"pool": min(waiting.request.pool, state.crew[waiting.character].pool)}
    request = waiting.request.model_copy(
        update=changes | ({"difficulty": None} if restates else {})
    )
    try:
        again = propose(state, waiting.character, request)[0]
    except Refused:
        again = None
    if not isinstance(again, ev.Proposed) or again.at_obstacle != waiting.at_obstacle:
        return [ev.Cancelled(character=waiting.character)]
    same = (again.request, again.difficulty) == (waiting.request, waiting.difficulty)
    unable = [seat for seat in waiting.helpers if why_no_help(state, state.crew[seat], waiting)]
    held = [ev.HeldBack(character=seat, roller=waiting.character) for seat in unable]
    return [*held] if same else [again, *held]


def cancel(state: State, seat: Seat, _: Cancel) -> Events:
    waiting = the_roll(state)
    if seat not in (waiting.character, NARRATOR):
        raise Refused(f"That roll is {state.name(waiting.character)}'s.")
    return [ev.Cancelled(character=waiting.character)]


def why_no_help(state: State, helper: Member, waiting: Waiting) -> str:
    """Empty when they are in a position to help. The dead can reach anyone."""
    roller, obstacle = state.crew[waiting.character], state.obstacle
    if helper.id == roller.id:
        return "Nobody helps their own roll: add pool dice instead."
    if not helper.pool:
        return f"{state.name(helper.id)} has no pool dice left."
    for member in (helper, roller):
        if member.conditions and member.separated and helper.alive:
            return f"{state.name(member.id)} is Lost, and can neither give nor take help."
    if helper.alive and obstacle and obstacle.abandoned and helper.id not in obstacle.abandoned:
        return f"{state.name(helper.id)} has left this battle."
    if waiting.test == "duel" and helper.id == waiting.request.foe:
        return "Nobody helps an attack on themselves."
    return ""


def helping(state: State, seat: Seat, command: Help, why: ev.Motive = "") -> Events:
    """One die for each helper, living or dead."""
    helper, waiting = in_play(state, seat), the_roll(state)
    roller = waiting.character
    if not command.give and seat != roller:
        return [ev.HeldBack(character=seat, roller=roller, why=why)]
    if reason := why_no_help(state, helper, waiting):
        raise Refused(reason)
    if seat in waiting.helpers:
        return []
    detail = plain(command.detail)
    return [ev.Helped(character=seat, roller=roller, detail=detail, why=why, dead=not helper.alive)]
