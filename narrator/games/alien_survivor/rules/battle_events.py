"""What happens in a battle."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    one_more,
    with_foe_at,
    with_member,
    with_obstacle,
    with_scene,
    with_strengths,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    Cause,
    Foe,
    State,
)

# `engaged`: the same fight goes on. `named`: a human narrator said so.
Why = Literal["front", "strongest", "wounded", "hunted", "crazed", "alone", "engaged", "named"]


class FoesArrived(Change):
    type: Literal["foes_arrived"] = "foes_arrived"
    foes: tuple[Foe, ...]
    pursuing: bool = False

    def fold(self, state: State) -> State:
        present = state.obstacle.foes if state.obstacle else ()
        state = with_obstacle(with_strengths(state, self.foes), foes=present + self.foes)
        return replace(state, pursuer=None) if self.pursuing else state


class Threatened(Personal):
    type: Literal["threatened"] = "threatened"
    foe: str
    foe_kind: str
    why: Why

    def fold(self, state: State) -> State:
        state = replace(state, point=None) if state.point else state
        return with_obstacle(state, facing=self.character, threat=self.foe)


class SteppedIn(Personal):
    type: Literal["stepped_in"] = "stepped_in"
    instead_of: Seat

    def fold(self, state: State) -> State:
        backed = one_more(state.crew[self.character].backed, self.instead_of)
        return with_member(state, self.character, backed=backed)


class FoeHit(Personal):
    type: Literal["foe_hit"] = "foe_hit"
    foe: str
    foe_kind: str
    hits: int
    difficulty: int  # what is left; 0 is beaten
    aim: str = ""

    def fold(self, state: State) -> State:
        if self.hits and state.obstacle:
            blow = (self.foe, self.difficulty + self.hits)
            state = with_obstacle(state, blows=(*state.obstacle.blows, blow))
        if not self.difficulty:
            state = with_scene(state, beaten=(*state.scene.beaten, (state.foe(self.foe), self.aim)))
        return with_foe_at(state, self.foe, self.difficulty)


class Hurt(Personal):
    type: Literal["hurt"] = "hurt"
    damage: int
    health: int  # what is left; at 0 they are dying
    cause: Cause
    by: str | None = None

    def fold(self, state: State) -> State:
        return with_member(state, self.character, health=self.health, hurt_by=(self.cause, self.by))


class WayOutOffered(Change):
    type: Literal["way_out_offered"] = "way_out_offered"

    def fold(self, state: State) -> State:
        return with_obstacle(state, way_out=True)


class Abandoned(Change):
    type: Literal["abandoned"] = "abandoned"
    characters: tuple[Seat, ...]
    by: Seat

    def fold(self, state: State) -> State:
        for seat in self.characters:
            state = with_member(state, seat, wronged_by=state.crew[seat].wronged_by | {self.by})
        return with_obstacle(
            state, abandoned=self.characters, way_out=False, facing=None, threat=None
        )


class FoeFollowed(Personal):
    type: Literal["foe_followed"] = "foe_followed"
    foe: Foe

    def fold(self, state: State) -> State:
        return replace(state, pursuer=self.foe)
