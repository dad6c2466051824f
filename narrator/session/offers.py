"""Questions back to a speaker. While one is open, its answers are that seat's choices."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from narrator.core.seats import Seat
from narrator.core.view import Choice, View
from narrator.session.exchange import Exchange

Answer = Callable[[Exchange], object]


@dataclass(frozen=True)
class Offer:
    version: int
    question: str
    answers: dict[str, Answer]  # by label
    lapsed: str = ""  # said when the next line is no answer


class Offers:
    def __init__(self) -> None:
        self._open: dict[Seat, Offer] = {}

    def ask(
        self,
        exchange: Exchange,
        question: str,
        answers: Mapping[str, Answer],
        drop: str = "Never mind",
        lapsed: str = "",
    ) -> None:
        """A last answer is added, which drops the matter."""
        exchange.aside(question, aloud=True)
        if answers:
            all_answers = {**answers, drop: lambda later: later.aside("Dropped.", aloud=True)}
            self._open[exchange.seat] = Offer(exchange.version, question, all_answers, lapsed)

    def is_open(self, exchange: Exchange) -> bool:
        offer = self._open.get(exchange.seat)
        return offer is not None and offer.version == exchange.version

    def take(self, exchange: Exchange) -> Offer | None:
        """Whatever is said next closes the question."""
        offer = self._open.pop(exchange.seat, None)
        return offer if offer and offer.version == exchange.version else None

    def shown_in(self, view: View, version: int) -> View:
        offer = self._open.get(view.seat)
        if not offer or offer.version != version:
            return view
        squares = view.map and replace(
            view.map, squares=tuple(replace(s, choice=None) for s in view.map.squares)
        )
        return replace(view, choices=tuple(Choice(a, ()) for a in offer.answers), map=squares)
