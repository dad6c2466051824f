"""What the grammar makes of the readings of one transcript, and what each would cost."""

import math
import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.english.numbers import CARDINALS
from narrator.parsing.notation import PlainRoll
from narrator.parsing.reader import read_request
from narrator.parsing.results import Doubt, SheetRequest
from narrator.speech.match.heard_words import words_of
from narrator.speech.match.lattice import Lattice
from narrator.speech.match.lexicon import request_lexicon
from narrator.speech.match.prices import PRICES, Rarity
from narrator.speech.match.readings import Mended
from narrator.speech.match.transcription import Transcript

_MOST_READINGS, _CLOSE = 12, 4.5
_MOST_OTHER_NUMBERS, _WORTH_A_THOUGHT = 3, 0.03  # a chance
# Left as it is, "for" is taken for a number.
_FOR_THE_POOL = re.compile(
    r"(?i)(?<=\w )(?<!difficulty )for(?= (?:my|his|her|the) (?:own )?p\w+l\b)"
)


@dataclass(frozen=True, slots=True)
class Context:
    vocabulary: Vocabulary
    speaker: Seat | None = None
    waiting: Proposal | None = None
    wake_word: str = ""
    solo: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    reading: Mended
    heard: Transcript
    meaning: Hashable  # None for talk
    cost: float
    guessed: bool = False  # it has a number that Whisper only thought of writing

    @property
    def decides(self) -> bool:
        """It would be rolled, or refused."""
        return self.meaning not in (None, Doubt)

    @property
    def borrows(self) -> bool:
        """It has a trait or a tag of another sheet, so the name may have been misheard."""
        owners = {m.entry.owner for m in self.reading.matches if m.entry and m.entry.trait}
        return isinstance(self.meaning, SheetRequest) and bool(owners - {self.meaning.character})


def readings_in(heard: Transcript, context: Context, rarity: Rarity) -> list[Option]:
    """The cheapest first."""
    options = _options(heard, context, rarity, _MOST_READINGS)
    for other, dearer in islice(_with_other_numbers(heard), _MOST_OTHER_NUMBERS):
        guesses = (option for option in _options(other, context, rarity, 2) if option.decides)
        options += [replace(each, cost=each.cost + dearer, guessed=True) for each in guesses]
    return sorted(options, key=lambda option: option.cost)


def _options(heard: Transcript, context: Context, rarity: Rarity, most: int) -> list[Option]:
    heard = heard.respelt(_FOR_THE_POOL, "from")
    lattice = Lattice(heard, request_lexicon(context.vocabulary), rarity)
    options: dict[str, Option] = {}
    for reading in islice(lattice.readings(context.speaker), 3 * most):
        best = min((option.cost for option in options.values()), default=math.inf)
        if reading.cost + PRICES.whisper * heard.behind > best + _CLOSE:
            break
        if len(options) < most and (spelling := reading.text.lower()) not in options:
            option = options[spelling] = _option(reading, heard, context)
            is_roll = isinstance(option.meaning, SheetRequest | PlainRoll) and not option.borrows
            if len(options) == 1 and is_roll and reading.is_verbatim:
                break  # what reads whole as it was heard needs no mending
    return list(options.values())


def _with_other_numbers(heard: Transcript) -> Iterator[tuple[Transcript, float]]:
    """With a number where Whisper nearly wrote one, and how much less likely that was."""
    words = words_of(heard.text)
    for place, number, chance in sorted(heard.numbers, key=lambda each: -each.chance):
        word = next((word for word in words if word.end > place), None)
        said = CARDINALS[number]
        if chance < _WORTH_A_THOUGHT or (word and (word.text == said or word.start < place)):
            continue
        dearer = max(0.0, math.log(min(heard.chances[place : place + 1], default=1) / chance))
        if word is None:
            yield heard.spliced(place, place, f" {said}"), dearer
            continue
        yield heard.spliced(word.start, word.end, said), dearer
        if not word.is_number:  # Whisper skips a sound that it cannot make out
            yield heard.spliced(word.start, word.start, f"{said} "), dearer


def _option(reading: Mended, heard: Transcript, context: Context) -> Option:
    meaning = meaning_of(reading.text, context)
    for text in _retouched(reading.text) if meaning in (None, Doubt) else ():
        if (clearer := meaning_of(text, context)) not in (None, Doubt):
            reading, meaning = replace(reading, text=text), clearer
            break
    more = (
        PRICES.whisper * heard.behind
        + PRICES.talk * (meaning is None)
        + PRICES.doubt * (meaning is Doubt)
        + PRICES.refusal * isinstance(meaning, Refusal)
        + PRICES.unfounded * (meaning not in (None, Doubt) and reading.is_unfounded)
    )
    return Option(reading, heard, meaning, reading.cost + more)


def _retouched(text: str) -> list[str]:
    """Whisper mixes up small words, and writes pauses that nobody made."""
    against_a = re.sub(r"(?i)(?<=against )the(?= \w+(?:[,.]|$))", "a", text)
    unbroken = re.sub(r"[,.]+(?= )", "", against_a)
    ways = dict.fromkeys((against_a, unbroken, against_a.replace(" in ", " and ")))
    return [each for each in ways if each != text]


def meaning_of(text: str, context: Context) -> Hashable:
    """Equal for lines that would do the same. Every question of the grammar's is `Doubt`."""
    read = read_request(
        text,
        context.vocabulary,
        speaker=context.speaker,
        waiting=context.waiting,
        solo=context.solo,
        offers=False,
    )
    if isinstance(read, SheetRequest):
        tags = tuple(sorted(read.propose.tags))
        propose = read.propose.model_copy(update={"tags": tags, "action": ""})
        return replace(read, propose=propose, helpers=tuple(sorted(read.helpers)))
    return Doubt if isinstance(read, Doubt) else read
