"""The lines that one seat has been shown, as paragraphs, so that a reload loses none of them."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import count

from narrator.core.seats import Seat
from narrator.core.story import Line
from narrator.saves.chronicle import Turn
from narrator.session.reply import Hush, Update
from narrator.session.session import Session

STORY = ("prose", "question")
OPPOSED = 2  # the most rolls that are shown together as the last one
MOST_SPOKEN = 40


@dataclass(frozen=True, eq=False)
class Paragraph:
    number: int
    lines: tuple[Line, ...]

    @property
    def kind(self) -> str:
        return self.lines[0].kind


class StoryLog:
    """The saved history, and among it the answers and asides that no save keeps."""

    def __init__(self, session: Session, seat: Seat, changed: Callable[[], None]) -> None:
        self.paragraphs: list[Paragraph] = []
        self.spoken: deque[tuple[int, Line]] = deque(maxlen=MOST_SPOKEN)  # for a page's voice
        # From the clock, so that a page can compare them across a restart.
        self._serials = count(time.time_ns() // 1000)
        self.hushed = 0  # the serial of the last time that lines were taken back
        self._session = session
        self._seat = seat
        self._changed = changed
        self._to_come: list[Line] = []  # in the history already, and about to be published
        self._turns, self._last_turn = 0, list[Turn]()
        with session.table.lock:
            self._start_afresh()
            session.subscribe(seat, self._take)

    def _take(self, update: Update) -> None:
        with self._session.table.lock:
            turns = self._session.table.chronicle.turns
            if isinstance(update, Hush) or any(turn.undone for turn in self._last_turn):
                corrected = bool(turns) and len(turns) == self._turns
                self.hushed = next(self._serials)
                self._start_afresh()
                if corrected and not isinstance(update, Hush):
                    self._to_come = self._session.history(self._seat, 1)
            self._turns, self._last_turn = len(turns), turns[-1:]
            if not isinstance(update, Line):
                self._to_come = []
            elif update in self._to_come:
                self._to_come.remove(update)
            else:
                self._add(update)
        # A private echo is followed at once by its result, which should not queue behind it.
        if not (isinstance(update, Line) and update.kind == "said" and update.audience):
            self._changed()

    def _start_afresh(self) -> None:
        turns = self._session.table.chronicle.turns
        self._turns, self._last_turn = len(turns), turns[-1:]
        self.paragraphs = paragraphs_of(self._session.history(self._seat))
        self.spoken.clear()

    def _add(self, line: Line) -> None:
        _extend(self.paragraphs, line)
        if line.kind == "said":
            self.spoken.clear()
        elif line.spoken != "" and (line.kind in STORY or not line.audience):
            self.spoken.append((next(self._serials), line))


def paragraphs_of(lines: Iterable[Line]) -> list[Paragraph]:
    paragraphs: list[Paragraph] = []
    for line in lines:
        _extend(paragraphs, line)
    return paragraphs


def _extend(paragraphs: list[Paragraph], line: Line) -> None:
    """Each speaker gets a paragraph, as in a book."""
    last = paragraphs[-1] if paragraphs else None
    joins = last and last.kind in STORY and line.speaker in (None, last.lines[0].speaker)
    if last and joins and line.continues:
        paragraphs[-1] = Paragraph(last.number, (*last.lines, line))
    else:
        paragraphs.append(Paragraph(len(paragraphs), (line,)))


def last_roll(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """The latest roll of this scene. Of an opposed one, both sides and what came of it."""
    for end in range(len(paragraphs), 0, -1):
        if paragraphs[end - 1].kind == "heading":
            break
        if paragraphs[end - 1].kind == "roll":
            *_, last = rolls = paragraphs[max(0, end - OPPOSED) : end]
            # One side's dice are no result by themselves, so they are not read aloud.
            if last.lines[0].spoken != "":
                return [last]
            verdict = [p for p in paragraphs[end : end + 1] if p.kind == "rule"]
            return [*(p for p in rolls if p.kind == "roll"), *verdict]
    return []


def open_question(paragraphs: Sequence[Paragraph]) -> Line | None:
    """The last one, unless a roll or a new scene has overtaken it."""
    for paragraph in reversed(paragraphs):
        if paragraph.kind in ("heading", "roll"):
            break
        for line in reversed(paragraph.lines):
            if line.kind == "question":
                return line
    return None
