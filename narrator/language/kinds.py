"""What a player's free text means, read with no model."""

from collections.abc import Mapping
from dataclasses import dataclass

from narrator.core.moves import MAX_LINE, Command, Propose
from narrator.core.seats import Seat
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.language.picks import pick
from narrator.language.signs import (
    Kind,
    is_blocked,
    may_roll,
    named_characters,
    read_words,
    weigh_kinds,
)
from narrator.language.stems import Words, stems
from narrator.language.suggestions import suggest

_PAUSING = frozenset(stems("sit rest breath breather break sleep nap wait pause"))
_GOING = frozenset(stems("go head find somewhere place area north south east west"))


@dataclass(frozen=True, slots=True)
class Reading:
    """An overreach claims an outcome. It is played as the attempt that it really is."""

    kind: Kind
    propose: Propose | None = None  # with no trait for a pause; None with nothing to roll against
    choice: int | None = None  # from 1; never given together with `propose`
    to: Seat | None = None  # who is spoken to
    extras: tuple[Command, ...] = ()  # a model's side calls, for the narrator's seat


def read_line(text: str, view: View, vocabulary: Vocabulary) -> Reading:
    words = read_words(text, view, vocabulary)
    weights = weigh_kinds(words, view, vocabulary)
    return read_as(max(weights, key=weights.__getitem__), text, words, view, vocabulary)


def read_as(
    kind: Kind, text: str, words: Words, view: View, vocabulary: Vocabulary, way: str = ""
) -> Reading:
    """The rest of a reading, once its kind is settled."""
    names = named_characters(words, vocabulary)
    if choice := pick(words, kind, names, view):
        return Reading(kind, choice=choice)
    if kind in ("attempt", "overreach") and may_roll(view):
        return Reading(kind, suggest(text, words, view, vocabulary, way))
    if kind == "move" and _stays_put(words, view):
        return Reading(kind, Propose(action=text[:MAX_LINE]))
    return Reading(kind, to=_spoken_to(words, names, view) if kind == "talk" else None)


def _stays_put(words: Words, view: View) -> bool:
    """With no rest area to make for, "I take a rest" is a deed and not a way that is shut."""
    in_play = any(figure.id == view.seat and not figure.out for figure in view.characters)
    pauses = _PAUSING.intersection(words.stems) and _GOING.isdisjoint(words.stems)
    return bool(pauses) and in_play and not is_blocked(view)


def _spoken_to(words: Words, names: Mapping[int, Seat], view: View) -> Seat | None:
    present = {figure.id for figure in view.characters if not figure.out} - {view.seat}
    named = {p: seat for p, seat in names.items() if seat in present}
    # "I never trusted Markham, Saito" is said to Saito.
    called = [p for p in named if p == 0 or words.typed[p - 1] == ","]
    return next((named[place] for place in (*called, *named)), None)
