"""What a session asks of a game master, and what it gives one to work from."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from narrator.core.dice import Dice
from narrator.core.game import Game
from narrator.core.limits import StorySettings
from narrator.core.moves import Event, Move, Refusal
from narrator.core.playout import play
from narrator.core.situation import Situation
from narrator.core.story import Line, Passage
from narrator.core.tools import Tool
from narrator.core.view import View


@dataclass(frozen=True)
class Context:
    """One moment of a solo game. A game master only reads it; the session commits."""

    game: Game
    state: Any
    dice: Dice
    view: View  # the player's
    story: Sequence[Line]  # the last turns, as the player has them
    limits: StorySettings
    cancel: threading.Event
    take: int = 0  # counts retellings
    ahead: bool = False  # the turn has not been played yet, and may never be

    @cached_property
    def situation(self) -> Situation:
        return self.game.story.situation(self.state)

    def trial(self, moves: Sequence[Move]) -> tuple[Any, list[Event]] | Refusal:
        """What the rules would make of the moves."""
        return play(self.game.rules, self.state, moves, self.dice)

    def allows(self, moves: Sequence[Move]) -> bool:
        return not isinstance(self.trial(moves), Refusal)


Ruling = Sequence[Move] | Refusal


class GameMaster(Protocol):
    def rule(self, line: str, context: Context) -> Ruling:
        """The moves that a player's own words stand for."""

    def writes(self, passage: Passage) -> bool: ...

    def tell(self, passage: Passage, context: Context) -> Iterator[Line]:
        """The prose of a passage that it `writes`, a sentence at a time."""

    def study(self, context: Context) -> None:
        """Use the player's thinking time to get ready for their next line."""

    @property
    def directs(self) -> bool:
        """Whether it makes those of the director's moves that a tool covers."""

    def direct(self, tool: Tool, context: Context) -> Sequence[Move]:
        """None at all leaves the move to the director."""
