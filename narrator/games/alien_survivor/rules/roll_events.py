"""Dice gathered, given and spent."""

from typing import Literal

from narrator.core.moves import Idea, Propose
from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import Test
from narrator.games.alien_survivor.rules.changes import (
    Personal,
    one_more,
    with_obstacle,
    with_scene,
    with_waiting,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    State,
    Waiting,
)

# The first five go with helping, the rest with holding back. A player gives no reason.
Motive = Literal[
    "", "kind", "owes", "needed", "asked", "private", "saving", "afraid", "grudge", "selfish"
]


class Proposed(Personal):
    type: Literal["proposed"] = "proposed"
    request: Propose
    test: Test
    difficulty: int | None
    at_obstacle: bool
    changed_from: int | None = None  # the difficulty that stood until this request named another
    worn_from: int | None = None

    def fold(self, state: State) -> State:
        waiting = Waiting(
            self.character, self.request, self.test, self.difficulty, self.at_obstacle
        )
        if (old := state.waiting) and old.character == self.character:
            waiting = replace(
                waiting, helpers=old.helpers, answered=old.answered, secret_die=old.secret_die
            )
        return replace(state, waiting=waiting)


class Cancelled(Personal):
    type: Literal["cancelled"] = "cancelled"

    def fold(self, state: State) -> State:
        return replace(state, waiting=None)


class Helped(Personal):
    type: Literal["helped"] = "helped"
    roller: Seat
    detail: str = ""
    why: Motive = ""
    dead: bool = False

    def fold(self, state: State) -> State:
        return _answered(state, self.character, gives=True)


class HeldBack(Personal):
    """Gave no die, or took it back."""

    type: Literal["held_back"] = "held_back"
    roller: Seat
    why: Motive = ""

    def fold(self, state: State) -> State:
        return _answered(state, self.character, gives=False)


class SecretDieAdded(Personal):
    type: Literal["secret_die_added"] = "secret_die_added"

    def fold(self, state: State) -> State:
        return with_waiting(state, secret_die=True)


class Rolled(Personal):
    type: Literal["rolled"] = "rolled"
    faces: tuple[int, ...]  # none when only the hits were entered
    hits: int
    difficulty: int | None
    passed: bool | None  # None without a difficulty
    dice: int
    test: Test
    trait: str | None = None
    tags: tuple[str, ...] = ()
    pool: int = 0
    helpers: tuple[Seat, ...] = ()
    secret_die: bool = False
    foe: str | None = None  # in a duel, the other character
    foe_kind: str | None = None
    damage: int = 0
    action: str = ""
    approach: str | None = None  # when the action is an offered one, and not a player's own words
    entered: bool = False
    idea: Idea | None = None

    def fold(self, state: State) -> State:
        state = with_scene(state, mourning=False) if state.scene.mourning else state
        crew = dict(state.crew)
        roller = crew[self.character]
        crew[roller.id] = replace(
            roller,
            pool=roller.pool - self.pool,
            secret_die=roller.secret_die and not self.secret_die,
            attempts=roller.attempts + 1,
            rolls=roller.rolls + 1,
            rolled_in=state.scene.number,
        )
        for seat in self.helpers:
            helper = crew[seat]
            crew[seat] = replace(
                helper,
                pool=helper.pool - (self.passed is not False),
                backed=one_more(helper.backed, roller.id),
                haunted=helper.haunted if helper.alive else one_more(helper.haunted, roller.id),
            )
        aim = self.idea.aim if self.idea else ""
        if aim in ("prepare", "press"):
            state = with_scene(state, ideas=(*state.scene.ideas, aim))
            state = replace(state, schemed_in=state.scene.number)
        if aim in ("hold off", "surrender") and self.passed:  # everyone else is in their debt
            for other in state.living:
                backed = crew[roller.id].backed
                owed = backed if other.id == roller.id else one_more(backed, other.id)
                crew[roller.id] = replace(crew[roller.id], backed=owed)
        obstacle, duel = state.obstacle, state.duel
        if obstacle and state.waiting and state.waiting.at_obstacle:
            obstacle = replace(
                obstacle,
                rolls=obstacle.rolls + 1,
                last=(roller.id, self.foe),
                facing=None,
                threat=None,
                asked=False,
            )
        if duel and self.test == "duel" and duel.hits is None:
            duel = replace(duel, hits=self.hits)
        return replace(state, crew=crew, obstacle=obstacle, duel=duel, waiting=None)


def _answered(state: State, seat: Seat, gives: bool) -> State:
    if not (waiting := state.waiting):
        return state
    if seat == state.player and state.obstacle:
        weighed = dict.fromkeys((*state.obstacle.weighed, waiting.character))
        state = with_obstacle(state, weighed=tuple(weighed))
    others = tuple(helper for helper in waiting.helpers if helper != seat)
    answered = tuple(dict.fromkeys((*waiting.answered, seat)))
    return with_waiting(state, helpers=(*others, seat) if gives else others, answered=answered)
