"""A saved game as a Markdown story."""

import re
from collections.abc import Iterator

from narrator.core.limits import StorySettings
from narrator.core.seats import TABLE, may_know
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.english.filter import filtered, within
from narrator.saves.chronicle import Chronicle

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]|:(?=//)")


def escaped(text: str) -> str:
    return _MARKUP.sub(lambda mark: f"\\{mark[0]}", plain(text))


def export_story(
    chronicle: Chronicle, spoilers: bool, configured: StorySettings | None = None
) -> str:
    limits = chronicle.limits_over(configured or StorySettings())
    blocks = [f"# {escaped(chronicle.game.title)}"]
    for turn in chronicle.log:
        for line in within(chronicle.unstruck(turn), limits):
            if not (spoilers or may_know(TABLE, line.audience)):
                continue
            if turn.undone:
                # An undone turn may have revealed a secret, so only its dice are kept.
                if line.kind == "roll":
                    blocks.append(f"> Undone: ~~{_with_faces(line)}~~")
            elif (
                line.continues and line.kind in ("prose", "question") and blocks[-1][:1] not in "#>"
            ):
                blocks[-1] += f" {escaped(line.text)}"
            else:
                blocks.append(_block(line))
    if spoilers:
        blocks += _secrets(chronicle, limits)
    return "\n\n".join(blocks) + "\n"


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


def _secrets(chronicle: Chronicle, limits: StorySettings) -> Iterator[str]:
    views, state = chronicle.game.views, chronicle.state
    sheets = [views.view(state, figure.id).sheet for figure in views.view(state, TABLE).characters]
    sheets = filtered(sheets, limits)
    hidden = [f"**{escaped(s.name)}:** {escaped(s.secret)}" for s in sheets if s and s.secret]
    if hidden:
        yield "## Secrets"
        yield from hidden
