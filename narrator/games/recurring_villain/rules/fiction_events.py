"""Talk, and the edge that a scene allows."""

from typing import Literal

from narrator.games.recurring_villain.rules.changes import Change
from narrator.games.recurring_villain.state import State


class Said(Change):
    type: Literal["said"] = "said"
    character: str
    text: str
    to: str | None
    deed: bool = False


class Improvised(Change):
    """The one edge that a scene, or the lull after it, allows has been had."""

    type: Literal["improvised"] = "improvised"

    def fold(self, state: State) -> State:
        return state.but(improvised=True)
