"""Chooses among the things that a request could mean."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.requests import read_request
from narrator.language.results import Entered, PlainRoll, SheetRequest
from narrator.speech.lexicon import CORRECTIONS, request_entries
from narrator.speech.matching import Lattice, Mended, P, Rarity

P.update(sure=1.0, enough=0.4, noroll=1.5, evidence=5.0, acoustic=0.15, settled=1.2)
_MOST_READINGS = 12


@dataclass(frozen=True, slots=True)
class Context:
    vocabulary: Vocabulary
    speaker: Seat | None = None
    waiting: Proposal | None = None
    wake_word: str = ""


@dataclass(frozen=True, slots=True)
class Option:
    reading: Mended
    meaning: Hashable  # None when nothing would be rolled or refused
    cost: float

    @property
    def has_a_gap(self) -> bool:
        """It says "difficulty" and has none, or the like: something was lost."""
        words = {word.text for word in self.reading.kept}
        said = {word for entry in self.reading.entries for word in entry.said}
        if not isinstance(request := self.meaning, SheetRequest) or (words | said) & CORRECTIONS:
            return False
        propose = request.propose
        return any(
            not filled and not words.isdisjoint(signs)
            for filled, signs in (
                (propose.difficulty or propose.foe, ("difficulty", "versus", "vs")),
                (propose.pool, ("pool", "spending")),
                (request.helpers, ("helps", "helping")),
            )
        )


def options_in(text: str, context: Context, rarity: Rarity) -> list[Option]:
    """The likeliest first, one for each meaning."""
    lattice = Lattice(text, request_entries(context.vocabulary), rarity)
    options: dict[Hashable, Option] = {}
    for reading in islice(lattice.readings(context.speaker), _MOST_READINGS):
        guessed = any(
            m.distance > 0.3 or (m.entry and m.entry.trait and not m.exact) for m in reading.matches
        )
        unfounded = guessed and reading.evidence < P["evidence"]
        meaning = None if unfounded else _meaning(reading.text, context)
        cost = reading.cost + (P["noroll"] if meaning is None else 0)
        options.setdefault(meaning, Option(reading, meaning, cost))
    return ranked(list(options.values()))


def ranked(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.cost)


def rivals(options: Sequence[Option], margin: float) -> list[Option]:
    """Other rolls that are nearly as likely as the first."""
    return [o for o in options[1:] if o.meaning is not None and o.cost - options[0].cost < margin]


def pooled(first: Sequence[Option], second: Sequence[Option]) -> list[Option]:
    """Two hearings as one. A meaning that one of them lacks counts as just out of its reach."""
    together = []
    for option in {o.meaning: o for o in reversed(ranked([*first, *second]))}.values():
        costs = [
            next((o.cost for o in each if o.meaning == option.meaning), each[0].cost + P["close"])
            for each in (first, second)
        ]
        # The hearing that needed less mending is the better witness.
        together.append(replace(option, cost=0.7 * min(costs) + 0.3 * max(costs)))
    return ranked(together)


def question(best: Mended, others: Sequence[Option]) -> tuple[str, str]:
    """A guess and its question, which is only about the doubtful part when there is one."""
    if len(others) == 1 and _gists(best) < _gists(others[0].reading):
        return question(others[0].reading, [replace(others[0], reading=best)])
    doubtful = [sorted(_gists(best) - _gists(other.reading)) for other in others]
    if not doubtful or not all(doubtful):
        return best.text, f'Did you say "{best.text.strip(".")}"?'
    parts = dict.fromkeys(f'"{gist}"' for gists in doubtful for gist in gists)
    return best.text, f"Did you say {listed(list(parts))}?"


def _gists(reading: Mended) -> set[str]:
    return {entry.gist for entry in reading.entries if entry.kind != "joiner"}


def _meaning(text: str, context: Context) -> Hashable:
    read = read_request(text, context.vocabulary, speaker=context.speaker, waiting=context.waiting)
    if isinstance(read, SheetRequest):
        tags = tuple(sorted(read.propose.tags))
        propose = read.propose.model_copy(update={"tags": tags, "action": ""})
        return replace(read, propose=propose, helpers=tuple(sorted(read.helpers)))
    return read if isinstance(read, PlainRoll | Entered | Refusal) else None
