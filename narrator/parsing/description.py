"""A described action as words and stems, and the places in it where a cue is found."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from narrator.core.moves import MAX_LINE
from narrator.english.spelling import is_slip
from narrator.english.tokens import PAUSES, bare, texts
from narrator.english.words import COMMON, stem, word_set

Stems = tuple[str, ...]

DETERMINERS = word_set("the a an that this those these some my")
MAX_GAP = 2  # "kick the door open" holds "kick open"

# A cue is written as "I" would say it, and fits any person.
_OWN = dict.fromkeys(("his", "her", "our", "their", "your"), "my")
_OWN |= dict.fromkeys(("himself", "herself", "ourselves"), "myself")
_NEGATIONS = word_set("not never no without instead rather nobody neither nor except")
_ENDS_NEGATION = PAUSES | word_set("i we and but so then just let")


@lru_cache(maxsize=8192)
def cue(phrase: str) -> Stems:
    return tuple(stem(_OWN.get(word, word)) for word in bare(phrase))


@dataclass(frozen=True, slots=True)
class Description:
    """Places count from 0 and include the pauses."""

    typed: tuple[str, ...]
    stems: Stems
    denied: frozenset[int]  # the places just after "not", "instead of" and the like

    @classmethod
    def of(cls, text: str, known: Collection[str] = ()) -> "Description":
        """A slip of the finger is mended where it is near one of the `known` words."""
        words = tuple(_mended(word, known) for word in texts(text[:MAX_LINE]))
        stems = tuple(stem(_OWN.get(word, word)) for word in words)
        return cls(words, stems, frozenset(_denied(words)))

    def find(self, phrase: Sequence[str]) -> Iterator[tuple[int, ...]]:
        """The places of a phrase's stems, wherever it is said and not denied."""
        if not phrase or phrase[0] not in self.stems:
            return
        for start, first in enumerate(self.stems):
            if first == phrase[0] and start not in self.denied:
                places = self._follow(start, phrase)
                if len(places) == len(phrase):
                    yield places

    def has(self, phrase: str) -> bool:
        return any(self.find(cue(phrase)))

    def _follow(self, start: int, phrase: Sequence[str]) -> tuple[int, ...]:
        places = [start]
        spare = 0 if phrase[-1] in DETERMINERS or phrase[0] in _ENDS_NEGATION else MAX_GAP
        if start and self.stems[start - 1] in DETERMINERS:
            spare = 0  # a noun: "swing the fire axe at it" does not say "fire at"
        for place in range(start + 1, len(self.stems)):
            if len(places) == len(phrase) or self.stems[place] in PAUSES:
                break
            if self.stems[place] == phrase[len(places)]:
                places.append(place)
            elif (spare := spare - 1) < 0 or self.stems[place] in ("and", "to"):
                break
        return tuple(places)


def _mended(typed: str, known: Collection[str]) -> str:
    if len(typed) < 4 or typed in COMMON or typed in known or stem(typed) in known:
        return typed
    return min((w for w in known if w[0] == typed[0] and is_slip(typed, w)), default=typed)


def _denied(words: Sequence[str]) -> Iterator[int]:
    reach = 0
    for place, word in enumerate(words):
        before = words[place - 1] if place else ""
        if word in _ENDS_NEGATION and not (word == "let" and before in _NEGATIONS):
            reach = 0
        elif reach:
            reach -= 1
            yield place
        if word in _NEGATIONS and before != "why":
            reach = 2 if word == "no" else 5
