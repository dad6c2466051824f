"""Decides what a line is. The waiting question hears it first, then the grammar."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from narrator.core.moves import Cancel, Move, Refusal, Roll
from narrator.core.seats import NARRATOR
from narrator.core.text import listed
from narrator.core.view import Choice, View
from narrator.core.vocabulary import Vocabulary
from narrator.english.numbers import ORDINALS
from narrator.english.sentences import split
from narrator.english.tokens import bare
from narrator.parsing import answers
from narrator.parsing.intents import read_line
from narrator.parsing.reader import Step, read, read_whole
from narrator.parsing.results import Doubt, Entered, SheetRequest, Spoken
from narrator.session.assistant import Assistant
from narrator.session.exchange import Exchange
from narrator.session.free_text import play_free_text
from narrator.session.meta_commands import MetaCommands
from narrator.session.offers import Offer, Offers
from narrator.session.steps import Steps
from narrator.session.turn_runner import TurnRunner

_LATELY = 6  # turns; talk and deeds leave the last question standing
_MOST_CHOICES = 99
_FEW_WORDS = 3  # "Crush, obviously"


class Router:
    def __init__(self, runner: TurnRunner) -> None:
        self._runner = runner
        self._table = runner.table
        self.meta_commands = MetaCommands(runner)
        self.offers = Offers()
        self._steps = Steps(runner, self.offers)
        self.assistant = Assistant(runner, self._steps, self.meta_commands, self.offers)

    def route(self, exchange: Exchange, text: str) -> None:
        view = self._runner.view(exchange.seat)
        number = answers.number_in(text)
        if number is not None and self._picks(exchange, text, number, view):
            self.choose(exchange, number)
            return
        offer = self.offers.take(exchange)
        exchange.echo(text, public=exchange.heard or self._runner.solo)
        if not (offer and self._answer_offer(exchange, offer, text, view)):
            if offer and offer.lapsed:
                exchange.aside(offer.lapsed)
            self._read(exchange, text, view)

    def _picks(self, exchange: Exchange, text: str, number: int, view: View) -> bool:
        """A long number is real dice, and a narrator's "the second one" in a battle is a foe."""
        if self.offers.is_open(exchange):
            return True
        by_place = not {*ORDINALS, "last"}.isdisjoint(bare(text))
        points = by_place and exchange.seat == NARRATOR and view.foes
        return not points and not (view.proposal and number > _MOST_CHOICES)

    def choose(self, exchange: Exchange, number: int) -> None:
        choices = self.offers.shown_in(self._runner.view(exchange.seat), exchange.version).choices
        if number == answers.LAST and choices:
            number = len(choices)
        if not 1 <= number <= len(choices):
            hint = f"Choose from 1 to {len(choices)}." if choices else "None is on offer now."
            exchange.refuse(f"There is no choice {number}. {hint}")
            return
        offer, choice = self.offers.take(exchange), choices[number - 1]
        exchange.echo(choice.label)
        if offer:
            offer.answers[choice.label](exchange)
        else:
            self._take(exchange, choice)

    def _take(self, exchange: Exchange, choice: Choice, sure: bool = True) -> None:
        if choice.then:
            steps = {step.label: partial(self._take, choice=step) for step in choice.then}
            self.offers.ask(exchange, choice.question, steps)
        else:
            sure = sure and not exchange.heard
            self._steps.play_moves(exchange, choice.moves, choice.label, sure)

    def _answer_offer(self, exchange: Exchange, offer: Offer, text: str, view: View) -> bool:
        labels, reply = list(offer.answers), answers.reply_in(text)
        numbers = answers.by_label(text, labels)
        if not numbers and reply in ("no", "cancel"):
            numbers = [len(labels)]
        elif not numbers and reply and not (reply == "roll" and view.proposal):
            if not answers.takes_yes(offer.question, labels[:-1]):
                self.offers.ask(exchange, offer.question, dict([*offer.answers.items()][:-1]))
                return True
            numbers = [1]
        elif not numbers and len(labels) > 2 and not self.meta_commands.knows(exchange, text):
            numbers = answers.by_difference(text, labels[:-1])
        if numbers:
            offer.answers[labels[numbers[0] - 1]](exchange)
        return bool(numbers)

    def _read(self, exchange: Exchange, text: str, view: View | None = None) -> None:
        view = view or self._runner.view(exchange.seat)
        vocabulary = self._table.vocabulary()
        question = self._question(exchange)
        numbers = answers.picked(text, view.choices, question, vocabulary)
        # "help" is a meta command, unless the question was whether you help.
        answers_it = numbers and set(bare(text)) <= set(bare(question))
        if not answers_it and self.meta_commands.handle(exchange, text):
            return
        if exchange.seat == NARRATOR and self.assistant.keeps(exchange, text):
            return
        if view.over:
            exchange.refuse('The game is over. You can still "undo" or ask for a "recap".')
        elif len(numbers) == 1 and not self._is_ruling(exchange, text, view, numbers[0]):
            choice = view.choices[numbers[0] - 1]
            self._take(exchange, choice, sure=bare(text) == bare(choice.label))
        elif not (self._answer_roll(exchange, text, view) or self._go_to(exchange, text, view)):
            self._read_whole(exchange, text, view, vocabulary, numbers)

    def _is_ruling(self, exchange: Exchange, text: str, view: View, number: int) -> bool:
        """A narrator's line that reads whole is not taken for a choice that it only resembles."""
        if exchange.seat != NARRATOR or bare(text) == bare(view.choices[number - 1].label):
            return False
        vocabulary = self._table.vocabulary()
        steps = read(text, vocabulary, self._steps.context(exchange, view))
        return (
            isinstance(steps, tuple) and len(bare(text)) > 2 and self._steps.allows(exchange, steps)
        )

    def _question(self, exchange: Exchange) -> str:
        """What the solo player was last asked."""
        lines = self._runner.safety.story(exchange.seat, _LATELY) if self._runner.solo else ()
        return next((line.text for line in reversed(lines) if line.kind == "question"), "")

    def _answer_roll(self, exchange: Exchange, text: str, view: View) -> bool:
        reply, waiting = answers.reply_in(text), view.proposal
        own = waiting is not None and exchange.seat in (waiting.character, NARRATOR)
        if (reply == "yes" and own) or (reply == "roll" and (waiting or not self._runner.solo)):
            self._steps.play(exchange, [Entered(Roll())], text)
        elif (reply in ("no", "cancel") and own) or bare(text) == ("cancel",):
            self._runner.play(exchange, [Move(exchange.seat, Cancel())])
        else:
            return False
        return True

    def _go_to(self, exchange: Exchange, text: str, view: View) -> bool:
        place = answers.square_in(text, view.map)
        if place is None or view.map is None:
            return False
        ways = {(square.x, square.y): square.choice for square in view.map.squares if square.choice}
        if place in ways:
            self._take(exchange, view.choices[ways[place] - 1])
        elif ways:
            names = listed([answers.square_name(*way) for way in ways], "or")
            exchange.refuse(f"{answers.square_name(*place)} is out of reach. Go to {names}.")
        else:
            exchange.refuse("You cannot leave this square yet.")
        return True

    def _read_whole(
        self, exchange: Exchange, text: str, view: View, vocabulary: Vocabulary, numbers: list[int]
    ) -> None:
        """`numbers` are the choices that the line fits equally well."""
        reading = read(text, vocabulary, self._steps.context(exchange, view))
        meant = self._meant_instead(exchange, text, view, reading)
        numbers = numbers or meant
        if isinstance(reading, tuple) and not (meant or self._is_story(reading, view)):
            self._steps.play(exchange, reading, text)
        elif numbers:
            choices = (view.choices[number - 1] for number in numbers)
            question = "Which?" if len(numbers) > 1 or not meant else "Do you mean this?"
            self.offers.ask(
                exchange, question, {c.label: partial(self._take, choice=c) for c in choices}
            )
        elif exchange.seat == NARRATOR and self.assistant.helps(exchange, text, view, reading):
            pass
        elif isinstance(reading, Refusal):
            exchange.refuse(reading)
        elif isinstance(reading, Doubt) and not (reading.loose or self._is_for_the_model(text)):
            allowed = self._within_rules(exchange, reading, view)
            self._ask(exchange, allowed if allowed.readings else reading)
        elif self._runner.solo:
            self._free_text(exchange, text, view)
        else:
            doubt = (
                self._within_rules(exchange, reading, view) if isinstance(reading, Doubt) else None
            )
            self._unread(exchange, text, view, doubt if doubt and doubt.readings else None)

    def _meant_instead(
        self, exchange: Exchange, text: str, view: View, reading: object
    ) -> list[int]:
        """The choices that a few words begin by naming, if the rules take no other reading."""
        if not self._runner.solo or "?" in text or len(bare(text)) > _FEW_WORDS:
            return []
        if isinstance(reading, tuple) and self._steps.allows(exchange, reading):
            return []
        return answers.picked(text.partition(",")[0], view.choices, "", self._table.vocabulary())

    def _is_for_the_model(self, text: str) -> bool:
        """A model reads loose words better than a guess does, but only the grammar counts dice."""
        modelled = self._runner.solo and self._runner.masters.has_model
        return modelled and not any(word.isdigit() or word == "pool" for word in bare(text))

    def _is_story(self, steps: Sequence[Step], view: View) -> bool:
        """A solo player's deed is the game master's, unless only the grammar can count its dice."""

        def told(step: Step) -> bool:
            if not isinstance(step, SheetRequest):
                return isinstance(step, Spoken) and step.seat not in (None, view.seat)
            counted = step.propose.pool or step.helpers or step.extras or step.entered
            ruled = step.character != view.seat or (self._runner.masters.has_model and not counted)
            return bool(step.propose.action) and not step.amends and ruled

        return self._runner.solo and any(map(told, steps))

    def _within_rules(self, exchange: Exchange, doubt: Doubt, view: View) -> Doubt:
        """Without the readings that the rules would refuse."""
        vocabulary = self._table.vocabulary()
        context = self._steps.context(exchange, view)
        allowed = (
            line
            for line in doubt.readings
            if not (steps := read_whole(line, vocabulary, context))
            or self._steps.allows(exchange, steps)
        )
        return replace(doubt, readings=tuple(allowed))

    def _ask(self, exchange: Exchange, doubt: Doubt) -> None:
        question = doubt.question
        if doubt.readings and not question.endswith("?"):
            question += f' Do you mean "{doubt.readings[0]}"?'
        self.offers.ask(
            exchange, question, {line: partial(self._read, text=line) for line in doubt.readings}
        )

    def _unread(self, exchange: Exchange, text: str, view: View, doubt: Doubt | None) -> None:
        """A line at a table that the grammar cannot read. `doubt` has its nearest readings."""
        narrates = exchange.seat == NARRATOR
        if self.meta_commands.answer_rule(exchange, text):
            return
        if exchange.heard:
            return  # talk around the microphone does nothing
        if doubt:
            self._ask(exchange, doubt)
            return
        more = ' "narrate that" or "note that" keeps it;' if narrates else ""
        exchange.refuse(f'Nothing was done: that is no roll or ruling.{more} "help" has examples.')

    def _free_text(self, exchange: Exchange, text: str, view: View) -> None:
        outside = read_line(text, view, self._table.vocabulary()).kind == "ooc"
        question = text.split(":", 1)[-1].strip() if outside else text  # "OOC: how do tags work?"
        more = outside and len(split(question)) > 1  # a wish may come with it, and must be kept
        if more or not self.meta_commands.answer_rule(exchange, question):
            play_free_text(self._runner, self.offers, exchange, text)
