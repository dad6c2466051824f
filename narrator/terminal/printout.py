"""Text for commands that print and leave. It needs no Rich, so they start sooner."""

import os
import shutil
import statistics
import sys
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from narrator.core.aids import Card
from narrator.core.game import Game
from narrator.core.limits import StorySettings
from narrator.core.seats import TABLE
from narrator.core.story import Line
from narrator.core.text import counted, plain
from narrator.core.view import Sheet
from narrator.english.filter import filtered
from narrator.session.character_names import character_named
from narrator.terminal.plain_text import line_text

PAGE = 78


def to_stderr(text: str) -> None:
    print(plain(text), file=sys.stderr, flush=True)


def paragraph(text: str, indent: str = "") -> str:
    width = min(PAGE, max(20, shutil.get_terminal_size().columns - 1))
    return textwrap.fill(plain(text), width, subsequent_indent=indent)


def _bold(text: str) -> str:
    styled = sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.name != "nt"
    return f"\x1b[1m{text}\x1b[0m" if styled else text


def card_text(card: Card, plain_mode: bool) -> str:
    if plain_mode:
        return plain(f"{card.text} {card.question}")
    return f"{paragraph(card.text)}\n{_bold(paragraph(card.question))}"


def roll_text(line: Line, plain_mode: bool) -> str:
    if plain_mode:
        return plain(line_text(line))
    faces = " ".join(f"[{face.value}]" if face.hit else str(face.value) for face in line.faces)
    return "\n".join(filter(None, (_bold(paragraph(faces)) if faces else "", paragraph(line.text))))


def printed_sheets(
    game: Game, state: Any, names: Sequence[str], secrets: bool, limits: StorySettings
) -> str:
    """A form feed comes before the secrets, so that they print on a page of their own."""
    seats = [character_named(game.views.vocabulary(state), name) for name in names]
    everyone = [figure.id for figure in game.views.view(state, TABLE).characters]
    sheets = [sheet for seat in seats or everyone if (sheet := game.views.view(state, seat).sheet)]
    sheets = filtered(sheets, limits)
    text = "\n\n".join("\n".join(_sheet_lines(sheet)) for sheet in sheets)
    cut = "- " * (PAGE // 2)
    slips = [
        f"{cut}\nFor {plain(s.name)} only\n\n{paragraph(s.secret)}\n" for s in sheets if s.secret
    ]
    return "\n".join([text, "\f", *slips, cut]) if secrets and slips else text


def _sheet_lines(sheet: Sheet) -> Iterator[str]:
    yield "=" * PAGE
    yield plain(f"{sheet.name.upper()}, {sheet.role}")
    for meter in sheet.meters:
        yield f"{plain(meter.label):<9}{meter.value:>2} of {meter.most:<2}  {'( )' * meter.most}"
    yield from (paragraph(mark) for mark in sheet.marks)
    yield ""
    yield from (paragraph(f"( ) {bullet}", "    ") for bullet in sheet.bullets)
    for trait in sheet.traits:
        tags = ", ".join(f"[{tag.name}]" if tag.barred else tag.name for tag in trait.tags)
        yield paragraph(f"{trait.name.upper()}: {tags or trait.note}", "    ")
    if any(tag.barred for trait in sheet.traits for tag in trait.tags):
        yield "Tags in [brackets] cannot be used yet."


def tally(results: Sequence[dict[str, Any]]) -> str:
    """Medians of the numbers in simulated games, and shares of the names."""
    lines = [f"{counted(len(results), 'game')}; {sum(r['over'] for r in results)} ended."]
    for key in results[0]:
        values = [result[key] for result in results if key in result]
        flat = [v for value in values for v in (value if isinstance(value, list) else [value])]
        if flat and all(type(value) is int for value in flat):
            lines.append(f"{key}: median {statistics.median(flat):g}, {min(flat)} to {max(flat)}")
        elif flat and all(isinstance(value, str) for value in flat):
            shares = (f"{name} {n / len(results):.0%}" for name, n in Counter(flat).most_common())
            lines.append(paragraph(f"{key}: {', '.join(shares)}", "  "))
    return "\n".join(lines)
