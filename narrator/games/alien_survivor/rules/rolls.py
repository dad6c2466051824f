"""Rolling the dice, and what the hits do."""

from narrator.core.dice import Dice
from narrator.core.moves import Roll
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import counted
from narrator.games.alien_survivor.rules import battle, ideas, obstacles, pvp
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.approaches import labels
from narrator.games.alien_survivor.rules.refusals import Events, Refused, the_roll
from narrator.games.alien_survivor.state import Foe, Obstacle, State, Waiting

SIDES = 6


def hits_of(faces: tuple[int, ...]) -> int:
    return sum(face % 2 == 0 for face in faces)


def roll(state: State, seat: Seat, command: Roll, dice: Dice) -> Events:
    waiting = the_roll(state)
    if seat not in (waiting.character, NARRATOR):
        instead = "Help, step in or hold back." if state.solo else ""
        raise Refused(f"That roll is {state.name(waiting.character)}'s.", instead)
    entered = command.faces is not None or command.hits is not None
    if entered:
        faces, hits = physical_dice(state, waiting, command)
    else:
        key = (state.scene.number, waiting.character, state.crew[waiting.character].attempts)
        faces = dice.roll(key, waiting.dice)
        hits = hits_of(faces)
    obstacle = state.obstacle if waiting.at_obstacle else None
    rolled = _rolled(state, waiting, obstacle, faces, hits, entered)
    if waiting.test == "duel":
        return [rolled, *pvp.blows(state, hits)]
    edge = ideas.edge_used(state, waiting)
    if not obstacle:
        return [*edge, rolled, *ideas.lasting(state, rolled, None)]
    before = [*battle.stepping_in(obstacle, waiting), *_route_taken(state, obstacle, waiting)]
    lasting = ideas.lasting(state, rolled, _opponent(obstacle, waiting))
    return [*before, *edge, rolled, *_outcome(state, obstacle, waiting, rolled), *lasting]


def physical_dice(state: State, waiting: Waiting, command: Roll) -> tuple[tuple[int, ...], int]:
    """Faces or hits that a player entered, checked against the dice gathered."""
    if not state.terms.physical_dice:
        raise Refused("This game was not set up for physical dice.", 'Say "roll".')
    gathered = f"This roll has {counted(waiting.dice, 'die', 'dice')}."
    if command.faces is None:
        if command.hits is None or not 0 <= command.hits <= waiting.dice:
            raise Refused(gathered, f"Give 0 to {waiting.dice} hits.")
        return (), command.hits
    if len(command.faces) != waiting.dice or not all(1 <= f <= SIDES for f in command.faces):
        raise Refused(gathered, "Give a face from 1 to 6 for each, or the number of hits.")
    hits = hits_of(command.faces)
    if command.hits not in (None, hits):
        raise Refused(f"Those faces make {counted(hits, 'hit')}.", "Even faces are hits.")
    return command.faces, hits


def _rolled(
    state: State,
    waiting: Waiting,
    obstacle: Obstacle | None,
    faces: tuple[int, ...],
    hits: int,
    entered: bool,
) -> ev.Rolled:
    request, difficulty = waiting.request, waiting.difficulty
    passed = None if difficulty is None else hits >= difficulty
    if waiting.test in ("drive", "duel"):
        passed = hits > 0
    foe = _opponent(obstacle, waiting) if obstacle else None
    offered = labels(state, obstacle, request.stance or "") if obstacle and request.action else {}
    return ev.Rolled(
        character=waiting.character,
        faces=faces,
        hits=hits,
        difficulty=difficulty,
        passed=passed,
        dice=waiting.dice,
        test=waiting.test,
        trait=request.trait,
        tags=request.tags,
        pool=request.pool,
        helpers=waiting.helpers,
        secret_die=waiting.secret_die,
        foe=request.foe,
        foe_kind=foe.kind if foe else None,
        damage=battle.damage(difficulty or 0, hits) if battle.hurts(waiting) else 0,
        action=request.action,
        approach=next((way for way, label in offered.items() if label == request.action), None),
        entered=entered,
        idea=request.idea,
    )


def _opponent(obstacle: Obstacle, waiting: Waiting) -> Foe | None:
    wanted = waiting.request.foe or obstacle.threat
    return next((foe for foe in obstacle.foes if wanted in (foe.id, None)), None)


def _route_taken(state: State, obstacle: Obstacle, waiting: Waiting) -> Events:
    """The first roll commits the crew to its route, at that route's difficulty."""
    if len(obstacle.routes) == 1:
        return []
    route_id = waiting.request.stance or obstacle.routes[0]
    route, foes = state.route(obstacle, route_id), obstacle.foes
    if route.test == "battle" and route.difficulty:
        foes = tuple(foe.model_copy(update={"difficulty": route.difficulty}) for foe in foes)
    difficulty = waiting.difficulty or obstacle.difficulty
    return [ev.RouteTaken(route=route_id, difficulty=difficulty, foes=foes)]


def _outcome(state: State, obstacle: Obstacle, waiting: Waiting, rolled: ev.Rolled) -> Events:
    match waiting.test:
        case "battle":
            return battle.battle_roll(state, obstacle, rolled)
        case "dash":
            return battle.one_battle_roll(state, obstacle, rolled)
        case "drive":
            return obstacles.drive(obstacle, rolled)
    if rolled.passed:
        return obstacles.overcome(state, obstacle, waiting.request.stance, rolled.character)
    return obstacles.failure(obstacle, rolled.character)
