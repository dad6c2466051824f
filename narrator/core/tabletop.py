"""What a human narrator puts into any game: scenes, passages and notes made public."""

from typing import Literal

from pydantic import Field

from narrator.core.fiction import Fiction, Recorded, Settled
from narrator.core.moves import MAX_LINE, Command, Event, Refusal
from narrator.core.phrasing import capital
from narrator.core.seats import EVERYONE, NARRATOR
from narrator.core.setup import as_typed
from narrator.core.story import Line
from narrator.core.text import plain

LONGEST_TITLE = 80


class SetScene(Command):
    """Name the scene, and perhaps describe it."""

    type: Literal["set_scene"] = "set_scene"
    title: str = Field(max_length=MAX_LINE)
    text: str = Field("", max_length=MAX_LINE)
    # True moves on, unless nothing has happened here. "if named" waits for a scene that has its
    # name already, and nothing in the way.
    new: bool | Literal["if named"] = False
    number: int | None = None  # as in "Scene two: ...": a later one is a new scene

    def moves_on(self, scene: int, *, named: bool, begun: bool, busy: bool) -> bool:
        if self.number is not None:
            return self.number > scene
        return named and not busy if self.new == "if named" else bool(self.new) and (named or begun)


class Narrate(Command):
    """Add a passage, or somebody's words, to the story that everyone sees."""

    type: Literal["narrate"] = "narrate"
    text: str = Field(max_length=MAX_LINE)
    speaker: str = Field("", max_length=60)


class Disclose(Command):
    """Make a private entry public. A part of its words is enough."""

    type: Literal["disclose"] = "disclose"
    name: str = Field(max_length=MAX_LINE)


class Narrated(Event):
    type: Literal["narrated"] = "narrated"
    title: str = ""  # the scene's, from now on
    text: str = ""
    speaker: str = ""


def titled(command: SetScene) -> Narrated | Refusal:
    """A title ends at its first punctuation. With more after it, the whole is the description."""
    whole = plain(command.title)
    cuts = (whole.find(mark) for mark in (", ", "; ", ": ", " - ", " – ", "—"))
    stop = whole.find(". ", len("the Dr."))
    title = whole[: min((cut for cut in (*cuts, stop) if cut > 0), default=len(whole))]
    if len(title) > LONGEST_TITLE:
        title = title[:LONGEST_TITLE].rpartition(" ")[0]
    if not as_typed(title):
        return Refusal("Give the scene a name.")
    text = " ".join(map(sentence, filter(None, (whole * (title != whole), plain(command.text)))))
    return Narrated(title=capital(title.strip(' ."“”')), text=text)


def narrated(command: Narrate) -> Narrated | Refusal:
    text = plain(command.text)
    if not as_typed(text):
        return Refusal("There are no words in that.")
    text = text.strip('"“”') if command.speaker else text
    return Narrated(text=sentence(text), speaker=plain(command.speaker))


def disclosed(fiction: Fiction, command: Disclose) -> list[Event] | Refusal:
    words = as_typed(command.name)
    hidden = [entry for entry in fiction if entry.audience == (NARRATOR,)]
    found = [e for e in hidden if words == as_typed(e.name)] or [
        e for e in hidden if words and words in as_typed(f"{e.name} {e.note}")
    ]
    if len(found) != 1:
        problem = "Several private notes have" if found else "No private note has"
        return Refusal(f"{problem} those words.", 'Say "journal" to see them.')
    [entry] = found
    return [
        Settled(kind=entry.kind, name=entry.name, audience=entry.audience),
        Recorded(entry=entry.model_copy(update={"audience": EVERYONE})),
    ]


def sentence(text: str) -> str:
    ended = text.rstrip("\"'”’)").endswith((".", "!", "?", "…"))
    return capital(text if ended or not text else f"{text.rstrip(',;:')}.")


def lines_of(event: Narrated, scene: int) -> list[Line]:
    heading = Line("heading", f"Scene {scene}: {event.title}", spoken="")
    text = f"{capital(event.speaker)}: “{event.text}”" if event.speaker else event.text
    # The narrator has just said it, so no voice says it again.
    prose = Line("prose", text, spoken="", speaker=event.speaker or None)
    return [heading] * bool(event.title) + [prose] * bool(event.text)
