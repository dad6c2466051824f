"""Plays moves and tells what came of them: the rules' lines at once, then the prose."""

import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any

from narrator.core.limits import StorySettings
from narrator.core.moves import Event, Move, Refusal, Roll
from narrator.core.seats import NARRATOR, Seat, may_know
from narrator.core.story import Line, Passage, Run, Script
from narrator.core.tools import Tool
from narrator.core.view import View
from narrator.gm.master import Context, GameMaster
from narrator.llm.settings import OFFLINE
from narrator.saves.chronicle import STORY_KINDS, Turn
from narrator.saves.table import STALE, Pause, Table
from narrator.session.broadcast import Broadcast
from narrator.session.exchange import Exchange
from narrator.session.masters import Masters
from narrator.session.reply import HOST, Changed

RECENT_TURNS = 60  # of the story that a game master is given
_TOLD = ("prose", "aside")


@dataclass
class Step:
    """One commit, and what is still to be told of it."""

    events: list[Event] = field(default_factory=list)
    rest: Script = ()
    story: Sequence[Line] = ()  # as it stood before


def _always(state: Any, move: Move) -> bool:
    return True


class TurnRunner:
    def __init__(self, table: Table, broadcast: Broadcast, masters: Masters) -> None:
        self.table = table
        self.game = table.game
        self.broadcast = broadcast
        self.masters = masters
        self.solo = table.header.setup.mode == "solo"
        self.active: set[Exchange] = set()
        self.safety = broadcast.safety

    @property
    def limits(self) -> StorySettings:
        return self.safety.limits

    @property
    def master(self) -> GameMaster:
        return self.masters.master if self.solo else self.masters.written

    def view(self, seat: Seat) -> View:
        return self.safety.view(seat)

    def interrupt(self, but: Exchange | None = None) -> None:
        for exchange in list(self.active):
            if exchange is not but:
                exchange.cancel.set()

    def context(self, cancel: threading.Event, story: Sequence[Line] | None = None) -> Context:
        with self.table.lock:
            view = self.view(self.broadcast.seat_of(HOST))
            told = self._story() if story is None else story
            table = self.table
            return Context(self.game, table.state, table.dice, view, told, self.limits, cancel)

    def play(
        self,
        exchange: Exchange,
        moves: Sequence[Move],
        continues: bool = False,
        replaces: bool = False,
    ) -> bool:
        """With a model, the player's own move is told before the program answers it."""
        self.masters.end_rehearsal()
        master = self.master
        with self.table.lock:
            last = self.table.chronicle.turns[-1] if replaces else None
            before = last.before if last else self.table.state
            earlier = self.table.chronicle.events_before(last)
            pause = None if master is self.masters.written else _always
            step = self._commit(exchange, master, moves, continues, pause, replaces)
            if isinstance(step, Refusal):
                exchange.refuse(step)
                return False
            self.interrupt(but=exchange)
        events: list[Event] = []
        while not isinstance(step, Refusal):
            events += step.events
            self._tell(exchange, master, step)
            master = self.masters.written if exchange.cancel.is_set() else self.master
            step = self._next(exchange, master)
        for line in self._closing(exchange, Run(before, events, earlier)) if events else ():
            self._add(exchange, line)
        self.write_ahead()
        return True

    def retell(self, exchange: Exchange, turn: Turn, take: int) -> None:
        """Other words for the same events. They are not saved."""
        self.masters.drop_draft()
        master, context = self.master, replace(self.context(exchange.cancel), take=take)
        run = Run(turn.before, turn.events, self.table.chronicle.events_before(turn), take)
        for part in self._script(master, run):
            for line in [part] if isinstance(part, Line) else master.tell(part, context):
                if line.kind in STORY_KINDS:
                    self._add(exchange, line, saved=False)
        for line in self._closing(exchange, run):
            self._add(exchange, line, saved=False)

    def write_ahead(self) -> None:
        """Draft the prose of the first choice: a waiting roll, or anything if it costs nothing."""
        model = self.masters.model
        if not (self.solo and model and model.ready):
            return
        with self.table.lock:
            now = self.context(threading.Event())
            earlier = self.table.chronicle.events_before()
            moves = now.view.choices[0].moves if now.view.choices else ()
            rolls = any(isinstance(move.command, Roll) for move in moves)
            unknown = self.table.header.setup.options.get("physical-dice") == "yes" and rolls
            drafted = moves and not unknown and (rolls or (model.embedded and not model.large))

        def work(cancel: threading.Event) -> None:
            then = replace(now, cancel=cancel)
            if model.embedded and not now.view.proposal:
                self.master.study(then)
            if drafted:
                self._rehearse(moves, then, earlier)

        self.masters.rehearse(work)

    def _rehearse(self, moves: Sequence[Move], now: Context, earlier: list[Event]) -> None:
        master, state = self.master, now.state
        for own in (moves,) if master.directs else (moves, ()):
            played = self.table.preview(own, _always if own else None, state)
            if isinstance(played, Refusal):
                return
            then = replace(now, state=played[0], ahead=True)
            if then.situation.hidden != now.situation.hidden:
                return  # a secret comes out, which the player does not know yet
            for part in self._script(master, Run(state, played[1], earlier)):
                list(master.tell(part, then) if isinstance(part, Passage) else ())
            state, earlier = played[0], [*earlier, *played[1]]

    def _script(self, master: GameMaster, run: Run[Any]) -> Script:
        """Only the passages that this master writes are left as passages."""
        if master is self.masters.written:
            return self.game.story.lines(run)
        parts: list[Line | Passage] = []
        for part in self.game.story.script(run):
            if isinstance(part, Line):
                parts.append(part)
            elif master.writes(part):
                parts += [*(line for line in part.lines if line.kind not in _TOLD), part]
            else:
                parts += part.lines
        return parts

    def _commit(
        self,
        exchange: Exchange,
        master: GameMaster,
        moves: Sequence[Move],
        continues: bool,
        pause: Pause | None,
        replaces: bool = False,
    ) -> Step | Refusal:
        step = Step()
        if master is not self.masters.written:
            step.story = [*self._story(), *(exchange.said if exchange.in_own_words else ())]

        def first_lines(before: Any, events: Sequence[Event]) -> list[Line]:
            script = self._script(master, Run(before, events, self.table.chronicle.events_before()))
            first = list(takewhile(lambda part: isinstance(part, Line), script))
            step.rest = script[len(first) :]
            return self.safety.screen(line for line in first if isinstance(line, Line))

        with self.table.lock:
            if exchange.version != self.table.version:
                return STALE
            played = self.table.commit(
                moves,
                first_lines,
                said=exchange.said,
                continues=continues,
                replaces=replaces,
                pause=pause,
            )
            if isinstance(played, Refusal):
                return played
            exchange.version, step.events = self.table.version, played.events
            exchange.said = [] if played.events else exchange.said
            exchange.reply.events += [
                event for event in played.events if may_know(exchange.seat, event.audience)
            ]
            for line in played.lines:
                self._show(exchange, line)
            self.broadcast.publish(Changed())
            return step

    def _next(self, exchange: Exchange, master: GameMaster) -> Step | Refusal:
        """The program's next moves, one of which the game master may make in its place."""
        own = self.game.rules.automatic(self.table.state)
        if own is None:
            return Refusal("A person is awaited.")

        def pause(state: Any, move: Move) -> bool:
            return master.directs and self._tool_for(state, move) is not None

        if master.directs and (tool := self._tool_for(self.table.state, own)):
            moves = master.direct(tool, self.context(exchange.cancel))
            return self._commit(exchange, master, moves or [own], True, pause)
        return self._commit(exchange, master, [], True, pause)

    def _tool_for(self, state: Any, move: Move) -> Tool | None:
        tools = self.game.rules.tools(state) if move.seat == NARRATOR else ()
        return next((tool for tool in tools if tool.command is type(move.command)), None)

    def _tell(self, exchange: Exchange, master: GameMaster, step: Step) -> None:
        context = self.context(exchange.cancel, step.story) if step.rest else None
        for part in step.rest:
            if isinstance(part, Line):
                self._add(exchange, part, skippable=False)
            elif context:
                for line in master.tell(part, context):
                    self._add(exchange, line)

    def _closing(self, exchange: Exchange, run: Run[Any]) -> Iterator[Line]:
        """The closing lines, without written atmosphere if a model has narrated."""
        modelled = any(line.modelled for line in exchange.reply.lines)
        lines = self.game.story.closing(run)
        voices = not self.master.directs  # a large model has voiced whoever had something to say
        return (
            line
            for line in lines
            if line.kind != "prose" or not modelled or (line.speaker and voices)
        )

    def _add(
        self, exchange: Exchange, line: Line, saved: bool = True, skippable: bool = True
    ) -> None:
        with self.table.lock:
            if (skippable and exchange.cancel.is_set()) or exchange.version != self.table.version:
                return
            for kept in self.safety.screen([line]):
                if saved:
                    self.table.add_prose(kept, self._author(kept))
                self._show(exchange, kept)

    def _show(self, exchange: Exchange, line: Line) -> None:
        exchange.show(line)
        if line.modelled:
            exchange.reply.narrated_by = self._author(line)

    def _author(self, line: Line) -> str:
        return self.masters.model.name if line.modelled and self.masters.model else OFFLINE

    def _story(self) -> list[Line]:
        return self.safety.story(self.broadcast.seat_of(HOST), RECENT_TURNS)
