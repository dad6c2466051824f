"""Decides what a line is. The grammar tries first, since it needs no model."""

import re
from collections.abc import Sequence
from functools import partial

from pydantic import ValidationError

from narrator.core.moves import Cancel, Move, Refusal, Roll
from narrator.core.seats import NARRATOR
from narrator.core.view import View
from narrator.language.kinds import read_line
from narrator.language.phrases import read_phrase
from narrator.language.results import Doubt, Spoken
from narrator.session.dice_talk import DiceTalk
from narrator.session.errands import Errands
from narrator.session.exchange import Exchange
from narrator.session.free_text import play_free_text
from narrator.session.offers import Offer, Offers
from narrator.session.stage import Stage

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
CHOICE = re.compile(rf"(?:(?:number|choice|option) )?#?([0-9]{{1,9}}|{'|'.join(NUMBER_WORDS)})")
YES = re.compile(r"y|yes|yeah|yep|ok|okay|confirm|do it|go ahead|roll|roll it")
NO = re.compile(r"n|no|nope|cancel|cancel (?:that|it|the roll)|never ?mind")


class Router:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._table = stage.table
        self._dice = DiceTalk(stage)
        self._answers = 0
        self.errands = Errands(stage)
        self.offers = Offers()

    def route(self, exchange: Exchange, text: str) -> None:
        bare = text.lower().strip(" .!,)")
        if number := CHOICE.fullmatch(bare):
            word = number[1]
            self.choose(exchange, int(word) if word.isdigit() else NUMBER_WORDS.index(word) + 1)
            return
        offer = self.offers.take(exchange)
        exchange.echo(text, public=exchange.heard or self._stage.solo)
        if not (offer and self._answer_offer(exchange, offer, bare)):
            self._read(exchange, text)

    def choose(self, exchange: Exchange, number: int) -> None:
        choices = self.offers.shown_in(self._stage.view(exchange.seat), exchange.version).choices
        if not 1 <= number <= len(choices):
            hint = f"Choose from 1 to {len(choices)}." if choices else "None is on offer now."
            exchange.refuse(f"There is no choice {number}. {hint}")
            return
        offer, choice = self.offers.take(exchange), choices[number - 1]
        exchange.echo(choice.label)
        if offer and offer.answers:
            offer.answers[choice.label](exchange)
        else:
            self._play(exchange, choice.moves, choice.label)

    def _answer_offer(self, exchange: Exchange, offer: Offer, bare: str) -> bool:
        if NO.fullmatch(bare):
            exchange.aside("Dropped.", aloud=True)
            return True
        whole = re.compile(rf"(?<!\w){re.escape(bare)}(?!\w)", re.I)
        # Only a word that tells the answers apart picks one, and "help" stays an errand.
        named = [a for label, a in offer.answers.items() if whole.search(label)]
        if len(offer.answers) < 2 or self.errands.knows(exchange, bare):
            named = [a for label, a in offer.answers.items() if bare == label.lower()]
        if YES.fullmatch(bare) and offer.answers:
            named = list(offer.answers.values())[:1]
        if len(named) == 1:
            named[0](exchange)
        return len(named) == 1

    def _read(self, exchange: Exchange, text: str) -> None:
        view, bare = self._stage.view(exchange.seat), text.lower().strip(" .!,")
        if self.errands.handle(exchange, text):
            return
        if view.over:
            exchange.refuse('The game is over. You can still "undo" or ask for a "recap".')
        elif (view.proposal and YES.fullmatch(bare)) or (bare == "roll" and not self._stage.solo):
            self._dice.roll_waiting(exchange, view, Roll())
        elif bare == "cancel" or (view.proposal and NO.fullmatch(bare)):
            self._stage.play(exchange, [Move(exchange.seat, Cancel())])
        elif (
            read := self._phrase(exchange, text) or self._dice.handle(exchange, text, view)
        ) is False:
            (self._free_text if self._stage.solo else self._table_talk)(exchange, text, view)
        elif isinstance(read, Doubt):
            answers = {line: partial(self._read, text=line) for line in read.readings}
            self.offers.ask(exchange, read.question, dict(answers))

    def _phrase(self, exchange: Exchange, text: str) -> bool | Doubt:
        spoken = read_phrase(text, self._stage.game.views.vocabulary(self._table.state))
        if not isinstance(spoken, Spoken):
            return spoken or False
        seat = spoken.seat or exchange.seat
        if exchange.seat not in (seat, NARRATOR):
            if self._stage.solo:
                return False
            exchange.refuse("You can only act for your own character.")
            return True
        try:
            command = self._stage.game.rules.commands[spoken.fields["type"]](**spoken.fields)
        except ValidationError as error:
            problem = error.errors()[0]
            exchange.refuse(f"That cannot be done ({problem['loc'][0]}: {problem['msg']}).")
        else:
            self._play(exchange, [Move(seat, command)], text)
        return True

    def _play(self, exchange: Exchange, moves: Sequence[Move], words: str) -> None:
        """Something that kills or reveals is too much to stake on having heard right."""
        grave = exchange.heard and any(move.command.grave for move in moves)
        if grave and not isinstance(self._table.preview(moves), Refusal):
            self.offers.ask(
                exchange,
                f"{words.rstrip('.')}: are you sure?",
                {
                    "Yes": partial(self._stage.play, moves=moves),
                    "No": lambda e: e.aside("Dropped."),
                },
            )
        else:
            self._stage.play(exchange, moves)

    def _table_talk(self, exchange: Exchange, text: str, view: View) -> None:
        narrates = exchange.seat == NARRATOR
        reading = read_line(text, view, self._stage.game.views.vocabulary(self._table.state))
        if reading.kind == "question" and self.errands.answer_rule(exchange, text):
            return
        if exchange.heard or (narrates and self.errands.cards.deal_named(exchange, text)):
            return  # talk around the microphone does nothing
        more = ' "card" before those words deals an idea from them;' if narrates else ""
        exchange.refuse(f'Nothing was done: that is no roll or ruling.{more} "help" has examples.')

    def _free_text(self, exchange: Exchange, text: str, view: View) -> None:
        if not self.errands.answer_rule(exchange, text):
            play_free_text(self._stage, self.offers, exchange, text)
