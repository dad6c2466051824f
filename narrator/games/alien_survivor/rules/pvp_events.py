"""A fight between two of the crew."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    with_member,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    Duel,
    State,
)


class DuelBegan(Personal):
    type: Literal["duel_began"] = "duel_began"
    target: Seat

    def fold(self, state: State) -> State:
        wronged_by = state.crew[self.target].wronged_by | {self.character}
        state = with_member(state, self.target, wronged_by=wronged_by)
        return replace(state, duel=Duel(self.character, self.target))


class DuelEnded(Change):
    type: Literal["duel_ended"] = "duel_ended"

    def fold(self, state: State) -> State:
        return replace(state, duel=None)
