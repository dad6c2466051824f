"""The lines of a save. docs/reference.md describes the format; a change to it needs a migration."""

from typing import Annotated, Any, Literal

from pydantic import Field

from narrator.content.preparation import Prepared
from narrator.core.data import Data
from narrator.core.setup import Setup
from narrator.core.story import Line

FORMAT = 2


class Header(Data):
    record: Literal["header"]
    format: int
    id: str
    game: str
    setup: Setup
    content: dict[str, dict[str, Any]]
    prompts: dict[str, dict[str, Any]] = Field(default_factory=dict)  # only the user's own


class Happened(Data):
    """Events and their lines. Undo takes back a turn and all that continues it."""

    record: Literal["turn"]
    events: tuple[dict[str, Any], ...] = ()
    lines: tuple[Line, ...] = ()
    continues: bool = False
    replaces: bool = False  # a correction: the undo and the new turn are saved as one
    plain_roll: bool = False
    status: str = ""  # for the list of saves, which folds no events
    over: bool = False


class Prose(Data):
    record: Literal["prose"]
    line: Line
    by: str


class Undone(Data):
    record: Literal["undo"]


class Strike(Data):
    """What one X-card took out, so that it can be put back."""

    topics: tuple[str, ...] = ()
    passages: tuple[str, ...] = ()  # never to be shown again
    lines: tuple[tuple[int, int], ...] = ()  # each a turn's place in the log, and a line's in it


class LimitsSet(Data):
    """All that the players have asked to keep out. The latest such record is the one that holds."""

    record: Literal["limits"]
    settings: dict[str, Any]
    lifted: tuple[str, ...] = ()  # topics of the config file that this game allows
    strikes: tuple[Strike, ...] | None = None
    strike: bool = False  # in saves without `strikes`: the record came from an X-card


class PreparationRead(Data):
    """The narrator's preparation as it was last read, so that a resumed game still has it."""

    record: Literal["preparation"]
    entries: tuple[Prepared, ...]


Record = Happened | Prose | Undone | LimitsSet | PreparationRead
TaggedRecord = Annotated[Record, Field(discriminator="record")]
