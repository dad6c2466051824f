"""The set-piece and the foes for the square that the crew has entered."""

from random import Random

from narrator.core.dice import stream
from narrator.games.alien_survivor.content_shapes import SCOUT, Kind
from narrator.games.alien_survivor.director.pacing import (
    WORN_DOWN,
    best_health,
    next_death,
    pressure,
)
from narrator.games.alien_survivor.director.squares import kind_for
from narrator.games.alien_survivor.director.threads import recalled_by
from narrator.games.alien_survivor.rules.commands import PlaceObstacle
from narrator.games.alien_survivor.rules.placement import foes_for
from narrator.games.alien_survivor.rules.sight import scouting_difficulty
from narrator.games.alien_survivor.state import State

# The damage that a foe of each difficulty does before it is beaten, on average.
TOLL = {2: 0.3, 3: 0.8, 4: 1.6, 5: 2.8}
FIGHTS_PER_SCENE = 0.6
PIECES_OFFERED = 4


def staging(state: State) -> PlaceObstacle:
    chance = stream(state.terms.seed, "staging", state.scene.number)
    kind_id = _kind_here(state)
    kind = state.content.kinds[kind_id]
    piece = next(iter(pieces_for(state, kind_id)), None)
    foes = legal_foes(state, kind, piece)
    return PlaceObstacle(
        kind=kind_id,
        piece=piece,
        foe=_foe(state, foes, chance) if foes else None,
        difficulties=_difficulties(state, kind_id, kind, chance) if kind.routes else (),
    )


def _kind_here(state: State) -> str:
    """A square holds what it was seen to. Through one already crossed, something prowls."""
    square = None if state.aboard or state.scene.revisit else state.squares.get(state.spot)
    return (
        square.kind if square and square.kind else kind_for(state, state.spot, state.scene.number)
    )


def pieces_for(state: State, kind_id: str) -> list[str]:
    """Those that may be used here: unused, with this game's creatures, a voiced fear first."""
    content, used = state.content, state.pieces_used
    fitting = content.pieces_by_site.get((kind_id, state.scene.ground), [])
    fitting = [name for name in fitting if _has_these_creatures(state, name)]
    fitting = [name for name in fitting if name not in state.barred_pieces]
    if state.scene.number >= next_death(state):
        fitting = [name for name in fitting if not content.pieces[name].reasonable] or fitting
    fresh = [name for name in fitting if name not in used]
    if not fresh and not content.map.standalone:  # whose few would come round every other scene
        return [name for name in used if name in fitting][:1]
    stream(state.terms.seed, "pieces", state.scene.number).shuffle(fresh)
    recalling = [n for n in fresh if state.fiction and recalled_by(state, content.pieces[n].cues)]
    return (recalling or fresh)[:PIECES_OFFERED]


def _has_these_creatures(state: State, piece: str) -> bool:
    foes, species = state.content.foes, state.terms.species
    sides = {foes[name].side for name in species}
    wanted = [name for name in state.content.pieces[piece].foes if foes[name].side in sides]
    return not wanted or any(name in species for name in wanted)


def legal_foes(state: State, kind: Kind, piece: str | None, side: int = 0) -> list[str]:
    set_piece = state.content.pieces[piece] if piece else None
    return foes_for(state, kind, set_piece, kind.sides[side]) if kind.sides else []


def _foe(state: State, foes: list[str], chance: Random) -> str:
    kinds = state.content.foes
    feared = [f for f in foes if recalled_by(state, (kinds[f].name, *kinds[f].aliases))]
    return chance.choice(foes + feared)


def _difficulties(state: State, kind_id: str, kind: Kind, chance: Random) -> tuple[int, ...]:
    levels, scene = kind.difficulty, state.scene.number
    if kind_id == SCOUT:
        return (scouting_difficulty(state),)
    if not kind.is_fight:
        return (chance.randint(levels.least, levels.most),) * kind.foes.least
    room = kind.foes.most - (state.pursuer is not None)
    if scene >= next_death(state):
        return _deadly(state, kind, chance)[: max(1, room)]
    # The first roll comes before any way out, so the healthiest must be able to live through it.
    hardest = levels.nearest(best_health(state) - 1)
    wanted = pressure(state, scene) / FIGHTS_PER_SCENE * chance.uniform(0.8, 1.2)
    foes: list[int] = []
    while len(foes) < kind.foes.least or (wanted > 0.8 and len(foes) < room):
        fitting = max(2, *(level for level, toll in TOLL.items() if toll <= wanted + 0.6), 2)
        level = levels.nearest(min(hardest, fitting) - (chance.random() < 0.3))
        foes.append(level)
        wanted -= TOLL[level]
    return tuple(sorted(foes, reverse=True))


def _deadly(state: State, kind: Kind, chance: Random) -> tuple[int, ...]:
    """Aboard there is no way out, so fewer foes keep one death from becoming two."""
    top, lesser = kind.difficulty.most, kind.difficulty.nearest(kind.difficulty.most - 1)
    foes = (top, chance.choice((top, lesser)), top, lesser)
    if state.aboard and len(state.living) > 2:
        overdue = state.scene.number - next_death(state)
        return foes[: kind.foes.nearest(1 + overdue + (best_health(state) > WORN_DOWN))]
    return foes[: kind.foes.nearest(4 if best_health(state) > WORN_DOWN else 3)]
