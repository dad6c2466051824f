"""The only writer of a running game. Whatever is shown has been saved first."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from narrator.content.preparation import Prepared
from narrator.core.data import UserError
from narrator.core.dice import Dice
from narrator.core.limits import StorySettings
from narrator.core.moves import Event, Move, Refusal
from narrator.core.playout import play, run_on
from narrator.core.seats import TABLE, Seat
from narrator.core.story import Line
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.saves.chronicle import Chronicle, Turn
from narrator.saves.records import (
    Happened,
    Header,
    LimitsSet,
    PreparationRead,
    Prose,
    Record,
    Strike,
    Undone,
)
from narrator.saves.save_file import SaveFile

STALE = Refusal("The game moved on before that arrived, so it was not played.", "Look again.")

Pause = Callable[[Any, Move], bool]
Lines = Callable[[Any, Sequence[Event]], list[Line]]  # of events, from the state before them


@dataclass(frozen=True)
class Played:
    events: list[Event]
    lines: list[Line]


class Table:
    def __init__(self, header: Header, chronicle: Chronicle, save: SaveFile | None) -> None:
        self.header = header
        self.chronicle = chronicle
        self.game = chronicle.game
        self.save = save
        self.dice = Dice(header.setup.seed)
        self._known: dict[Seat | None, tuple[Any, object]] = {}
        self.lock = threading.RLock()  # released before any model call
        self._unsaved: list[Record] = []  # these hold though the disk refuses them

    @property
    def state(self) -> Any:
        return self.chronicle.state

    @property
    def version(self) -> int:
        return self.chronicle.version

    def view(self, seat: Seat) -> View:
        """Unfiltered. One line looks at the same state many times."""
        return cast(View, self._derived(seat, partial(self.game.views.view, seat=seat)))

    def vocabulary(self) -> Vocabulary:
        return cast(Vocabulary, self._derived(None, self.game.views.vocabulary))

    def _derived(self, key: Seat | None, make: Callable[[Any], object]) -> object:
        state, known = self.state, self._known.get(key)
        if known is None or known[0] is not state:
            known = self._known[key] = (state, make(state))
        return known[1]

    def preview(
        self, moves: Sequence[Move], pause: Pause | None = None, state: Any = None
    ) -> tuple[Any, list[Event]] | Refusal:
        """The moves and the program's answer to them, changing nothing."""
        played = play(self.game.rules, self.state if state is None else state, moves, self.dice)
        if isinstance(played, Refusal):
            return played
        after, more = run_on(self.game.rules, played[0], self.dice, pause)
        return after, played[1] + more

    def commit(
        self,
        moves: Sequence[Move],
        lines_of: Lines,
        *,
        said: Sequence[Line] = (),
        continues: bool = False,
        replaces: bool = False,
        pause: Pause | None = None,
    ) -> Played | Refusal:
        with self.lock:
            before = self.chronicle.turns[-1].before if replaces else self.state
            played = self.preview(moves, pause, before)
            if isinstance(played, Refusal):
                return played
            after, events = played
            if not events:
                return Played([], [])
            lines = lines_of(before, events)
            view = self.game.views.view(after, TABLE)
            self._record(
                Happened(
                    record="turn",
                    events=tuple(event.model_dump(mode="json") for event in events),
                    lines=(*said, *lines),
                    continues=continues and bool(self.chronicle.turns),
                    replaces=replaces,
                    status=view.place,
                    over=view.over,
                )
            )
            return Played(events, lines)

    def log_plain_roll(self, lines: Sequence[Line]) -> None:
        self._record(Happened(record="turn", lines=tuple(lines), plain_roll=True))

    def add_prose(self, line: Line, by: str) -> None:
        self._record(Prose(record="prose", line=line, by=by))

    def set_limits(
        self,
        settings: dict[str, Any] | None = None,
        lifted: Sequence[str] | None = None,
        strikes: Sequence[Strike] | None = None,
    ) -> bool:
        """They hold at once. False if the disk refused them; they are then saved when it can be."""
        with self.lock:
            chronicle = self.chronicle
            record = LimitsSet(
                record="limits",
                settings=chronicle.limits | (settings or {}),
                lifted=chronicle.lifted if lifted is None else tuple(lifted),
                strikes=chronicle.strikes if strikes is None else tuple(strikes),
            )
            return self._hold(record)

    def set_preparation(self, entries: Sequence[Prepared]) -> None:
        with self.lock:
            if tuple(entries) != self.chronicle.prepared:
                self._hold(PreparationRead(record="preparation", entries=tuple(entries)))

    def recast(self, limits: StorySettings) -> None:
        """Replace the foes that the limits rule out, as part of the last turn."""
        with self.lock:
            if events := self.game.rules.stand_ins(self.state, limits):
                self._hold(
                    Happened(
                        record="turn",
                        events=tuple(event.model_dump(mode="json") for event in events),
                        continues=bool(self.chronicle.turns),
                    )
                )

    def undo(self) -> Turn | Refusal:
        with self.lock:
            if len(self.chronicle.turns) < 2:  # the first is the opening
                return Refusal("There is nothing to undo.")
            turn = replace(self.chronicle.turns[-1])
            self._record(Undone(record="undo"))
            return turn

    def close(self) -> None:
        with self.lock:
            with suppress(UserError):
                self._catch_up()
            if self.save:
                self.save.close()

    def _hold(self, record: Record) -> bool:
        self.chronicle.add(record)
        self._unsaved.append(record)
        with suppress(UserError):
            self._catch_up()
        return not self._unsaved

    def _catch_up(self) -> None:
        while self._unsaved:
            if self.save:
                self.save.append(self._unsaved[0])
            del self._unsaved[0]

    def _record(self, record: Record) -> None:
        with self.lock:
            self._catch_up()
            if self.save:
                self.save.append(record)
            self.chronicle.add(record)
