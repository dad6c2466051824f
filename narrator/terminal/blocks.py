"""Views as Rich text. Words are never passed as markup, and colour is never the only sign."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from narrator.core.story import Face
from narrator.core.text import plain
from narrator.core.view import Choice, Figure, Map, Meter, Proposal, Sheet, Square, View

GROUND = {"plain": ".", "open": "=", "dense": ":", "landmark": "*"}
NUMBER_WIDTH = 4
NEARBY = (3, 2)  # squares shown to each side of the crew, and above and below


def words(text: str, style: str = "") -> Text:
    return Text(plain(text), style)


def faces(dice: Sequence[Face]) -> Text:
    """Hits are in brackets."""
    shown = (Text(f"[{d.value}]", "bold green") if d.hit else Text(str(d.value)) for d in dice)
    return Text(" ").join(shown)


def meter(shown: Meter, bar: bool) -> Text:
    text = words(shown.label, "dim").append(
        f" {shown.value:>2}" if bar else f" {shown.value}", "not dim"
    )
    if bar and shown.most <= 12:
        text.append(" " + "■" * shown.value, "not dim cyan").append(
            "·" * (shown.most - shown.value)
        )
    return text


def figures(
    shown: Sequence[Figure], own: str = "", style: str = "bold", bars: bool = True
) -> Table:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    for figure in shown:
        name = words(
            figure.name + (" (you)" if figure.id == own else ""), "dim" if figure.out else style
        )
        meters = Text("  ").join(
            meter(m, bar=bars and not at) for at, m in enumerate(figure.meters)
        )
        marks = words(", ".join(mark.partition(":")[0] for mark in figure.marks), "yellow")
        table.add_row(name, meters, marks)
    return table


def _square(square: Square | None) -> Text:
    if square is None:
        return Text("   ")
    if square.here:
        return Text("[@]", "bold cyan")
    if square.glyph:
        return Text(f" {plain(square.glyph)} ", "dim" if square.visited else "bold")
    return Text(f" {GROUND[square.ground]} ", "dim")


def grid(shown: Map, nearby: bool = False) -> Text:
    squares = {(square.x, square.y): square for square in shown.squares}
    columns, rows = range(shown.width), range(shown.height)
    here = next((square for square in shown.squares if square.here), None)
    if nearby and here:
        columns, rows = (
            _around(here.x, NEARBY[0], shown.width),
            _around(here.y, NEARBY[1], shown.height),
        )
    return Text("\n").join(Text().join(_square(squares.get((x, y))) for x in columns) for y in rows)


def _around(centre: int, reach: int, size: int) -> range:
    first = max(0, min(centre - reach, size - 2 * reach - 1))
    return range(first, min(size, first + 2 * reach + 1))


def whole_map(shown: Map) -> RenderableType:
    keys = [("@", "you are here"), *((GROUND.get(key, key), means) for key, means in shown.legend)]
    legend = Text("\n").join(words(f"{key} {means}", "dim") for key, means in dict(keys).items())
    both = Table.grid(padding=(0, 2))
    both.add_column(no_wrap=True)
    both.add_row(grid(shown), legend)
    return Group(words(shown.title, "bold"), both, words(f"North is up. {shown.in_words}"))


def overview(view: View) -> RenderableType:
    crew = figures(view.characters, view.seat)
    if view.map is None:
        return crew
    both = Table.grid(padding=(0, 2))
    both.add_column(no_wrap=True)
    both.add_row(grid(view.map, nearby=True), crew)
    return both


def proposal(shown: Proposal) -> RenderableType:
    lines = [words(shown.gathered, "bold"), words(shown.odds), words(shown.stakes)]
    if shown.warning:
        lines.append(words(f"! {shown.warning}", "bold red"))
    return Panel(Text("\n").join(filter(None, lines)), border_style="cyan", expand=False)


def choices(shown: Sequence[Choice], width: int) -> RenderableType:
    """Hints line up in a column where all of them fit, and else go under their labels."""
    labels = max((len(choice.label) for choice in shown if choice.hint), default=0)
    beside = NUMBER_WIDTH + labels + max(len(choice.hint) + 4 for choice in shown) <= width
    table = Table.grid(padding=(0, 1))
    table.add_column(justify="right")
    for number, choice in enumerate(shown, start=1):
        label = words(choice.label)
        if choice.hint and beside:
            label.append(" " * (labels - len(label) + 2) + plain(choice.hint), "dim")
        table.add_row(Text(f" {number}.", "bold cyan"), label)
        if choice.hint and not beside:
            table.add_row("", Padding.indent(words(choice.hint, "dim"), 2))
    return table


def sheet(shown: Sheet) -> RenderableType:
    traits = Table.grid(padding=(0, 2))
    for trait in shown.traits:
        tags = [words(f"[{t.name}]", "dim") if t.barred else words(t.name) for t in trait.tags]
        notes = [words(note, "dim") for note in (trait.note, trait.barred) if note]
        traits.add_row(words(trait.name, "bold"), Text(", ").join(notes + tags))
    barred = any(tag.barred for trait in shown.traits for tag in trait.tags)
    body: list[RenderableType] = [
        Text("  ").join(meter(m, bar=True) for m in shown.meters),
        *(words(mark, "yellow") for mark in shown.marks),
        *(words(f"- {bullet}") for bullet in shown.bullets),
        traits,
        *([Text("Tags in [brackets] cannot be used now.", "dim")] if barred else []),
        *([words(f"Secret: {shown.secret}", "magenta")] if shown.secret else []),
    ]
    return Panel(Group(*body), title=words(f"{shown.name}, {shown.role}"), title_align="left")
