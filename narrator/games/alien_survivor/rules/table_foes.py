"""A narrator's own foes and obstacles."""

from narrator.core.fiction import Settled, find, of_kind
from narrator.core.seats import Seat
from narrator.core.text import listed, plain
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules import idea_rolls, placement, table_overrules
from narrator.games.alien_survivor.rules.battle import is_battle
from narrator.games.alien_survivor.rules.commands import AddFoes, Overrule, PlaceObstacle, UseEdge
from narrator.games.alien_survivor.rules.events import after
from narrator.games.alien_survivor.rules.obstacles import ended
from narrator.games.alien_survivor.rules.refusals import Events, Refused, the_obstacle
from narrator.games.alien_survivor.rules.table_commands import Bring, ChangeFoes, SpendEdge
from narrator.games.alien_survivor.state import Foe, State

USUAL = 3  # the guide's difficulty when in doubt


def bring(state: State, seat: Seat, command: Bring) -> Events:
    name = command.name
    count = min(command.number, placement.FOES_AT_ONCE.most + 1)
    if command.sort == "obstacle":
        return _hurdle(state, seat, name, command)
    if len(command.difficulties) not in (0, 1, count):
        raise Refused("Give one difficulty for all of them, or one for each.")
    kind, own = command.kind, name
    levels = command.difficulties or (_like_the_others(state, kind, own),)
    levels = placement.new_difficulties(levels * (count // len(levels)))
    events: Events = []
    for level in dict.fromkeys(levels):
        alike = AddFoes(
            foe=kind, count=levels.count(level), difficulty=level, name=own, note=command.note[:200]
        )
        events += placement.add_foes(after(state, events), seat, alike)
    return events


def _hurdle(state: State, seat: Seat, name: str, command: Bring) -> Events:
    kinds = state.content.kinds
    plain_kinds = [
        k for k, kind in kinds.items() if kind.routes and not kind.sides and not kind.optional
    ]
    if not plain_kinds:
        raise Refused("This content has no ordinary kind of obstacle.")
    placed = PlaceObstacle(
        kind=plain_kinds[-1],
        difficulties=command.difficulties[:1] or (USUAL,),
        name=name[:60],
        scene=command.note,
    )
    return placement.place_obstacle(state, seat, placed)


def _like_the_others(state: State, kind: str, name: str) -> int:
    """Another hatchling is as strong as the last was."""
    return placement.NEW_DIFFICULTY.nearest(state.strengths.get((kind, name), USUAL))


def change_foes(state: State, seat: Seat, command: ChangeFoes) -> Events:
    obstacle = the_obstacle(state)
    if not command.foes and not is_battle(state, obstacle):
        if command.gone:
            return [ended(obstacle, "passed")]
        return _changed(state, seat, command, None)
    foes = [foe for foe in obstacle.standing if foe.id in (command.foes or (foe.id,))]
    if len(foes) < len(set(command.foes)):
        raise Refused("There is no such foe standing.")
    events: Events = []
    for foe in foes:
        events += _changed(after(state, events), seat, command, foe, several=len(foes) > 1)
    if not events:
        raise Refused("That changes nothing.")
    left = after(state, events).obstacle
    return [*events, ended(left, "beaten")] if left and not left.standing else events


def _changed(
    state: State, seat: Seat, command: ChangeFoes, foe: Foe | None, several: bool = False
) -> Events:
    name, foe_id = placement.foe_noun(command.name), foe.id if foe else None
    events: Events = []
    if name or command.note or command.gone:
        note = plain(command.note)
        events.append(ev.FoeChanged(foe=foe_id, name=name, note=note, gone=command.gone))
    unchanged = foe and several and (command.how, command.value) == ("set", foe.difficulty)
    if command.value is not None and not command.gone and not unchanged:
        change = Overrule(what="difficulty", value=command.value, how=command.how, foe=foe_id)
        events += table_overrules.overrule(state, seat, change)
    return events


def spend_edge(state: State, seat: Seat, command: SpendEdge) -> Events:
    held = [edge for edge in of_kind(state.fiction, "edge") if not edge.audience]
    edge = find(tuple(held), command.name) if command.name or len(held) != 1 else held[0]
    if edge is None:
        names = listed([edge.name for edge in held], "or")
        raise Refused(f"Say which edge: {names}." if held else "The crew holds no edge.")
    if state.waiting:
        return idea_rolls.use_edge(state, seat, UseEdge(name=edge.name))
    events: Events = [Settled(kind="edge", name=edge.name)]
    if obstacle := state.obstacle:
        foes = [foe for foe in obstacle.standing if command.foe in (None, foe.id)]
        foe = foes[0] if len(foes) == 1 else None
        if (foe.difficulty if foe else 0 if foes else obstacle.difficulty) > 1:
            lower = Overrule(what="difficulty", value=1, how="less", foe=foe.id if foe else None)
            events += table_overrules.overrule(state, seat, lower)
    return events
