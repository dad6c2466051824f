"""The wake word and the short answers, which Whisper spells in many ways."""

import re

from narrator.speech.match.heard_words import NUMBERS, words_of
from narrator.speech.match.sounds import likeness

X_CARD = "X-card"
WAKE_LIKENESS = 0.74
_WITH_A_PAUSE = 0.72  # someone is being called
_X_CARD = re.compile(r"\b(?:e?x|e?cks|ax|eggs?)[\s.,-]*[ck]h?a?r[dt]s?\b", re.I)
_OPENERS = {"hey", "hi", "ok", "okay", "um", "uh", "so", "and", "oh", "well", "now", "a"}
_DETERMINERS = {"the", "our", "my", "your", "good", "as"}
_CLOSERS = {"please", "thanks"}
_ANSWERS = {
    **{word: word for word in ("yes", "no", "undo", "cancel", "roll")},
    **dict.fromkeys(("yeah", "yep", "correct", "right", "that's right"), "yes"),
    **{"nope": "no", "undo that": "undo", "roll it": "roll"},
    **{
        f"{lead}{word}": str(number)
        for number, word in enumerate(NUMBERS[1:], 1)
        for lead in ("", "number ", "choice ", "option ")
    },
}


def says_x_card(text: str) -> bool:
    return _X_CARD.search(text) is not None


def is_x_card(line: str) -> bool:
    return X_CARD in line


def x_card_line(text: str) -> str:
    """The whole line, since its topic may stand anywhere, with the card spelled as it is typed."""
    return _X_CARD.sub(X_CARD, text)


def after_wake_word(text: str, wake_word: str) -> str | None:
    """What follows the wake word. In the middle of talk it must be clearer than at the start."""
    words, length = words_of(text), len(words_of(wake_word))
    openers = next((i for i, word in enumerate(words[:3]) if word.text not in _OPENERS), 0)
    for first, word in enumerate(words if length else ()):
        about = (words[max(0, first - 1)].text, word.text)  # as in "the narrator said"
        if _DETERMINERS.intersection(about).difference(wake_word.lower().split()):
            continue
        ends = [last.end for last in words[first : first + length + 2]]
        alikes = {end: likeness(text[word.start : end], wake_word) for end in ends}
        # The first of equals: digits add no sound, and belong to the request.
        end, alike = max(alikes.items(), key=lambda pair: pair[1])
        rest = text[end:].lstrip(" ,.:;!?-")
        enough = _WITH_A_PAUSE if text.startswith(",", end) else WAKE_LIKENESS
        if alike > enough if first <= openers else alike > 0.9 and rest:
            return rest
    return None


def short_answer(text: str) -> str | None:
    """A choice's number, "yes", "undo" and the like, as they would be typed."""
    if says_x_card(text):
        return x_card_line(text)
    words = [word.text for word in words_of(text) if word.text not in _CLOSERS]
    said = " ".join(dict.fromkeys(words[1:] if words[1:] and words[0] in _OPENERS else words))
    if said in _ANSWERS:
        return _ANSWERS[said]
    if not said or len(words) > 3 or any(word.isdecimal() for word in words):
        return None
    alike, nearest = max((likeness(said, answer), answer) for answer in _ANSWERS)
    return _ANSWERS[nearest] if alike >= 0.88 else None
