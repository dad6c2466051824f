"""Joins a table, a model and the front ends."""

import sys
from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cache
from typing import TYPE_CHECKING

from narrator.cli.config import Config, load_config
from narrator.cli.game_start import Asker, Launch, take_table
from narrator.cli.model_keeper import ModelKeeper
from narrator.content.loader import load_prompts
from narrator.core.data import UserError
from narrator.core.game import Files
from narrator.core.story import Line
from narrator.core.text import plain as plain_text
from narrator.llm.model import Model
from narrator.saves.table import Table
from narrator.session.session import Session
from narrator.terminal.keyboard import Keyboard, PlainKeyboard, input_lines
from narrator.terminal.printout import to_stderr

if TYPE_CHECKING:
    from narrator.cli.browsers import Browsers
    from narrator.terminal.editor import Editor
    from narrator.terminal.talk import Talk

Notify = Callable[[str], None]


def launch(
    asked: Launch, *, listen: bool, speak: bool, web: bool, lan: bool, plain: bool, json: bool
) -> None:
    if lan and not web:
        raise UserError("--lan only works together with --web.")

    def play(asked: Launch, browsers: "Browsers | None") -> None:
        with ExitStack() as stack:
            run = _Run(asked, load_config(asked.config), stack, browsers, listen, speak)
            if json:
                run.as_json()
            else:
                run.at_terminal(plain or run.config.play.plain)

    if web:
        from narrator.cli.browsers import serve

        serve(asked, play, lan=lan, scripted=json)
    else:
        play(asked, None)


@cache  # a second reader of standard input would take lines from the first
def _keyboard(plain: bool) -> "tuple[Keyboard, Editor | None]":
    if plain or not (sys.stdin.isatty() and sys.stdout.isatty()):
        return PlainKeyboard(), None
    from narrator.terminal.editor import Editor

    editor = Editor()
    return editor, editor


class _Run:
    """One game."""

    def __init__(
        self,
        asked: Launch,
        config: Config,
        stack: ExitStack,
        browsers: "Browsers | None",
        listen: bool,
        speak: bool,
    ) -> None:
        self.config = config
        self._asked = asked
        self._stack, self._browsers = stack, browsers
        self._listen, self._speak = listen, speak
        self._notify: Notify = to_stderr
        self._models = ModelKeeper(asked, config, lambda text: self._notify(text))

    def as_json(self) -> None:
        from narrator.terminal.json_lines import JsonLines

        table = take_table(self._asked, self.config, None, to_stderr)
        session = self._session(table, self._models.for_script)
        session.on_notice = to_stderr
        script = JsonLines(session)
        self._talk(session, script.hear)
        links = self._browsers and self._stack.enter_context(self._browsers.seated(session))
        script.open({"links": links} if links else {})
        for line in input_lines():
            script.answer(line)

    def at_terminal(self, plain: bool) -> None:
        from narrator.parsing.grammar import completions
        from narrator.terminal.asker import TerminalAsker
        from narrator.terminal.loop import Terminal
        from narrator.terminal.screen import Screen

        screen, (keyboard, editor) = Screen(plain), _keyboard(plain)
        at_keyboard = TerminalAsker(screen, keyboard)
        asker: Asker = at_keyboard

        def aside(text: str) -> None:
            screen.line(Line("aside", text))
            screen.end_paragraph()

        self._notify = aside
        if browsers := self._browsers:
            asker, keyboard = browsers.asker(asker), browsers.keyboard(keyboard)
        try:
            table = take_table(self._asked, self.config, asker, self._notify)
            session = self._session(table, lambda prompts: self._models.for_player(prompts, asker))
        except EOFError:
            return
        terminal = Terminal(session, screen, keyboard)
        terminal.change_model = lambda: self._models.change(session, at_keyboard, aside)
        self._notify = session.notify
        talk = terminal.talk = self._talk(session, terminal.hear)
        if editor:
            editor.words = lambda: [
                *session.meta_command_words(),
                "quit",
                *filter(session.safety.allows, completions(session.vocabulary())),
            ]
            editor.status = lambda: plain_text(
                " | ".join(
                    filter(
                        None, (talk.status if talk else "", session.model_status, "help", "quit")
                    )
                )
            )
            editor.on_key = talk.hush if talk else editor.on_key
        if browsers:
            browsers.change_model = lambda page: self._models.change(session, page, session.notify)
            screen.end_paragraph()
            self._stack.enter_context(browsers.seated(session, lambda: terminal.hear("quit")))
        terminal.run()
        if table.save:
            screen.say(f"Saved in {table.save.path}", "dim")

    def _session(self, table: Table, model: Callable[[Files], Model | None]) -> Session:
        self._stack.enter_context(closing(table))
        prompts = load_prompts(table.game.id, table.header.prompts)
        session = Session(table, prompts, model(prompts), self.config.story)
        self._stack.enter_context(closing(session))
        if self._asked.prep:
            session.prepare(self._asked.prep)
        return session

    def _talk(self, session: Session, heard: Notify) -> "Talk | None":
        if not (self._listen or self._speak):
            return None
        from narrator.terminal.talk import Talk

        talk = Talk(
            self.config.speech,
            session,
            listen=self._listen,
            speak=self._speak,
            heard=heard,
            notify=session.notify,
        )
        return self._stack.enter_context(talk)
