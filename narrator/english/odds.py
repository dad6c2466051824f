"""Odds as people say them: "50/50", "70%", "one in six", "pretty unlikely"."""

import re

from narrator.english.tokens import bare, texts

_VERY = r"(?:very|highly|really|extremely|super)"
# The first that fits is meant, so each denial comes before the word that it denies.
_WORDS = (
    (rf"{_VERY} (?:unlikely|improbable)|long shot|no way|(?:almost|near(?:ly)?) impossible", 0.1),
    (r"unlikely|improbable|not (?:very )?likely|probably not|doubtful|doubt it", 0.25),
    (r"(?:low|bad|poor|slim|long) (?:odds|chances?)", 0.25),
    (rf"{_VERY} (?:likely|probable)|(?:almost|near(?:ly)?) certain(?:ly)?|sure thing", 0.9),
    (r"likely|probabl[ey]|(?:good|high|decent) (?:odds|chances?)", 0.75),
    (r"even (?:odds|chances?|money)|odds (?:are )?even|evens|coin (?:flip|toss)|toss ?up", 0.5),
    (r"(?:flip|toss) a coin|either way|let (?:the )?(?:dice|fate) decide", 0.5),
)
_AUXILIARY = "is|are|was|were|do|does|did|has|have|had|can|could|will|would"
_CLOSED = re.compile(rf"(?:^|[,:.?] )(?:(?:so|and|okay|hmm) )*(?:{_AUXILIARY}) |\bwhether\b")


def is_closed(question: str) -> bool:
    """Whether yes or no could answer it."""
    return bool(_CLOSED.search(" ".join(texts(question))))


def odds_in(text: str) -> float | None:
    """The chance of a yes, from 0 to 1, if the text gives one."""
    said = " ".join(bare(text))
    if found := re.search(r"\b(\d+) percent\b", said):
        return min(1, int(found[1]) / 100)
    if (found := re.search(r"\b(\d+) (?:chances? )?(?:in|out of) (\d+)\b", said)) and int(found[2]):
        return min(1, int(found[1]) / int(found[2]))
    if (found := re.search(r"\b(\d+) (\d+)\b", said)) and int(found[1]) + int(found[2]) == 100:
        return int(found[1]) / 100
    if (found := re.search(r"\b([1-9]\d*) to ([1-9]\d*)( against)?\b", said)) is not None:
        share = int(found[1]) / (int(found[1]) + int(found[2]))
        return 1 - share if found[3] else share
    return next((odds for words, odds in _WORDS if re.search(rf"\b(?:{words})\b", said)), None)
