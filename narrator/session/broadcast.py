"""Sends each line to the seats in its audience."""

from collections.abc import Callable

from narrator.core.seats import Seat, may_know
from narrator.core.story import Line
from narrator.saves.table import Table
from narrator.session.reply import HOST, Update
from narrator.session.safety import Safety

Subscriber = Callable[[Update], None]


class Broadcast:
    def __init__(self, table: Table, safety: Safety) -> None:
        self.safety = safety
        self._table = table
        self._subscribers: dict[object, tuple[Seat, Subscriber]] = {}

    def seat_of(self, seat: Seat) -> Seat:
        return self._table.game.rules.host(self._table.state) if seat == HOST else seat

    def subscribe(self, seat: Seat, subscriber: Subscriber) -> Callable[[], object]:
        key = object()
        self._subscribers[key] = (seat, subscriber)
        return lambda: self._subscribers.pop(key, None)

    def publish(self, update: Update) -> None:
        for shown in self.safety.within([update]) if isinstance(update, Line) else [update]:
            self.publish_unfiltered(shown)

    def publish_unfiltered(self, update: Update) -> None:
        for seat, subscriber in list(self._subscribers.values()):
            if not isinstance(update, Line) or may_know(self.seat_of(seat), update.audience):
                subscriber(update)
