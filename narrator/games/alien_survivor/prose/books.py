"""A beat as lines of the books. At a table, or with dice alone, nothing else is shown."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from narrator.core.story import Line
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.reports import report, sightings
from narrator.games.alien_survivor.prose.roll_lines import help_report, roll_line
from narrator.games.alien_survivor.rules import events as ev


def book_lines(beat: Beat, reasons: tuple[str, ...] = ()) -> Iterator[Line]:
    event, state = beat.event, beat.before
    if isinstance(event, ev.Rolled):
        yield roll_line(event, beat.attached, state)
    elif isinstance(event, ev.Helped | ev.HeldBack):
        answers = [
            each for each in (event, *beat.attached) if isinstance(each, ev.Helped | ev.HeldBack)
        ]
        yield Line("rule", help_report(answers, reasons or ("",) * len(answers), state))
    elif isinstance(event, ev.SquareSighted):
        seen = [each for each in (event, *beat.attached) if isinstance(each, ev.SquareSighted)]
        yield Line("rule", sightings(seen, state))
    elif text := report(event, state):
        yield Line("rule", text, audience=event.audience)


def run_together(lines: Iterable[Line]) -> Iterator[Line]:
    """Neighbouring lines of the books as one, so that they take less room from the story."""
    for (kind, _), run in groupby(lines, key=lambda line: (line.kind, line.audience)):
        alike = list(run)
        if kind == "rule":
            alike = [replace(alike[0], text=" ".join(line.text for line in alike))]
        yield from alike
