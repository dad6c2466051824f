"""The X-card and how graphic the story gets. Neither calls a model."""

import re
from typing import get_args

from narrator.core.limits import StorySettings
from narrator.core.mistakes import nearest
from narrator.core.story import Line
from narrator.english.sentences import split
from narrator.session.exchange import Errand, Exchange
from narrator.session.reply import Hush
from narrator.session.stage import Stage

X_CARD = re.compile(r"/?e?x[\s-]?card(?:\b[\s:,.!]*(.*))?", re.I)
GRAPHIC_LEVELS = get_args(StorySettings.model_fields["graphic"].annotation)


class LimitErrands:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._table = stage.table

    def errands(self) -> list[Errand]:
        levels = ", ".join(GRAPHIC_LEVELS)
        return [
            Errand("x-card [topic]", "stop, and keep that out", X_CARD.pattern, self._x_card),
            Errand("graphic LEVEL", levels, r"graphic(?: (\w+))?", self._graphic, "host"),
        ]

    def _x_card(self, exchange: Exchange, topic: str) -> None:
        self._stage.interrupt(but=exchange)
        self._stage.staff.drop_draft()
        with self._table.lock:
            turn = self._table.chronicle.last_told()
            told = [line.text for line in turn.lines if line.kind == "prose"] if turn else []
            out = [topic] if topic else [s for text in told for s in split(text)]
            asked = dict(self._table.chronicle.limits)
            asked["avoid"] = [*asked.get("avoid", ()), *out]
            try:
                self._table.set_limits(asked, strike=True)
            finally:
                self._stage.broadcast.publish(Hush())
        hint = "" if topic else ' To keep a whole topic out, say "x-card" and the topic.'
        exchange.show(Line("aside", f"X-card. That stays out of the story.{hint}", spoken=""))

    def _graphic(self, exchange: Exchange, level: str) -> None:
        if level and level.lower() not in GRAPHIC_LEVELS:
            exchange.refuse(f'There is no level "{level}". {nearest(level, GRAPHIC_LEVELS)}')
            return
        if level:
            self._table.set_limits({**self._table.chronicle.limits, "graphic": level.lower()})
        exchange.aside(f"How graphic the narration gets: {self._stage.limits.graphic}.")
