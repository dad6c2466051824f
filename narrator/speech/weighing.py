"""Chooses among the things that a request could mean."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.seats import Seat
from narrator.core.text import listed
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.requests import read_request
from narrator.language.results import Doubt, SheetRequest
from narrator.speech.costs import CLOSE, Rarity
from narrator.speech.lexicon import CORRECTIONS, request_entries
from narrator.speech.matching import Lattice
from narrator.speech.readings import Mended

_TALK, _DOUBT = 0.9, 1.4  # added costs: whoever addresses the program probably makes sense
_MOST_READINGS = 12
_HELP_WORDS = ("help", "helps", "helping", "helped", "assists", "gives", "giving", "lends")


@dataclass(frozen=True, slots=True)
class Context:
    vocabulary: Vocabulary
    speaker: Seat | None = None
    waiting: Proposal | None = None
    wake_word: str = ""


@dataclass(frozen=True, slots=True)
class Option:
    reading: Mended
    meaning: Hashable  # None for talk
    cost: float

    @property
    def decides(self) -> bool:
        """It would be rolled, or refused."""
        return self.meaning not in (None, Doubt)

    @property
    def has_a_gap(self) -> bool:
        """It says "difficulty" and has none, or the like: something was lost."""
        words = {word.text for word in self.reading.kept}
        said = {word for entry in self.reading.entries for word in entry.said}
        if not isinstance(request := self.meaning, SheetRequest):
            return False
        propose, declined = request.propose, (words | said) & CORRECTIONS  # as in "no pool"
        return any(
            not filled and not words.isdisjoint(signs)
            for filled, signs in (
                (propose.difficulty or propose.foe, ("difficulty", "versus", "vs", "needs")),
                (propose.pool or declined, ("pool", "spend", "spends", "spending")),
                (request.helpers or declined, _HELP_WORDS),
            )
        )


def options_in(text: str, context: Context, rarity: Rarity) -> list[Option]:
    """The likeliest first, one for each meaning."""
    lattice = Lattice(text, request_entries(context.vocabulary), rarity)
    options: dict[Hashable, Option] = {}
    for reading in islice(lattice.readings(context.speaker), _MOST_READINGS):
        option = _option(reading, context)
        options.setdefault(option.meaning, option)
        if len(options) == 1 and option.decides and reading.is_flawless:
            break
    return _ranked(list(options.values()))


def _option(reading: Mended, context: Context) -> Option:
    meaning = None if reading.is_unfounded else meaning_of(reading.text, context)
    if meaning is Doubt:
        # A misheard "and" can make the grammar take a tag for part of a sentence.
        listing = replace(reading, text=reading.as_list())
        if (clearer := meaning_of(listing.text, context)) not in (None, Doubt):
            reading, meaning = listing, clearer
    senseless = _TALK if meaning is None else _DOUBT if meaning is Doubt else 0
    return Option(reading, meaning, reading.cost + senseless)


def _ranked(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: option.cost)


def rivals(options: Sequence[Option], margin: float) -> list[Option]:
    """Other rolls that are nearly as likely as the first."""
    return [o for o in options[1:] if o.decides and o.cost - options[0].cost < margin]


def pooled(first: Sequence[Option], second: Sequence[Option]) -> list[Option]:
    """Two hearings as one. A meaning that one of them lacks counts as just out of its reach."""
    together = []
    for option in {o.meaning: o for o in reversed(_ranked([*first, *second]))}.values():
        costs = [
            next((o.cost for o in each if o.meaning == option.meaning), each[0].cost + CLOSE)
            for each in (first, second)
        ]
        # The hearing that needed less mending is the better witness.
        together.append(replace(option, cost=0.7 * min(costs) + 0.3 * max(costs)))
    return _ranked(together)


def question(best: Mended, others: Sequence[Option]) -> tuple[str, str]:
    """A guess and its question, which is only about the doubtful part when there is one."""
    if len(others) == 1 and not best.far_fetched and best.gists < others[0].reading.gists:
        return question(others[0].reading, [replace(others[0], reading=best)])
    doubtful = [sorted(best.gists - other.reading.gists) for other in others]
    doubtful += [sorted(best.far_fetched)] if best.far_fetched else []
    if not doubtful or not all(doubtful):
        return best.text, f'Did you say "{best.text.strip(".")}"?'
    parts = dict.fromkeys(f'"{gist}"' for gists in doubtful for gist in gists)
    return best.text, f"Did you say {listed(list(parts))}?"


def meaning_of(text: str, context: Context) -> Hashable:
    """Equal for lines that would do the same. Every question of the grammar's is `Doubt`."""
    read = read_request(text, context.vocabulary, speaker=context.speaker, waiting=context.waiting)
    if isinstance(read, SheetRequest):
        tags = tuple(sorted(read.propose.tags))
        propose = read.propose.model_copy(update={"tags": tags, "action": ""})
        return replace(read, propose=propose, helpers=tuple(sorted(read.helpers)))
    return Doubt if isinstance(read, Doubt) else read
