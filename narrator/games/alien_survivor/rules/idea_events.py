"""An edge, spent."""

from typing import Literal

from narrator.core import fiction
from narrator.core.fiction import Settled
from narrator.games.alien_survivor.rules.changes import (
    Change,
    with_obstacle,
    with_scene,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    State,
)


class EdgeUsed(Change):
    type: Literal["edge_used"] = "edge_used"
    name: str
    held: bool  # else it was something in the scene
    difficulty: int

    def fold(self, state: State) -> State:
        """A foe is lowered by the roll's own hit, and a hurdle stays lowered for another try."""
        if state.waiting and state.waiting.at_obstacle and state.waiting.test == "hurdle":
            state = with_obstacle(state, difficulty=self.difficulty)
        if self.held:
            spent = Settled(kind="edge", name=self.name)
            return replace(state, fiction=fiction.apply(state.fiction, spent))
        return with_scene(state, ideas=(*state.scene.ideas, "improvise"))
