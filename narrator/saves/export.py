"""A saved game as a Markdown story."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from narrator.core import journal
from narrator.core.limits import StorySettings
from narrator.core.seats import TABLE, may_know
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.english.filter import filtered, within
from narrator.saves.chronicle import STORY_KINDS, Chronicle

SHORT = 60  # characters; a narrator's passage as short as this leads into what follows
PARAGRAPH = 320  # characters, after which retold sentences start a new one
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", plain(text))


def export_story(
    chronicle: Chronicle, spoilers: bool, configured: StorySettings | None = None
) -> str:
    limits = chronicle.limits_over(configured or StorySettings())
    blocks = [f"# {escaped(filtered(chronicle.game.title, limits))}"]
    layout = _by_scene if chronicle.setup.mode == "table" else _in_order
    blocks += layout(chronicle, limits, spoilers)
    blocks += _journal(chronicle, limits, spoilers)
    if spoilers:
        blocks += _secrets(chronicle, limits)
    return "\n\n".join(blocks) + "\n"


def _shown(lines: Iterable[Line], limits: StorySettings, spoilers: bool) -> list[Line]:
    return [line for line in within(lines, limits) if spoilers or may_know(TABLE, line.audience)]


def _undone(lines: Iterable[Line]) -> list[str]:
    """An undone turn may have revealed a secret, so only its dice are kept."""
    return [f"> Undone: ~~{_with_faces(line)}~~" for line in lines if line.kind == "roll"]


def _in_order(chronicle: Chronicle, limits: StorySettings, spoilers: bool) -> list[str]:
    blocks: list[str] = []
    for turn in chronicle.log:
        lines = _shown(chronicle.unstruck(turn), limits, spoilers)
        if turn.undone:
            blocks += _undone(lines)
            continue
        for line in lines:
            runs_on = line.continues and line.kind in STORY_KINDS
            if runs_on and blocks and blocks[-1][:1] not in "#>":
                blocks[-1] += f" {escaped(line.text)}"
            else:
                blocks.append(_block(line))
    return blocks


@dataclass
class _Scene:
    heading: str = ""
    paragraphs: list[str] = field(default_factory=list)
    books: list[str] = field(default_factory=list)
    open_ended: bool = False  # retold sentences can be added to the last paragraph

    def tell(self, text: str, retold: bool) -> None:
        if retold and self.open_ended and len(self.paragraphs[-1]) < PARAGRAPH:
            self.paragraphs[-1] += f" {text}"
        else:
            self.paragraphs.append(text)
        self.open_ended = retold or (len(text) < SHORT and not text.endswith("”"))


def _by_scene(chronicle: Chronicle, limits: StorySettings, spoilers: bool) -> list[str]:
    """A table saves little but its books. They are retold as a story, and follow it."""
    scenes = [_Scene()]
    for turn in chronicle.log:
        standing = list(chronicle.unstruck(turn))
        lines = _shown(standing, limits, spoilers)
        if turn.undone:
            scenes[-1].books += _undone(lines)
            continue
        whole = len(standing) == len(turn.lines)
        tale = chronicle.game.aids.tale(turn.before, turn.events) if whole else ()
        retold = _shown(tale, limits, spoilers)
        own = [line for line in lines if line.kind in ("heading", *STORY_KINDS)]
        # The tale has a heading wherever a scene opens, so that the turn's own lines fall in place.
        opening = next((n for n, line in enumerate(retold) if line.kind == "heading"), 0)
        for line in (*retold[:opening], *own, *retold[opening:]):
            _add(scenes, line, retold=line not in own)
        scenes[-1].books += [_block(line) for line in lines if line.kind in ("roll", "rule")]
    blocks = []
    for scene in scenes:
        blocks += [f"## {escaped(scene.heading)}"] * bool(scene.heading) + scene.paragraphs
    books = [
        block
        for scene in scenes
        if scene.books
        for block in (f"### {escaped(scene.heading)}", "  \n".join(scene.books))
    ]
    return blocks + ["## The books"] * bool(books) + books


def _add(scenes: list[_Scene], line: Line, retold: bool) -> None:
    if line.kind != "heading":
        scenes[-1].tell(escaped(line.text), retold)
    elif (parts := line.text.partition(":"))[0] == scenes[-1].heading.partition(":")[0]:
        scenes[-1].heading = (
            line.text if parts[2] else scenes[-1].heading
        )  # the same scene, renamed
    else:
        scenes.append(_Scene(line.text))


def _with_faces(line: Line) -> str:
    faces = " ".join(f"**{face.value}**" if face.hit else str(face.value) for face in line.faces)
    return f"{escaped(line.text)} ({faces})" if faces else escaped(line.text)


def _block(line: Line) -> str:
    match line.kind:
        case "heading":
            return f"## {escaped(line.text)}"
        case "said":
            return f"> *{escaped(line.text)}*"
        case "roll" | "rule" | "aside":
            return f"> {_with_faces(line)}"
    return escaped(line.text)


def _journal(chronicle: Chronicle, limits: StorySettings, spoilers: bool) -> Iterator[str]:
    seat = chronicle.game.rules.host(chronicle.state) if spoilers else TABLE
    view = filtered(chronicle.game.views.view(chronicle.state, seat), limits)
    names = {figure.id: figure.name for figure in view.characters}
    if panels := journal.sections(view.fiction, names):
        yield "## The journal"
    for panel in panels:
        yield f"### {panel.title}"
        yield "\n".join(f"- {escaped(line)}" for line in panel.lines)


def _secrets(chronicle: Chronicle, limits: StorySettings) -> Iterator[str]:
    views, state = chronicle.game.views, chronicle.state
    sheets = [views.view(state, figure.id).sheet for figure in views.view(state, TABLE).characters]
    sheets = filtered(sheets, limits)
    hidden = [f"**{escaped(s.name)}:** {escaped(s.secret)}" for s in sheets if s and s.secret]
    if hidden:
        yield "## Secrets"
        yield from hidden
