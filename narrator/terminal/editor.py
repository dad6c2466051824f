"""The keyboard with line editing, completion, history and a status bar."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.history import InMemoryHistory
from prompt_toolkit.input.typeahead import get_typeahead, store_typeahead
from prompt_toolkit.keys import Keys
from prompt_toolkit.shortcuts import CompleteStyle
from prompt_toolkit.styles import Style

from narrator.terminal.keyboard import POLL_SECONDS

LINE_ENDS = (Keys.ControlM, Keys.ControlJ)


class Editor:
    echoes = False

    def __init__(self) -> None:
        self.words: Callable[[], list[str]] = list
        self.status: Callable[[], str] = str
        self.on_key: Callable[[], object] = str
        self._draft = ""
        self._session: PromptSession[str | None] = PromptSession(
            "> ",
            history=InMemoryHistory(),
            completer=WordCompleter(lambda: self.words(), ignore_case=True, WORD=True),
            complete_while_typing=False,
            complete_style=CompleteStyle.READLINE_LIKE,
            bottom_toolbar=lambda: self.status(),
            style=Style.from_dict({"bottom-toolbar": "noreverse dim"}),
            refresh_interval=0.5,
            erase_when_done=True,
        )
        self._input = self._session.app.input
        self._session.app.key_processor.before_key_press += lambda _: self._pressed()

    def read(self, woken: Callable[[], bool]) -> str | None:
        app = self._session.app

        async def wake() -> None:
            while not woken():
                await asyncio.sleep(POLL_SECONDS)
            if not app.is_done:
                self._draft = self._session.default_buffer.text
                app.exit(result=None)

        def start() -> None:
            app.create_background_task(wake())

        draft, self._draft = self._draft, ""
        return self._session.prompt(default=draft, pre_run=start)

    def read_secret(self) -> str:
        return PromptSession[str]("> ", is_password=True, erase_when_done=True).prompt()

    def watching(self) -> AbstractContextManager[object]:
        return self._input.raw_mode()

    def typed_meanwhile(self) -> str | None:
        fresh = self._input.read_keys()
        if any(press.key == Keys.ControlC for press in fresh):
            raise KeyboardInterrupt
        if fresh:
            self._pressed()
        presses = get_typeahead(self._input) + fresh
        end = next((at for at, press in enumerate(presses) if press.key in LINE_ENDS), None)
        store_typeahead(self._input, presses if end is None else presses[end + 1 :])
        if end is None:
            return None
        line, self._draft = self._draft, ""
        for press in presses[:end]:
            if press.key == Keys.Backspace:
                line = line[:-1]
            elif not isinstance(press.key, Keys) or press.key == Keys.BracketedPaste:
                line += press.data
        self._session.history.append_string(line)
        return line

    def _pressed(self) -> None:
        self.on_key()
