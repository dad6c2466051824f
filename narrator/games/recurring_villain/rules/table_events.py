"""What a human narrator changes by their own word."""

from typing import Literal

from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.changes import Change, with_fighter
from narrator.games.recurring_villain.state import MOST_WOUNDS, Fighter, Side, State, Trait


class Overruled(Change):
    type: Literal["overruled"] = "overruled"
    who: str
    what: str
    value: int

    def fold(self, state: State) -> State:
        who = state.fighters[self.who]
        if self.what == "wounds":
            taken = max(0, who.scene_wounds + self.value - who.wounds) if who.present else 0
            back = who.side == "hero" and state.round > 0 and self.value < MOST_WOUNDS
            who = who.but(wounds=self.value, scene_wounds=taken, present=who.present or back)
        elif self.what in sheet.STAT_OF.values():
            who = who.but(**{self.what: self.value})
        else:
            who = who.with_trait(self.what, rank=self.value)
        return with_fighter(state, who)


class Joined(Change):
    """A hero or a minion that the set-up did not have."""

    type: Literal["joined"] = "joined"
    who: str
    name: str
    side: Side
    sheet: str
    attack: tuple[str, ...]
    defend: tuple[str, ...]

    def fold(self, state: State) -> State:
        attack = (Trait(name, "attack") for name in self.attack)
        traits = (*attack, *(Trait(name, "defend") for name in self.defend))
        return state.with_fighters(Fighter(self.who, self.sheet, self.name, self.side, traits))


class Entered(Change):
    type: Literal["entered"] = "entered"
    who: str
    note: str = ""

    def fold(self, state: State) -> State:
        who = state.fighters[self.who]
        here = who.but(present=True, meetings=who.meetings + 1, last_scene=state.scene)
        return state.with_fighters(here.but(scene_wounds=0))


class Renamed(Change):
    type: Literal["renamed"] = "renamed"
    who: str
    name: str

    def fold(self, state: State) -> State:
        return state.with_fighters(state.fighters[self.who].but(name=self.name))
