"""What `--web` adds at a terminal: a link to print, and one game after another from the shelf."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from dataclasses import replace

from narrator.cli.config import load_config
from narrator.cli.game_start import Asker, Launch
from narrator.core.data import UserError
from narrator.core.seats import TABLE, Seat
from narrator.core.setup import Question
from narrator.saves.shelf import shelved
from narrator.session.session import Session
from narrator.terminal.keyboard import POLL_SECONDS, Keyboard
from narrator.terminal.printout import to_stderr
from narrator.web.lobby import Left
from narrator.web.server import Server
from narrator.web.site import Site

CHOSEN_ANEW = ("as", "crew", "length")  # other flags hold for later games of the same kind

Play = Callable[[Launch, "Browsers"], None]


def serve(asked: Launch, play: Play, *, lan: bool, scripted: bool) -> None:
    """Returns when the terminal quits. A script has one game, and no shelf."""
    config = load_config(asked.config)
    with closing(Server(config.web, lan, to_stderr)) as server:
        server.site.limits = config.story
        browsers = Browsers(server.site, asked, config.game_id(asked.game))
        if scripted:
            play(asked, browsers)
        else:
            browsers.play_on(play)


class Browsers:
    """Also an asker, whose questions are answered in the page."""

    def __init__(self, site: Site, first: Launch, game: str) -> None:
        self.change_model: Callable[[Asker], object] | None = None
        self._site = site
        self._first, self._game = first, game
        self._door = site.front_door(first.mode)
        self._door_shown = False
        self._in_page = first.mode == "solo" or not sys.stdin.isatty()

    def play_on(self, play: Play) -> None:
        first, lobby = self._first, self._site.lobby
        flagged = first.options or first.save or first.rules or first.seed is not None
        if flagged or not self._in_page or not any(shelved()):
            with suppress(Left):
                play(first, self)
                return
        self._in_page = True
        while True:
            try:
                play(self._from_the_shelf(), self)
                return
            except Left:
                pass
            except UserError as error:  # such as a save that is open elsewhere
                lobby.refuse(str(error))

    def asker(self, at_terminal: Asker) -> Asker:
        return self if self._in_page else at_terminal

    def keyboard(self, keyboard: Keyboard) -> Keyboard:
        return keyboard if sys.stdin.isatty() else LastingKeyboard(keyboard)

    def ask(self, question: Question) -> str:
        self._show_door()
        return self._site.lobby.ask(question)

    def refuse(self, reason: str) -> None:
        self._site.lobby.refuse(reason)

    @contextmanager
    def seated(
        self, session: Session, stop: Callable[[], None] | None = None
    ) -> Iterator[dict[Seat, str]]:
        """Gives each seat's link. `stop` ends the terminal's game, when the page leaves it."""
        change = self.change_model
        links = self._site.seat(session, stop, change and (lambda: change(self)))
        self._door_shown = True
        if stop and session.solo:
            _show("Play in a browser", self._door)
            _show("Watch on a second screen", links[TABLE])
        elif stop:
            _show("Your screen, which invites the others", self._door)
        try:
            yield links
        finally:
            left = self._site.unseat()
        if left:
            self._door_shown = False
            raise Left

    def _from_the_shelf(self) -> Launch:
        self._show_door()
        first, pick = self._first, self._site.lobby.offer_shelf(self._game, self._first.mode)
        same = (pick.game, pick.mode) == (self._game, first.mode) and not pick.save
        return replace(
            first,
            mode=pick.mode,
            game=pick.game,
            save=pick.save,
            seed=None,
            options={k: v for k, v in first.options.items() if same and k not in CHOSEN_ANEW},
            rules=first.rules if pick.game == self._game else None,
            prep=first.prep if (pick.game, pick.mode) == (self._game, first.mode) else None,
            fresh=True,
        )

    def _show_door(self) -> None:
        if not self._door_shown:
            _show("Open this link to begin; Ctrl-C leaves", self._door)
        self._door_shown = True


class LastingKeyboard:
    """When piped input ends, the browsers play on until Ctrl-C."""

    def __init__(self, keyboard: Keyboard) -> None:
        self.echoes = keyboard.echoes
        self._keyboard = keyboard

    def read(self, woken: Callable[[], bool]) -> str | None:
        try:
            return self._keyboard.read(woken)
        except EOFError:
            while not woken():
                time.sleep(POLL_SECONDS)
            return None

    def read_secret(self) -> str:
        return self._keyboard.read_secret()

    def watching(self) -> AbstractContextManager[object]:
        return self._keyboard.watching()

    def typed_meanwhile(self) -> str | None:
        return self._keyboard.typed_meanwhile()


def _show(purpose: str, link: str) -> None:
    print(f"{purpose}: {link}", flush=True)  # unwrapped, so that it can be clicked and copied
