"""Everything behind the links: first the set-up questions, then the game."""

from dataclasses import dataclass, field

from narrator.core.data import UserError
from narrator.core.seats import NARRATOR, Seat
from narrator.session.session import Session
from narrator.web import frames
from narrator.web.actions import Answer, Asked, Invite, perform
from narrator.web.changes import Changes
from narrator.web.guard import Allowance
from narrator.web.links import token_for
from narrator.web.lobby import Lobby
from narrator.web.renderer import draw, draw_code
from narrator.web.room import Room

NO_SECRETS = "Secrets are not shown here. Each player has their own on their page."


@dataclass
class Link:
    seat: Seat
    allowance: Allowance = field(default_factory=Allowance)
    streams: int = 0
    turns: int = 0  # begun and not yet told


@dataclass(frozen=True)
class Outcome:
    """What goes back to the page that asked, and to no other."""

    version: int
    refusal: str | None = None
    exhibit: str | None = None


class Site:
    def __init__(self, origin: str, key: bytes, lan: bool) -> None:
        self.changes = Changes()
        self.lobby = Lobby(self.changes.announce)
        self.links: dict[str, Link] = {}  # by token
        self._origin = origin
        self._key = key
        self._lan = lan
        self._room: Room | None = None

    def front_door(self, mode: str) -> str:
        """The host's link from before there is a game. It is the same for all of their games."""
        return self._issue(NARRATOR, "front door", mode)

    def seat(self, session: Session) -> dict[Seat, str]:
        """Open the game to its pages. Returns each seat's link."""
        self._room = room = Room(session, self.changes.announce)
        links = {seat: self._issue(seat, session.table.header.id, seat) for seat in room.names()}
        self.changes.announce()
        return links

    def watches(self, link: Link) -> bool:
        return self._room is not None and self._room.visitor(link.seat).page == "table"

    def frame(self, link: Link) -> frames.Frame:
        if self._room is None:
            return frames.set_up_frame(self.lobby.asking)
        return frames.game_frame(self._room, self._room.visitor(link.seat))

    def act(self, link: Link, action: Asked) -> Outcome:
        try:
            return self._act(link, action)
        except UserError as error:
            return Outcome(action.version, refusal=str(error))

    def _act(self, link: Link, action: Asked) -> Outcome:
        room = self._room
        if isinstance(action, Answer):
            self.lobby.answer(action.version, action.picked, action.text)
            return Outcome(action.version)
        if room is None:
            raise UserError("The game has not begun yet.")
        if isinstance(action, Invite):
            return Outcome(action.version, exhibit=self._invitation(room, link, action.seat))
        reply = perform(room.session, room.visitor(link.seat), action)
        refusal = NO_SECRETS if reply.secret else reply.refusal
        shown = frames.exhibit(reply.exhibit) if reply.exhibit else None
        return Outcome(action.version if refusal else room.session.version, refusal, shown)

    def _invitation(self, room: Room, asking: Link, seat: Seat) -> str:
        """Sent only when asked for, and one at a time, since others may see the screen."""
        name = room.invitable(room.visitor(asking.seat)).get(seat)
        if name is None:
            raise UserError("This seat cannot hand out that link.")
        link = self._issue(seat, room.session.table.header.id, seat)
        return draw("invitation", name=name, link=link, code=self._lan and draw_code(link))

    def _issue(self, seat: Seat, *names: str) -> str:
        token = token_for(self._key, *names)
        self.links.setdefault(token, Link(seat))
        return f"{self._origin}/{token}"
