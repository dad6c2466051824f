"""What a player's own words are for, read with no model."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from narrator.core.moves import MAX_LINE, Help, Propose, Roll
from narrator.core.seats import Seat
from narrator.core.view import Choice, View
from narrator.core.vocabulary import Vocabulary
from narrator.english.names import Fit
from narrator.english.tokens import PAUSES
from narrator.english.words import COMMON, stem, straight, word_set
from narrator.parsing.clauses import Clause, clauses
from narrator.parsing.description import DETERMINERS, Description, cue
from narrator.parsing.grammar import phrases_in, words_in
from narrator.parsing.line import Line
from narrator.parsing.reader import read_phrase
from narrator.parsing.results import Context
from narrator.parsing.skills import skill_stems, skill_words
from narrator.parsing.suggestions import fits, suggest, usable_traits

Kind = Literal["attempt", "question", "move", "talk", "ooc", "continue", "unknown"]

_QUOTED = re.compile(r'"[^"]*(?:"|$)')
_ASIDE = re.compile(r"\s*(?:\(\(|//|\(.*\)\s*$|\[.*\]\s*$)")
_DIRECTIONS = word_set("north south east west")
_OBJECTS = DETERMINERS | word_set("it him them")
_OUTRANKS = 10
_FRAGMENT = 4  # words; so few may name a way with no verb


@dataclass(frozen=True, slots=True)
class Reading:
    kind: Kind
    propose: Propose | None = None  # for an attempt; None with nothing to roll against
    choice: int | None = None  # from 1; never given together with `propose`
    to: Seat | None = None  # who is spoken to


@cache
def _verbs(name: str) -> frozenset[str]:
    return frozenset(map(stem, words_in("intents", name)))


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
    if _ASIDE.match(text):
        return Reading("ooc")
    if whole := read_phrase(text, phrases_in("intents", "whole")):
        goes_on = whole.fields["type"] == "continue" and not is_blocked(view)
        return Reading(whole.fields["type"], choice=next(_ways(view), None) if goes_on else None)
    return _Reader(text, view, vocabulary).read()


def _ways(view: View) -> Iterator[int]:
    """The numbers of the choices that lead elsewhere. The game lists the best first."""
    for number, choice in enumerate(view.choices, 1):
        opens = {word for text in (choice.label, *choice.cues) for word in cue(text)[:1]}
        if opens & (_verbs("going") | _DIRECTIONS) and not is_harmful(choice):
            yield number


class _Reader:
    def __init__(self, text: str, view: View, vocabulary: Vocabulary) -> None:
        self._text, self._view, self._vocabulary = text, view, vocabulary
        unquoted = _QUOTED.sub(" . ", straight(text))
        self._quotes = unquoted != straight(text)
        self._line = Line(unquoted, vocabulary, Context(view.seat))
        known = skill_words() | words_in("intents", "speaking")
        known |= {word for c in view.choices for word in c.cues if word.isalpha()}
        self._words = Description.of(unquoted, known)
        self._crew = self._named(Line(text, vocabulary, Context(view.seat)))
        self._called = next((seat for seat, is_called in self._crew if is_called), None)
        self._to = self._called or next((seat for seat, _ in self._crew), None)

    def read(self) -> Reading:
        found, rolls = list(clauses(self._line)), may_roll(self._view)
        kinds = {clause.kind for clause in found}
        lead = 1 if self._line.word(1) in PAUSES else 0  # "Wait, GM, ..."
        if "ooc" in [clause.kind for clause in found[: 1 + lead]]:
            return Reading("ooc")
        deeds = [clause.verb for clause in found if self._is_deed(clause)]
        said = [verb for verb in deeds if self._is_speech(verb)]
        if deeds and not said and (reading := self._choice(deeds)):
            return reading
        # With nothing in the way, what is said matters more than the gesture that goes with it.
        speaks = said or self._called or self._quotes
        if len(said) < len(deeds) and (rolls or not speaks):
            dice = suggest(self._text, self._view, self._vocabulary) if rolls else None
            return Reading("attempt", dice)
        if speaks:
            return Reading("talk", to=self._to)
        if kinds & {"question", "wish"} or "?" in self._text:
            return Reading("question")
        words = [word for word in self._words.typed if word not in PAUSES]
        if len(words) <= _FRAGMENT and "remark" not in kinds and (way := self._way(0)):
            return Reading("move", choice=way)
        is_sentence = len(words) > 2 and not COMMON.isdisjoint(words)
        return (
            Reading("talk", to=self._to) if is_sentence or "remark" in kinds else Reading("unknown")
        )

    def _named(self, line: Line) -> list[tuple[Seat, bool]]:
        """The others who are named, and whether each is called to: "Saito, get down"."""
        present = {figure.id for figure in self._view.characters if not figure.out}
        found = []
        for at in line.people:
            for value in line.on_sheets(at, "character"):
                before, after = line.word(at - 1), line.word(value.end)
                is_verb = before in ("", "i", "we", "and", "to") and after in DETERMINERS
                opens = not before or before in PAUSES or before in words_in("intents", "lead")
                found += [
                    (named.value, opens and (not after or after in PAUSES))
                    for named, fit in value.names.items()
                    if named.value in present - {self._view.seat} and not is_verb
                    if fit in (Fit.EXACT, Fit.TYPO)
                ]
        return found

    def _stem(self, at: int) -> str:
        return self._words.stems[at] if at < len(self._words.stems) else ""

    def _is_deed(self, clause: Clause) -> bool:
        verb, following = self._stem(clause.verb), self._stem(clause.verb + 1)
        if not verb.isalpha() or clause.verb in self._words.denied or verb in ("not", "never"):
            return False
        known = verb in _skill_verbs() or verb in _verbs("going") | _verbs("speaking")
        if clause.kind == "wish":
            return verb not in _verbs("perceiving") and (
                may_roll(self._view) or verb in _verbs("going")
            )
        if clause.kind:
            return clause.kind == "act"
        # With no subject it is an order to oneself: "wedge the door".
        has_object = following in _OBJECTS and (verb not in COMMON or verb in _verbs("steering"))
        is_noun = self._line.word(clause.verb + 1) in ("is", "s", "are", "was")
        return (known or has_object) and not (is_noun or self._called or "?" in self._line.words)

    def _is_speech(self, verb: int) -> bool:
        """Words to a foe are an attempt only if one of the player's traits is for talking so."""
        if self._stem(verb) not in _verbs("speaking"):
            return False
        to_crew = self._to or _verbs("company") & set(self._words.stems[verb : verb + 4])
        traits = usable_traits(self._view, self._vocabulary)
        suits = any(fit.score for fit in fits(Description.of(self._line.word(verb)), traits))
        return bool(to_crew) or not may_roll(self._view) or not suits

    def _choice(self, deeds: list[int]) -> Reading | None:
        """The choice that a deed amounts to, or a move for which there is none.

        With something in the way, a second deed makes it an attempt: "I wait, then shoot".
        """
        blocked = is_blocked(self._view)
        if blocked and (len(deeds) > 1 or "then" in self._words.typed[deeds[0] :]):
            return None
        for verb in deeds:
            stems = self._words.stems[verb : verb + 4]
            going = stems[0] in _verbs("going")
            if not blocked and (going or stems[0] in _verbs("steering")):
                if way := self._way(verb):
                    return Reading("move", choice=way)
                rest = set(self._words.stems[verb + 1 :]) - PAUSES
                onward = self._stem(verb + 1) in _verbs("onward")
                if (
                    (onward or going)
                    and rest <= _verbs("onward") | COMMON
                    and not self._words.denied
                ):
                    return Reading("move", choice=next(_ways(self._view), None))
                going = (going or onward) and self._line.word(verb - 1) != "i"
            if number := self._cued(verb):
                return Reading("attempt", choice=number)
            fleeing = (
                p for each in words_in("intents", "fleeing") for p in self._words.find(cue(each))
            )
            if blocked and any(places[0] == verb for places in fleeing):
                ways_out = (n for n, c in enumerate(self._view.choices, 1) if "flee" in c.cues)
                return Reading("move", choice=next(ways_out, None))
            heads = stems[0] in _verbs("going") and _DIRECTIONS.intersection(stems)
            if heads or (going and not blocked):
                return Reading("move")
        return None

    def _cued(self, verb: int) -> int | None:
        """The choice whose cue is the deed itself: "I help Odo by rattling the gate"."""
        names = {self._line.rollers[seat].term.name for seat, _ in self._crew}
        found = [
            (not any(name in choice.label for name in names), number)
            for number, choice in enumerate(self._view.choices, 1)
            for words in choice.cues
            for places in self._words.find(cue(words))
            if places == tuple(range(verb, verb + len(places))) and not is_harmful(choice)
            if not _gives_a_die(choice) or self._line.word(places[-1] + 1) not in ("me", "myself")
        ]
        return min(found)[1] if found else None

    def _way(self, start: int) -> int | None:
        """The way on that the words from here point to. A direction outranks all else."""
        words = self._words
        said = {
            each for at, each in enumerate(words.stems) if at >= start and at not in words.denied
        }
        scores = {}
        for number in () if is_blocked(self._view) else _ways(self._view):
            choice = self._view.choices[number - 1]
            cued = sum(
                _OUTRANKS if each in _DIRECTIONS else 1 for each in choice.cues if words.has(each)
            )
            scores[number] = cued + len(said.intersection(cue(choice.label)[1:]) - COMMON)
        best = max(scores, key=scores.__getitem__, default=None)
        return best if best and scores[best] >= (_OUTRANKS if said & _DIRECTIONS else 1) else None


def _gives_a_die(choice: Choice) -> bool:
    return any(isinstance(move.command, Help) and move.command.give for move in choice.moves)
