"""A transcript as words that have sounds and places."""

import re
from dataclasses import dataclass

from narrator.english.numbers import CARDINALS, TENS
from narrator.speech.match.sounds import run_together, sounds_of

NUMBERS, _TEENS = CARDINALS[:13], CARDINALS[13:]
_SPELT = {"II": "two", "III": "three", "IV": "four", "20": "twenty", "100": "hundred"}
_SOUND_ALIKE = {"won": "one", "to": "two", "too": "two", "for": "four"}
_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")


@dataclass(frozen=True, slots=True)
class Word:
    text: str  # lower case, and a small number as its word
    sounds: str
    start: int
    end: int

    @property
    def is_number(self) -> bool:
        """One that dice have a use for."""
        return self.text in (*NUMBERS, "twenty", "hundred")


def words_of(text: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(text):
        spelling = _SPELT.get(found[0], found[0])
        if spelling.isdecimal() and len(spelling) < 3 and int(spelling) < len(NUMBERS):
            spelling = NUMBERS[int(spelling)]
        sounds = "".join(map(sounds_of, _aloud(spelling) if spelling.isdecimal() else [spelling]))
        words.append(Word(spelling.lower().replace("’", "'"), sounds, *found.span()))
    return words


def _aloud(digits: str) -> list[str]:
    """Whisper writes 66 for "six d six", and 320 for "three twenty-sided"."""
    if len(digits) > 2:
        return [*_aloud(digits[0]), *_aloud(digits[1:])] if len(digits) == 3 else []
    tens, ones = divmod(int(digits), 10)
    if tens < 2:
        return [(*NUMBERS, *_TEENS)[int(digits)]]
    return [TENS[tens - 2], NUMBERS[ones]] if ones else [TENS[tens - 2]]


def with_numbers(text: str) -> str:
    """Every word that sounds just like a number is taken for it."""
    return _WORD.sub(lambda found: _SOUND_ALIKE.get(found[0].lower(), found[0]), text)


def sounds_in(words: list[Word]) -> str:
    return run_together([word.sounds for word in words])
