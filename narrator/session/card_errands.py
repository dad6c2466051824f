"""Cards and advice, for the eyes of the person who narrates."""

from narrator.core.aids import Card
from narrator.core.seats import NARRATOR
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.saves.chronicle import Turn
from narrator.session.dealer import Dealer
from narrator.session.exchange import Errand, Exchange
from narrator.session.reply import Changed
from narrator.session.stage import Stage


class CardErrands:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._table = stage.table
        self._game = stage.game
        self._dealer = Dealer(stage.game, stage.table.header.setup.seed)
        self._last_deal: tuple[str | None, str] = (None, "")
        self._card: Card | None = None
        self._accepted: list[tuple[Turn, Card]] = []

    @property
    def card(self) -> Card | None:
        """The one that waits, unless it has been X-carded. Undoing an accept brings it back."""
        while self._accepted and self._accepted[-1][0].undone:
            self._card = self._accepted.pop()[1]
        return self._stage.safety.standing(self._card)

    def errands(self) -> list[Errand]:
        that = "(?: (?:it|that|the card))?"
        accept = rf"accept{that}(?:[\s,;:]+but\b[\s,]*(.+)|[,;:]\s*(.+))?"
        rows = (
            ("card [words]", "deal an idea", r"(?:card|improv|idea)s?\b[\s:,]*(.*)", self._deal),
            ("another", "deal one more like it", r"another(?: card| one)?", self._another),
            ("accept [but ...]", "put the card into play", accept, self._accept),
            ("discard", "throw the card away", f"discard{that}", self._discard),
            ("advice", "pacing and spotlight", r"advice|advise me|pacing|hints?", self._advise),
        )
        return [Errand(usage, does, words, run, "narrator") for usage, does, words, run in rows]

    def deal_named(self, exchange: Exchange, text: str) -> bool:
        """Deal a card if the line starts with a kind of card."""
        named = self._dealer.split(text.replace(",", " ", 1))[0] is not None
        if named:
            self._deal(exchange, text)
        return named

    def _advise(self, exchange: Exchange, _: str) -> None:
        for advice in self._game.aids.advice(self._table.state) or ["Nothing needs your eye."]:
            exchange.show(Line("card", plain(advice), spoken="", audience=(NARRATOR,)))

    def _deal(self, exchange: Exchange, words: str) -> None:
        self._last_deal = self._dealer.split(words)
        self._another(exchange, "")

    def _another(self, exchange: Exchange, _: str) -> None:
        card = self._dealer.deal(*self._last_deal, self._table.state, self._stage.limits)
        self._card = card

        def show(text: str) -> None:
            exchange.show(Line("card", plain(text), spoken="", audience=(NARRATOR,)))

        show(f"{card.text} {card.question}")
        if card.missed:
            exchange.aside(card.apology)
        self._stage.broadcast.publish(Changed())
        if self._stage.staff.has_model and (master := self._stage.staff.model_master):
            from narrator.gm.cards import addition

            if added := addition(master, card, self._stage.limits, exchange.cancel):
                show(added)
                exchange.reply.narrated_by = master.model.name
        if card.moves:
            exchange.aside('Say "accept" to put it into play, or "another".')

    def _accept(self, exchange: Exchange, change: str) -> None:
        card = self.card
        if card is None:
            exchange.refuse('No card is waiting. Say "card" for one.')
        elif change and not (card := self._game.aids.changed(card, change, self._table.state)):
            exchange.refuse('The card waits. Change its foes or difficulty: "accept, but at four".')
        elif not card.moves:
            self._card = None
            exchange.aside("That card is only words, so the books stay as they are.")
        elif self._stage.play(exchange, card.moves):
            self._accepted.append((self._table.chronicle.turns[-1], card))
            self._card = None

    def _discard(self, exchange: Exchange, _: str) -> None:
        exchange.aside("Discarded." if self.card else "No card is waiting.")
        self._card = None
