"""The lines that one seat has been shown, kept so that a reload loses none of them."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import count

from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.session.reply import Hush, Update
from narrator.session.session import Session

KEPT = 120
OPPOSED = 2  # the most rolls that are shown together as the last one


@dataclass(frozen=True, eq=False)
class Paragraph:
    number: int
    lines: tuple[Line, ...]


class StoryLog:
    """The saved history, and among it the answers and asides that no save keeps."""

    def __init__(self, session: Session, seat: Seat, changed: Callable[[], None]) -> None:
        self._session = session
        self._seat = seat
        self._changed = changed
        self._numbers = count()
        self._paragraphs: deque[Paragraph] = deque(maxlen=KEPT)
        with session.table.lock:
            self._turns = len(session.table.chronicle.turns)
            self._start_afresh()
            session.subscribe(seat, self._take)

    def paragraphs(self) -> list[Paragraph]:
        with self._session.table.lock:
            return list(self._paragraphs)

    def _take(self, update: Update) -> None:
        with self._session.table.lock:
            before, self._turns = self._turns, len(self._session.table.chronicle.turns)
            if isinstance(update, Hush) or self._turns < before:  # struck out, or undone
                self._start_afresh()
            if isinstance(update, Line):
                self._add(update)
        # A private echo is followed at once by its result, which should not queue behind it.
        if not (isinstance(update, Line) and update.kind == "said" and update.audience):
            self._changed()

    def _start_afresh(self) -> None:
        self._paragraphs.clear()
        for line in self._session.history(self._seat):
            self._add(line)

    def _add(self, line: Line) -> None:
        last = self._paragraphs[-1] if self._paragraphs else None
        if last and line.continues and last.lines[-1].kind in ("prose", "question"):
            self._paragraphs[-1] = Paragraph(last.number, (*last.lines, line))
        else:
            self._paragraphs.append(Paragraph(next(self._numbers), (line,)))


def last_roll(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The latest dice, with those that they were rolled against."""
    found: list[Paragraph] = []
    for paragraph in reversed(paragraphs):
        if paragraph.lines[0].faces and len(found) < OPPOSED:
            found.insert(0, paragraph)
        elif found:
            break
    return found
