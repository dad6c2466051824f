"""A transcript as words that have sounds and places."""

import re
from dataclasses import dataclass

from narrator.speech.sounds import run_together, sounds_of

NUMBERS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
)  # fmt: skip
_SPELT = {"II": "two", "III": "three", "IV": "four", "20": "twenty", "100": "hundred"}
_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # lower case, and a small number as its word
    sounds: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        return self.text in (*NUMBERS, "twenty", "hundred") or self.text.isdecimal()


def words_of(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(text):
        spelling = _SPELT.get(found[0], found[0])
        if spelling.isdecimal() and len(spelling) < 3 and int(spelling) < len(NUMBERS):
            spelling = NUMBERS[int(spelling)]
        words.append(Word(spelling.lower(), sounds_of(spelling), *found.span()))
    return words


def sounds_in(words: list[Word]) -> str:
    return run_together([word.sounds for word in words])


def with_numbers(text: str) -> str:
    """As if every "to" and "for" were the number."""
    return re.sub(r"\bfor\b", "four", re.sub(r"\btoo?\b", "two", text, flags=re.I), flags=re.I)
