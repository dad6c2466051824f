"""Ranks, bought."""

from typing import Literal

from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.changes import Change, with_fighter
from narrator.games.recurring_villain.state import Stat, State


class Bought(Change):
    type: Literal["bought"] = "bought"
    who: str
    trait: str
    pay: Stat
    ranks: int

    def fold(self, state: State) -> State:
        buyer = sheet.buy_ranks(state.fighters[self.who], self.trait, self.pay, self.ranks)
        return with_fighter(state, buyer)
