"""Cards and advice, for the eyes of the person who narrates."""

from narrator.core.aids import Card
from narrator.core.fiction import Entry, described
from narrator.core.moves import Move
from narrator.core.seats import NARRATOR
from narrator.core.story import Line
from narrator.core.tabletop import Narrate
from narrator.core.text import listed, plain
from narrator.english.nouns import short_forms, without_article
from narrator.saves.chronicle import Turn
from narrator.session.dealer import Dealer
from narrator.session.exchange import Exchange, MetaCommand
from narrator.session.own_cards import invented, inventor
from narrator.session.prepared_cards import Preparation
from narrator.session.reply import Changed
from narrator.session.turn_runner import TurnRunner

_HEADINGS = {"scene": "Scenes", "person": "People", "clue": "Clues"}


class CardCommands:
    def __init__(self, runner: TurnRunner) -> None:
        self._runner = runner
        self._table = runner.table
        self._game = runner.game
        self._dealer = Dealer(runner.game, runner.table.header.setup.seed)
        self.preparation = Preparation(runner)
        self._last_deal: tuple[str | None, str] = (None, "")
        self._passed_over: list[str] = []  # prepared cards, since the last request for a card
        self._card: Card | None = None
        self._written: Card | None = None  # when the one that waits is a model's
        self._accepted: list[tuple[Turn, Card]] = []

    @property
    def card(self) -> Card | None:
        """The one that waits, unless it has been X-carded. Undoing an accept brings it back."""
        while self._accepted and self._accepted[-1][0].undone:
            self._card = self._accepted.pop()[1]
        return self._runner.safety.standing(self._card)

    def meta_commands(self) -> list[MetaCommand]:
        rows = (
            ("card [words]", "deal an idea", "card", self._deal),
            ("another", "deal one more like it", "another", self._another),
            ("accept [but ...]", "put the card into play", "accept", self._accept),
            ("accept first", "the written card, not a model's", "accept-first", self._accept_first),
            ("discard", "throw the card away", "discard", self._discard),
            ("advice", "pacing and open threads", "advice", self._advise),
            ("prep", "what is left of your preparation", "prep", self._list_prepared),
            ("line for NAME: topic", "a model speaks as them", "line", self._line),
        )
        return [MetaCommand(usage, does, name, run, "narrator") for usage, does, name, run in rows]

    def deal_named(self, exchange: Exchange, text: str) -> bool:
        """Deal a card if the line starts with a kind of card."""
        named = self._dealer.split(text.replace(",", " ", 1))[0] is not None
        if named:
            self._deal(exchange, text)
        return named

    def _advise(self, exchange: Exchange, _: str) -> None:
        fitting = [entry.name or "a clue" for entry in self.preparation.fitting()]
        hints = [f'You prepared something that fits here: {listed(fitting)}. Say "card".'] * bool(
            fitting
        )
        for advice in [*hints, *self._game.aids.advice(self._table.state)] or [
            "Nothing needs your eye."
        ]:
            _show(exchange, advice)

    def _list_prepared(self, exchange: Exchange, _: str) -> None:
        if self.preparation.path:
            self.preparation.read(self.preparation.path)  # it may have been edited in a break
        elif not self.preparation.entries:
            exchange.refuse("Nothing is prepared. Start the table with --prep FILE.")
            return
        unused = self.preparation.unused
        for sort, heading in _HEADINGS.items():
            if names := [(e.name or e.text).rstrip(".") for e in unused if e.sort == sort]:
                _show(exchange, f"{heading}: {'; '.join(names)}.")
        exchange.aside('"card" and a word of one deals it.' if unused else "It has all been used.")

    def _deal(self, exchange: Exchange, words: str) -> None:
        first, _, rest = words.partition(" ")
        is_clue = first.lower() in ("clue", "clues") and self.preparation.card("clue", rest, "", ())
        self._last_deal = ("clue", rest) if is_clue else self._dealer.split(words)
        self._passed_over = []
        self._another(exchange, "")

    def _another(self, exchange: Exchange, _: str) -> None:
        kind, words = self._last_deal
        asked = (None, f"clue {words}") if kind == "clue" else (kind, words)
        card = self._dealer.deal(*asked, self._table.state, self._runner.limits)
        prepared = self.preparation.card(kind, words, card.kind, self._passed_over)
        if prepared:
            self._passed_over.append(prepared.text)
        self._offer(exchange, prepared or card)
        master = self._runner.masters.model_master if self._runner.masters.has_model else None
        hint = 'Say "accept" to put it into play, or "another".'
        if master and not prepared:
            own = invented(master, self._table, card, words, self._runner.limits, exchange.cancel)
            if own and self._card is card:
                exchange.reply.narrated_by = master.model.name
                if own.moves:
                    self._offer(exchange, own, modelled=True)
                    self._written = card
                    hint = 'Say "accept" for this one, "accept first" for the first, or "another".'
                else:
                    _show(exchange, own.text, modelled=True)
        if self._card and self._card.moves:
            exchange.aside(hint)

    def _offer(self, exchange: Exchange, card: Card, modelled: bool = False) -> None:
        self._card, self._written = card, None
        _show(exchange, f"{card.text} {card.question}", modelled)
        if card.missed:
            exchange.aside(card.apology)
        self._runner.broadcast.publish(Changed())

    def _line(self, exchange: Exchange, asked: str) -> None:
        name, _, topic = (part.strip() for part in asked.replace(" about ", ":", 1).partition(":"))
        view = self._runner.view(NARRATOR)
        people = {entry.name: entry for entry in view.fiction if entry.kind == "person"}
        known = short_forms(people).get(without_article(name).casefold(), name)
        person, said = people.get(known) or Entry(kind="person", name=known), ""
        if self._runner.masters.has_model and (master := self._runner.masters.model_master):
            with master.reporting():
                writer = inventor(master, self._table, self._runner.limits, exchange.cancel)
                said = writer.line(person, topic, view.place)
                exchange.reply.narrated_by = (
                    master.model.name if said else exchange.reply.narrated_by
                )
        if not said:
            exchange.aside(f"No model has a line to give. On record: {described(person, {})}.")
            return
        move = Move(NARRATOR, Narrate(text=said, speaker=person.name[:60]))
        self._offer(exchange, Card("line", f"{person.name}: “{said}”", "", (), (move,)), True)
        exchange.aside('Say "accept" to put it in the story.')

    def _accept_first(self, exchange: Exchange, _: str) -> None:
        self._card = self._written or self._card
        self._accept(exchange, "")

    def _accept(self, exchange: Exchange, change: str) -> None:
        card = self.card
        if card is None:
            exchange.refuse('No card is waiting. Say "card" for one.')
        elif change and not (card := self._game.aids.changed(card, change, self._table.state)):
            exchange.refuse('The card waits. Change its foes or difficulty: "accept, but at four".')
        elif not card.moves:
            self._card = None
            exchange.aside("That card is only words, so the books stay as they are.")
        elif self._runner.play(exchange, card.moves):
            self._accepted.append((self._table.chronicle.turns[-1], card))
            self._card = self._written = None

    def _discard(self, exchange: Exchange, _: str) -> None:
        exchange.aside("Discarded." if self.card else "No card is waiting.")
        self._card = self._written = None


def _show(exchange: Exchange, text: str, modelled: bool = False) -> None:
    exchange.show(Line("card", plain(text), spoken="", audience=(NARRATOR,), modelled=modelled))
