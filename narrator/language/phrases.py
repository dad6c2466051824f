"""Matches a line against the phrases that a game supplies: "Saito is hunted", "we go north"."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic import JsonValue

from narrator.core.moves import MAX_LINE
from narrator.core.text import listed, plain
from narrator.core.vocabulary import Phrase, Vocabulary
from narrator.language.lexicon import Fit
from narrator.language.results import Doubt, Spoken
from narrator.language.sentences import Either, Part, Slot, parse
from narrator.language.slots import Filling, fillings
from narrator.language.wording import HESITATIONS
from narrator.language.words import PAUSES, slips, split, texts

__all__ = ["Doubt", "Spoken", "read_phrase"]

_ARTICLES = frozenset(["a", "an", "the"])
_FILLER = frozenset(
    [*_ARTICLES, *PAUSES, *HESITATIONS, *texts("ah oh ok okay so well alright right yeah hey and")]
) | {"please", "thanks", "now", "then"}
_QUESTIONS = ("what", "who", "where", "which", "how", "why", "can", "could", "is", "are", "do")
_MOST_NAMES = 12


class _Filled(NamedTuple):
    slot: Slot
    start: int
    filling: Filling


class _Way(NamedTuple):
    """One way of matching so far. The lowest cost wins."""

    free_words: int = 0
    strain: int = 0
    filled: tuple[_Filled, ...] = ()

    @property
    def cost(self) -> tuple[int, int]:
        return self.free_words, self.strain


_Ways = dict[int, _Way]  # the best way to reach each word


def read_phrase(text: str, vocabulary: Vocabulary) -> Spoken | Doubt | None:
    """The whole line must match. The fewest free words win, then the earlier phrase."""
    line = _Line(plain(text), vocabulary) if len(text) <= MAX_LINE else None
    if line is None or not line.words:
        return None
    matches = [
        (way, phrase)
        for phrase in vocabulary.phrases
        for sentence in phrase.sentences
        if (way := line.match(parse(sentence))) is not None
    ]
    if not matches:
        return None
    way, phrase = min(matches, key=lambda match: match[0].cost)
    if line.words[-1] == "?" and line.words[0] not in _QUESTIONS and not way.free_words:
        return None  # "Saito is dead?" asks; it does not say so
    return line.meaning(way, phrase)


class _Line:
    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self._text, self._vocabulary = text, vocabulary
        self._places = split(text)
        self.words = [word.text for word in self._places]
        self._fillings: dict[tuple[str, int], list[Filling]] = {}
        self._opening = self._past_filler({0: _Way()})

    def match(self, sentence: Either) -> _Way | None:
        return self._after(sentence, self._opening).get(len(self.words))

    def meaning(self, way: _Way, phrase: Phrase) -> Spoken | Doubt:
        people = {
            value
            for filled in way.filled
            if filled.slot.list == "character"
            for _, value in filled.filling.values
            if isinstance(value, str)
        }
        values: dict[str, list[JsonValue]] = {}
        for filled in way.filled:
            options = _options(filled.filling, people)
            if len(options) > 1 or filled.filling.fit > Fit.TYPO:
                return self._doubt(filled, [written for written, _ in options])
            values.setdefault(filled.slot.field, []).append(options[0][1])
        fields: dict[str, Any] = dict(phrase.command)
        lists = {filled.slot.field for filled in way.filled if filled.slot.list == "characters"}
        for name, said in values.items():
            fixed = fields.get(name)
            if isinstance(fixed, list):
                fields[name] = [*fixed, *said]
            else:
                fields[name] = said if len(said) > 1 or name in lists else said[0]
        return Spoken(fields.pop("seat", None), fields)

    def _doubt(self, filled: _Filled, names: list[str]) -> Doubt:
        start, end = self._places[filled.start].start, self._places[filled.filling.end - 1].end
        readings = tuple(self._text[:start] + name + self._text[end:] for name in names)
        return Doubt(f'By "{self._text[start:end]}", do you mean {listed(names, "or")}?', readings)

    def _after(self, part: Part, ways: _Ways) -> _Ways:
        reached: _Ways = {}
        if isinstance(part, Either):
            for option in part.options:
                onward = ways
                for each in option:
                    if not (onward := self._after(each, onward)):
                        break
                _keep_best(reached, iter(onward.items()))
            return reached
        if isinstance(part, str):
            _keep_best(reached, self._literal(part, ways))
        elif part.list == "text":
            _keep_best(reached, self._free_text(part, ways))
        elif part.list == "characters":
            for _ in range(_MOST_NAMES):
                ways = self._past_filler(dict(self._slot(part, "character", ways)))
                _keep_best(reached, iter(ways.items()))
        else:
            _keep_best(reached, self._slot(part, part.list, ways))
        return self._past_filler(reached) if reached else reached

    def _literal(self, meant: str, ways: _Ways) -> Iterator[tuple[int, _Way]]:
        for at, way in ways.items():
            if meant in _ARTICLES or meant == "s":
                yield at, way
            if at < len(self.words) and (strain := _strain(self.words[at], meant)) is not None:
                yield at + 1, way._replace(strain=way.strain + strain) if strain else way

    def _slot(self, slot: Slot, name: str, ways: _Ways) -> Iterator[tuple[int, _Way]]:
        for at, way in ways.items():
            if at < len(self.words) and (name, at) not in self._fillings:
                self._fillings[name, at] = fillings(name, self.words, at, self._vocabulary)
            for filling in self._fillings.get((name, at), ()):
                filled = (*way.filled, _Filled(slot, at, filling))
                way_on = _Way(way.free_words, way.strain + 2 * filling.fit, filled)
                yield filling.end, way_on
                if self.words[filling.end : filling.end + 1] == ["s"]:
                    yield filling.end + 1, way_on._replace(strain=way_on.strain + 1)

    def _free_text(self, slot: Slot, ways: _Ways) -> Iterator[tuple[int, _Way]]:
        start, free = None, 0
        for at in range(min(ways, default=len(self.words)), len(self.words)):
            if self.words[at] in PAUSES:
                continue
            if at in ways and (start is None or ways[at].cost < (free, ways[start].strain)):
                start, free = at, ways[at].free_words
            if start is not None:
                # Filler is free, so it stays in the text: "the reactor" keeps its "the".
                free += self.words[at] not in _FILLER
                said = self._text[self._places[start].start : self._places[at].end]
                filled = _Filled(slot, start, Filling(at + 1, ((said, said),)))
                if free:
                    yield at + 1, _Way(free, ways[start].strain, (*ways[start].filled, filled))

    def _past_filler(self, ways: _Ways) -> _Ways:
        reached = dict(ways)
        for at in sorted(ways):
            way = ways[at]
            while at < len(self.words) and self.words[at] in _FILLER:
                at += 1
                way = way._replace(strain=way.strain + (self.words[at - 1] not in PAUSES))
                if at in reached and reached[at].cost <= way.cost:
                    break
                reached[at] = way
        return reached


def _keep_best(best: _Ways, ways: Iterator[tuple[int, _Way]]) -> None:
    for at, way in ways:
        if at not in best or way.cost < best[at].cost:
            best[at] = way


def _strain(typed: str, meant: str) -> int | None:
    if typed == meant or (typed == "s" and meant in ("is", "has", "us")):
        return 0
    shorter, longer = sorted((typed, meant), key=len)
    if len(shorter) > 1 and longer != "his" and longer in (shorter + "s", shorter + "es"):
        return 1
    is_slip = len(meant) > 5 and typed[:2] == meant[:2] and typed[-1] == meant[-1]
    return 6 if is_slip and slips(typed, meant) == 1 else None


def _options(filling: Filling, people: set[str]) -> list[tuple[str, JsonValue]]:
    values = list(filling.values)
    if filling.owners:
        theirs = [v for v, owner in zip(values, filling.owners, strict=True) if owner in people]
        values = theirs or values
        values = values[:1] if filling.fit == Fit.EXACT else values
    distinct: list[tuple[str, JsonValue]] = []
    for written, value in values:
        if all(value != other for _, other in distinct):
            distinct.append((written, value))
    return distinct
