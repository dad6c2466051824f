"""What an event of this game is, and copies of the state with one part changed."""

from narrator.core.moves import Event
from narrator.games.recurring_villain.state import Fighter, State


class Change(Event):
    def fold(self, state: State) -> State:
        """The state after this event. One that only tells the story leaves it as it is."""
        return state


def with_fighter(state: State, fighter: Fighter) -> State:
    """An overruled Wound can remove one side of a roll that waits."""
    state = state.with_fighters(fighter)
    for name, pending in (("threat", state.threat), ("waiting", state.waiting)):
        if pending and not all(state.fighters[who].present for who in (pending.hero, pending.foe)):
            state = state.but(**{name: None})
    return state


def in_round(state: State, number: int) -> State:
    return state.but(round=number, acted=(), threat=None, waiting=None, resolving=False)
