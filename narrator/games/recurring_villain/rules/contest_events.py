"""An opposed roll, and what it does to both sides."""

from dataclasses import replace
from typing import Literal

from narrator.core.data import Data
from narrator.games.recurring_villain.rules.changes import Change, with_fighter
from narrator.games.recurring_villain.state import (
    Contest,
    Grudge,
    Stance,
    Stat,
    State,
    Threat,
)


class Threatened(Change):
    type: Literal["threatened"] = "threatened"
    foe: str
    character: str
    trait: str | None

    def fold(self, state: State) -> State:
        return state.but(threat=Threat(self.foe, self.character, self.trait), waiting=None)


class Proposed(Change):
    type: Literal["proposed"] = "proposed"
    character: str
    stance: Stance
    trait: str | None
    foe: str
    action: str
    edge: str = ""
    aim: str = ""

    def fold(self, state: State) -> State:
        contest = Contest(
            self.character,
            self.stance,
            self.trait,
            self.foe,
            self.action,
            edge=self.edge,
            aim=self.aim,
        )
        return state.but(waiting=contest)


class Cancelled(Change):
    type: Literal["cancelled"] = "cancelled"

    def fold(self, state: State) -> State:
        return state.but(waiting=None)


class Resolving(Change):
    type: Literal["resolving"] = "resolving"

    def fold(self, state: State) -> State:
        return state.but(resolving=True)


class Opposed(Data):
    foe: str
    trait: str | None
    target: int
    faces: tuple[int, ...]
    hits: int


class Throw(Change):
    """A hero's dice against a foe's. `faces` is empty when only the hits were entered."""

    character: str
    stance: Stance
    trait: str | None
    target: int
    faces: tuple[int, ...]
    hits: int
    entered: bool
    opposed: Opposed


class Tied(Throw):
    type: Literal["tied"] = "tied"

    def fold(self, state: State) -> State:
        waiting = state.waiting
        return state.but(waiting=waiting and replace(waiting, ties=waiting.ties + 1))


class Rolled(Throw):
    """The throw that decides. `difficulty` is the number of hits that the hero needed to win."""

    type: Literal["rolled"] = "rolled"
    difficulty: int
    margin: int
    outcome: Literal["wound", "graze", "miss"]

    def fold(self, state: State) -> State:
        hero, foe = state.fighters[self.character], state.fighters[self.opposed.foe]
        attacker = hero if self.stance == "attack" else foe
        return state.but(
            acted=(*state.acted, attacker.id), threat=None, waiting=None
        ).with_fighters(
            hero.with_trait(self.trait, used=True), foe.with_trait(self.opposed.trait, used=True)
        )


class Grew(Change):
    type: Literal["grew"] = "grew"
    who: str
    stat: Stat
    value: int

    def fold(self, state: State) -> State:
        return with_fighter(state, state.fighters[self.who].but(**{self.stat: self.value}))


class Wounded(Change):
    type: Literal["wounded"] = "wounded"
    who: str
    by: str
    trait: str | None

    def fold(self, state: State) -> State:
        who, grudge = (
            state.fighters[self.who],
            Grudge(self.by, self.trait, state.title or state.place),
        )
        hurt = who.but(wounds=who.wounds + 1, scene_wounds=who.scene_wounds + 1, grudge=grudge)
        return with_fighter(state, hurt)
