"""Other creatures and set-pieces in place of those that the players' limits rule out."""

from functools import lru_cache

from narrator.core.limits import StorySettings
from narrator.english.limits import allows, touches
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.state import State


def stand_ins(state: State, limits: StorySettings) -> list[ev.Recast]:
    foes, pieces = _barred(state.content, limits)
    met = [*(state.obstacle.foes if state.obstacle else ()), state.pursuer]
    in_use = [*state.terms.species, *(foe.kind for foe in met if foe)]
    swaps: dict[str, str] = {}
    for kind in dict.fromkeys(in_use):
        if kind in foes and (other := _other(state, kind, foes, [*in_use, *swaps.values()])):
            swaps[kind] = other
    unnamed = tuple({foe.name: None for foe in met if foe and touches(foe.name, limits)})
    if not (swaps or unnamed) and (foes, pieces) == (state.barred_foes, state.barred_pieces):
        return []
    return [ev.Recast(barred_foes=foes, barred_pieces=pieces, stand_ins=swaps, unnamed=unnamed)]


@lru_cache(maxsize=16)
def _barred(content: Content, limits: StorySettings) -> tuple[tuple[str, ...], tuple[str, ...]]:
    topics = StorySettings(avoid=limits.avoid)
    foes = tuple(
        kind
        for kind, foe in content.foes.items()
        if not allows(foe.name, limits) or touches(" ".join(foe.aliases), topics)
    )
    pieces = tuple(
        name
        for name, piece in content.pieces.items()
        if touches(f"{piece.place} {piece.name} {piece.scene}", topics)
        or (piece.foes and set(piece.foes) <= set(foes))
    )
    return foes, pieces


def _other(state: State, kind: str, barred: tuple[str, ...], in_use: list[str]) -> str | None:
    """One of the same side if there is one, and new to this game if there is one."""
    foes = state.content.foes
    return min(
        (name for name in foes if name not in barred),
        key=lambda name: (foes[name].side != foes[kind].side, foes[name].generic, name in in_use),
        default=None,
    )
