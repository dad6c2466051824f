"""Plain lines to suggest for a narrator's loose one, from its telling words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from narrator.core.vocabulary import Guess, Vocabulary
from narrator.english.names import Fit
from narrator.english.numbers import PLURALS
from narrator.english.tokens import PAUSES
from narrator.english.words import COMMON, stem, word_set
from narrator.parsing.line import Line
from narrator.parsing.results import Context
from narrator.parsing.values import any_values

_SLOT = re.compile(r"\{([\w-]+)\}")
_HYPOTHETICAL = word_set("if unless would suppose yesterday")
_EVERYONE = word_set("everyone everybody")
_LONGEST_NAME = 3  # words


class Part(NamedTuple):
    text: str
    places: frozenset[int]  # the words that it uses up; a character's can be used again


def guesses(text: str, vocabulary: Vocabulary, context: Context) -> Iterator[list[str]]:
    """The likeliest first: those that use different words together, and then each alone."""
    line = Line(text, vocabulary, context)
    if _HYPOTHETICAL.intersection(line.words):
        return
    found = [part for guess in vocabulary.guesses if (part := _Fitting(line, guess).whole())]
    for first, lead in enumerate(found):
        together, used = lead.text.split("; "), lead.places
        for other in found[first + 1 :]:
            if used.isdisjoint(other.places) and other.places and _apart(line, used, other.places):
                together, used = [*together, other.text], used | other.places
        yield together
        yield lead.text.split("; ")


def _apart(line: Line, some: frozenset[int], others: frozenset[int]) -> bool:
    """Two rulings have a clause each."""
    between = range(min(max(some, default=0), max(others)), max(min(some, default=0), min(others)))
    return any(line.words[at] in (*PAUSES, "and", "then") for at in between)


class _Fitting:
    def __init__(self, line: Line, guess: Guess) -> None:
        self._line, self._guess = line, guess
        self._stems = [stem(word) for word in line.words]
        self._used: set[int] = set()

    def whole(self) -> Part | None:
        if self._cued(self._guess.unless):
            return None
        for cue in self._guess.cues:
            if not (places := self._cued(cue)):
                return None
            self._used.update(places[:1])
        cued = set(self._used)
        self._used = set()
        filled: dict[str, str] = {}
        # A number is chosen last, from those that no name has used.
        for name in sorted(
            _SLOT.findall(self._guess.line), key=lambda name: name in ("count", "number", "amount")
        ):
            if (part := self._slot(name, cued)) is None:
                return None
            filled[name] = part.text
            self._used |= part.places
        return Part(
            _SLOT.sub(lambda slot: filled[slot[1]], self._guess.line), frozenset(self._used | cued)
        )

    def _cued(self, cue: str) -> list[int]:
        wanted = {stem(word) for word in cue.split()}
        return [at for at, word in enumerate(self._stems) if word in wanted]

    def _slot(self, name: str, cued: set[int]) -> Part | None:
        if name in ("character", "characters", "first", "last"):
            return self._people(name)
        if name in ("number", "amount", "count"):
            return self._number(name)
        if name == "gist":
            return self._gist(cued)
        found = self._found({"held": "condition"}.get(name, name))
        return found[0 if name in ("held", "foe") else -1] if found else None

    def _found(self, name: str) -> list[Part]:
        line, parts = self._line, list[Part]()
        for at in range(len(line.words)):
            exact = [
                v
                for v in any_values(line, name, at)
                if not v.names or Fit.EXACT in v.names.values()
            ]
            value = max(exact, key=lambda each: each.end, default=None)
            is_new = name != "proper" or (
                at and line.word(at - 1) != "." and not any_values(line, "foe", at)
            )
            if (
                value is None
                or not is_new
                or at in self._used
                or any(at in p.places for p in parts)
            ):
                continue
            start = self._described(at) if name in ("being", "barrier", "gear") else at
            parts = [part for part in parts if max(part.places) < start]
            parts.append(Part(line.said(start, value.end), frozenset(range(start, value.end))))
        return parts

    def _described(self, noun: int) -> int:
        """Where the words that describe a noun begin: "a burning tanker"."""
        line, start = self._line, noun
        while noun - start + 1 < _LONGEST_NAME and start and any_values(line, "name", start - 1):
            if line.words[start - 1] in COMMON or line.words[start - 1].endswith("s"):
                break
            start -= 1
        return start

    def _people(self, name: str) -> Part | None:
        line = self._line
        seats = list(dict.fromkeys(seat for seats in line.people.values() for seat in seats))
        names = [
            line.rollers[seat].term.name
            for seat in seats or line.context.named[:1]
            if seat in line.rollers
        ]
        if name == "characters" and _EVERYONE.intersection(line.words) and not seats:
            return Part("everyone", frozenset())
        pronoun = {"he", "she", "him", "her", "his"}.intersection(line.words)
        if not names or not (seats or pronoun):
            return None
        joined = (
            re.search(r"\w and \w", line.said(min(line.people), max(line.people) + 1))
            if seats
            else None
        )
        chosen = (
            names
            if name == "characters" and joined
            else names[:1]
            if name == "first"
            else names[-1:]
        )
        return Part(" and ".join(chosen), frozenset())

    def _number(self, name: str) -> Part | None:
        line = self._line
        free = [
            (at, str(PLURALS.get(word, word)))
            for at, word in enumerate(line.words)
            if (word.isdecimal() or word in PLURALS) and at not in self._used
        ]
        # "a nasty one" counts nothing.
        if name == "number":
            free = [(at, n) for at, n in free if line.said(at, at + 1).lower() != "one"] or free
        if name == "count":
            free = [
                (at, word) for at, word in free if at + 1 in self._used or at + 2 in self._used
            ][:1]
        if not free:
            return None if name == "number" else Part("1", frozenset())
        return Part(free[-1][1], frozenset([free[-1][0]]))

    def _gist(self, cued: set[int]) -> Part | None:
        """The longest clause that holds no cue, or else the whole line."""
        line = self._line
        ends = [at for at, word in enumerate(line.words) if word in PAUSES] + [len(line.words)]
        clauses = [range(start + 1, end) for start, end in zip([-1, *ends], ends, strict=False)]
        clauses = [clause for clause in clauses if clause and cued.isdisjoint(clause)] or [
            range(int(cued == {0}), len(line.words))
        ]
        clause = max(clauses, key=len)
        if not clause:
            return None
        text = re.sub(r"(?i)^(?:but|that|and) ", "", line.said(clause.start, clause.stop))
        return Part(text, frozenset(range(len(line.words))))
