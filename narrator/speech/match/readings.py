"""One way to take a transcript: each stretch of its sounds is kept, or stands for an entry."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from narrator.speech.match.heard_words import Word
from narrator.speech.match.lexicon import Entry
from narrator.speech.match.prices import KEYWORDS
from narrator.speech.match.sounds import weight
from narrator.speech.match.word_order import NUMBER, PROSE

# Left beside a changed word, it reads as minus.
_LOOSE_HYPHEN = re.compile(r"(?<=\w)- | -(?=[^\W\d])")


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    start: int  # counted in sounds, since it may begin or end within a word
    end: int
    words: Sequence[Word]
    cost: float
    entry: Entry | None = None  # None keeps the word
    distance: float = 0.0
    exact: bool = True

    @property
    def symbol(self) -> str:
        return self.entry.symbol if self.entry else PROSE

    @property
    def share(self) -> float:
        return self.entry.share(self.distance) if self.entry else 0.0

    @property
    def is_near(self) -> bool:
        return self.share <= 0.35

    @property
    def fills_a_slot(self) -> bool:
        return bool(self.entry and self.entry.fills_a_slot)


@dataclass(frozen=True, slots=True)
class Mended:
    text: str
    cost: float
    matches: tuple[Match, ...]

    @property
    def said(self) -> list[str]:
        return [w for m in self.matches for w in (m.entry.said if m.entry else [m.words[0].text])]

    @property
    def slot_words(self) -> int:
        return sum(match.fills_a_slot for match in self.matches)

    @property
    def is_verbatim(self) -> bool:
        return all(match.exact for match in self.matches)

    @property
    def is_unfounded(self) -> bool:
        """Words were changed, with too little that was clearly heard to lean on."""
        for first, after in pairwise(self.matches):
            if first.symbol == NUMBER and not first.exact and after.entry is None:
                return True  # "to ray" is as likely "three" as "two" and a stray word
        terms = [(m.entry, m.exact) for m in self.matches if m.entry and m.entry.term]
        if any(not exact and sum(e == entry for e, _ in terms) > 1 for entry, exact in terms):
            return True  # nobody names one tag twice
        changed = (m for m in self.matches if not m.exact)
        if not any(m.distance > 0.3 or (m.entry and m.entry.trait) for m in changed):
            return False
        named = ((m.entry, m.distance) for m in self.matches if m.entry and m.entry.term)
        clear = sum(max(0.0, weight(entry.sounds) - 2 * distance) for entry, distance in named)
        words = {word for match in self.matches for word in match.words}
        return clear + 1.5 * sum(word.is_number or word.text in KEYWORDS for word in words) < 4


def rewritten(heard: str, path: Sequence[Match]) -> str:
    """Mends the text in place, so that the grammar still sees pauses and questions."""
    text, done = "", 0
    for match in path:
        start, end = match.words[0].start, match.words[-1].end
        changed = match.entry and not match.exact
        text += heard[done:start]
        text += f" {match.entry.text} " if match.entry and changed else heard[start:end]
        done = end
    text = _LOOSE_HYPHEN.sub(" ", text) + heard[done:]
    return " ".join(text.split()).replace(" ,", ",").replace(" .", ".")
