"""Putting obstacles, foes and rest areas in play."""

from collections.abc import Sequence

from narrator.core.fiction import find
from narrator.core.mistakes import nearest
from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.core.text import listed, plain
from narrator.games.alien_survivor.content_shapes import (
    REST,
    SCOUT,
    SHAKE_OFF,
    Kind,
    Range,
    SetPiece,
)
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.commands import AddFoes, PlaceObstacle
from narrator.games.alien_survivor.rules.obstacles import ended
from narrator.games.alien_survivor.rules.refusals import Events, Refused
from narrator.games.alien_survivor.rules.sight import scouting_difficulty, worth_scouting
from narrator.games.alien_survivor.rules.travel import scene_without_a_map
from narrator.games.alien_survivor.state import Foe, Obstacle, State

NEW_DIFFICULTY = Range(least=2, most=5)
FOES_AT_ONCE = Range(least=1, most=8)
_BRACKETS = str.maketrans("{}[]<>", "()()‹›")


def place_obstacle(state: State, _: Seat, command: PlaceObstacle) -> Events:
    kinds = {name: kind for name, kind in state.content.kinds.items() if name != SHAKE_OFF}
    if (kind := kinds.get(command.kind)) is None:
        raise Refused(f"There is no obstacle called {command.kind}.", nearest(command.kind, kinds))
    piece = state.content.pieces.get(command.piece) if command.piece else None
    if command.piece and (piece is None or piece.kind != command.kind):
        raise Refused(f"{command.piece} is no set-piece of that kind.")
    if command.keeps_foes and state.obstacle and is_battle(state, state.obstacle):
        return _joining(state, state.obstacle, kind, piece, command)
    own = own_piece(state, command, piece)
    thread = find(state.fiction, command.recalls)
    recalls = thread.name if thread and not thread.audience else ""
    events = making_room(state)
    if command.kind == REST:
        no_rests_aboard(state)
        return [*events, ev.RestFound(piece=command.piece, own=own, recalls=recalls)]
    difficulties = new_difficulties(command.difficulties or _usual(state, command.kind, kind))
    foes = _foes(state, kind, piece, command.foe, difficulties)
    names = dict(enumerate(map(foe_noun, command.foe_names)))
    foes = tuple(foe.model_copy(update={"name": names.get(n, "")}) for n, foe in enumerate(foes))
    reasonable = piece.reasonable if piece else not state.solo
    routes = tuple(name for name, way in kind.routes.items() if reasonable or not way.parley)
    placed = ev.ObstaclePlaced(
        kind=command.kind,
        routes=routes,
        difficulty=difficulties[0],
        foes=foes,
        piece=command.piece,
        own=own,
        recalls=recalls,
        toward=next(iter(worth_scouting(state)), None) if command.kind == SCOUT else None,
    )
    return [*events, placed, *_pursuer_arrives(state, kind, foes)]


def _joining(
    state: State, battle: Obstacle, kind: Kind, piece: SetPiece | None, command: PlaceObstacle
) -> Events:
    if not kind.is_fight:
        standing = listed([state.foe_name(foe.id, article=True) for foe in battle.standing])
        raise Refused(
            f"The battle with {standing} is still on.",
            'Finish it, or say "end the battle", and then accept.',
        )
    difficulties = new_difficulties(command.difficulties or _usual(state, command.kind, kind))
    if len(battle.standing) + len(difficulties) not in FOES_AT_ONCE:
        raise Refused(f"A battle holds 1 to {FOES_AT_ONCE.most} foes.")
    foes = _foes(state, kind, piece, command.foe, difficulties)
    return [ev.FoesArrived(foes=_numbered(battle.foes, [(f.kind, f.difficulty) for f in foes]))]


def own_piece(state: State, command: PlaceObstacle, written: SetPiece | None) -> SetPiece | None:
    """The narrator's words. With a scene of their own, nothing of the written piece is left."""
    texts = command.model_dump(include={"place", "scene", "question", "name"})
    given: dict[str, object] = {key: _literal(text) for key, text in texts.items() if text.strip()}
    for way in command.ways:
        if way.approach not in state.content.approaches:
            known = nearest(way.approach, state.content.approaches)
            raise Refused(f"There is no approach called {way.approach}.", known)
    if command.ways:
        given["approaches"] = {way.approach: _literal(way.label) for way in command.ways}
    if not given:
        return None
    if written is None or "scene" in given:
        reasonable = written.reasonable if written else not state.solo
        written = SetPiece(kind=command.kind, place="", scene="", reasonable=reasonable)
    return written.model_copy(update=given)


def _literal(text: str) -> str:
    """A set-piece's text is a template, and these words must not be read as one."""
    return plain(text).translate(_BRACKETS)


def foe_noun(name: str) -> str:
    return _literal(name)[:60].removeprefix("the ").removeprefix("The ")


def making_room(state: State) -> Events:
    """At a table a new obstacle ends the last; with no map or title, the scene as well."""
    events: Events = [ended(state.obstacle, "called")] if state.obstacle else []
    if state.scene.staged and not state.scene.title and (state.aboard or not state.terms.zone):
        events += scene_without_a_map(state)
    return events


def no_rests_aboard(state: State) -> None:
    if state.aboard:
        raise Refused(f"There are no rest areas {state.content.map.inside}.")


def new_difficulties(difficulties: tuple[int, ...]) -> tuple[int, ...]:
    if len(difficulties) not in FOES_AT_ONCE:
        raise Refused(f"A battle holds 1 to {FOES_AT_ONCE.most} foes.")
    if any(difficulty not in NEW_DIFFICULTY for difficulty in difficulties):
        raise Refused("A new difficulty runs from 2 (easy) to 5 (extreme).", "It is usually 3.")
    return difficulties


def _usual(state: State, kind_id: str, kind: Kind) -> tuple[int, ...]:
    if kind_id == SCOUT:
        return (scouting_difficulty(state),)
    return (kind.difficulty.nearest(3),) * kind.foes.least


def foes_for(state: State, kind: Kind, piece: SetPiece | None, side: str) -> list[str]:
    """Of one side: those that the set-piece allows, and this game's own creatures first."""
    foes = state.content.foes
    every = [name for name, foe in foes.items() if foe.side == side and not foe.generic]
    unbarred = [n for n, foe in foes.items() if foe.side == side and n not in state.barred_foes]
    every = [name for name in every if name in unbarred] or unbarred or every
    allowed = [name for name in (piece.foes if piece else ()) if name in every] or every
    return [name for name in allowed if name in state.terms.species] or allowed


def _foes(
    state: State, kind: Kind, piece: SetPiece | None, named: str | None, difficulties: Sequence[int]
) -> tuple[Foe, ...]:
    if not kind.sides:
        return ()
    sides = {side: foes_for(state, kind, piece, side)[0] for side in kind.sides}
    if named:
        if _side(state, named) not in sides:
            raise Refused(f"{kind.name} has no {named}.")
        sides[_side(state, named)] = named
    kinds = list(sides.values())
    return _numbered((), [(kinds[n % len(kinds)], level) for n, level in enumerate(difficulties)])


def _side(state: State, foe: str) -> str:
    if foe not in state.content.foes:
        raise Refused(f"There is no foe called {foe}.", nearest(foe, state.content.foes))
    return state.content.foes[foe].side


def _numbered(present: Sequence[Foe], arriving: Sequence[tuple[str, int]]) -> tuple[Foe, ...]:
    foes = list(present)
    for kind, difficulty in arriving:
        number = 1 + sum(foe.kind == kind for foe in foes)
        name = kind if number == 1 else f"{kind}-{number}"
        foes.append(Foe(id=name, kind=kind, difficulty=difficulty))
    return tuple(foes[len(present) :])


def _pursuer_arrives(state: State, kind: Kind, foes: tuple[Foe, ...]) -> Events:
    if not state.pursuer or not kind.is_fight:
        return []
    [numbered] = _numbered(foes, [(state.pursuer.kind, state.pursuer.difficulty)])
    arriving = state.pursuer.model_copy(update={"id": numbered.id})
    return [ev.FoesArrived(foes=(arriving,), pursuing=True)]


def add_foes(state: State, seat: Seat, command: AddFoes) -> Events:
    side, obstacle = _side(state, command.foe), state.obstacle
    count = min(max(command.count, 0), FOES_AT_ONCE.most + 1)
    difficulties = new_difficulties((command.difficulty,) * count)
    if obstacle and obstacle.foes and state.route(obstacle).test == "battle":
        if len(obstacle.standing) + count not in FOES_AT_ONCE:
            raise Refused(f"A battle holds 1 to {FOES_AT_ONCE.most} foes.")
        arriving = [(command.foe, difficulty) for difficulty in difficulties]
        return [ev.FoesArrived(foes=_as_named(_numbered(obstacle.foes, arriving), command))]
    kinds = [name for name, kind in state.content.kinds.items() if side in kind.sides]
    if not kinds:
        raise Refused(f"No kind of obstacle has a {command.foe}.")
    placing = PlaceObstacle(kind=kinds[0], foe=command.foe, difficulties=difficulties)
    events = place_obstacle(state, seat, placing)
    return [_only_a_fight(state, event, command) for event in events]


def _as_named(foes: Sequence[Foe], command: AddFoes) -> tuple[Foe, ...]:
    words = {"name": foe_noun(command.name), "note": plain(command.note)}
    return tuple(foe.model_copy(update=words) for foe in foes)


def _only_a_fight(state: State, event: Event, command: AddFoes) -> Event:
    """A narrator who names foes and their difficulty means a battle at that difficulty."""
    if not isinstance(event, ev.ObstaclePlaced):
        return event
    routes = state.content.kinds[event.kind].routes
    fights = [name for name in event.routes if routes[name].test == "battle"]
    foes = _as_named(event.foes, command)
    return event.model_copy(update={"routes": tuple(fights[-1:]) or event.routes, "foes": foes})
