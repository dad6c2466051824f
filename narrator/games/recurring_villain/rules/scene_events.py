"""Scenes and rounds, and who leaves them."""

from dataclasses import replace
from typing import Literal

from narrator.games.recurring_villain.rules.changes import Change, in_round, with_fighter
from narrator.games.recurring_villain.state import (
    Ending,
    Fighter,
    State,
)


class SceneOpened(Change):
    type: Literal["scene_opened"] = "scene_opened"
    place: str
    foes: tuple[str, ...]
    title: str = ""

    def fold(self, state: State) -> State:
        scene, state = state.scene + 1, state.but(improvised=False, title=self.title)
        entering = [*state.standing, *(state.fighters[foe] for foe in self.foes)]
        return in_round(
            state.but(scene=scene, visited=(*state.visited, self.place)), 1
        ).with_fighters(
            *(f.but(present=True, meetings=f.meetings + 1, last_scene=scene) for f in entering)
        )


class RoundBegan(Change):
    type: Literal["round_began"] = "round_began"
    round: int

    def fold(self, state: State) -> State:
        return in_round(state, self.round)


class Left(Change):
    type: Literal["left"] = "left"
    who: str
    how: Literal["fled", "died", "out"]

    def fold(self, state: State) -> State:
        who = state.fighters[self.who]
        return with_fighter(state, who.but(present=False, cloned=who.cloned or self.how == "died"))


class SceneEnded(Change):
    type: Literal["scene_ended"] = "scene_ended"
    healed: tuple[str, ...]

    def fold(self, state: State) -> State:
        rested = (_rested(f, f.id in self.healed) for f in state.fighters.values())
        return in_round(state, 0).but(improvised=False).with_fighters(*rested)


class GameEnded(Change):
    type: Literal["game_ended"] = "game_ended"
    ending: Ending

    def fold(self, state: State) -> State:
        return in_round(state, 0).but(ending=self.ending)


def _rested(fighter: Fighter, healed: bool) -> Fighter:
    traits = tuple(replace(trait, used=False) for trait in fighter.traits)
    return fighter.but(wounds=fighter.wounds - healed, scene_wounds=0, present=False, traits=traits)
