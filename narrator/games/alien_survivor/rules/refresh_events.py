"""Refreshment scenes, and talk."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    with_member,
    with_scene,
    with_square,
)
from narrator.games.alien_survivor.state import (
    FULL_POOL,
    State,
)


class Refreshed(Change):
    type: Literal["refreshed"] = "refreshed"
    characters: tuple[Seat, ...]
    partner: Seat | None = None  # whom the solo player sits with
    flashback: bool = False

    def fold(self, state: State) -> State:
        for seat in self.characters:
            state = with_member(state, seat, pool=FULL_POOL)
        return with_scene(with_square(state, refreshed=True), refreshed=True, partner=self.partner)


class Said(Personal):
    type: Literal["said"] = "said"
    text: str
    to: str | None = None  # a character's id, or a person's or foe's name
    deed: bool = False


class Answered(Personal):
    """A crewmate replies. The story finds the words."""

    type: Literal["answered"] = "answered"
    to: Seat
    mood: Literal["warm", "level", "cold"]
    bullet: int | None = None

    def fold(self, state: State) -> State:
        partner = self.character if state.scene.refreshed else None
        return with_scene(state, exchanges=state.scene.exchanges + 1, partner=partner)
