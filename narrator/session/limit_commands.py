"""The X-card, and the commands that list and lift limits. None of them calls a model."""

from typing import get_args

from narrator.core.limits import StorySettings
from narrator.core.mistakes import nearest
from narrator.core.seats import TABLE
from narrator.core.story import Line
from narrator.core.text import counted, listed
from narrator.english.limits import touches
from narrator.english.words import stems
from narrator.saves.records import Strike
from narrator.session.exchange import Exchange, MetaCommand
from narrator.session.reply import Hush
from narrator.session.turn_runner import TurnRunner
from narrator.session.x_card import takes_it_back, topics_in

GRAPHIC_LEVELS = get_args(StorySettings.model_fields["graphic"].annotation)
UNSAVED = "The save cannot be written just now. This holds, and is saved as soon as it can be."


class LimitCommands:
    def __init__(self, runner: TurnRunner) -> None:
        self._runner = runner
        self._table = runner.table
        self._safety = runner.broadcast.safety

    def meta_commands(self) -> list[MetaCommand]:
        levels = ", ".join(GRAPHIC_LEVELS)
        return [
            MetaCommand("limits", "what is kept out", "limits", self._list),
            MetaCommand("allow TOPIC", "lift a limit", "allow", self._lift, "host", self._is_limit),
            MetaCommand(
                "restore", "put back the last thing struck", "restore", self._restore, "host"
            ),
            MetaCommand("graphic LEVEL", levels, "graphic", self._graphic, "host"),
            MetaCommand("x-card [topic]", "stop, and keep that out", "x-card", self.x_card),
        ]

    def x_card(self, exchange: Exchange, line: str) -> None:
        if takes_it_back(line):
            self._restore(exchange)
            return
        self._runner.interrupt(but=exchange)
        with self._table.lock:
            crew = [figure.name for figure in self._safety.view(TABLE).characters]
            if topics := topics_in(line, crew):
                self._strike_topics(exchange, topics)
            else:
                self._strike_last(exchange)

    def _strike_last(self, exchange: Exchange) -> None:
        strike, saved = self._safety.last_shown(exchange.seat), True
        did = "The last thing shown is struck already."
        if strike != Strike():
            saved = self._table.set_limits(strikes=(*self._table.chronicle.strikes, strike))
            did = "The last thing shown is struck, and will not come back. No number has changed."
        more = 'Add a topic to keep all of it out; "restore" takes this back.'
        self._announce(exchange, f"X-card. {did} {more}", saved)

    def _strike_topics(self, exchange: Exchange, topics: list[str]) -> None:
        """The topic is not repeated, and only public lines are counted."""
        chronicle, named = self._table.chronicle, StorySettings(avoid=tuple(topics))
        found = sum(touches(line.text, named) for line in self._safety.story(TABLE))
        saved = True
        if new := tuple(topic for topic in topics if topic not in self._safety.limits.avoid):
            saved = self._table.set_limits(
                {"avoid": [*chronicle.limits.get("avoid", ()), *new]},
                strikes=(*chronicle.strikes, Strike(topics=new)),
            )
        did = f"That is struck from {counted(found, 'passage')}, and stays out from now on."
        if not found:
            did = (
                'That stays out from now on. No passage names it; "x-card" alone strikes the last.'
            )
        more = '"limits" lists what is out; "restore" takes this back.'
        self._announce(exchange, f"X-card. {did} {more}", saved)

    def _restore(self, exchange: Exchange, _: str = "") -> None:
        with self._table.lock:
            chronicle = self._table.chronicle
            if not exchange.hosts:
                exchange.refuse("Only the narrator can put back what was struck.")
            elif not chronicle.strikes:
                exchange.refuse('Nothing has been struck. "limits" lists what is kept out.')
            else:
                *earlier, last = chronicle.strikes
                avoid = [t for t in chronicle.limits.get("avoid", ()) if t not in last.topics]
                saved = self._table.set_limits({"avoid": avoid}, strikes=earlier)
                self._announce(exchange, "The last X-card is taken back.", saved)

    def _named(self, words: str) -> list[str]:
        wanted = stems(words)
        return [t for t in self._safety.limits.avoid if wanted and wanted <= stems(t)]

    def _is_limit(self, words: str) -> bool:
        """Otherwise "lift the grate" is a deed."""
        return bool(self._named(words))

    def _lift(self, exchange: Exchange, words: str) -> None:
        with self._table.lock:
            chronicle, lifted = self._table.chronicle, self._named(words)
            strikes = [
                strike.model_copy(update={"topics": tuple(set(strike.topics) - set(lifted))})
                for strike in chronicle.strikes
            ]
            saved = self._table.set_limits(
                {"avoid": [t for t in chronicle.limits.get("avoid", ()) if t not in lifted]},
                lifted=(*chronicle.lifted, *lifted),
                strikes=[strike for strike in strikes if strike != Strike()],
            )
            self._announce(exchange, f"Allowed again in this game: {listed(lifted)}.", saved)

    def _announce(self, exchange: Exchange, text: str, saved: bool) -> None:
        self._runner.masters.drop_draft()
        foes, version = self._foes(), self._table.version
        self._safety.recast()
        for other in list(self._runner.active):  # a turn under way must still be played to its end
            if other.version == version:
                other.version = self._table.version
        self._runner.broadcast.publish(Hush())
        exchange.show(Line("aside", text, spoken=""))
        if new := [name for name in self._foes() if name not in foes]:
            exchange.show(Line("aside", f"Now facing the crew instead: {listed(new)}."))
        if not saved:
            exchange.show(Line("aside", UNSAVED, spoken=""))

    def _foes(self) -> list[str]:
        return [foe.name for foe in self._safety.view(TABLE).foes if not foe.out]

    def _list(self, exchange: Exchange, _: str) -> None:
        """The one place where a topic is named, and only to whoever asks."""
        limits = self._safety.limits
        struck = sum(not strike.topics for strike in self._table.chronicle.strikes)
        parts = [
            f"Kept out: {listed(limits.avoid)}." if limits.avoid else "No topic is kept out.",
            f"Struck: {counted(struck, 'passage')}." if struck else "",
            f"How graphic the narration gets: {limits.graphic}.",
            '"allow" and a topic lifts it.' if limits.avoid and exchange.hosts else "",
        ]
        text = " ".join(filter(None, parts))
        exchange.show_unfiltered(Line("aside", text, spoken="", audience=(exchange.seat,)))

    def _graphic(self, exchange: Exchange, level: str) -> None:
        if level and level.lower() not in GRAPHIC_LEVELS:
            exchange.refuse(f'There is no level "{level}". {nearest(level, GRAPHIC_LEVELS)}')
            return
        saved = not level or self._table.set_limits({"graphic": level.lower()})
        exchange.aside(f"How graphic the narration gets: {self._safety.limits.graphic}.")
        if not saved:
            exchange.aside(UNSAVED)
