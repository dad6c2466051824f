"""Who sits behind each link of a running game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from narrator.core.data import UserError
from narrator.core.seats import NARRATOR, TABLE, Seat
from narrator.session.reply import HOST
from narrator.session.session import Session
from narrator.session.tutor import Tutor
from narrator.web.story_log import StoryLog

Page = Literal["solo", "narrator", "player", "table"]


@dataclass(frozen=True)
class Visitor:
    page: Page
    seat: Seat  # as the session is to treat them

    @property
    def hosts(self) -> bool:
        return self.page in ("solo", "narrator")


class Room:
    def __init__(
        self,
        session: Session,
        changed: Callable[[], None],
        stop: Callable[[], object] | None = None,
        change_model: Callable[[], object] | None = None,
    ) -> None:
        self.session = session
        self.id = session.table.header.id
        self.stop, self.change_model = stop, change_model  # None where the page may not
        self.left = self.changing_model = False
        self._changed = changed
        self._logs: dict[Seat, StoryLog] = {}
        self._tutors: dict[Seat, Tutor] = {}
        # A solo player who takes over a crewmate plays on at the link that they began with.
        turns = session.table.chronicle.turns
        self._played = {NARRATOR, *(session.game.rules.host(turn.before) for turn in turns)}
        for name in self.names():
            self.log(self.visitor(name).seat)

    def leave(self) -> None:
        if self.stop is None:
            raise UserError("A script runs this game, so only the script can end it.")
        if not self.left:  # a second stop would be left over for the next game
            self.left = True
            self.session.interrupt()
            self.stop()

    def choose_model(self) -> None:
        """Returns when its questions have been answered."""
        if self.change_model is None or self.changing_model:
            raise UserError("The model cannot be changed from here now.")
        self.changing_model = True
        try:
            self.change_model()
        finally:
            self.changing_model = False
            self._changed()

    def names(self) -> dict[Seat, str]:
        """Everyone who has a link. A character who joins late gets one then."""
        characters = {figure.id: figure.name for figure in self.session.view(TABLE).characters}
        return {TABLE: "Table screen", NARRATOR: "Narrator", **characters}

    def visitor(self, link: Seat) -> Visitor:
        """A solo player holds every link, so a crewmate's shows only what is public."""
        if self.session.solo:
            self._played.add(self.session.host)
            return Visitor("solo", HOST) if link in self._played else Visitor("table", TABLE)
        pages: dict[Seat, Page] = {TABLE: "table", NARRATOR: "narrator"}
        return Visitor(pages.get(link, "player"), link)

    def invitable(self, visitor: Visitor) -> dict[Seat, str]:
        if not visitor.hosts:
            return {}
        names = self.names()
        del names[NARRATOR]  # it goes last, so that it is not handed to a player by mistake
        guests = {TABLE: names[TABLE]} if self.session.solo else names
        return guests | {NARRATOR: "Your link"}

    def tutor(self, seat: Seat) -> Tutor:
        return self._tutors.setdefault(seat, Tutor())

    def log(self, seat: Seat) -> StoryLog:
        with self.session.table.lock:
            if seat not in self._logs:
                self._logs[seat] = StoryLog(self.session, seat, self._changed)
            return self._logs[seat]
