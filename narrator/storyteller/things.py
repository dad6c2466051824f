"""The thing that a player's words turn on: the crowbar in "I heave on my crowbar"."""

import re
from dataclasses import dataclass

from narrator.english.words import COMMON, stem, stems, straight, word_set

_PHRASE = re.compile(
    r"\b(?:(with|using) )?(my|an?|the|some|that|this|those) (?=((?:[a-z-]+ ?){1,4}))"
)
_MEASURE = re.compile(r"\b(?:length|piece|handful|chunk|bit|lump|pair|couple) of ")
_ENDS_A_NOUN = COMMON | word_set(
    "hard loose open shut free low high wide apart aside tight fast straight right first clean "
    "flat overhead sideways forward together long ready quiet steady full round outside "
    "underneath anywhere nearby handy"
)
_NOT_THINGS = stems(
    "way plan time moment second minute chance breath shot weight best ground look rest other lot "
    "bit side run swing step thing one strength distraction attention crew group life idea deal "
    "gap opening path route middle end edge last left same whole training head face eye throat "
    "creature beast monster alien leader people man woman guy kid child friend family daughter son "
    "wife husband mother father sister brother authority voice word story lie truth move attack "
    "blow fight company line nearest closest biggest"
)


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    own: bool  # "my crowbar"


def thing_in(text: str, *, besides: frozenset[str]) -> Thing | None:
    """What is held or used comes before what is only mentioned."""
    found: list[tuple[int, Thing]] = []
    for used, article, following in _PHRASE.findall(_MEASURE.sub("", straight(text).casefold())):
        noun: list[str] = []
        for word in following.split():
            if (
                word in _ENDS_A_NOUN
                or word.endswith("ly")
                or (noun and word.endswith(("ing", "ed")))
            ):
                break
            noun.append(word)
        if 0 < len(noun) < 4 and stem(noun[-1]) not in _NOT_THINGS | besides:
            rank = 0 if used else 1 if article in ("my", "a", "an") else 2
            found.append((rank, Thing(" ".join(noun), own=article == "my")))
    return min(found, key=lambda ranked: ranked[0])[1] if found else None
