"""The one outbound filter: a line reaches only the seats in its audience."""

from collections.abc import Callable

from narrator.core.seats import Seat, may_know
from narrator.core.story import Line
from narrator.saves.table import Table
from narrator.session.reply import HOST, Update

Subscriber = Callable[[Update], None]


class Broadcast:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._subscribers: dict[object, tuple[Seat, Subscriber]] = {}

    def seat_of(self, seat: Seat) -> Seat:
        return self._table.game.rules.host(self._table.state) if seat == HOST else seat

    def subscribe(self, seat: Seat, subscriber: Subscriber) -> Callable[[], object]:
        key = object()
        self._subscribers[key] = (seat, subscriber)
        return lambda: self._subscribers.pop(key, None)

    def publish(self, update: Update) -> None:
        for seat, subscriber in list(self._subscribers.values()):
            if not isinstance(update, Line) or may_know(self.seat_of(seat), update.audience):
                subscriber(update)
