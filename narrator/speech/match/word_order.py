"""Which words follow which when people ask for dice: a trigram model of `sayings.txt`."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

# What a saying has in place of a sheet's words, a small number and a word of no account.
NAME, NAMES, TRAIT, TAG, NUMBER, PROSE = "NAME", "NAME's", "TRAIT", "TAG", "N", "_"
EDGE = "|"  # before the first word and after the last
_DISCOUNT = 0.85

History = tuple[str, ...]


class Usage:
    """Kneser-Ney smoothing: a shorter history counts the contexts of a word, not its uses."""

    def __init__(self, sayings: Iterable[str]) -> None:
        self._after: dict[History, Counter[str]] = defaultdict(Counter)
        for saying in sayings:
            row = (EDGE, EDGE, *saying.split(), EDGE)
            for at, symbol in enumerate(row[2:], 2):
                for start in range(at - 2, at + 1):
                    counts = self._after[row[start:at]]
                    counts[symbol] += 1
                    if counts[symbol] > 1:
                        break
        self._totals = {history: counts.total() for history, counts in self._after.items()}
        self.words = sorted(symbol for symbol in self._after[()] if symbol.islower())
        self.surprise = lru_cache(maxsize=20_000)(self._surprise)

    def _surprise(self, history: History, symbol: str) -> float:
        """Minus the log of the chance that `symbol` comes next."""
        return -math.log(self._chance(history, symbol))

    def _chance(self, history: History, symbol: str) -> float:
        shorter = self._chance(history[1:], symbol) if history else 1 / len(self._after[()])
        if not (counts := self._after.get(history)):
            return shorter
        own = max(0.0, counts[symbol] - _DISCOUNT)
        return (own + _DISCOUNT * len(counts) * shorter) / self._totals[history]


@cache
def request_usage() -> Usage:
    lines = Path(__file__).with_name("sayings.txt").read_text("utf-8").splitlines()
    return Usage(line for line in lines if not line.startswith("#"))
