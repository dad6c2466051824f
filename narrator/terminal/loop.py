"""The loop at a terminal. Only this thread prints; turns run beside it, so Ctrl-C only skips."""

import queue
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TYPE_CHECKING

from narrator.core.story import Line
from narrator.core.view import Sheet, View
from narrator.session.reply import HOST, Changed, Hush, Reply, Update
from narrator.session.session import Session
from narrator.session.x_card import names_x_card
from narrator.terminal.keyboard import POLL_SECONDS, Keyboard
from narrator.terminal.screen import Screen

if TYPE_CHECKING:
    from narrator.terminal.talk import Talk

SOLO_HINT = 'Pick a number, or say what you do in your own words. "help" lists the rest.'
TABLE_HINT = 'Type a roll or a ruling. "card" deals an idea; "help" lists the rest.'
CANNOT_WIPE = "This screen cannot be wiped, so the secret can be read again by scrolling back."
REDRAWN_LINES = 30
QUIT = ("quit", "exit", "q", "/quit")


class Terminal:
    def __init__(self, session: Session, screen: Screen, keyboard: Keyboard) -> None:
        self.talk: Talk | None = None
        self.change_model: Callable[[], None] | None = None
        self._session = session
        self._screen = screen
        self._keyboard = keyboard
        self._updates: queue.Queue[Update] = queue.Queue()
        self._waiting: deque[tuple[str, bool]] = deque()  # each line, and whether it was heard
        self._turns: list[Future[Reply]] = []
        self._workers = ThreadPoolExecutor(max_workers=2)  # the second is for the X-card
        self._typed = ""
        self._wants_menu = False
        self._prompted: View | None = None
        session.subscribe(HOST, self._updates.put)

    def run(self) -> None:
        """Returns when the player quits."""
        self._start(self._session.open)
        try:
            while self._step():
                pass
        finally:
            self._session.interrupt()
            self._workers.shutdown()
            self._screen.end_paragraph()

    def hear(self, text: str) -> None:
        self._take(text, heard=True)

    def _step(self) -> bool:
        told = self._tell()
        if self._wants_menu and self.change_model:
            self._wants_menu = False
            with suppress(EOFError, KeyboardInterrupt):  # leaves the menu, and not the game
                self.change_model()
        if told:
            self._prompt()
        self._screen.end_paragraph()  # a notice can come with no turn
        if not self._waiting:
            try:
                line = self._keyboard.read(lambda: bool(self._waiting) or not self._updates.empty())
            except (EOFError, KeyboardInterrupt):
                return False
            if line is not None:
                self._take(line, heard=False)
        if self._waiting:
            text, heard = self._waiting.popleft()
            if text.lower().strip(" .") in QUIT:
                return False
            self._typed = "" if heard else text
            self._start(lambda: self._session.say(HOST, text, heard=heard))
        return True

    def _take(self, text: str, heard: bool) -> None:
        if names_x_card(text):
            self._start(lambda: self._session.say(HOST, text))
        elif text.strip():
            self._waiting.append((text, heard))
        elif self.talk:
            self.talk.toggle()

    def _start(self, turn: Callable[[], Reply]) -> None:
        self._turns.append(self._workers.submit(turn))

    def _tell(self) -> bool:
        """Print until every turn has been told. True if there was one."""
        told = bool(self._turns)
        with self._keyboard.watching():
            while self._session.busy or self._turns or not self._updates.empty():
                try:
                    self._pump()
                except KeyboardInterrupt:
                    self._session.interrupt()
                    if self.talk:
                        self.talk.hush()
        self._screen.spinner.stop()
        return told or self._session.view() != self._prompted

    def _pump(self) -> None:
        # A finished turn has queued all of its lines, so they are printed before its exhibit.
        finished = [turn for turn in self._turns if turn.done()]
        try:
            self._show(self._updates.get(timeout=0 if finished else POLL_SECONDS / 10))
            return
        except queue.Empty:
            self._screen.wait()
        for turn in finished:
            self._screen.spinner.stop()
            self._turns.remove(turn)
            self._finish(turn.result())
        if not finished and (line := self._keyboard.typed_meanwhile()) is not None:
            self._take(line, heard=False)
            if self._waiting:  # the player has read enough
                self._session.interrupt()

    def _show(self, update: Update) -> None:
        if not isinstance(update, Changed):
            self._screen.spinner.stop()
        if isinstance(update, Hush):
            self._redraw()
        elif isinstance(update, Line):
            echoed = update.kind == "said" and self._keyboard.echoes and update.text == self._typed
            if not echoed:
                self._screen.line(update)

    def _redraw(self) -> None:
        """What was struck is gone, and the rest of the scene is still there to read."""
        self._screen.clear()
        if self._screen.can_wipe:
            lines = self._session.history(HOST)[-REDRAWN_LINES:]
            scene = max((n for n, line in enumerate(lines) if line.kind == "heading"), default=0)
            for line in lines[scene:]:
                self._screen.line(line)

    def _finish(self, reply: Reply) -> None:
        if reply.exhibit:
            self._screen.exhibit(reply.exhibit)
        self._wants_menu |= reply.changes_model
        if reply.secret:
            self._hand_over(reply.secret)

    def _prompt(self) -> None:
        view = self._session.view()
        self._screen.prompt(view)
        if self._prompted is None and not view.over:
            self._screen.line(Line("aside", SOLO_HINT if self._session.solo else TABLE_HINT))
        self._screen.end_paragraph()
        if view.over and view != self._prompted:
            self._screen.line(Line("aside", 'The game is over. Type "quit" to leave.'))
            self._screen.end_paragraph()
        self._prompted = view

    def _hand_over(self, sheet: Sheet) -> None:
        try:
            if not self._screen.can_wipe:
                self._screen.say(CANNOT_WIPE, "red")
            self._screen.say(
                f'Let only {sheet.name}\'s player see the screen, then press Enter. Or type "no".'
            )
            if (self._keyboard.read(lambda: False) or "").strip().lower() in ("no", "n", "cancel"):
                return
            self._screen.say(sheet.secret, "magenta")
            ending = "wipe it" if self._screen.can_wipe else "go on"
            self._screen.say(f"Press Enter to {ending}.", "dim")
            self._keyboard.read(lambda: False)
        except EOFError:
            pass  # the next read ends the game
        finally:
            self._screen.clear()
            self._prompted = None
