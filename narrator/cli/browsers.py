"""What `--web` adds at a terminal: links to print, and a game that outlasts its input."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager

from narrator.core.seats import NARRATOR, TABLE
from narrator.core.setup import Question
from narrator.session.session import Session
from narrator.terminal.keyboard import POLL_SECONDS, Keyboard
from narrator.web.site import Site


class Browsers:
    """Also an asker, whose questions are answered in the page."""

    def __init__(self, site: Site, mode: str) -> None:
        self._site = site
        self._door = site.front_door(mode)

    def ask(self, question: Question) -> str:
        if not self._site.lobby.asking.number:
            _show("Open this link to begin; Ctrl-C leaves", self._door)
        return self._site.lobby.ask(question)

    def refuse(self, reason: str) -> None:
        self._site.lobby.refuse(reason)

    def seat(self, session: Session) -> None:
        links = self._site.seat(session)
        if session.solo:
            links = {"Play in a browser": self._door, "Watch on a second screen": links[TABLE]}
        else:
            own = {"Your screen, which invites the others": links.pop(NARRATOR)}
            links = own | {"The table screen": links.pop(TABLE)} | links
        for purpose, link in links.items():
            _show(purpose, link)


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

    def watching(self) -> AbstractContextManager[object]:
        return self._keyboard.watching()

    def typed_meanwhile(self) -> str | None:
        return self._keyboard.typed_meanwhile()


def _show(purpose: str, link: str) -> None:
    print(f"{purpose}: {link}", flush=True)  # unwrapped, so that it can be clicked and copied
