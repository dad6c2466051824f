"""What Whisper wrote, and how far it believed each part."""

import re
from dataclasses import dataclass, replace
from typing import NamedTuple

from narrator.speech.match.heard_words import Word, sounds_in, words_of

_USUAL = 0.6


class NumberHeard(NamedTuple):
    """A number that Whisper thought of writing at one place in its text."""

    place: int
    number: int
    chance: float


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    confidence: float = 0.0  # the mean log chance of its tokens
    looped: bool = False
    chances: tuple[float, ...] = ()  # of each character's token
    behind: float = 0.0  # the log chance of the likeliest hearing, less its own
    seconds: float = 0.0  # of the clip
    numbers: tuple[NumberHeard, ...] = ()

    @property
    def length(self) -> int:
        return len(sounds_in(words_of(self.text)))

    def chance_of(self, word: Word) -> float:
        return min(self.chances[word.start : word.end], default=_USUAL)

    def spliced(self, start: int, end: int, words: str) -> "Transcript":
        """With other words in one place, which are believed as much as the first of the old."""
        chances = (*self.chances[:start], *self.chances[start : start + 1] * len(words))
        text = self.text[:start] + words + self.text[end:]
        return replace(self, text=text, chances=(*chances, *self.chances[end:]), numbers=())

    def respelt(self, mistake: re.Pattern[str], word: str) -> "Transcript":
        mended = self
        for found in reversed(list(mistake.finditer(self.text))):
            mended = mended.spliced(*found.span(), word)
        return mended

    def ending(self, text: str) -> "Transcript":
        """Only its last words, as after the wake word."""
        if not self.text.endswith(text):
            return replace(self, text=text, chances=(), numbers=())
        cut = len(self.text) - len(text)
        kept = (each for each in self.numbers if each.place >= cut - 1)
        numbers = tuple(each._replace(place=max(0, each.place - cut)) for each in kept)
        return replace(self, text=text, chances=self.chances[cut:], numbers=numbers)
