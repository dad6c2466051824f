"""Lines for a table with a human narrator: a text to open with, then only the books."""

from collections.abc import Iterator

from narrator.core.story import Line
from narrator.core.tabletop import Narrated, lines_of, sentence
from narrator.games.alien_survivor.prose import arrivals, epilogue
from narrator.games.alien_survivor.prose.beats import Beat
from narrator.games.alien_survivor.prose.books import book_lines
from narrator.games.alien_survivor.prose.picker import Picker
from narrator.games.alien_survivor.rules import events as ev


def table_lines(picker: Picker, beat: Beat) -> Iterator[Line]:
    """`picker` holds the state after the beat."""
    event = beat.event
    if isinstance(event, ev.SceneOpened):
        if event.by == "start":
            yield from arrivals.table_opening(picker)
        if not any(isinstance(later, Narrated) and later.title for later in beat.later):
            bare = Line("heading", f"Scene {event.scene}")
            yield arrivals.heading(picker) if picker.state.terms.zone else bare
    if isinstance(event, Narrated):
        yield from lines_of(event, picker.state.scene.number)
    if isinstance(event, ev.ObstaclePlaced) and event.own and event.own.scene:
        yield Line("prose", sentence(event.own.scene), spoken="")
    yield from book_lines(beat)
    if isinstance(event, ev.GameEnded):
        yield Line("rule", epilogue.tally(picker))
