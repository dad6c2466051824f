"""Deaths, the reserve and the end."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    with_member,
    with_obstacle,
    with_scene,
)
from narrator.games.alien_survivor.rules.condition_events import trail_lost
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    FULL_POOL,
    Cause,
    Member,
    State,
)


class HeadTaken(Personal):
    type: Literal["head_taken"] = "head_taken"
    carrier: Seat
    trait: str

    def fold(self, state: State) -> State:
        return with_member(state, self.carrier, head=(self.character, self.trait))


class Detonated(Personal):
    type: Literal["detonated"] = "detonated"


class Died(Personal):
    type: Literal["died"] = "died"
    cause: Cause
    by: str | None = None

    def fold(self, state: State) -> State:
        state = with_member(
            state,
            self.character,
            died_in=state.scene.number,
            pool=FULL_POOL,
            conditions=(),
            advances=0,
            owed=0,
            secret_die=False,
            head=None,
        )
        if state.obstacle and state.obstacle.facing == self.character:
            state = with_obstacle(state, facing=None, threat=None)
        state = with_scene(state, mourning=True)
        fate = "undecided" if self.character == state.player else state.fate
        return trail_lost(replace(state, fate=fate, duel=None, reserve_offered=False))


class ReserveOffered(Personal):
    type: Literal["reserve_offered"] = "reserve_offered"

    def fold(self, state: State) -> State:
        return replace(state, reserve_offered=True, reserve_called=True)


class ReserveAnswered(Personal):
    type: Literal["reserve_answered"] = "reserve_answered"
    joined: bool
    health: int

    def fold(self, state: State) -> State:
        joined = {self.character: Member(self.character, self.health)} if self.joined else {}
        return replace(state, crew={**state.crew, **joined}, reserve=None, reserve_offered=False)


class FateChosen(Personal):
    """What the solo player does after dying. `character` is their seat from now on."""

    type: Literal["fate_chosen"] = "fate_chosen"
    fate: Literal["playing", "ghost", "watching"]

    def fold(self, state: State) -> State:
        return replace(state, fate=self.fate, player=self.character)


class GameEnded(Change):
    type: Literal["game_ended"] = "game_ended"
    survivor: Seat | None

    def fold(self, state: State) -> State:
        return replace(state, over=True, obstacle=None, waiting=None, duel=None, pursuer=None)
