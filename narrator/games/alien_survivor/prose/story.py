"""Alien Survivor's `Story`. The prose is imported late, as a lone roll needs none of it."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes
from narrator.core.moves import Command, Event
from narrator.core.seats import Seat
from narrator.core.situation import Situation
from narrator.core.story import Line, Run, Script
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.prose.beats import beats, in_telling_order
from narrator.games.alien_survivor.prose.books import book_lines, run_together
from narrator.games.alien_survivor.rules.events import Rolled, after
from narrator.games.alien_survivor.state import State

if TYPE_CHECKING:
    from narrator.games.alien_survivor.prose.picker import Picker
    from narrator.games.alien_survivor.prose.script import Told
    from narrator.games.alien_survivor.prose.shapes import Prose


class AlienStory:
    def __init__(self, files: Files, content: Content) -> None:
        self._files = files
        self._content = content

    @cached_property
    def _prose(self) -> "Prose":
        from narrator.games.alien_survivor.prose.shapes import Prose

        return Prose(self._files)

    def _picker(self, state: State, take: int = 0, earlier: Sequence[Event] = ()) -> "Picker":
        from narrator.games.alien_survivor.prose.picker import Picker

        return Picker(self._prose, state, take, earlier)

    def lines(self, run: Run[State]) -> list[Line]:
        told = in_telling_order(beats(run.before, run.events))
        if run.before.terms.mode == "dice":
            rolls = (beat for beat in told if isinstance(beat.event, Rolled))
            return [line for beat in rolls for line in book_lines(beat)]
        if run.before.terms.mode == "table":
            from narrator.games.alien_survivor.prose.table_prose import table_lines

            return [line for beat in told for line in table_lines(self._picker(beat.after), beat)]
        return list(run_together(line for _, _, lines in self._solo(run) for line in lines))

    def _solo(self, run: Run[State]) -> Iterator["Told"]:
        from narrator.games.alien_survivor.prose.solo_prose import solo_lines
        from narrator.games.alien_survivor.prose.spectator import watched_lines

        for beat in in_telling_order(beats(run.before, run.events)):
            picker = self._picker(beat.before, run.take, (*run.earlier, *beat.earlier))
            if beat.before.fate == "watching":
                yield picker, beat, list(watched_lines(picker, beat))
            else:
                yield picker, beat, list(solo_lines(beat.event, picker, beat))

    def script(self, run: Run[State]) -> Script:
        from narrator.games.alien_survivor.prose.script import script

        return script(self._solo(run))

    def closing(self, run: Run[State]) -> list[Line]:
        if not run.before.solo:
            return []
        from narrator.games.alien_survivor.prose.turn_end import closing

        picker = self._picker(after(run.before, run.events), run.take, (*run.earlier, *run.events))
        return list(closing(picker, run.events))

    def situation(self, state: State) -> Situation:
        from narrator.games.alien_survivor.prose.situation import situation

        return situation(self._picker(state))

    def read_into(self, state: State, seat: Seat, command: Command) -> list[Command]:
        from narrator.games.alien_survivor.prose.idea_lines import read_into

        return read_into(self._picker(state), seat, command)

    def recap(self, state: State, seat: Seat) -> list[Line]:
        from narrator.games.alien_survivor.prose.recap import recap

        return list(recap(self._picker(state), seat))

    def check(self) -> None:
        from narrator.games.alien_survivor.prose.prose_checks import prose_mistakes

        if mistakes := list(prose_mistakes(self._prose, self._content)):
            raise ContentMistakes(mistakes)
