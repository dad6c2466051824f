"""The Safe Zone as a seat may see it."""

from collections.abc import Sequence
from typing import Literal

from narrator.core.phrasing import capital
from narrator.core.text import counted, listed
from narrator.core.view import Choice, Map, Square
from narrator.games.alien_survivor.commands import Go
from narrator.games.alien_survivor.content import Ground
from narrator.games.alien_survivor.rules.travel import landing
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.zone import Spot, Zone, distance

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
    squares = tuple(
        _square(state, zone, (x, y), leads.get((x, y)), whole)
        for y in range(zone.height)
        for x in range(zone.width)
    )
    glyphs = {square.glyph: square.label for square in squares if square.glyph}
    names = state.content.map
    grounds = [(drawn, names.grounds[ground].name) for ground, drawn in DRAWN.items()]
    legend = (*grounds, *glyphs.items())
    words = _in_words(state, zone)
    return Map(names.title, zone.width, zone.height, squares, legend, words, state.trail)


def _square(state: State, zone: Zone, spot: Spot, number: int | None, whole: bool) -> Square:
    ground, known = zone.ground(spot), state.squares.get(spot)
    visited = known is not None and known.visited
    if ground == "lab" and not (whole or visited):
        ground = "streets"
    kind = state.content.kinds[known.kind] if known and known.kind else None
    names = state.content.map.grounds[ground]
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
        here=spot == state.spot,
        choice=number,
    )


def _in_words(state: State, zone: Zone) -> str:
    names = state.content.map
    if state.aboard:
        return f"The crew is {names.inside}."
    near = [
        f"{way.capitalize()}: {_square(state, zone, spot, None, False).label.lower()}."
        for way, spot in zone.neighbours(state.spot).items()
    ]
    to_go = counted(distance(state.spot, zone.starport), "square")
    ways = listed(zone.onward(state.spot))
    return f"{capital(names.destination)} is {to_go} away, to the {ways}. {' '.join(near)}"
