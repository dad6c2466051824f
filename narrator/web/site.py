"""Everything behind the links: the shelf, the set-up questions and the game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from narrator.core.data import UserError
from narrator.core.limits import StorySettings
from narrator.core.seats import NARRATOR, TABLE, Seat
from narrator.session.session import Session
from narrator.web import actions, forms, frames
from narrator.web.book import Book, saved_book
from narrator.web.guard import Allowance
from narrator.web.links import token_for
from narrator.web.lobby import Left, Lobby
from narrator.web.renderer import draw, draw_code
from narrator.web.room import Room
from narrator.web.updates import Updates

NO_SECRETS = "Secrets are not shown here. Each player has their own on their page."
NOT_PLAYING = "This link's game is not being played now."

Hook = Callable[[], object]


@dataclass
class Link:
    token: str
    seat: Seat
    game: str | None  # the save's id; None follows the host from game to game
    allowance: Allowance = field(default_factory=Allowance)
    streams: int = 0
    turns: int = 0  # begun and not yet told


@dataclass(frozen=True)
class Outcome:
    """What goes back to the page that asked, and to no other."""

    version: int
    refusal: str | None = None
    exhibit: str | None = None
    answer: str | None = None  # the oracle's, since a phone is not showing the story then


class Site:
    def __init__(self, origin: str, key: bytes, lan: bool) -> None:
        self.updates = Updates()
        self.lobby = Lobby(self.updates.announce)
        self.links: dict[str, Link] = {}  # by token
        self.limits = StorySettings()  # for stories read from the shelf
        self._origin = origin
        self._key = key
        self._lan = lan
        self._room: Room | None = None

    def front_door(self, mode: str) -> str:
        """The host's link from before there is a game. It is the same for all of their games."""
        return self._issue(NARRATOR, "front door", mode)

    def seat(
        self, session: Session, stop: Hook | None = None, change_model: Hook | None = None
    ) -> dict[Seat, str]:
        """Open the game to its pages. Returns each seat's link."""
        self._room = room = Room(session, self.updates.announce, stop, change_model)
        links = {seat: self._issue(seat, room.id, seat) for seat in room.names()}
        self.updates.announce()
        return links

    def unseat(self) -> bool:
        """Shut the pages out of the game. True if the host left it from theirs."""
        room, self._room = self._room, None
        self.lobby.leave()  # or a thread that asks about a model would wait for ever
        self.updates.announce()
        return room is not None and room.left

    def room_of(self, link: Link) -> Room | None:
        room = self._room
        return room if room and link.game in (None, room.id) else None

    def hosts(self, link: Link) -> bool:
        room = self.room_of(link)
        return room.visitor(link.seat).hosts if room else link.seat == NARRATOR

    def watches(self, link: Link) -> bool:
        room = self.room_of(link)
        return room.visitor(link.seat).page == "table" if room else link.seat == TABLE

    def frame(self, link: Link) -> frames.Frame:
        room, base = self.room_of(link), f"/{link.token}"
        if self.hosts(link) and (room is None or room.changing_model):
            return frames.lobby_frame(self.lobby.step, base, in_game=room is not None)
        return frames.game_frame(room, room.visitor(link.seat), base) if room else frames.AWAY

    def thinks(self) -> bool:
        room = self._room
        return room is not None and room.session.solo and room.session.busy

    def book(self, link: Link, name: str | None) -> Book:
        """The running game's story or, for the host, a saved one by its name on the shelf."""
        room = self.room_of(link)
        if name is None and room:
            save = room.session.table.save
            return Book(save.path.stem if save else "story", room.session.table, self.limits)
        if name is None or not self.hosts(link):
            raise UserError(NOT_PLAYING)
        return saved_book(self.lobby.shelf().entry(name).path, self.limits)

    def act(self, link: Link, action: actions.Asked) -> Outcome:
        try:
            if not isinstance(action, actions.Hosting):
                return self._play(link, action)
            if not self.hosts(link):
                raise UserError("This seat cannot do that.")
            self._host(action)
            return Outcome(action.version)
        except UserError as error:
            return Outcome(action.version, refusal=str(error))

    def _host(self, action: actions.Hosting) -> None:
        lobby, room = self.lobby, self._room
        match action:
            case actions.Answer():
                lobby.answer(action.version, action.picked, action.text)
            case actions.Return():
                lobby.go_back(action.version)
            case actions.Begin():
                lobby.begin(action.game, action.mode)
            case actions.OnSave():
                (lobby.resume if action.do == "resume" else lobby.delete)(action.name)
            case actions.Leave() if room and not room.changing_model:
                room.leave()
            case actions.Leave():
                lobby.leave()
            case actions.ChangeModel() if room:
                with suppress(Left):
                    room.choose_model()

    def _play(self, link: Link, action: actions.Play | actions.Look) -> Outcome:
        room = self.room_of(link)
        if room is None:
            raise UserError(NOT_PLAYING)
        if isinstance(action, actions.Invite):
            return Outcome(action.version, exhibit=self._invitation(room, link, action.seat))
        if isinstance(action, actions.AskHelp):
            seat, session = room.visitor(link.seat).seat, room.session
            shown = draw("help", help=session.help_page(seat))
            return Outcome(action.version, exhibit=shown)
        if isinstance(action, actions.OpenForms):
            if room.visitor(link.seat).page != "narrator":
                raise UserError("This seat cannot do that.")
            dialog = forms.dialog(room.session, action.about, action.title)
            return Outcome(action.version, exhibit=dialog)
        reply = actions.perform(room.session, room.visitor(link.seat), action)
        if reply.changes_model:
            with suppress(Left):
                room.choose_model()
        refusal = NO_SECRETS if reply.secret else reply.refusal
        exhibit = frames.exhibit(reply.exhibit) if reply.exhibit else None
        consulted = isinstance(action, actions.Consult)
        answer = " ".join(line.text for line in reply.lines) if consulted else None
        return Outcome(
            action.version if refusal else room.session.version, refusal, exhibit, answer
        )

    def _invitation(self, room: Room, asking: Link, seat: Seat | None) -> str:
        """Sent only when asked for, and one at a time, since others may see the screen."""
        seats = room.invitable(room.visitor(asking.seat))
        if not seats or (seat and seat not in seats):
            raise UserError("This seat cannot hand out that link.")
        link = seat and self._issue(seat, room.id, seat)
        code = link and self._lan and draw_code(link)
        return draw("invitation", seats=seats, seat=seat, link=link, code=code)

    def _issue(self, seat: Seat, game: str, name: str) -> str:
        token = token_for(self._key, game, name)
        follows = seat in (NARRATOR, TABLE)
        self.links.setdefault(token, Link(token, seat, None if follows else game))
        return f"{self._origin}/{token}"
