"""The one door into a running game, for the terminal, the browser, the microphone and scripts."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from narrator.core.aids import Card
from narrator.core.data import UserError
from narrator.core.game import Files
from narrator.core.limits import StorySettings
from narrator.core.moves import MAX_LINE, Command, Move
from narrator.core.seats import NARRATOR, TABLE, Seat
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.llm.model import Model
from narrator.parsing.intents import read_line
from narrator.parsing.reader import read
from narrator.saves.table import STALE, Table
from narrator.session.broadcast import Broadcast, Subscriber
from narrator.session.dice_requests import TOO_LONG, example_request
from narrator.session.exchange import Exchange
from narrator.session.filtered_model import FilteredModel
from narrator.session.help import HelpPage
from narrator.session.limit_commands import LimitCommands
from narrator.session.masters import Masters
from narrator.session.reply import HOST, Changed, Reply
from narrator.session.router import Router
from narrator.session.safety import Safety
from narrator.session.turn_runner import TurnRunner
from narrator.session.x_card import names_x_card

WARMING_SECONDS = 5


class Session:
    """Safe to call from several threads.

    `say`, `choose` and `act` return when the turn has been told, which can take as long as the
    model does; subscribers get each line as it comes. Given the `version` that the speaker was
    looking at, they refuse if the game has moved on since.
    """

    def __init__(
        self,
        table: Table,
        prompts: Files,
        model: Model | None = None,
        limits: StorySettings | None = None,
    ) -> None:
        self.table = table
        self.game = table.game
        self.on_notice: Callable[[str], object] | None = None  # takes notices off the page
        self.safety = Safety(table, limits or StorySettings())
        self._broadcast = Broadcast(table, self.safety)
        self._prompts = prompts
        self._masters = self._staff_for(model)
        self._runner = TurnRunner(table, self._broadcast, self._masters)
        self._limits = LimitCommands(self._runner)
        self._router = Router(self._runner)
        self._warming: threading.Thread | None = None

    @property
    def solo(self) -> bool:
        return self._runner.solo

    @property
    def host(self) -> Seat:
        return self._broadcast.seat_of(HOST)

    @property
    def version(self) -> int:
        return self.table.version

    @property
    def busy(self) -> bool:
        return bool(self._runner.active)

    @property
    def card(self) -> Card | None:
        """Dealt to the narrator, and neither accepted nor discarded yet."""
        return self._router.meta_commands.cards.card

    @property
    def has_model(self) -> bool:
        return self._masters.has_model

    @property
    def model_status(self) -> str:
        return self._masters.status

    def open(self, wait_for_model: bool = False) -> Reply:
        """The first scene of a new game, or the recap of a resumed one."""
        with self._exchange(HOST) as exchange:
            resumed = any(turn.lines for turn in self.table.chronicle.turns)
            self.safety.recast()
            exchange.version = self.version
            if wait_for_model and self._masters.model and self._masters.model.ready:
                self._warm_model()
            if resumed:
                self._router.meta_commands.recap(exchange)
            self._runner.play(exchange, [], continues=True)
        self._warming = threading.Thread(target=self._warm_up, daemon=True)
        self._warming.start()
        return exchange.reply

    def say(
        self, seat: Seat, text: str, *, version: int | None = None, heard: bool = False
    ) -> Reply:
        """A line as a person would type it. `heard` marks one that came through a microphone."""
        with self._exchange(seat, version, heard) as exchange:
            words = plain(text[: MAX_LINE + 1])
            if names_x_card(words):  # from any seat, at any moment, and never echoed
                self._limits.x_card(exchange, words)
            elif len(text) > MAX_LINE:
                exchange.refuse(TOO_LONG)
            elif not words:
                exchange.refuse('Say what you do, choose a number, or type "help".')
            elif self._may_act(exchange):
                self._router.route(exchange, words)
        return exchange.reply

    def choose(self, seat: Seat, number: int, *, version: int | None = None) -> Reply:
        with self._exchange(seat, version) as exchange:
            if self._may_act(exchange):
                self._router.choose(exchange, number)
        return exchange.reply

    def act(self, seat: Seat, command: Command, *, version: int | None = None) -> Reply:
        with self._exchange(seat, version) as exchange:
            if self._may_act(exchange):
                self._runner.play(exchange, [Move(exchange.seat, command)])
        return exchange.reply

    def view(self, seat: Seat = HOST) -> View:
        with self.table.lock:
            view = self._runner.view(self._broadcast.seat_of(seat))
            asked = self._router.offers.shown_in(view, self.version)
            return view if asked is view else self.safety.filtered(asked)

    @property
    def prepared(self) -> bool:
        return self._router.meta_commands.cards.preparation.path is not None

    def prepare(self, path: Path) -> None:
        """Take the narrator's notes for tonight from this file. Raises UserError."""
        self._router.meta_commands.cards.preparation.read(path)

    def vocabulary(self) -> Vocabulary:
        return self.table.vocabulary()

    def help_page(self, seat: Seat) -> HelpPage:
        seat = self._broadcast.seat_of(seat)
        return self._router.meta_commands.help_page(seat, hosts=seat == self.host)

    def meta_command_words(self) -> list[str]:
        meta_commands = self._router.meta_commands.open_to(self.host, hosts=True)
        return [meta_command.usage.split()[0] for meta_command in meta_commands]

    def history(self, seat: Seat, turns: int | None = None) -> list[Line]:
        """All of the story that stands for this seat, or that of the last few turns."""
        return self.safety.story(self._broadcast.seat_of(seat), turns)

    def subscribe(self, seat: Seat, subscriber: Subscriber) -> Callable[[], object]:
        """The acting thread calls the subscriber, which must not block. Returns `unsubscribe`."""
        return self._broadcast.subscribe(seat, subscriber)

    def notify(self, text: str) -> None:
        """Tell the host something about the program, such as a model's failure."""
        if self.on_notice:
            self.on_notice(plain(text))
        else:
            self._broadcast.publish(Line("aside", plain(text), spoken="", audience=(self.host,)))

    def use_model(self, model: Model | None) -> None:
        """Go on with another model, or none. The one before is closed."""
        self.interrupt()
        before, self._masters = self._masters, self._staff_for(model)
        self._runner.masters = self._masters
        before.close()
        threading.Thread(target=self._warm_model, daemon=True).start()
        self._broadcast.publish(Changed())

    def interrupt(self) -> None:
        """Skip the rest of the narration. What was rolled stands."""
        self._runner.interrupt()

    def close(self) -> None:
        self.interrupt()
        self._masters.close()
        self.table.close()
        if self._warming:  # a thread left inside compiled code can abort Python's exit
            self._warming.join(WARMING_SECONDS)

    def _staff_for(self, model: Model | None) -> Masters:
        filtered = model and FilteredModel(model, lambda: self.safety.limits)
        return Masters(filtered, self._prompts, self.notify)

    def _warm_up(self) -> None:
        """While the opening is read, do the slow first use of everything that a line may need."""
        view, vocabulary = self.view(), self.vocabulary()
        request = f"{example_request(vocabulary)}, two from the pool, against a four"
        read(request, vocabulary)
        read_line(request, view, vocabulary)
        if not self.solo:
            next(self.game.aids.cards(None, "in the dark", 0, self.table.state))
            self._router.assistant.warm_up(vocabulary)
        self._warm_model()

    def _warm_model(self) -> None:
        if self.solo:
            setting = self.game.story.situation(self.table.state).setting
            self._masters.warm_up(setting)
        elif self._masters.wait_for_model():
            self._router.assistant.warm_model(self._masters.closed)

    def _may_act(self, exchange: Exchange) -> bool:
        if exchange.seat == TABLE or (self.solo and not exchange.hosts):
            exchange.refuse("This seat can only watch.")
        elif exchange.version != self.version:
            exchange.refuse(STALE)
        elif exchange.seat != NARRATOR and self.game.rules.automatic(self.table.state):
            # The last turn is still with the model, or could not be saved whole.
            self._runner.interrupt(but=exchange)
            self._runner.play(exchange, [], continues=True)
            exchange.refuse(STALE)
        return exchange.reply.refusal is None

    @contextmanager
    def _exchange(
        self, seat: Seat, version: int | None = None, heard: bool = False
    ) -> Iterator[Exchange]:
        seen = self.version if version is None else version
        exchange = Exchange(self._broadcast, seat, seen, heard)
        self._runner.active.add(exchange)
        try:
            yield exchange
        except UserError as error:  # such as a full disk
            exchange.refuse(str(error))
        finally:
            self.safety.recast()  # an undo, or a narrator, can bring a barred foe back
            reply, filtered = exchange.reply, self.safety.filtered
            reply.exhibit, reply.secret = filtered(reply.exhibit), filtered(reply.secret)
            reply.events = filtered(reply.events)
            self._runner.active.discard(exchange)
            self._broadcast.publish(Changed())
