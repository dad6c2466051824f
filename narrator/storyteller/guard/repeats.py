"""Words that the players have had already."""

from collections import Counter
from collections.abc import Iterable

from narrator.english.words import COMMON, stems, words

_RUN = 6  # words in a row
_SHARE = 0.75  # of a sentence's meaningful words


def repeats(text: str, earlier: Iterable[str], names: frozenset[str]) -> bool:
    own_words = words(text)
    own_stems = stems(text) - names
    own_runs = {run for run in _runs(own_words, _RUN) if len(set(run) - COMMON) > 1}
    for other in earlier:
        shared = len(own_stems & stems(other))
        if own_words == words(other) or own_runs.intersection(_runs(words(other), _RUN)):
            return True
        if shared >= max(3, _SHARE * len(own_stems)):
            return True
    return False


def loops(text: str) -> bool:
    own = words(text)
    most = {size: max(Counter(_runs(own, size)).values(), default=0) for size in (2, 4)}
    meaningful = Counter(word for word in own if word not in COMMON)
    return most[4] > 1 or most[2] > 3 or max(meaningful.values(), default=0) > 3


def _runs(own: list[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(own[start : start + size]) for start in range(len(own) - size + 1)]
