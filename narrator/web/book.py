"""A game's whole story, to read in the page or to take away."""

from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from narrator.core.limits import StorySettings
from narrator.core.seats import TABLE
from narrator.saves.chronicle import replay
from narrator.saves.export import export_story
from narrator.saves.save_reader import read_save
from narrator.saves.table import Table
from narrator.session.safety import Safety
from narrator.web.renderer import STATIC, draw
from narrator.web.story_log import paragraphs_of

STYLES = ("look", "story", "parts", "map")


class Book(NamedTuple):
    name: str
    table: Table
    limits: StorySettings

    def markdown(self) -> str:
        with self.table.lock:
            return export_story(self.table.chronicle, False, self.limits)

    def page(self, base: str, path: str) -> Markup:
        """`base` is the path of the reader's link, and `path` that of this story."""
        return self._drawn(base=base, path=path, styles=STYLES, css="")

    def file(self) -> Markup:
        """A page that needs no server, and holds no link."""
        css = "".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in STYLES)
        return self._drawn(base="", path="", styles=(), css=Markup(css))

    def _drawn(self, **shown: object) -> Markup:
        """Only what the whole table knows, since it is meant to be shared."""
        safety = Safety(self.table, self.limits)
        with self.table.lock:
            view, lines = safety.view(TABLE), safety.story(TABLE)
        return draw(
            "pages/book",
            game=self.table.game.title,
            view=view,
            leaf=paragraphs_of(line for line in lines if line.kind not in ("aside", "refusal")),
            names=view.speakers,
            asked=None,
            **shown,
        )


def saved_book(path: Path, limits: StorySettings) -> Book:
    saved = read_save(path)
    return Book(path.stem, Table(saved.header, replay(saved), None), limits)
