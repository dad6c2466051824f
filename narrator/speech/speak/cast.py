"""Who says which words, and in which of the voices."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from zlib import crc32

from narrator.core.vocabulary import Vocabulary
from narrator.english.words import straight

# When the voices run out, each is used again at another pitch.
_PITCHES = (1.0, 0.9, 1.1, 0.84, 1.17)
_STRANGERS = 6  # parts for people who have no sheet


@dataclass(frozen=True, slots=True)
class Part:
    """A speaker's place among those with the same pronoun."""

    pronoun: str
    number: int

    def voice(self, voices: Mapping[str, Sequence[str]], narrator: str) -> tuple[str, float]:
        """One of `voices`, which are listed by pronoun, and a pitch. Never just the narrator's."""
        own = voices.get(self.pronoun) or [voice for each in voices.values() for voice in each]
        ways = [(voice, pitch) for pitch in _PITCHES for voice in own or [narrator]]
        ways = [way for way in ways if way != (narrator, 1.0)]
        # Those with no list of their own count from the end, to keep clear of the others.
        return ways[(self.number if self.pronoun in ("he", "she") else ~self.number) % len(ways)]


class Cast:
    def __init__(self) -> None:
        self._parts: dict[str, Part] = {}

    def part(self, speaker: str, vocabulary: Vocabulary) -> Part:
        """The same for a speaker all game, whoever joins or dies."""
        for roller in vocabulary.rollers:
            if roller.id not in self._parts:
                pronoun = roller.pronoun if roller.pronoun in ("he", "she") else "they"
                part = self._free(pronoun, 0)
                self._parts[roller.id] = self._parts[roller.term.name.casefold()] = part
        name = speaker.casefold()
        if name not in self._parts:
            self._parts[name] = self._free("they", crc32(name.encode()) % _STRANGERS)
        return self._parts[name]

    def _free(self, pronoun: str, number: int) -> Part:
        while Part(pronoun, number) in self._parts.values():
            number += 1
        return Part(pronoun, number)


def shared_out(text: str, part: Part | None) -> list[tuple[str, Part | None]]:
    """What is in quotation marks is the speaker's, and "Brace says" is the narrator's."""
    pieces = re.split('"', straight(text)) if part else [text]
    if len(pieces) == 1:
        return [(text, part)]
    return [(piece, part if at % 2 else None) for at, piece in enumerate(pieces) if piece.strip()]
