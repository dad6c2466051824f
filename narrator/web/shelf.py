"""The shelf page: the games that can be begun, and those that were saved."""

from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path

from narrator.content.loader import load_content
from narrator.core.data import UserError
from narrator.core.setup import Mode
from narrator.core.text import listed
from narrator.games.catalog import PITCHES, known_game
from narrator.saves.shelf import Shelved, shelved


@dataclass(frozen=True)
class Pick:
    game: str
    mode: Mode
    save: Path | None = None


@dataclass(frozen=True)
class Box:
    """A game as it is offered."""

    id: str
    title: str
    pitch: str


@dataclass(frozen=True)
class Entry:
    path: Path
    game: str  # empty when the save cannot be read
    title: str
    at_table: bool
    who: str
    status: str
    played: datetime
    over: bool

    @property
    def name(self) -> str:
        return self.path.stem


@dataclass(frozen=True)
class Shelf:
    boxes: tuple[Box, ...]
    entries: tuple[Entry, ...]  # newest first
    mode: Mode  # the one that the program was started for

    def entry(self, name: str) -> Entry:
        """Only by its listed name, so that no request can name a file."""
        for entry in self.entries:
            if entry.name == name:
                return entry
        raise UserError("That game is no longer on the shelf.")

    def new_game(self, game: str, mode: Mode) -> Pick:
        return Pick(known_game(game), mode)

    def saved_game(self, name: str) -> Pick:
        entry = self.entry(name)
        if not entry.game:
            raise UserError("That save cannot be read.")
        return Pick(entry.game, "table" if entry.at_table else "solo", entry.path)


def read_shelf(first: str, mode: Mode) -> Shelf:
    boxes = sorted(map(_box, PITCHES), key=lambda box: box.id != first)
    return Shelf(tuple(boxes), tuple(map(_entry, shelved())), mode)


@cache
def _box(game: str) -> Box:
    return Box(game, load_content(game).game.title, PITCHES[game])


def _entry(save: Shelved) -> Entry:
    known = save.game in PITCHES
    crew = save.options.get("crew", "").split(",")
    crew.sort(key=lambda name: name != save.options.get("as"))
    return Entry(
        path=save.path,
        game=save.game if known else "",
        title=_box(save.game).title if known else save.path.stem,
        at_table=save.mode == "table",
        who=listed([name.title() for name in crew if name]),
        status=save.status,
        played=save.played,
        over=save.over,
    )
