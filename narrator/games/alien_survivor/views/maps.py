"""The Safe Zone as a seat may see it."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from narrator.core.phrasing import capital
from narrator.core.text import counted, listed
from narrator.core.view import Choice, Map, Square
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.place_names import Ground
from narrator.games.alien_survivor.rules.commands import Go
from narrator.games.alien_survivor.rules.travel import landing
from narrator.games.alien_survivor.rules.zone import Spot, Zone, distance
from narrator.games.alien_survivor.state import Square as Known
from narrator.games.alien_survivor.state import State

DRAWN: dict[Ground, Literal["plain", "open", "dense"]] = {
    "streets": "plain",
    "thoroughfare": "open",
    "warren": "dense",
}


def map_of(state: State, zone: Zone, choices: Sequence[Choice], *, whole: bool) -> Map:
    """`whole` shows a human narrator the lab as well."""
    leads: dict[Spot, int] = {}
    for number, offered in enumerate(choices, 1):
        if isinstance(go := offered.moves[0].command, Go) and go.direction:
            leads.setdefault(landing(zone, state.spot, go.direction, go.squares or 1), number)
    known = tuple(state.squares.items())
    squares = _squares(state.content, zone, known, state.spot, tuple(leads.items()), whole)
    glyphs = {square.glyph: square.label for square in squares if square.glyph}
    names = state.content.map
    grounds = [(drawn, names.grounds[ground].name) for ground, drawn in DRAWN.items()]
    legend = (*grounds, *glyphs.items())
    words = _in_words(state, zone, _squares(state.content, zone, known, state.spot, (), False))
    return Map(names.title, zone.width, zone.height, squares, legend, words, state.trail)


@lru_cache(maxsize=8)  # most seats see the same squares, and most turns change none
def _squares(
    content: Content,
    zone: Zone,
    known: tuple[tuple[Spot, Known], ...],
    here: Spot,
    leads: tuple[tuple[Spot, int], ...],
    whole: bool,
) -> tuple[Square, ...]:
    met, numbers = dict(known), dict(leads)
    spots = ((x, y) for y in range(zone.height) for x in range(zone.width))
    return tuple(
        _square(content, zone, spot, met.get(spot), spot == here, numbers.get(spot), whole)
        for spot in spots
    )


def _square(
    content: Content,
    zone: Zone,
    spot: Spot,
    known: Known | None,
    here: bool,
    number: int | None,
    whole: bool,
) -> Square:
    ground = zone.ground(spot)
    visited = known is not None and known.visited
    if ground == "lab" and not (whole or visited):
        ground = "streets"
    kind = content.kinds[known.kind] if known and known.kind else None
    names = content.map.grounds[ground]
    label, glyph = (
        (kind.name, kind.glyph) if kind and ground in DRAWN else (names.name, names.glyph)
    )
    return Square(
        *spot,
        ground=DRAWN.get(ground) or "landmark",
        label=label,
        glyph=glyph,
        seen=whole or visited or bool(glyph),
        visited=visited,
        here=here,
        choice=number,
    )


def _in_words(state: State, zone: Zone, squares: Sequence[Square]) -> str:
    names = state.content.map
    if state.aboard:
        return f"The crew is {names.inside}."
    near = [
        f"{way.capitalize()}: {squares[y * zone.width + x].label.lower()}."
        for way, (x, y) in zone.neighbours(state.spot).items()
    ]
    to_go = counted(distance(state.spot, zone.starport), "square")
    ways = listed(zone.onward(state.spot))
    return f"{capital(names.destination)} is {to_go} away, to the {ways}. {' '.join(near)}"
