"""Plays moves and tells what came of them: the result first, the model's words after."""

from collections.abc import Iterable, Sequence
from typing import Any

from narrator.core.limits import StorySettings
from narrator.core.moves import Command, Event, Move, Refusal, Roll
from narrator.core.seats import NARRATOR, TABLE, Seat, may_know
from narrator.core.story import Line, Passage, Tool
from narrator.core.view import View
from narrator.llm.settings import OFFLINE
from narrator.saves.chronicle import STORY_KINDS
from narrator.saves.table import STALE, Table
from narrator.session.broadcast import Broadcast
from narrator.session.exchange import Exchange
from narrator.session.reply import HOST, Changed
from narrator.session.staff import Staff

RECENT_TURNS = 30  # how far back a model's sentence counts as a repeat


class Stage:
    def __init__(self, table: Table, broadcast: Broadcast, staff: Staff) -> None:
        self.table = table
        self.game = table.game
        self.broadcast = broadcast
        self.staff = staff
        self.solo = table.header.setup.mode == "solo"
        self.active: set[Exchange] = set()
        self.safety = broadcast.safety
        staff.may_show = self._may_show

    @property
    def limits(self) -> StorySettings:
        return self.safety.limits

    def view(self, seat: Seat) -> View:
        return self.safety.view(seat)

    def interrupt(self, but: Exchange | None = None) -> None:
        for exchange in list(self.active):
            if exchange is not but:
                exchange.cancel.set()

    def play(
        self,
        exchange: Exchange,
        moves: Sequence[Move],
        continues: bool = False,
        replaces: bool = False,
    ) -> bool:
        with self.table.lock:
            before = self.table.chronicle.turns[-1].before if replaces else self.table.state
            events = self._commit(exchange, moves, continues, replaces=replaces)
            if isinstance(events, Refusal):
                exchange.refuse(events)
                return False
            self.interrupt(but=exchange)
        while (more := self._direct(exchange)) is not None:
            events += more
        if events and (passage := self.game.story.passage(before, events)):
            self.narrate(exchange, passage)
        self.write_ahead()
        return True

    def narrate(
        self, exchange: Exchange, passage: Passage, take: int = 0, saved: bool = True
    ) -> None:
        for told in self.staff.teller.narrate(
            passage, shown=self._recent(), limits=self.limits, cancel=exchange.cancel, take=take
        ):
            with self.table.lock:
                if exchange.cancel.is_set() or exchange.version != self.table.version:
                    return
                if saved:
                    self.table.add_prose(told.line, told.by)
                exchange.show(told.line)
            if told.by != OFFLINE:
                exchange.reply.narrated_by = told.by

    def screen(self, lines: Sequence[Line]) -> list[Line]:
        return self.safety.screen(lines)

    def write_ahead(self) -> None:
        """While a roll waits, draft the prose that it will need. The draft changes nothing."""
        if not (self.solo and self.staff.has_model):
            return
        with self.table.lock:
            before, view = self.table.state, self.view(self.broadcast.seat_of(HOST))
            rolls = view.choices and any(isinstance(m.command, Roll) for m in view.choices[0].moves)
            played = self.table.preview(view.choices[0].moves, self._pause) if rolls else None
        if not isinstance(played, tuple) or self.game.rules.automatic(played[0]):
            return
        if passage := self.game.story.passage(before, played[1]):
            teller, limits = self.staff.teller, self.limits
            # The draft follows the roll's own lines, so the model must have read them too.
            to_come = self.screen(self.game.story.lines(before, played[1]))
            shown = self._recent() + _public_story(to_come)
            self.staff.draft(
                passage,
                lambda cancel: teller.write_ahead(
                    passage, shown=shown, limits=limits, cancel=cancel
                ),
            )

    def _commit(
        self,
        exchange: Exchange,
        moves: Sequence[Move],
        continues: bool,
        pausing: bool = True,
        replaces: bool = False,
    ) -> list[Event] | Refusal:
        with self.table.lock:
            if exchange.version != self.table.version:
                return STALE
            played = self.table.commit(
                moves,
                said=() if continues else exchange.said,
                continues=continues,
                replaces=replaces,
                pause=self._pause if pausing else None,
                screen=self.screen,
            )
            if isinstance(played, Refusal):
                return played
            exchange.version = self.table.version
            exchange.reply.events += [
                event for event in played.events if may_know(exchange.seat, event.audience)
            ]
            for line in played.lines:
                exchange.show(line)
            self.broadcast.publish(Changed())
            return played.events

    def _direct(self, exchange: Exchange) -> list[Event] | None:
        """Let the model make the director's next move. None once a person is awaited."""
        state = self.table.state
        own = self.game.rules.automatic(state)
        if own is None or exchange.version != self.table.version:
            return None
        events: list[Event] = []

        def attempt(command: Command) -> Refusal | None:
            played = self._commit(exchange, [Move(NARRATOR, command)], continues=True)
            if isinstance(played, Refusal):
                return played
            events.extend(played)
            return None

        tool = self._tool_for(state, own)
        if tool and not exchange.cancel.is_set():
            self.staff.drop_draft()
            self.staff.reader.direct(tool, attempt, exchange.cancel)
        if events:
            return events
        played = self._commit(exchange, [], continues=True, pausing=False)
        return None if isinstance(played, Refusal) else played

    def _tool_for(self, state: Any, move: Move) -> Tool | None:
        if move.seat != NARRATOR or not self.staff.has_model:
            return None
        tools = self.game.rules.tools(state)
        return next((tool for tool in tools if tool.command is type(move.command)), None)

    def _pause(self, state: Any, move: Move) -> bool:
        return self._tool_for(state, move) is not None

    def _may_show(self, phrase: str) -> bool:
        from narrator.storyteller.guard.guard import may_show  # slow to import, and unused offline

        present = self.game.story.answer(self.table.state, self.broadcast.seat_of(HOST), "")
        return may_show(phrase, present, self.limits)

    def _recent(self) -> list[Line]:
        return _public_story(self.safety.story(TABLE, RECENT_TURNS))


def _public_story(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.kind in STORY_KINDS and not line.audience]
