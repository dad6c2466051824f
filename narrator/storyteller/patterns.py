"""A small model writes best when it carries on a list of sentences that are all of one kind."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from narrator.storyteller.guard.repeats import repeats
from narrator.storyteller.prompts import PLACEHOLDER, Pattern, filled
from narrator.storyteller.shapes import phrases

Material = Mapping[str, Sequence[str]]
WORN_OUT = 100


class History(NamedTuple):
    """What the player has read."""

    lately: str
    ever: Sequence[str]  # each line, as far back as is kept


@dataclass(frozen=True, slots=True)
class Exercise:
    """A pattern, filled in for one attempt."""

    pattern: Pattern
    notes: str
    opening: str
    said_by: str
    thing: str
    pronoun: str = ""  # of the person that it opens with, or who says it

    def about(self, pronouns: Mapping[str, str]) -> "Exercise":
        if self.said_by:
            speakers = (name for name in pronouns if self.said_by.startswith(f"{name} "))
            return replace(self, pronoun=pronouns.get(next(speakers, ""), ""))
        if not (pronoun := pronouns.get(self.opening)):
            return self
        notes = self.notes.replace(self.opening, f"{self.opening} ({pronoun})", 1)
        return replace(self, notes=notes, pronoun=pronoun)

    @property
    def lead(self) -> str:
        """The reply so far: all but its last line is the same each time, and so stays cached."""
        return f"{worked_examples(self.pattern)}{self.notes}\n"

    def finished(self, sentence: str) -> str:
        """Who speaks is the game's to say: given a name, the model talks to it."""
        if not self.said_by:
            return sentence
        return f"“{re.sub(r'[.]$', ',', sentence)}” {self.said_by}."


def worked_examples(pattern: Pattern) -> str:
    return "".join(f"{notes}\n{sentence}\n\n" for notes, sentence in pattern.examples.items())


def exercises(
    patterns: Sequence[Pattern], material: Material, told: History, lot: int, count: int
) -> list[Exercise]:
    """The patterns that fit take turns, the best first, each time with other material."""
    fitting = [each for each in patterns if _fits(each, material)]
    if not fitting:
        return []
    fresh = {name: _freshest_first(pool, told.lately, lot) for name, pool in material.items()}
    start, first = lot % len(fitting), _values(fresh, 0)
    fitting = sorted(
        fitting[start:] + fitting[:start], key=lambda each: each.rank + _wear(each, told, first)
    )
    made = []
    for attempt in range(count):
        pattern = fitting[attempt % len(fitting)]
        values = _values(fresh, attempt // len(fitting))
        notes, opening, said_by, thing = (filled(text, values) for text in _templates(pattern))
        made.append(Exercise(pattern, notes, _capital(opening), said_by, thing))
    return made


def _templates(pattern: Pattern) -> tuple[str, str, str, str]:
    thing = pattern.shape.thing if pattern.shape else ""
    return pattern.notes, pattern.opening, pattern.said_by, thing


def _fits(pattern: Pattern, material: Material) -> bool:
    names = (*pattern.needs, *PLACEHOLDER.findall("".join(_templates(pattern))))
    meant = all(value in material.get(name, ()) for name, value in pattern.only.items())
    return meant and all(any(material.get(name, ())) for name in names)


def _wear(pattern: Pattern, told: History, values: Mapping[str, str]) -> int:
    """The ranks that it has lost by being used. Fixed words are noticed most when they recur."""
    if pattern.refrain and pattern.refrain in told.lately:
        return WORN_OUT
    if pattern.shape:
        verbs = (re.escape(verb) for verb in phrases(pattern.shape.verbs) if " " in verb)
        return sum(bool(re.search(rf" {verb}\b", told.lately)) for verb in verbs)
    fixed = [re.escape(part) for part in PLACEHOLDER.split(pattern.opening)[::2]]
    if not any(fixed):
        return 0
    opening = re.compile(("“" if pattern.said_by else "") + "[^.]{1,40}".join(fixed))
    uses = [line for line in told.ever if opening.search(line)]
    # The guard would withhold a long opening the second time, however it went on.
    doomed = repeats(f"{filled(pattern.opening, values)} the", uses, frozenset())
    if doomed or opening.search(told.lately):
        return WORN_OUT
    return len(uses)


def _values(material: Material, turn: int) -> dict[str, str]:
    return {name: pool[turn % len(pool)] for name, pool in material.items() if pool}


def _freshest_first(pool: Sequence[str], recent: str, lot: int) -> list[str]:
    start = lot % max(len(pool), 1)
    told = recent.casefold()
    return sorted(
        [*pool[start:], *pool[:start]],
        key=lambda text: told.rfind(re.sub(r"^(?:the|an?|one|his|her) ", "", text.casefold())),
    )


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
