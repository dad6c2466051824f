"""The things that a transcript could mean, each with its cost."""

import math
import re
from collections.abc import Hashable
from dataclasses import dataclass, replace
from itertools import islice

from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.view import Proposal
from narrator.core.vocabulary import Vocabulary
from narrator.language.requests import read_request
from narrator.language.results import Doubt, SheetRequest
from narrator.speech.match.heard_words import NUMBERS
from narrator.speech.match.lattice import Lattice
from narrator.speech.match.lexicon import request_lexicon
from narrator.speech.match.prices import CORRECTIONS, PRICES, Rarity
from narrator.speech.match.readings import Mended
from narrator.speech.match.transcription import Transcript

_MOST_READINGS, _CLOSE = 12, 4.5
_DIFFICULTY_WORDS = ("difficulty", "versus", "vs", "against")
_HELP_WORDS = (
    "help", "helps", "helping", "helped", "assists", "assisting", "gives", "giving", "lends",
    "lending", "backs", "backing",
)  # fmt: skip
# Left as it is, "for" is taken for a number.
_FOR_THE_POOL = re.compile(
    r"(?i)(?<=\w )(?<!difficulty )for(?= (?:my|his|her|the) (?:own )?p\w+l\b)"
)
_MORE_TO_COME = (["sorry"], ["mean"], ["meant"])
_NO_REACHES = 3  # words: "no dice from the pool"
_WANTS_NO_NUMBER = re.compile(
    r"^dice for|\b(?:the|some|to) (?:dice|die)\b|\bspend\w* (?=(?:a|one) (?:\w+ ){0,4}help)"
    r"|\b(?:leav|sav|keep)\w* \w+ pool|\bgives? (?=\w+ the\b)|\bany pool(?: dice)?|\bto help the"
)


@dataclass(frozen=True, slots=True)
class Context:
    vocabulary: Vocabulary
    speaker: Seat | None = None
    waiting: Proposal | None = None
    wake_word: str = ""


@dataclass(frozen=True, slots=True)
class Option:
    reading: Mended
    heard: Transcript
    meaning: Hashable  # None for talk
    cost: float

    @property
    def decides(self) -> bool:
        """It would be rolled, or refused."""
        return self.meaning not in (None, Doubt)

    @property
    def slots(self) -> int:
        if not isinstance(request := self.meaning, SheetRequest):
            return 0
        propose = request.propose
        single = sum(map(bool, (propose.trait, propose.pool, propose.difficulty)))
        return single + len(propose.tags) + len(request.helpers)

    @property
    def has_a_gap(self) -> bool:
        """It says "difficulty" and has none, or the like: something was lost."""
        if not isinstance(request := self.meaning, SheetRequest):
            return False
        text = _WANTS_NO_NUMBER.sub("", " ".join(self.reading.said))
        said = re.sub(r"\bgive (?=h(?:im|er)\b)", "gives ", text).split()
        noes = [at for at, word in enumerate(said) if word in CORRECTIONS or word == "zero"]
        meant = said[noes[-1] + 1 + _NO_REACHES :] if noes else said
        propose, ends_in_numbers = request.propose, set(said[-2:]) <= set(NUMBERS)
        is_cut_short = (ends_in_numbers and not request.entered) or said[-1:] in _MORE_TO_COME
        return is_cut_short or any(
            not filled and not set(words).isdisjoint(signs)
            for filled, words, signs in (
                (propose.difficulty or propose.foe, said, _DIFFICULTY_WORDS),
                (propose.difficulty, said[-2:-1], ("needs",)),
                (propose.pool or request.helpers or request.entered, meant, ("dice", "die")),
                (propose.pool, meant, ("pool", "spend", "spends", "spending")),
                (request.helpers, meant, _HELP_WORDS),
                (propose.tags, meant, ("apply", "applies", "tagging")),
            )
        )


def readings_in(heard: Transcript, context: Context, rarity: Rarity) -> list[Option]:
    heard = heard.respelt(_FOR_THE_POOL, "from")
    lattice = Lattice(heard, request_lexicon(context.vocabulary), rarity)
    options: dict[str, Option] = {}
    for reading in islice(lattice.readings(context.speaker), 3 * _MOST_READINGS):
        best = min((option.cost for option in options.values()), default=math.inf)
        if reading.cost + PRICES.whisper * heard.behind > best + _CLOSE:
            break
        if len(options) < _MOST_READINGS and (spelling := reading.text.lower()) not in options:
            options[spelling] = _option(reading, heard, context)
    return sorted(options.values(), key=lambda option: option.cost)


def _option(reading: Mended, heard: Transcript, context: Context) -> Option:
    reading = replace(reading, text=_without_a_hesitation(reading.text, context))
    meaning = meaning_of(reading.text, context)
    for text in _retouched(reading.text) if meaning in (None, Doubt) else ():
        if (clearer := meaning_of(text, context)) not in (None, Doubt):
            reading, meaning = replace(reading, text=text), clearer
            break
    option = Option(reading, heard, meaning, reading.cost)
    more = (
        PRICES.whisper * heard.behind
        + PRICES.talk * (meaning is None)
        + PRICES.doubt * (meaning is Doubt)
        + PRICES.refusal * isinstance(meaning, Refusal)
        + PRICES.gap * option.has_a_gap
        + PRICES.unfounded * (option.decides and reading.is_unfounded)
    )
    return replace(option, cost=reading.cost + more)


def _without_a_hesitation(text: str, context: Context) -> str:
    """Whisper writes "A four Costich" for "Uh, for Costich"."""
    names = "|".join(re.escape(roller.term.name) for roller in context.vocabulary.rollers)
    return re.sub(rf"(?i)^a (?:four|4) (?={names})", "For ", text)


def _retouched(text: str) -> list[str]:
    """Whisper hears "the" in "against a four", and writes commas where nobody paused."""
    against_a = re.sub(
        r"(?i)(?:(?<=against )|(?<=beat )|(?<=it's ))the(?= \w+(?:[,.]|$))", "a", text
    )
    unbroken = re.sub(r"[,.](?= )", "", against_a)
    return [each for each in dict.fromkeys((against_a, unbroken)) if each != text]


def meaning_of(text: str, context: Context) -> Hashable:
    """Equal for lines that would do the same. Every question of the grammar's is `Doubt`."""
    read = read_request(text, context.vocabulary, speaker=context.speaker, waiting=context.waiting)
    if isinstance(read, SheetRequest):
        tags = tuple(sorted(read.propose.tags))
        propose = read.propose.model_copy(update={"tags": tags, "action": ""})
        return replace(read, propose=propose, helpers=tuple(sorted(read.helpers)))
    return Doubt if isinstance(read, Doubt) else read
