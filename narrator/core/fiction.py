"""The ledger of what has been invented in play: people, things, facts and edges."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from narrator.core.data import Data
from narrator.core.moves import Command, Event, Refusal
from narrator.core.seats import EVERYONE, Audience, Seat, may_know
from narrator.core.setup import as_typed
from narrator.core.text import listed, plain

MOST_EDGES = 3
LONGEST_NAME = 160
LONGEST_NOTE = 400

Kind = Literal["person", "thing", "fact", "edge"]
# Sorts of fact. A detail lapses with its scene, and a wish is about the game and not in it.
Sort = Literal["", "promise", "hope", "fear", "detail", "wish"]
THREADS = ("promise", "hope", "fear")


class Entry(Data):
    kind: Kind
    name: str  # of a fact, its one sentence
    note: str = ""
    holder: str = ""  # a character's id or a person's name: who holds it, or whom it concerns
    sort: Sort = ""
    wants: str = ""  # a person's
    standing: str = ""  # where a person stands with the crew
    bears: str = ""  # what an edge bears on, in the game's terms; empty for anything
    scene: int = 0  # where it was last met or made
    place: str = ""
    audience: Audience = EVERYONE

    @property
    def is_thread(self) -> bool:
        return self.sort in THREADS

    @property
    def may_return(self) -> bool:
        """Whether a later scene could bring it back."""
        return self.sort not in ("detail", "wish") and (self.kind != "thing" or bool(self.holder))


Fiction = tuple[Entry, ...]  # oldest first


class Record(Command):
    """Write down a person, a thing or a fact, so that it stays true and can come back.

    A name that is there already is updated, and a person named is in this scene.
    """

    type: Literal["record"] = "record"
    kind: Kind
    name: str = Field(max_length=LONGEST_NAME, description="A fact's name is its one sentence.")
    note: str = Field("", max_length=LONGEST_NOTE, description="A line about a person or thing.")
    holder: str = Field(
        "",
        max_length=60,
        description="Who holds a thing, is promised something, or a fact is about.",
    )
    sort: Sort = Field("", description="Of a fact. A detail is about this scene only.")
    wants: str = Field("", max_length=120, description="What a person wants.")
    standing: str = Field("", max_length=120, description="Where a person stands with the crew.")
    bears: str = Field("", max_length=60)
    was: str = Field("", max_length=LONGEST_NAME, description="The old name, to correct an entry.")
    private: bool = False


class Settle(Command):
    """Strike an entry out: a promise is paid, a thing is spent or lost, a person is dead."""

    type: Literal["settle"] = "settle"
    name: str = Field(max_length=LONGEST_NAME)
    kind: Kind | None = None


class Recorded(Event):
    type: Literal["recorded"] = "recorded"
    entry: Entry
    was: str = ""  # the name of the entry that it replaces


class Settled(Event):
    type: Literal["settled"] = "settled"
    kind: Kind
    name: str


def find(fiction: Fiction, name: str, kind: Kind | None = None) -> Entry | None:
    key = as_typed(name)
    alike = (e for e in reversed(fiction) if as_typed(e.name) == key and kind in (None, e.kind))
    return next(alike, None)


def of_kind(fiction: Fiction, kind: Kind) -> list[Entry]:
    return [entry for entry in fiction if entry.kind == kind]


def known_to(fiction: Fiction, seat: Seat, scene: int) -> Fiction:
    return tuple(
        entry
        for entry in fiction
        if may_know(seat, entry.audience) and (entry.sort != "detail" or entry.scene == scene)
    )


def record(
    fiction: Fiction, seat: Seat, command: Record, scene: int, place: str
) -> list[Event] | Refusal:
    written = command.model_dump(exclude={"type", "was", "private"})
    given = {key: text for key, value in written.items() if (text := plain(value))}
    if not as_typed(plain(command.name)):
        return Refusal("There is nothing in that to write down.")
    old = find(known_to(fiction, seat, scene), command.was or command.name, command.kind)
    edges = [edge.name for edge in of_kind(fiction, "edge")]
    if command.kind == "edge" and not old and len(edges) >= MOST_EDGES:
        return Refusal(f"At most {MOST_EDGES} edges can be held.", f"Use {listed(edges, 'or')}.")
    audience = (seat,) if command.private else old.audience if old else EVERYONE
    kept = old.model_dump() if old else {}
    entry = Entry(**kept | given | {"scene": scene, "place": place, "audience": audience})
    if entry == old:
        return []
    return [Recorded(entry=entry, was=old.name if old else "", audience=audience)]


def settle(fiction: Fiction, seat: Seat, command: Settle, scene: int) -> list[Event] | Refusal:
    entry = find(known_to(fiction, seat, scene), command.name, command.kind)
    if entry is None:
        return Refusal(f'Nothing called "{plain(command.name)}" is written down.')
    return [Settled(kind=entry.kind, name=entry.name, audience=entry.audience)]


def apply(fiction: Fiction, event: Recorded | Settled) -> Fiction:
    if isinstance(event, Settled):
        return _without(fiction, event.kind, {event.name}, event.audience)
    entry = event.entry
    rest = _without(fiction, entry.kind, {entry.name, event.was}, entry.audience)
    return (*(old for old in rest if old.sort != "detail" or old.scene == entry.scene), entry)


def _without(fiction: Fiction, kind: Kind, names: set[str], audience: Audience) -> Fiction:
    # An entry that is private to another seat may share a name, and must outlast this one.
    return tuple(
        old
        for old in fiction
        if not (old.kind == kind and old.name in names and old.audience in (EVERYONE, audience))
    )


def described(entry: Entry, names: Mapping[Seat, str]) -> str:
    """One line, as a journal or a model's brief has it."""
    holder = names.get(entry.holder, entry.holder)
    lead = entry.name
    if entry.is_thread:
        whom = {"promise": " to ", "hope": " about ", "fear": " about "}[entry.sort]
        lead = f"{entry.sort.capitalize()}{whom + holder if holder else ''}: {entry.name}"
    parts = (
        entry.note,
        entry.wants and f"wants {entry.wants}",
        entry.standing,
        entry.kind == "thing" and (f"{holder} has it" if holder else entry.place),
    )
    rest = "; ".join(part.rstrip(".") for part in parts if part)
    return f"{lead.rstrip('.')} ({rest})" if rest else lead
