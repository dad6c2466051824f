"""A running game's content limits, and all that is shown of it as they leave it."""

import re
from collections.abc import Iterable, Iterator, Sequence

from narrator.core.aids import Card
from narrator.core.limits import Limits, StorySettings
from narrator.core.seats import Seat, may_know
from narrator.core.story import Line
from narrator.core.view import View
from narrator.english.filter import Shown, allows_card, filtered, screened, within
from narrator.english.limits import allows, for_a_model
from narrator.english.sentences import split
from narrator.english.words import stems
from narrator.saves.chronicle import Turn
from narrator.saves.records import Strike
from narrator.saves.table import Table

_TOLD = ("prose", "question", "card")
_BOOKS = ("rule", "roll")
_FREE_TEXT = ("note", "text", "scene", "detail")  # fields of events that hold someone's words
_TELLING_WORDS = 2  # a sentence with fewer, such as "You run.", would strike others with it


class Safety:
    def __init__(self, table: Table, configured: StorySettings) -> None:
        self._table = table
        self.configured = configured
        self._shown_in: object = None
        self._shown: list[Line] = []  # the last thing shown, which may be in no save

    @property
    def limits(self) -> Limits:
        return self._table.chronicle.limits_over(self.configured)

    def allows(self, text: str) -> bool:
        """Whether new story, such as a model's sentence, may say this."""
        return allows(text, self.limits)

    def prompt(self, text: str) -> str:
        """Text for a model: sentences that touch a limit are gone, and line ends stay."""
        return for_a_model(text, self.limits)

    def screen(self, lines: Iterable[Line]) -> list[Line]:
        """New lines, as they are to be saved and shown."""
        return screened(lines, self.limits)

    def within(self, lines: Iterable[Line]) -> list[Line]:
        return within(lines, self.limits)

    def filtered(self, shown: Shown) -> Shown:
        return filtered(shown, self.limits)

    def view(self, seat: Seat) -> View:
        return self.filtered(self._table.view(seat))

    def standing(self, card: Card | None) -> Card | None:
        return self.filtered(card) if card and allows_card(card, self.limits) else None

    def story(self, seat: Seat, turns: int | None = None) -> list[Line]:
        """The lines that still stand for this seat: not undone, not struck, within the limits."""
        with self._table.lock:
            chronicle = self._table.chronicle
            recent = chronicle.turns[-turns:] if turns else chronicle.turns
            lines = (line for turn in recent for line in chronicle.unstruck(turn))
            return self.within(line for line in lines if may_know(seat, line.audience))

    def recast(self) -> None:
        self._table.recast(self.limits)

    def note_shown(self, occasion: object, line: Line) -> None:
        if line.kind in (*_TOLD, *_BOOKS):
            if occasion is not self._shown_in:
                self._shown_in, self._shown = occasion, []
            self._shown.append(line)

    def forget_shown(self) -> None:
        self._shown_in, self._shown = None, []

    def last_shown(self, seat: Seat) -> Strike:
        """What a bare X-card takes out. It is empty when that has been struck already."""
        chronicle = self._table.chronicle
        turn = next((turn for turn in reversed(chronicle.turns) if _main_lines(turn, seat)), None)
        saved = self.within(turn.lines) if turn else []
        unsaved = [line for line in self._shown if line not in saved and line.kind in _TOLD]
        passages = list(_sentences(unsaved))
        places: list[tuple[int, int]] = []
        if turn:
            own = [*_sentences(turn.lines), *_notes(turn), *_new_names(turn, chronicle.turns)]
            means_turn = not unsaved or any(line in saved for line in self._shown)
            # A player may mean the card that was read to them, or the passage on their screen.
            hidden = not any(may_know(seat, line.audience) for line in unsaved)
            if means_turn or (hidden and own and turn.number):
                passages += own
                places = [(turn.number, number) for number in _main_lines(turn, seat)]
        struck = {place for strike in chronicle.strikes for place in strike.lines}
        known = self.limits.struck
        return Strike(
            passages=tuple(dict.fromkeys(text for text in passages if text not in known)),
            lines=tuple(place for place in places if place not in struck),
        )


def _main_lines(turn: Turn, seat: Seat) -> list[int]:
    """A turn's story if it has any, which leaves its dice standing; or else its books."""
    known = [line for line in turn.lines if may_know(seat, line.audience)]
    for kinds in (_TOLD, _BOOKS):
        if any(line.kind in kinds for line in known):
            own = (*kinds, "said", *(["heading"] if _fields(turn, ["title"]) else []))
            return [number for number, line in enumerate(turn.lines) if line.kind in own]
    return list(range(len(turn.lines))) if known and _notes(turn) else []


def _sentences(lines: Sequence[Line]) -> Iterator[str]:
    """Those to strike. Stock questions and difficulties are left, as other scenes use them."""
    for line in lines:
        sentences = split(line.text) if line.kind in ("prose", "card") else []
        for number, sentence in enumerate(sentences):
            terms = number and line.kind == "card" and re.search(r"\d|\?$", sentence)
            if not terms and len(stems(sentence)) >= _TELLING_WORDS:
                yield sentence


def _notes(turn: Turn) -> list[str]:
    """Words that the turn put into the game's state, where sheets and recaps would repeat them."""
    told = (sentence for text in _fields(turn, _FREE_TEXT) for sentence in split(text))
    return [*_fields(turn, ["note"]), *(text for text in told if len(stems(text)) > 1)]


def _new_names(turn: Turn, turns: Sequence[Turn]) -> list[str]:
    """People, things, foes and places that were first heard of in this turn."""

    def text_of(some: Iterable[Turn]) -> str:
        return " ".join(line.text for each in some for line in each.lines).casefold()

    now, before = text_of([turn]), text_of(t for t in turns if t.number < turn.number)
    names = _fields(turn, ["name", "title"])
    return [name for name in names if name.casefold() in now and name.casefold() not in before]


def _fields(turn: Turn, wanted: Sequence[str]) -> list[str]:
    def found(value: object, name: str = "") -> Iterator[str]:
        if isinstance(value, dict):
            for key, item in value.items():
                yield from found(item, key)
        elif isinstance(value, list | tuple):
            for item in value:
                yield from found(item, name)
        elif isinstance(value, str) and value and name in wanted:
            yield value

    return [text for event in turn.events for text in found(event.model_dump())]
