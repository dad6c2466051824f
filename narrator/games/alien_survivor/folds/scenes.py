"""Moving, resting, talking and ending."""

from narrator.games.alien_survivor.content import REST, SetPiece
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.changes import (
    Folds,
    with_foe_at,
    with_member,
    with_obstacle,
    with_scene,
    with_square,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import FULL_POOL, Leap, Scene, Square, State

RECENT_KINDS = 4


def scene_opened(state: State, event: ev.SceneOpened) -> State:
    crew = {s: replace(m, attempts=0) if m.attempts else m for s, m in state.crew.items()}
    scene = Scene(event.scene, event.ground, revisit=event.revisit)
    state = replace(state, crew=crew, scene=scene, reserve_offered=False)
    for member in state.living:
        if member.owed:
            paid = {"owed": member.owed - 1, "advances": member.advances + 1}
            state = with_member(state, member.id, advanced_in=event.scene, **paid)
    if event.spot is None or not state.terms.zone:
        return state
    next_door = dict.fromkeys(state.terms.zone.neighbours(event.spot).values(), Square())
    state = replace(state, spot=event.spot, squares={**next_door, **state.squares})
    state = replace(state, trail=(*state.trail, event.spot))
    here = state.squares.get(event.spot, Square())
    if event.revisit and here.kind == REST:
        state = with_scene(state, rest=True, staged=True, refreshed=here.refreshed)
    return with_square(state, visited=True)


def boarded(state: State, _: ev.Boarded) -> State:
    return replace(state, aboard=True)


def square_sighted(state: State, event: ev.SquareSighted) -> State:
    square = replace(state.squares.get(event.spot, Square()), kind=event.kind)
    rested_in = state.scene.number + 1 if event.kind == REST else state.rested_in
    return replace(state, squares={**state.squares, event.spot: square}, rested_in=rested_in)


def piece_of(state: State, event: ev.ObstaclePlaced | ev.RestFound) -> SetPiece | None:
    return event.own or (state.content.pieces[event.piece] if event.piece else None)


def staged(state: State, kind: str, event: ev.ObstaclePlaced | ev.RestFound) -> State:
    """The scene has its obstacle or rest area. A hope or fear that it answers is paid off."""
    piece, answered = event.piece, ("hope", "fear")
    if not state.scene.revisit and not state.scene.staged:
        state = with_square(state, kind=kind)
    used = state.pieces_used
    return replace(
        state,
        scene=replace(state.scene, staged=True, piece=piece_of(state, event), rest=kind == REST),
        pieces_used=(*(old for old in used if old != piece), piece) if piece else used,
        recent_kinds=(*state.recent_kinds, kind)[-RECENT_KINDS:],
        fiction=tuple(
            e for e in state.fiction if e.name != event.recalls or e.sort not in answered
        ),
    )


def rest_found(state: State, event: ev.RestFound) -> State:
    state = staged(state, REST, event)
    return replace(state, rested_in=state.scene.number)


def refreshed(state: State, event: ev.Refreshed) -> State:
    for seat in event.characters:
        state = with_member(state, seat, pool=FULL_POOL)
    return with_scene(with_square(state, refreshed=True), refreshed=True, partner=event.partner)


def leap_earned(state: State, event: ev.LeapEarned) -> State:
    state = with_scene(state, leap=Leap(event.by, event.squares))
    return replace(state, shortcuts=state.shortcuts + 1)


def answered(state: State, event: ev.Answered) -> State:
    partner = event.character if state.scene.refreshed else None
    return with_scene(state, exchanges=state.scene.exchanges + 1, partner=partner)


def truth_revealed(state: State, event: ev.TruthRevealed) -> State:
    return replace(
        state,
        truths=(*state.truths, event.stage),
        truth_in=state.scene.number,
        public_facts=state.public_facts.union(state.content.truth[event.stage].facts),
    )


def overruled(state: State, event: ev.Overruled) -> State:
    if event.character and event.what == "health":
        died_in = None if event.value else state.crew[event.character].died_in
        hurt_by = ("narrator", None)
        return with_member(
            state, event.character, health=event.value, died_in=died_in, hurt_by=hurt_by
        )
    if event.character:
        return with_member(state, event.character, **{event.what: event.value})
    if event.what == "scene":
        return with_scene(state, number=event.value)
    if event.foe:
        return with_foe_at(state, event.foe, event.value)
    return with_obstacle(state, difficulty=event.value)


def game_ended(state: State, _: ev.GameEnded) -> State:
    return replace(state, over=True, obstacle=None, waiting=None, duel=None, pursuer=None)


FOLDS: Folds = {
    ev.SceneOpened: scene_opened,
    ev.Boarded: boarded,
    ev.SquareSighted: square_sighted,
    ev.RestFound: rest_found,
    ev.Refreshed: refreshed,
    ev.LeapEarned: leap_earned,
    ev.Answered: answered,
    ev.TruthRevealed: truth_revealed,
    ev.Overruled: overruled,
    ev.GameEnded: game_ended,
}
