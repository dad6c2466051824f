"""What a human narrator changes by their own word."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import SetPiece
from narrator.games.alien_survivor.rules.changes import (
    Change,
    with_foe_at,
    with_member,
    with_obstacle,
    with_scene,
)
from narrator.games.alien_survivor.state import (
    State,
)


class FoeChanged(Change):
    """By a human narrator's word. With no foe, it is the ordinary obstacle that is renamed."""

    type: Literal["foe_changed"] = "foe_changed"
    foe: str | None
    name: str = ""
    note: str = ""
    gone: Literal["", "dead", "fled", "removed"] = ""

    def fold(self, state: State) -> State:
        if not (obstacle := state.obstacle):
            return state
        if self.foe is None:
            piece = obstacle.piece or SetPiece(kind=obstacle.kind, place="", scene="")
            return with_obstacle(
                state, piece=piece.model_copy(update={"name": self.name or piece.name})
            )
        words = {key: text for key, text in (("name", self.name), ("note", self.note)) if text}
        changes = words | ({"difficulty": 0} if self.gone else {})
        foes = tuple(f.model_copy(update=changes) if f.id == self.foe else f for f in obstacle.foes)
        if self.gone and obstacle.threat == self.foe:
            return with_obstacle(state, foes=foes, threat=None, facing=None)
        return with_obstacle(state, foes=foes)


class Overruled(Change):
    type: Literal["overruled"] = "overruled"
    what: Literal["health", "pool", "advances", "difficulty", "scene"]
    was: int
    value: int
    character: Seat | None = None
    foe: str | None = None
    note: str = ""

    def fold(self, state: State) -> State:
        if self.character and self.what == "health":
            died_in = None if self.value else state.crew[self.character].died_in
            hurt_by = ("narrator", None)
            return with_member(
                state, self.character, health=self.value, died_in=died_in, hurt_by=hurt_by
            )
        if self.character:
            return with_member(state, self.character, **{self.what: self.value})
        if self.what == "scene":
            return with_scene(state, number=self.value)
        if self.foe:
            return with_foe_at(state, self.foe, self.value)
        return with_obstacle(state, difficulty=self.value)
