"""What Whisper wrote, and how far it believed each part."""

import re
from dataclasses import dataclass, replace

from narrator.speech.match.heard_words import Word, sounds_in, words_of

_USUAL = 0.6


@dataclass(frozen=True, slots=True)
class Transcript:
    text: str
    confidence: float = 0.0  # the mean log chance of its tokens
    looped: bool = False
    chances: tuple[float, ...] = ()  # of each character's token
    behind: float = 0.0  # the log chance of the likeliest hearing, less its own
    seconds: float = 0.0  # of the clip

    @property
    def length(self) -> int:
        return len(sounds_in(words_of(self.text)))

    def chance_of(self, word: Word) -> float:
        return min(self.chances[word.start : word.end], default=_USUAL)

    def respelt(self, mistake: re.Pattern[str], word: str) -> "Transcript":
        text, chances = self.text, list(self.chances)
        for found in reversed(list(mistake.finditer(text))):
            start, end = found.span()
            text = text[:start] + word + text[end:]
            chances[start:end] = chances[start : start + 1] * len(word)
        return replace(self, text=text, chances=tuple(chances))

    def ending(self, text: str) -> "Transcript":
        """Only its last words, as after the wake word."""
        chances = self.chances[len(self.text) - len(text) :] if self.text.endswith(text) else ()
        return replace(self, text=text, chances=chances)
