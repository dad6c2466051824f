"""What a player's own words are for, read with no model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from narrator.content.reading import read_toml
from narrator.core.moves import MAX_LINE, Help, Propose, Roll
from narrator.core.seats import Seat
from narrator.core.view import Choice, View
from narrator.core.vocabulary import Vocabulary
from narrator.english.names import Fit
from narrator.english.tokens import PAUSES
from narrator.english.words import COMMON, stem, straight, word_set
from narrator.parsing.chart import opening
from narrator.parsing.description import DETERMINERS, Description, cue
from narrator.parsing.grammar import phrases_in
from narrator.parsing.reader import read_phrase
from narrator.parsing.results import Context
from narrator.parsing.skills import skill_stems, skill_words
from narrator.parsing.suggestions import fits, suggest, usable_traits
from narrator.parsing.values import Line

Kind = Literal["attempt", "question", "move", "talk", "ooc", "continue", "unknown"]

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_ASIDE = re.compile(r"\s*(?:\(\(|//|\(.*\)\s*$|\[.*\]\s*$)")
_DIRECTIONS = word_set("north south east west")


@dataclass(frozen=True, slots=True)
class Reading:
    kind: Kind
    propose: Propose | None = None  # for an attempt; None with nothing to roll against
    choice: int | None = None  # from 1; never given together with `propose`
    to: Seat | None = None  # who is spoken to


class _Clause(NamedTuple):
    kind: str  # a key of `openings`, or "" if it opens in no known way
    verb: int  # its place


@cache
def _words(name: str) -> frozenset[str]:
    return word_set(read_toml(Path(__file__).with_suffix(".toml"))["words"][name])


@cache
def _verbs(name: str) -> frozenset[str]:
    return frozenset(map(stem, _words(name)))


@cache
def _skill_verbs() -> frozenset[str]:
    return frozenset(words[0] for skill in skill_stems().values() for words in skill) - COMMON


def may_roll(view: View) -> bool:
    """This seat is asked for an attempt, or may step in with one."""
    offered = (move.command for choice in view.choices for move in choice.moves)
    return view.awaiting in ("action", "confirm") or any(isinstance(c, Propose) for c in offered)


def is_blocked(view: View) -> bool:
    return may_roll(view) or any(not foe.out for foe in view.foes)


def is_harmful(choice: Choice) -> bool:
    """It kills, reveals, rolls or spends the pool, so a guess will not do."""
    return any(
        c.grave or isinstance(c, Roll) or (isinstance(c, Propose) and c.pool > 0)
        for c in (move.command for move in choice.moves)
    )


def read_line(text: str, view: View, vocabulary: Vocabulary) -> Reading:
    text = text[:MAX_LINE]
    if read_phrase(text, phrases_in("intents", "whole")):
        return Reading("continue", choice=None if is_blocked(view) else _way_on(view))
    return _Reader(text, view, vocabulary).read()


def _way_on(view: View) -> int | None:
    for number, choice in enumerate(view.choices, 1):
        opens = {cue(text)[:1] for text in (choice.label, *choice.cues)}
        if opens & {("go",), ("move",)} and not is_harmful(choice):
            return number
    return None


class _Reader:
    def __init__(self, text: str, view: View, vocabulary: Vocabulary) -> None:
        self._text, self._view, self._vocabulary = text, view, vocabulary
        unquoted = _QUOTED.sub(" . ", straight(text))
        self._quotes = unquoted != straight(text)
        self._line = Line(unquoted, vocabulary, Context(view.seat))
        known = skill_words() | {word for c in view.choices for word in c.cues if word.isalpha()}
        self._words = Description.of(unquoted, known)
        self._crew = self._named(Line(text, vocabulary, Context(view.seat)))

    def read(self) -> Reading:
        clauses = list(self._clauses())
        kinds = {clause.kind for clause in clauses}
        if _ASIDE.match(self._text) or (clauses and clauses[0].kind == "ooc"):
            return Reading("ooc")
        called = next((seat for seat, is_called in self._crew if is_called), None)
        to = called or next((seat for seat, _ in self._crew), None)
        deeds = [clause.verb for clause in clauses if self._is_deed(clause, bool(called))]
        said = [verb for verb in deeds if self._is_speech(verb, to)]
        for verb in deeds:
            if reading := self._chosen(verb) or self._leaving(verb):
                return reading
        # With nothing in the way, words in quotation marks matter more than the gesture.
        if len(said) < len(deeds) and (may_roll(self._view) or not (self._quotes or called)):
            rolls = may_roll(self._view)
            return Reading(
                "attempt", suggest(self._text, self._view, self._vocabulary) if rolls else None
            )
        if said or called or self._quotes:
            return Reading("talk", to=to)
        if kinds & {"question", "wish"} or "?" in self._text:
            return Reading("question")
        if not is_blocked(self._view) and len(self._words.typed) <= 4 and (way := self._way(0)):
            return Reading("move", choice=way)
        words = [word for word in self._words.typed if word not in PAUSES]
        is_sentence = "remark" in kinds or (len(words) > 2 and not COMMON.isdisjoint(words))
        return Reading("talk", to=to) if is_sentence else Reading("unknown")

    def _named(self, line: Line) -> list[tuple[Seat, bool]]:
        """The others who are named, and whether each is called to: "Saito, get down"."""
        present = {figure.id for figure in self._view.characters if not figure.out}
        found = []
        for at in line.people:
            for value in line.values("character", at):
                before, after = line.word(at - 1), line.word(value.end)
                is_verb = before in ("", "i", "we", "and", "to") and after in DETERMINERS
                apart = (not before or before in PAUSES | _words("lead")) and (
                    not after or after in PAUSES
                )
                found += [
                    (named.value, apart)
                    for named, fit in value.names.items()
                    if named.value in present - {self._view.seat} and not is_verb
                    if fit in (Fit.EXACT, Fit.TYPO)
                ]
        return found

    def _clauses(self) -> Iterator[_Clause]:
        line, words = self._line, self._line.words
        asking = False  # "Is it asleep, or do I hear it move?" is one question
        for at, word in enumerate(words):
            before = line.word(at - 1)
            first = (
                not before
                or before in (".", "?")
                or (before in _words("lead") | PAUSES and self._leads(at))
            )
            asking = asking and before not in (".", "?")
            follows = before in PAUSES or before in ("and", "but", "so", "then") or word == "i"
            if word in PAUSES or word in _words("lead") or asking or not (first or follows):
                continue
            match = opening(line, at, phrases_in("intents", "openings"))
            if match and (first or match.kind in ("act", "remark") or words[-1] == "?"):
                asking = match.kind in ("question", "wish")
                if first or before not in (
                    "if",
                    "when",
                    "that",
                    "what",
                    "where",
                    "than",
                    "as",
                    "like",
                ):
                    yield _Clause(match.kind, self._verb(match.end))
            elif self._view.seat in line.people.get(at, ()) and line.word(at + 1).endswith("s"):
                yield _Clause("act" if line.word(at + 1) not in COMMON else "remark", at + 1)
            elif first:
                yield _Clause("", self._verb(at))

    def _leads(self, at: int) -> bool:
        """Whether only filler stands between this word and the start of its sentence."""
        for word in reversed(self._line.words[:at]):
            if word in (".", "?"):
                break
            if word not in PAUSES and word not in _words("lead"):
                return False
        return True

    def _verb(self, at: int) -> int:
        while (word := self._line.word(at)) in _words("manner") or (
            word.endswith("ly") and len(word) > 5
        ):
            at += 1
        return at

    def _stem(self, at: int) -> str:
        return self._words.stems[at] if at < len(self._words.stems) else ""

    def _is_deed(self, clause: _Clause, called: bool) -> bool:
        verb, following = self._stem(clause.verb), self._stem(clause.verb + 1)
        if not verb.isalpha() or clause.verb in self._words.denied or verb in ("not", "never"):
            return False
        if clause.kind == "act":
            progressive = self._line.word(clause.verb - 1) in ("am", "are")
            return not progressive or self._line.word(clause.verb).endswith("ing")
        known = verb in _skill_verbs() or verb in _verbs("going")
        if clause.kind == "wish":
            return known and verb not in _verbs("perceiving") and may_roll(self._view)
        has_object = verb not in COMMON and following in DETERMINERS | {"it", "him", "them"}
        is_noun = self._line.word(clause.verb + 1) in ("is", "s", "are", "was")
        is_order = not clause.kind and not called and not is_noun and "?" not in self._line.words
        return is_order and clause.verb not in self._line.people and (known or has_object)

    def _is_speech(self, verb: int, to: Seat | None) -> bool:
        """Words to a foe are an attempt only if a trait speaks for them."""
        if self._stem(verb) not in _verbs("speaking"):
            return False
        traits = usable_traits(self._view, self._vocabulary)
        suits = any(fit.score for fit in fits(Description.of(self._line.word(verb)), traits))
        return bool(to) or not may_roll(self._view) or not suits

    def _chosen(self, verb: int) -> Reading | None:
        """The choice whose cue is the deed itself: "I help Odo by rattling the gate"."""
        names = {r.term.name for r in self._vocabulary.rollers if r.id in dict(self._crew)}
        found = [
            (not any(name in choice.label for name in names), number)
            for number, choice in enumerate(self._view.choices, 1)
            for words in choice.cues
            for places in self._words.find(cue(words))
            if places == tuple(range(verb, verb + len(places))) and not is_harmful(choice)
            if not _gives_a_die(choice) or self._line.word(places[-1] + 1) not in ("me", "myself")
        ]
        way = (
            self._way(verb)
            if self._stem(verb) in _verbs("going") and not is_blocked(self._view)
            else None
        )
        number = way or (min(found)[1] if found else None)
        return Reading("move" if way else "attempt", choice=number) if number else None

    def _way(self, start: int) -> int | None:
        """The way on that the words from here point to. A direction outranks any other cue."""
        said = {
            s for p, s in enumerate(self._words.stems) if p >= start and p not in self._words.denied
        }
        scores = {
            number: sum(
                1 + 9 * (words in _DIRECTIONS) for words in choice.cues if self._words.has(words)
            )
            + len(said & set(cue(choice.label)) - COMMON) / 2
            for number, choice in enumerate(self._view.choices, 1)
            if cue(choice.label)[:1] in (("go",), ("move",), ("drive",), ("take",))
            and not is_harmful(choice)
        }
        best = max(scores, key=scores.__getitem__, default=None)
        if best and scores[best] >= (10 if said & _DIRECTIONS else 1):
            return best
        plain = said - PAUSES <= _verbs("onward") | _verbs("going") and not self._words.denied
        return _way_on(self._view) if plain and said & _verbs("going") else None

    def _leaving(self, verb: int) -> Reading | None:
        """A wish to be elsewhere that no choice meets."""
        flees = any(
            p[0] == verb for words in _words("fleeing") for p in self._words.find(cue(words))
        )
        if flees and is_blocked(self._view):
            ways_out = (n for n, c in enumerate(self._view.choices, 1) if "flee" in c.cues)
            return Reading("move", choice=next(ways_out, None))
        heads = self._stem(verb) in _verbs("going") and _DIRECTIONS & set(
            self._words.stems[verb : verb + 4]
        )
        return Reading("move") if heads else None


def _gives_a_die(choice: Choice) -> bool:
    return any(isinstance(move.command, Help) and move.command.give for move in choice.moves)
