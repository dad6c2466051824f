"""How much a line is like each kind's examples: naive Bayes over words and pairs of words."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from math import log
from pathlib import Path

from narrator.content.reading import read_toml
from narrator.language.stems import stem

SMOOTHING = 0.3


def likeness(words: Sequence[str]) -> dict[str, float]:
    """By kind: 0 for the most alike, and less for the others."""
    counts, known = _counts()
    features = _features(words) & known
    scores = {}
    for kind, seen in counts.items():
        whole = seen.total() + SMOOTHING * len(known)
        scores[kind] = sum(log((seen[feature] + SMOOTHING) / whole) for feature in sorted(features))
    best = max(scores.values())
    return {kind: score - best for kind, score in scores.items()}


def _features(words: Sequence[str]) -> set[str]:
    stems = [stem(word.lower()) for word in words if word not in ".,"]
    return {*stems, *map(" ".join, pairwise(["^", *stems, "$"]))}


@cache
def _counts() -> tuple[Mapping[str, Counter[str]], frozenset[str]]:
    counts = {
        kind: Counter(
            feature
            for line in lines.splitlines()
            for feature in _features(re.findall(r'\w+|[?"]', line))
        )
        for kind, lines in read_toml(Path(__file__).with_name("examples.toml")).items()
    }
    return counts, frozenset().union(*counts.values())
