"""Takes out what speech adds to a request: hesitations, stammers and a recogniser's slips."""

import re
from collections.abc import Sequence

from narrator.language.wording import HESITATIONS

# Said while looking for a word, so they can stand anywhere but at the end.
_SEARCHING = re.compile(
    "(?<=. )(?:, )?(?:let me (?:think|check|look)|what (?:was|is|s) it(?: called| again)?"
    "|what do you call it|what did (?:you|we) say|where is it|(?:you|we) said(?= difficulty))"
    r"(?: [,?])? (?=\w)"
)
_STAMMERED = re.compile(r"\b(difficulty|against|from|with|pool(?! , pool \d)|my|the)(?: ,)? \1\b")
# A recogniser's spellings, each only where the word that it wrote makes no sense.
_MISHEARD = (
    (re.compile(r"\bdifficult (?:e|he|tea|t|y)(?= (?:of |is )?\d)"), "difficulty"),
    (re.compile(r"(?<=\d )pull(?= dic?e\b)"), "pool"),
    (re.compile(r"\b(?:to|too)(?= dice (?:from|out of)\b)"), "2"),
    (re.compile(r"\bwidth\b"), "with"),
    (re.compile(r"\bd 1 100\b"), "d 100"),
    (re.compile(r"(?<=\d dice) ,(?= (?:from|out of) \w+ pool\b)"), ""),
)


def fluent(words: Sequence[str]) -> list[str]:
    line = _STAMMERED.sub(r"\1", _SEARCHING.sub(", ", " ".join(_unhesitating(words))))
    for written, meant in _MISHEARD:
        line = written.sub(meant, line)
    return line.split()


def _unhesitating(words: Sequence[str]) -> list[str]:
    """Without "um", or the commas that it puts into "against a, um, four"."""
    kept: list[str] = []
    for at, word in enumerate(words):
        after_hesitation = at > 0 and words[at - 1] in HESITATIONS
        if word == "," and after_hesitation:
            ahead = words[at + 1 : at + 2]
            breaks = kept[-2:-1] in (["a"], ["against"]) or "from" in ahead
            kept = kept[:-1] if breaks and kept[-1:] == [","] else kept
        elif word not in HESITATIONS:
            kept.append(word)
    return kept
