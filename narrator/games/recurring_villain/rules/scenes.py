"""What follows by itself: flight, death, the next round, the end of a scene or of the game."""

from narrator.core.moves import Event
from narrator.games.recurring_villain.folding import apply
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import State


def with_aftermath(state: State, events: list[Event]) -> list[Event]:
    if state.mode == "dice":
        return events
    for event in events:
        state = apply(state, event)
    following = _next(state)
    return events + with_aftermath(state, [following]) if following else events


def scene_ended(state: State) -> e.SceneEnded:
    healed = (f.id for f in state.fighters.values() if sheet.heals(f, state.scene))
    return e.SceneEnded(healed=tuple(healed))


def _next(state: State) -> Event | None:
    if state.ending:
        return None
    for fighter in (f for f in state.fighters.values() if f.present):
        if sheet.villain_flees(fighter):
            return e.Left(who=fighter.id, how="fled")
        if sheet.minion_dies(fighter):
            return e.Left(who=fighter.id, how="died")
        if fighter.out:
            return e.Left(who=fighter.id, how="out")
    if ending := sheet.game_ends(state):
        return e.GameEnded(ending=ending)
    if not state.round:
        return None
    if sheet.scene_ends(state):
        return scene_ended(state)
    return None if sheet.yet_to_attack(state) else e.RoundBegan(round=state.round + 1)
