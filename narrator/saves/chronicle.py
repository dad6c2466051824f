"""A save's records, folded into turns. Play and loading go through the same steps."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from narrator.content import migrations
from narrator.content.loader import saved_game
from narrator.content.preparation import Prepared
from narrator.core.data import UserError
from narrator.core.game import Game
from narrator.core.limits import Limits, StorySettings
from narrator.core.moves import Event
from narrator.core.setup import Setup
from narrator.core.story import Line
from narrator.saves.records import (
    Happened,
    LimitsSet,
    PreparationRead,
    Prose,
    Record,
    Strike,
    Undone,
)
from narrator.saves.save_reader import Saved, damaged

LOOK_BACK = 1200  # events: a whole standard game, and a limit so that a turn never gets slower
STORY_KINDS = ("prose", "question")


@dataclass
class Turn:
    number: int  # its place in the log
    before: Any
    plain_rolls_before: int
    events: list[Event] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    undone: bool = False


class Chronicle:
    def __init__(self, game: Game, setup: Setup) -> None:
        self.game = game
        self.setup = setup
        self.state: Any = game.rules.start(setup)
        self.version = 0  # grows with each change of state, undo included
        self.plain_rolls = 0
        self.limits: dict[str, Any] = {}  # `[story]` settings, as asked for in this game
        self.lifted: tuple[str, ...] = ()
        self.strikes: tuple[Strike, ...] = ()
        self.prepared: tuple[Prepared, ...] = ()
        self.log: list[Turn] = []  # undone turns too
        self.turns: list[Turn] = []

    def add(self, record: Record) -> None:
        match record:
            case Happened():
                self._happen(record)
            case Prose():
                self.turns[-1].lines.append(record.line)
            case Undone():
                self._take_back()
                self.version += 1
            case PreparationRead():
                self.prepared = record.entries
            case LimitsSet(strikes=None):
                self._read_early_limits(record)
            case LimitsSet(strikes=tuple(strikes)):
                self.limits, self.lifted, self.strikes = record.settings, record.lifted, strikes

    def limits_over(self, configured: StorySettings) -> Limits:
        """The config file's limits, with what was asked for during this game laid over them."""
        standing = (topic for topic in configured.avoid if topic not in self.lifted)
        return Limits(
            graphic=self.limits.get("graphic", configured.graphic),
            avoid=tuple(dict.fromkeys((*standing, *self.limits.get("avoid", ())))),
            struck=tuple(text for strike in self.strikes for text in strike.passages),
        )

    def unstruck(self, turn: Turn) -> Iterator[Line]:
        struck = {place for strike in self.strikes for place in strike.lines}
        return (line for n, line in enumerate(turn.lines) if (turn.number, n) not in struck)

    def events_before(self, turn: Turn | None = None) -> list[Event]:
        """The latest that stand, oldest first. With no turn, up to now."""
        found: list[Event] = []
        for each in reversed(self.turns):
            if turn is None or each.number < turn.number:
                found += reversed(each.events)
            if len(found) >= LOOK_BACK:
                break
        return found[::-1]

    def last_told(self) -> Turn | None:
        """The latest turn that had some story in it."""
        for turn in reversed(self.turns):
            if turn.events and any(line.kind in STORY_KINDS for line in turn.lines):
                return turn
        return None

    def _read_early_limits(self, record: LimitsSet) -> None:
        self.limits, sentences = migrations.topics_and_passages(record.settings)
        known = {text for strike in self.strikes for text in strike.passages}
        if new := tuple(text for text in sentences if text not in known):
            self.strikes += (Strike(passages=new),)

    def _take_back(self) -> None:
        turn = self.turns.pop()
        turn.undone = True
        self.state, self.plain_rolls = turn.before, turn.plain_rolls_before

    def _happen(self, record: Happened) -> None:
        rules = self.game.rules
        if record.replaces:
            self._take_back()
        if not record.continues:
            self.turns.append(Turn(len(self.log), self.state, self.plain_rolls))
            self.log.append(self.turns[-1])
        for fields in record.events:
            current = migrations.current_event(fields)
            event = rules.events[current["type"]].model_validate(current)
            self.state = rules.apply(self.state, event)
            self.turns[-1].events.append(event)
        self.turns[-1].lines += record.lines
        self.plain_rolls += record.plain_roll
        self.version += 1


def replay(saved: Saved) -> Chronicle:
    """Events hold their faces and the header holds the content, so this rolls and reads nothing."""
    number = 1
    try:
        header = saved.header
        game = saved_game(header.game, header.content)
        game.check()
        chronicle = Chronicle(game, header.setup)
        for number, record in saved.records:  # noqa: B007  (the number names the line that fails)
            chronicle.add(record)
        game.views.view(chronicle.state, game.rules.host(chronicle.state))
    except UserError as error:
        raise UserError(f"{saved.path} cannot be opened. {error}") from None
    except Exception as error:  # an edited event can break a rule's assumptions in any way
        raise damaged(saved.path, number) from error
    return chronicle
