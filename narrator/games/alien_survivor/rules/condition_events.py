"""Conditions gained and cleared."""

from typing import Literal

from narrator.games.alien_survivor.rules.changes import (
    Personal,
    with_member,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    HUNTED,
    Condition,
    State,
)


class ConditionGained(Personal):
    type: Literal["condition_gained"] = "condition_gained"
    condition: str
    note: str = ""
    astray: bool = False
    again: bool = False

    def fold(self, state: State) -> State:
        others = (c for c in state.crew[self.character].conditions if c.id != self.condition)
        gained = Condition(self.condition, self.note, state.scene.number, self.astray)
        return with_member(state, self.character, conditions=(*others, gained))


class ConditionCleared(Personal):
    type: Literal["condition_cleared"] = "condition_cleared"
    condition: str

    def fold(self, state: State) -> State:
        left = tuple(c for c in state.crew[self.character].conditions if c.id != self.condition)
        return trail_lost(with_member(state, self.character, conditions=left))


class RashActPrompted(Personal):
    type: Literal["rash_act_prompted"] = "rash_act_prompted"


def trail_lost(state: State) -> State:
    """A foe follows only while somebody is Hunted."""
    if state.pursuer and not any(member.condition(HUNTED) for member in state.living):
        return replace(state, pursuer=None)
    return state
