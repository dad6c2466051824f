"""Advances earned, and tags unlocked."""

from typing import Literal

from narrator.games.alien_survivor.rules.changes import (
    Personal,
    with_member,
)
from narrator.games.alien_survivor.state import (
    State,
)


class AdvanceEarned(Personal):
    type: Literal["advance_earned"] = "advance_earned"
    source: Literal["bullet", "secret", "implicated"]
    bullet: int | None = None  # counted from 0
    deferred: bool = False

    def fold(self, state: State) -> State:
        member = state.crew[self.character]
        if self.deferred:
            return with_member(state, member.id, owed=member.owed + 1)
        used = member.bullets_used + (() if self.bullet is None else (self.bullet,))
        cycle_done = len(used) == len(state.content.characters[member.id].bullets)
        return with_member(
            state,
            member.id,
            bullets_used=() if cycle_done else used,
            advances=member.advances + 1,
            advanced_in=state.scene.number,
        )


class TagUnlocked(Personal):
    type: Literal["tag_unlocked"] = "tag_unlocked"
    trait: str
    tag: str

    def fold(self, state: State) -> State:
        member = state.crew[self.character]
        unlocked = (*member.unlocked, (self.trait, self.tag))
        return with_member(state, member.id, unlocked=unlocked, advances=member.advances - 1)
