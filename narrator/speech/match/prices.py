"""What it costs to keep a word or to change it: about minus the log of a chance.

`python -m benchmarks.speech_prices --write` fits the prices to requests in synthetic voices.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from narrator.speech.match.heard_words import Word

Rarity = Callable[[str], float]  # 0 for a word such as "the", 1 for something that is no word

# Losing one of these would turn a request into its opposite.
CORRECTIONS = frozenset((
    "no", "not", "don't", "wait", "sorry", "actually", "instead", "without", "mean", "drop",
    "scratch", "rather", "nobody", "minus", "if", "yet", "hold", "stop", "never", "mind", "none",
    "nothing", "isn't", "should", "did", "cancel",
))  # fmt: skip
# These seldom stand alone. One that does has probably lost its number or its name.
KEYWORDS = frozenset((
    "pool", "difficulty", "against", "versus", "vs", "needs", "hits", "spending", "spends", "spend",
    "helps", "helping", "help", "dice", "die", "d", "assists", "assisting", "sided",
))  # fmt: skip


@dataclass(slots=True)
class Prices:
    usage: float = 0.32  # times the surprise of the word order
    seldom: float = 0.33
    whisper: float = 0.15  # times how much less Whisper believed it than its best hearing
    # Keeping a word that has nothing to do with dice:
    prose: float = 1.48
    rare: float = 1.83
    unsure: float = 2.2
    # Putting an entry in the place of what was heard:
    change: float = 0.0
    distance: float = 1.3
    share: float = 2.43
    split: float = 0.0  # it begins or ends within a word
    new_term: float = 0.42
    new_number: float = 0.18
    new_filler: float = 0.59
    new_correction: float = 0.53
    # Losing a word that was heard:
    lost_sure: float = 0.12
    lost_telling: float = 1.29
    lost_number: float = 0.9
    lost_correction: float = 2.1
    # Fitting the sheets:
    name: float = 1.7
    term: float = 0.04
    first_term: float = 1.58
    other_trait: float = 3.29
    other_sheet: float = 1.98
    owner_named: float = -1.93
    nameless: float = 1.51
    repeated: float = 0.55
    # Making sense:
    talk: float = 2.45
    doubt: float = 5.5
    refusal: float = 2.38
    unfounded: float = 0.93


PRICES = Prices()


def keeping(word: Word, chance: float, rarity: Rarity) -> float:
    """`chance` is Whisper's own belief in the word."""
    return PRICES.prose + PRICES.rare * rarity(word.text) + PRICES.unsure * (1 - chance)


def losing(word: Word, chance: float, *, telling: bool) -> float:
    return (
        PRICES.lost_telling * telling
        - PRICES.lost_sure * math.log(1.01 - chance)
        + PRICES.lost_number * word.is_number
        + PRICES.lost_correction * (word.text in CORRECTIONS)
    )
