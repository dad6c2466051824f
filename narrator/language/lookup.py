"""Finds the rules that answer a plain question."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import log

from narrator.core.aids import Rule
from narrator.core.moves import MAX_LINE
from narrator.language.words import slips, stem, texts

_MOST = 3
_RUNNER_UP = 0.7  # of the best score
_IDLE = frozenset(
    texts(
        "a about again am an and any anyone are as at be been but by can could did do does explain "
        "for from get gets go happen happens has have he her his how i if in into is it just many "
        "me mean means much my not of ok okay on or our please really rule rules s she should so some "
        "someone tell than that the their them then there they this to um us was we what when where "
        "which who why will with work works would you your allowed able exactly"
    )
)


def find_rules(question: str, rulebook: Sequence[Rule]) -> list[Rule]:
    """Best first. Empty unless a rule's title or cues, and most of the question, are matched."""
    index = [_index(rule.title, rule.cues, rule.text) for rule in rulebook]
    spread = Counter(word for headings, body in index for word in body.union(*headings))
    asked = {_respelled(word, spread) for word in _stems(question[:MAX_LINE])}
    scores = []
    for rule, (headings, body) in zip(rulebook, index, strict=True):
        whole = set().union(*(heading for heading in headings if heading <= asked))
        in_title = asked & headings[0]
        explained = asked & body.union(*headings)
        unknown = [word for word in asked if word not in spread]
        if (
            not (whole or in_title)
            or 2 * len(explained) < len(asked)
            or len(unknown) > len(explained)
        ):
            continue
        score = sum(
            log(1 + len(index) / spread[word]) * (1 + 2 * (word in whole) + (word in in_title))
            for word in explained
        )
        scores.append((score + (bool(in_title) and headings[0] <= asked), rule))
    scores.sort(key=lambda scored: -scored[0])
    return [rule for score, rule in scores[:_MOST] if score >= _RUNNER_UP * scores[0][0]]


def _stems(text: str) -> frozenset[str]:
    words = (word for word in texts(text) if word.isalpha() and word not in _IDLE)
    return frozenset(stem(stem(word)) for word in words)


@lru_cache(maxsize=512)
def _index(
    title: str, cues: tuple[str, ...], text: str
) -> tuple[list[frozenset[str]], frozenset[str]]:
    return [_stems(heading) for heading in (title, *cues)], _stems(text)


def _respelled(word: str, known: Counter[str]) -> str:
    if word in known or len(word) < 5:
        return word
    return next((each for each in known if each[0] == word[0] and slips(word, each) == 1), word)
