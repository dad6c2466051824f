"""Alien Survivor's `Story`."""

from collections.abc import Sequence

from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes
from narrator.core.moves import Event
from narrator.core.seats import Seat
from narrator.core.story import Line, Passage
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.folding import after
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.story import answers, briefing, closing, questions
from narrator.games.alien_survivor.story.beats import beats, in_telling_order
from narrator.games.alien_survivor.story.books import book_lines, run_together
from narrator.games.alien_survivor.story.checking import prose_mistakes
from narrator.games.alien_survivor.story.pen import Pen
from narrator.games.alien_survivor.story.prose import Prose
from narrator.games.alien_survivor.story.recap import recap
from narrator.games.alien_survivor.story.solo import solo_lines
from narrator.games.alien_survivor.story.table import table_lines


class AlienStory:
    def __init__(self, files: Files, content: Content) -> None:
        self._prose = Prose(files)
        self._content = content

    def lines(self, before: State, events: Sequence[Event], take: int = 0) -> list[Line]:
        lines: list[Line] = []
        for beat in in_telling_order(beats(before, events)):
            if before.solo:
                lines += solo_lines(beat.event, Pen(self._prose, beat.before, take), beat)
            elif before.terms.mode == "table":
                lines += table_lines(Pen(self._prose, beat.after, take), beat)
            elif isinstance(beat.event, ev.Rolled):
                lines += book_lines(beat)
        return list(run_together(lines)) if before.solo else lines

    def passage(self, before: State, events: Sequence[Event], take: int = 0) -> Passage | None:
        if not before.solo:
            return None
        return closing.closing(Pen(self._prose, after(before, events), take), before, events)

    def answer(self, state: State, seat: Seat, question: str, take: int = 0) -> Passage:
        pen = Pen(self._prose, state, take)
        written = answers.answer(pen, seat, question)
        return Passage(
            kind="answer",
            written=written,
            question=questions.question(Pen(self._prose, state)),
            brief=(briefing.where(pen), briefing.before_them(pen)),
            action=question,
            memory=closing.remembered(state),
            facts=briefing.facts(state, state, ()),
            background=(written,),
        )

    def recap(self, state: State, seat: Seat) -> list[Line]:
        return list(recap(Pen(self._prose, state), seat))

    def check(self) -> None:
        if mistakes := list(prose_mistakes(self._prose, self._content)):
            raise ContentMistakes(mistakes)
