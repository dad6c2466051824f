"""One utterance on its way to a reply."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from narrator.core.moves import Refusal
from narrator.core.seats import Seat, may_know
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.session.broadcast import Broadcast
from narrator.session.reply import HOST, Reply


@dataclass(eq=False)
class Exchange:
    broadcast: Broadcast
    speaker: Seat  # a seat, or HOST
    version: int  # of the state that the speaker was looking at
    heard: bool = False
    in_own_words: bool = False  # the game master ruled on it
    said: list[Line] = field(default_factory=list)  # saved with the turn, if there is one
    reply: Reply = field(default_factory=Reply)
    cancel: threading.Event = field(default_factory=threading.Event)

    @property
    def seat(self) -> Seat:
        return self.broadcast.seat_of(self.speaker)

    @property
    def hosts(self) -> bool:
        return self.seat == self.broadcast.seat_of(HOST)

    def echo(self, text: str, public: bool = False) -> None:
        self.said = [Line("said", text, spoken="", audience=() if public else (self.seat,))]
        self.broadcast.publish(self.said[0])

    def show(self, line: Line) -> None:
        for shown in self.broadcast.safety.within([line]):
            self.broadcast.safety.note_shown(self, shown)
            self.show_unfiltered(shown)

    def show_unfiltered(self, line: Line) -> None:
        if may_know(self.seat, line.audience):
            self.reply.lines.append(line)
        self.broadcast.publish_unfiltered(line)

    def aside(self, text: str, aloud: bool = False) -> None:
        """For the speaker alone, unless it answers something said aloud."""
        audience = () if aloud and self.heard else (self.seat,)
        self.show(Line("aside", plain(text), audience=audience))

    def refuse(self, refusal: Refusal | str) -> None:
        self.reply.refusal = self.broadcast.safety.filtered(plain(str(refusal)))
        self.show(Line("refusal", self.reply.refusal, audience=() if self.heard else (self.seat,)))


@dataclass(frozen=True)
class MetaCommand:
    """Something that can be asked of the program itself."""

    usage: str
    purpose: str
    name: str  # its sentences are under this key in parsing/meta_commands.toml
    run: Callable[[Exchange, str], object]
    who: Literal["anyone", "host", "solo", "narrator"] = "anyone"
    takes: Callable[[str], bool] = lambda _: True  # if not, the line is something else
