"""Templates, filled. Everything put into one is escaped unless another template made it."""

from functools import lru_cache
from pathlib import Path
from random import Random

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from narrator.core.moves import MAX_LINE
from narrator.core.view import Map

STATIC = Path(__file__).with_name("static")
CELL = 60  # a square's side, in the map's own units
VARIANTS = 6  # of the buildings drawn on each kind of ground
SPLITS = {"plain": 2, "dense": 4}
ALLEYS = {"plain": 5, "dense": 2}

Box = tuple[int, int, int, int]  # left, top, width, height

_templates = Environment(
    loader=FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def draw(template: str, **shown: object) -> Markup:
    return Markup(_templates.get_template(f"{template}.html").render(shown).strip())


# For the pieces that many seats share, or that seldom change. All that it is given is hashable.
draw_kept = lru_cache(maxsize=2048)(draw)


@lru_cache(maxsize=16)
def draw_map(shown: Map, tappable: bool = False) -> Markup:
    """What is built on a square follows from its ground and its place, so it tells nothing."""
    buildings = {
        f"{ground}-{variant}": _buildings((3, 3, CELL - 6, CELL - 6), ground, Random(variant))
        for ground in SPLITS
        for variant in range(VARIANTS)
    }
    roads = {(square.x, square.y) for square in shown.squares if square.ground == "open"}
    drawn = {"buildings": buildings, "roads": roads, "cell": CELL, "variants": VARIANTS}
    return draw("chart", map=shown, tappable=tappable, **drawn)


def draw_code(link: str) -> Markup:
    code = segno.make(link, error="m", micro=False)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code of the link"))


def _buildings(plot: Box, ground: str, chance: Random, depth: int = 0) -> list[Box]:
    """A plot cut in two across its longer side, again and again, with an alley at each cut."""
    left, top, width, height = plot
    if depth == SPLITS[ground]:
        return [plot] if chance.random() > 0.1 else []
    alley = ALLEYS[ground]
    cut = round((max(width, height) - alley) * chance.uniform(0.35, 0.65))
    past = cut + alley
    halves = (
        ((left, top, cut, height), (left + past, top, width - past, height))
        if width >= height
        else ((left, top, width, cut), (left, top + past, width, height - past))
    )
    return [box for half in halves for box in _buildings(half, ground, chance, depth + 1)]


_templates.globals.update(draw_kept=draw_kept, draw_map=draw_map, longest=MAX_LINE)
