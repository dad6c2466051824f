"""What can be asked of the program itself, at no cost in the game."""

import re
from dataclasses import replace

from narrator.core import journal
from narrator.core.data import UserError
from narrator.core.fiction import Recorded
from narrator.core.moves import Refusal
from narrator.core.seats import NARRATOR, Seat, may_know
from narrator.core.story import Line
from narrator.core.view import Sheet
from narrator.parsing.grammar import phrases_in
from narrator.parsing.lookup import find_rule, look_up
from narrator.parsing.reader import read_phrase
from narrator.saves.chronicle import Turn
from narrator.saves.table import STALE
from narrator.session.card_commands import CardCommands
from narrator.session.character_names import character_named
from narrator.session.exchange import Exchange, MetaCommand
from narrator.session.help import HelpPage, help_page
from narrator.session.limit_commands import LimitCommands
from narrator.session.oracle_commands import OracleCommands
from narrator.session.turn_runner import TurnRunner


def _gist(line: Line, turn: Turn) -> str:
    """Enough to tell what was undone. Words that the turn made known may be a secret again."""
    reveals = any(
        getattr(e, "text", "") or (isinstance(e, Recorded) and e.was) for e in turn.events
    )
    head, *rest = re.split(r"[.:!?]\s", line.text)
    return f"{head}." if reveals and rest else line.text


def _is_topic(words: str) -> bool:
    return not words.lower().startswith("out ")  # "rule out the door" is a deed


class MetaCommands:
    def __init__(self, runner: TurnRunner) -> None:
        self._runner = runner
        self._table = runner.table
        self._game = runner.game
        self._takes = 0
        self.cards = CardCommands(runner)
        narrators = (*self.cards.meta_commands(), *OracleCommands(runner).meta_commands())
        self._all = (*narrators, *self._meta_commands(), *LimitCommands(runner).meta_commands())

    def _meta_commands(self) -> tuple[MetaCommand, ...]:
        return (
            MetaCommand(
                "secret NAME", "show it to that player", "secret", self._secret, "narrator"
            ),
            MetaCommand("undo", "take back the last turn", "undo", self._undo, "host"),
            MetaCommand("sheet [name]", "traits and tags", "sheet", self._sheet),
            MetaCommand("map", "the whole map", "map", self._map),
            MetaCommand("status", "how everyone is", "status", self._status),
            MetaCommand("journal", "things, people and promises", "journal", self._journal),
            MetaCommand("recap", "the story so far", "recap", self.recap),
            MetaCommand("rules [topic]", "look up a rule", "rules", self._look_up, takes=_is_topic),
            MetaCommand("retell", "the same in other words", "retell", self._retell, "solo"),
            MetaCommand("tokens", "the model and its use", "tokens", self._tokens, "host"),
            MetaCommand("change model", "pick another", "change-model", self._change_model, "host"),
            MetaCommand("help", "this list", "help", self._help),
        )

    def open_to(self, seat: Seat, hosts: bool) -> list[MetaCommand]:
        may = {"anyone": True, "host": hosts, "solo": hosts and self._runner.solo}
        return [
            meta_command
            for meta_command in self._all
            if may.get(meta_command.who, seat == NARRATOR)
        ]

    def knows(self, exchange: Exchange, text: str) -> bool:
        return self._asked_for(exchange, text) is not None

    def handle(self, exchange: Exchange, text: str) -> bool:
        if asked := self._asked_for(exchange, text):
            meta_command, argument = asked
            meta_command.run(exchange, argument)
        return asked is not None

    def _asked_for(self, exchange: Exchange, text: str) -> tuple[MetaCommand, str] | None:
        meta_commands = {
            meta_command.name: meta_command
            for meta_command in self.open_to(exchange.seat, exchange.hosts)
        }
        known = phrases_in("meta_commands", "meta_commands")
        phrases = [phrase for phrase in known if phrase.command["type"] in meta_commands]
        vocabulary = self._table.vocabulary()
        if spoken := read_phrase("help" if text == "?" else text, phrases, vocabulary):
            name, *arguments = spoken.fields.values()
            meta_command, argument = meta_commands[name], " ".join(map(str, arguments))
            return (meta_command, argument) if meta_command.takes(argument) else None
        return None

    def answer_rule(self, exchange: Exchange, question: str) -> bool:
        rollers = self._table.vocabulary().rollers
        found = look_up(question, self._game.aids.rulebook, [each.term.name for each in rollers])
        if found:
            exchange.aside(str(found), aloud=True)
        return found is not None

    def recap(self, exchange: Exchange, _: str = "") -> None:
        for line in self._runner.safety.screen(
            self._game.story.recap(self._table.state, exchange.seat)
        ):
            exchange.show(replace(line, audience=(exchange.seat,)))

    def help_page(self, seat: Seat, hosts: bool) -> HelpPage:
        view, vocabulary = self._runner.view(seat), self._table.vocabulary()
        guide, meta_commands = (
            self._game.views.guide(self._table.state, seat),
            self.open_to(seat, hosts),
        )
        page = help_page(view, guide, vocabulary, meta_commands, self._game.aids.card_kinds)
        return self._runner.safety.filtered(page)

    def _help(self, exchange: Exchange, _: str) -> None:
        for text in self.help_page(exchange.seat, exchange.hosts).paragraphs():
            exchange.aside(text)
        if exchange.hosts:
            exchange.aside("quit: leave; every turn is already saved")

    def _look_up(self, exchange: Exchange, topic: str) -> None:
        rulebook = self._game.aids.rulebook
        if topic.strip("? "):
            exchange.aside(str(find_rule(topic, rulebook)), aloud=True)
        else:
            exchange.aside(f"Topics: {', '.join(rule.title for rule in rulebook)}.")

    def _undo(self, exchange: Exchange, _: str) -> None:
        with self._table.lock:
            turn = self._table.undo() if exchange.version == self._table.version else STALE
            if isinstance(turn, Refusal):
                exchange.refuse(turn)
                return
            self._runner.interrupt(but=exchange)
            self._runner.masters.drop_draft()
            exchange.version = self._table.version
            self._runner.safety.forget_shown()
        known = [line for line in turn.lines if self._runner.solo or not line.audience]
        known = [line for line in known if may_know(exchange.seat, line.audience)]
        what = [_gist(line, turn) for line in known if line.kind in ("roll", "rule")][:3]
        what = what or [_gist(line, turn) for line in known if line.kind != "prose"][:1]
        undone = " ".join(what) or "the last step."
        audience = (exchange.seat,) if any(line.audience for line in known) else ()
        exchange.show(Line("aside", f"Undone: {undone}", spoken="Undone.", audience=audience))
        self._runner.write_ahead()

    def _sheet_of(self, name: str) -> Sheet:
        seat = character_named(self._table.vocabulary(), name)
        if sheet := self._runner.view(seat).sheet:
            return sheet
        raise UserError("That character is not in play.")

    def _sheet(self, exchange: Exchange, name: str) -> None:
        own = None if name else self._runner.view(exchange.seat).sheet
        sheet = own or self._sheet_of(name)
        exchange.reply.exhibit = sheet if sheet.id == exchange.seat else replace(sheet, secret="")

    def _secret(self, exchange: Exchange, name: str) -> None:
        sheet = self._sheet_of(name)
        if sheet.secret:
            exchange.reply.secret = sheet
        else:
            exchange.refuse(f"{sheet.name} has no secret in this game.")

    def _journal(self, exchange: Exchange, _: str) -> None:
        view = self._runner.view(exchange.seat)
        names = {figure.id: figure.name for figure in view.characters}
        for text in journal.in_lines(view.fiction, names) or ["The journal is empty so far."]:
            exchange.aside(text)

    def _status(self, exchange: Exchange, _: str) -> None:
        exchange.reply.exhibit = self._runner.view(exchange.seat)

    def _map(self, exchange: Exchange, _: str) -> None:
        exchange.reply.exhibit = self._runner.view(exchange.seat).map
        if exchange.reply.exhibit is None:
            exchange.aside("This game has no map.")

    def _retell(self, exchange: Exchange, _: str) -> None:
        turn = self._table.chronicle.last_told()
        if turn is None:
            exchange.refuse("There is nothing to retell.")
            return
        self._takes += 1
        self._runner.retell(exchange, turn, self._takes)

    def _change_model(self, exchange: Exchange, _: str) -> None:
        exchange.reply.changes_model = True

    def _tokens(self, exchange: Exchange, _: str) -> None:
        masters = self._runner.masters
        used = (
            f" {masters.model.usage}." if masters.model else " No model is in use, and no tokens."
        )
        exchange.aside(f"{masters.status.rstrip('.')}.{used}")
