"""Alien Survivor's `Story`. The prose is imported late, as a lone roll needs none of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes
from narrator.core.moves import Command, Event
from narrator.core.seats import Seat
from narrator.core.situation import Situation
from narrator.core.story import Line, Script
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.folding import after
from narrator.games.alien_survivor.prose.beats import Beat, beats, in_telling_order
from narrator.games.alien_survivor.prose.books import book_lines, run_together
from narrator.games.alien_survivor.rules.events import Rolled
from narrator.games.alien_survivor.state import State

if TYPE_CHECKING:
    from narrator.games.alien_survivor.prose.picker import Pen
    from narrator.games.alien_survivor.prose.shapes import Prose


class AlienStory:
    def __init__(self, files: Files, content: Content) -> None:
        self._files = files
        self._content = content

    @cached_property
    def _prose(self) -> "Prose":
        from narrator.games.alien_survivor.prose.shapes import Prose

        return Prose(self._files)

    def _pen(self, state: State, take: int = 0) -> "Pen":
        from narrator.games.alien_survivor.prose.picker import Pen

        return Pen(self._prose, state, take)

    def lines(self, before: State, events: Sequence[Event], take: int = 0) -> list[Line]:
        run = in_telling_order(beats(before, events))
        if before.terms.mode == "dice":
            rolls = (beat for beat in run if isinstance(beat.event, Rolled))
            return [line for beat in rolls for line in book_lines(beat)]
        if before.terms.mode == "table":
            from narrator.games.alien_survivor.prose.table_prose import table_lines

            return [line for beat in run for line in table_lines(self._pen(beat.after), beat)]
        return list(run_together(line for beat in run for line in self._solo(beat, take)))

    def _solo(self, beat: Beat, take: int) -> Iterator[Line]:
        from narrator.games.alien_survivor.prose.solo_prose import solo_lines
        from narrator.games.alien_survivor.prose.spectator import watched_lines

        pen = self._pen(beat.before, take)
        if beat.before.fate == "watching":
            return watched_lines(pen, beat)
        return solo_lines(beat.event, pen, beat)

    def script(self, before: State, events: Sequence[Event], take: int = 0) -> Script:
        from narrator.games.alien_survivor.prose.script import script

        run = in_telling_order(beats(before, events))
        return script((self._pen(b.before, take), b, list(self._solo(b, take))) for b in run)

    def closing(self, before: State, events: Sequence[Event], take: int = 0) -> list[Line]:
        if not before.solo:
            return []
        from narrator.games.alien_survivor.prose.turn_end import closing

        return list(closing(self._pen(after(before, events), take), events))

    def situation(self, state: State) -> Situation:
        from narrator.games.alien_survivor.prose.situation import situation

        return situation(self._pen(state))

    def read_into(self, state: State, seat: Seat, command: Command) -> list[Command]:
        from narrator.games.alien_survivor.prose.idea_lines import read_into

        return read_into(self._pen(state), seat, command)

    def recap(self, state: State, seat: Seat) -> list[Line]:
        from narrator.games.alien_survivor.prose.recap import recap

        return list(recap(self._pen(state), seat))

    def check(self) -> None:
        from narrator.games.alien_survivor.prose.prose_checks import prose_mistakes

        if mistakes := list(prose_mistakes(self._prose, self._content)):
            raise ContentMistakes(mistakes)
