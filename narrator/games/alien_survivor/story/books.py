"""A beat as lines of the books. At a table, or with dice alone, nothing else is shown."""

from collections.abc import Iterator

from narrator.core.story import Line
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.story.beats import Beat
from narrator.games.alien_survivor.story.reports import report
from narrator.games.alien_survivor.story.rolls import help_report, roll_line


def book_lines(beat: Beat, reasons: tuple[str, ...] = ()) -> Iterator[Line]:
    event, state = beat.event, beat.before
    if isinstance(event, ev.Rolled):
        yield roll_line(event, beat.attached, state)
    elif isinstance(event, ev.Helped | ev.HeldBack):
        answers = [
            each for each in (event, *beat.attached) if isinstance(each, ev.Helped | ev.HeldBack)
        ]
        yield Line("rule", help_report(answers, reasons or ("",) * len(answers), state))
    elif text := report(event, state):
        yield Line("rule", text, audience=event.audience)
