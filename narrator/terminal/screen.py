"""Prints lines as they come, and after a turn whatever of the view has changed."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace

from rich.console import Console, RenderableType
from rich.text import Text

from narrator.core.seats import NARRATOR
from narrator.core.setup import Option
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.core.view import Choice, Map, Sheet, View
from narrator.session.tutor import Tutor
from narrator.terminal import blocks, plain_text
from narrator.terminal.spinner import Spinner

WIDEST = 96  # longer lines of prose are hard to read
SCROLLED_AWAY = 100  # blank lines, more than a screen holds
STYLES = {
    "heading": "bold cyan",
    "question": "bold",
    "said": "cyan",
    "roll": "bold",
    "rule": "yellow",
    "aside": "dim",
    "refusal": "red",
    "card": "magenta",
}
MARGINS = {"said": "> ", "roll": "  ", "rule": "  ", "refusal": "! ", "card": "| "}
# Lines of one group follow each other with no blank line between.
GROUPS = {"roll": "report", "rule": "report", "aside": "aside", "refusal": "aside"}


def _labels(view: View) -> list[str]:
    return [choice.label for choice in view.choices]


class Screen:
    def __init__(self, plain_mode: bool) -> None:
        self.plain_mode = plain_mode
        self._console = Console(
            highlight=False,
            markup=False,
            emoji=False,
            no_color=plain_mode or None,
            force_terminal=False if plain_mode else None,
        )
        self.spinner = Spinner(self._console, plain_mode)
        self._column = 0  # above zero while a paragraph is open
        self._group: str | None = None
        self._shown: View | None = None
        self._tutor, self._lessons = Tutor(), set[str]()

    def line(self, line: Line) -> None:
        if self.plain_mode:
            self.say(plain_text.line_text(line))
            return
        if not (line.continues and self._column and self._group == "story"):
            self._begin(
                GROUPS.get(line.kind, "story" if line.kind in ("prose", "question") else line.kind)
            )
        if line.faces:
            faces = Text("  ").append(blocks.faces(line.faces))
            if len(faces) < self._width // 2:
                self._console.print(faces, end=" ")
                self._column = len(faces) + 1
            else:
                self._print(faces)
        text = plain(line.text)
        self._flow(f"── {text} ──" if line.kind == "heading" else text, line.kind)

    def say(self, text: str, style: str = "") -> None:
        self.end_paragraph()
        if self.plain_mode:
            self._console.print(plain(text), soft_wrap=True)
        else:
            self._print(blocks.words(text, style))

    def wait(self) -> None:
        if self._group != "story":  # only prose can still go on
            self.end_paragraph()
        self.spinner.spin(self._column)

    def end_paragraph(self) -> None:
        if self._column:
            self._console.print()
        self._column = 0

    def exhibit(self, shown: Map | Sheet | View) -> None:
        if self.plain_mode:
            for text in plain_text.exhibit_text(shown):
                self.say(text)
        elif isinstance(shown, Map):
            self._block(blocks.whole_map(shown))
        elif isinstance(shown, Sheet):
            self._block(blocks.sheet(shown))
        else:
            self._block(blocks.overview(shown))
            notes = [
                f"{f.name}: {mark}" for f in shown.characters for mark in f.marks if ":" in mark
            ]
            for text in notes + [plain_text.sentences(p.title, *p.lines) for p in shown.panels]:
                self.say(text)
            self._shown = replace(shown, choices=())

    def prompt(self, view: View) -> None:
        """What the player needs in order to answer."""
        before, self._shown = self._shown, view
        # A narrator seldom needs the list, so it is not repeated.
        known = view.seat == NARRATOR and before and _labels(before) == _labels(view)
        choices = () if known else view.choices
        if self.plain_mode:
            self._news_in_words(view, before)
            self._teach(view)
            self._choices(choices)
            return
        if before is None or (before.scene != view.scene and not view.over):
            self._block(blocks.overview(view))
        elif changed := [figure for figure in view.characters if figure not in before.characters]:
            self._block(blocks.figures(changed, view.seat))
        foes = [foe for foe in view.foes if not foe.out]
        if foes and not view.over and (before is None or before.foes != view.foes):
            self._block(blocks.figures(foes, style="bold red", bars=False))
        if view.proposal:
            self._block(blocks.proposal(view.proposal))
            if not (before and before.proposal) and (amending := plain_text.amending_text(view)):
                self.say(amending, "dim")
        self._teach(view)
        self._choices(choices)

    def menu(self, options: Sequence[Option]) -> None:
        self._choices([Choice(option.label, (), option.pitch) for option in options])

    @property
    def can_wipe(self) -> bool:
        screen = Console()  # plain mode's own console never counts as a terminal
        return screen.is_terminal and not screen.is_dumb_terminal

    def clear(self) -> None:
        """Wipe the screen and what has scrolled off it. A dumb terminal can only be scrolled."""
        self.end_paragraph()
        screen = Console()
        if self.can_wipe:
            screen.clear()
            screen.file.write("\x1b[3J")
        elif screen.is_terminal:
            screen.line(SCROLLED_AWAY)
        self._shown = self._group = None

    def _teach(self, view: View) -> None:
        for text in self._tutor.lessons(view):
            if text not in self._lessons:
                self._lessons.add(text)
                self.line(Line("aside", f"Tip: {text}"))

    def _news_in_words(self, view: View, before: View | None) -> None:
        known = (*before.characters, *before.foes) if before else ()
        for figure in (*view.characters, *(foe for foe in view.foes if not foe.out)):
            if figure not in known:
                self.say(plain_text.figure_text(figure))
        for text in plain_text.proposal_text(view.proposal) if view.proposal else ():
            self.say(text)
        if not (before and before.proposal) and (amending := plain_text.amending_text(view)):
            self.say(amending)

    def _choices(self, choices: Sequence[Choice]) -> None:
        if self.plain_mode:
            for number, choice in enumerate(choices, start=1):
                self.say(f"{number}. {plain_text.sentences(choice.label, choice.hint)}")
        elif choices:
            self._block(blocks.choices(choices, self._width))
        self.end_paragraph()

    def _begin(self, group: str) -> None:
        self.end_paragraph()
        if self._group is not None and (group != self._group or group in ("story", "block")):
            self._console.print()
        self._group = group

    def _block(self, renderable: RenderableType) -> None:
        self._begin("block")
        self._print(renderable)

    def _print(self, renderable: RenderableType) -> None:
        self._console.print(renderable, width=self._width)

    @property
    def _width(self) -> int:
        return max(20, min(self._console.width, WIDEST))

    def _flow(self, text: str, kind: str) -> None:
        """Wrap the text, going on from where the open paragraph stopped."""
        margin = MARGINS.get(kind, "")
        hanging = margin if kind == "card" else " " * len(margin)
        taken = "x" * self._column + " " if self._column else ""
        wrapped = textwrap.fill(
            taken + text,
            self._width - 1,
            initial_indent="" if taken else margin,
            subsequent_indent=hanging,
        )
        shown = Text(wrapped[self._column :], STYLES.get(kind, ""))
        self._console.print(shown, end="", soft_wrap=True)
        self._column = len(wrapped.rpartition("\n")[2])
