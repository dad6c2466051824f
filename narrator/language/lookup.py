"""Finds the rules that answer a plain question."""

import re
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
        "a able about again allowed am an and any anyone are as at be been but by can could did do "
        "does exactly explain for from get gets go happen happens has have he her his how i if in "
        "into is it just many me mean means much my not of ok okay on or our out please really "
        "rule rules s she should so some someone tell than that the their them then there they "
        "this to um us was we what when where which who why will with work worked works would you "
        "your"
    )
)
_ON_RULES = re.compile(
    r"\b(rules?|works?|worked|means?|allowed|explain|what happens|what counts|how (do|does)"
    r"|when (can|do|does)|how (often|many (dice|hits|times)))\b"
)
_ON_THE_SCENE = re.compile(
    r"\b(here|there|now|this|that|where|who|left|how far|(?<!what )(is|are) (the|we|it|he|she)"
    r"|how do (i|we) (get (to|past|out|in)|reach|open|find)"
    r"|how (much|many) \w+ (do|does) \w+ have|(what|how) (is|s) my|around (me|us)"
    r"|(i|we) (see|hear|smell)|(does|do) (it|they)|(kill|beat|stop|hurt) (it|them|him)"
    r"|way (round|around|past))\b"
)


def find_rules(question: str, rulebook: Sequence[Rule]) -> list[Rule]:
    """Best first; none for a question about the scene. One that says "rules" is read generously."""
    line = " ".join(texts(question[:MAX_LINE]))
    is_explicit = bool(re.search(r"\brules?\b", line))
    on_rules = bool(_ON_RULES.search(line))
    if _ON_THE_SCENE.search(line) and not is_explicit and not re.search("mean|work", line):
        return []
    index = [_index(rule.title, rule.cues, rule.text) for rule in rulebook]
    spread = Counter(word for headings, body in index for word in body.union(*headings))
    asked = {_respelled(word, spread) for word in _stems(line)}
    # "What is a hit?" names a rule; "can I hit it?" does not.
    defines = re.match(r"what (is|are|s) ", line) and line.count(" s ") <= line.startswith("what s")
    if not (on_rules or defines or len(asked) > 1):
        return []
    scores = []
    for rule, (headings, body) in zip(rulebook, index, strict=True):
        whole = set().union(*(heading for heading in headings if heading <= asked))
        in_title = asked & headings[0]
        explained = asked & body.union(*headings)
        is_named = bool(whole or in_title)
        is_covered = bool(asked) and explained == asked
        if on_rules:
            fits = is_covered or (is_named and (is_explicit or 2 * len(explained) >= len(asked)))
        elif len(asked) == 1:  # "What is the militia?" is not after "Talking to the militia"
            fits = bool(whole)
        else:
            fits = is_named and (is_covered or 3 * len(explained) >= 2 * len(asked) > 4)
        if fits:
            weights = ((1 + 2 * (word in whole) + (word in in_title), word) for word in explained)
            score = sum(weight * log(1 + len(index) / spread[word]) for weight, word in weights)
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
