"""Stand-ins take the places of barred foes, at the same difficulties."""

from typing import Literal

from narrator.games.alien_survivor.rules.changes import (
    Change,
    with_obstacle,
    with_scene,
    with_waiting,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    Foe,
    State,
)


class Recast(Change):
    """What the players' limits rule out, and the kinds of foe that stand in."""

    type: Literal["recast"] = "recast"
    barred_foes: tuple[str, ...]
    barred_pieces: tuple[str, ...]
    stand_ins: dict[str, str]
    unnamed: tuple[str, ...] = ()

    def fold(self, state: State) -> State:
        swaps = self.stand_ins
        species = tuple(dict.fromkeys(swaps.get(kind, kind) for kind in state.terms.species))
        state = replace(
            state,
            terms=replace(state.terms, species=species),
            barred_foes=self.barred_foes,
            barred_pieces=self.barred_pieces,
        )
        if state.pursuer:
            state = replace(state, pursuer=_stand_in(state.pursuer, self, []))
        if any(state.scene.piece is state.content.pieces[name] for name in self.barred_pieces):
            state = with_obstacle(with_scene(state, piece=None), piece=None)
        return _with_foes_swapped(state, self)


def _stand_in(foe: Foe, event: Recast, before: list[Foe]) -> Foe:
    kind = event.stand_ins.get(foe.kind, foe.kind)
    number = 1 + sum(other.kind == kind for other in before)
    changes = {"id": kind if number == 1 else f"{kind}-{number}", "kind": kind}
    if kind != foe.kind or foe.name in event.unnamed:
        changes |= {"name": "", "note": ""}
    return foe.model_copy(update=changes)


def _with_foes_swapped(state: State, event: Recast) -> State:
    obstacle = state.obstacle
    if not obstacle or not any(
        foe.kind in event.stand_ins or foe.name in event.unnamed for foe in obstacle.foes
    ):
        return state
    foes: list[Foe] = []
    ids: dict[str | None, str] = {}
    for foe in obstacle.foes:
        foes.append(_stand_in(foe, event, foes))
        ids[foe.id] = foes[-1].id
    last = obstacle.last and (obstacle.last[0], ids.get(obstacle.last[1]))
    state = with_obstacle(state, foes=tuple(foes), threat=ids.get(obstacle.threat), last=last)
    if state.waiting and state.waiting.at_obstacle:
        request = state.waiting.request
        aimed = request.model_copy(update={"foe": ids.get(request.foe), "action": ""})
        state = with_waiting(state, request=aimed)
    return state
