"""Whether a sentence written to a pattern is worth showing. The guard says whether it is true."""

import re
from collections import Counter

from narrator.storyteller.patterns import Exercise
from narrator.storyteller.words import COMMON, stem, stems, straight, words

LEAST_OWN = 2  # meaningful words that are in neither the notes nor the opening
MOST_SPOKEN = 18
COPIED_RUN = 5
# What the grammar lets through, and English does not.
_GARBLED = re.compile(
    r"\ba [aeiou]|(?<!\bhis)(?<!\bher)(?<!\byour)(?<!\btheir) own\b"
    r"|\b(\w+) \1\b|\b(?:behind|down|off|over|up) (?:of|behind|down|off|over|up)\b"
)


def flaw(sentence: str, exercise: Exercise) -> str | None:
    text = straight(sentence)
    if exercise.said_by:
        text = text[1:].rpartition('"')[0]
    given = stems(f"{exercise.notes} {exercise.opening}")
    used = Counter(stem(word) for word in words(text) if word not in COMMON)
    if len(used.keys() - given) < LEAST_OWN:
        return "adds nothing"
    if max(used.values()) > 1:
        return "repeats itself"
    if _borrows(text, exercise):
        return "borrows from an example"
    if exercise.said_by:
        return _flaw_in_speech(text, exercise)
    return "garbled" if not text.endswith(".") or _GARBLED.search(text.casefold()) else None


def _borrows(text: str, exercise: Exercise) -> bool:
    examples = exercise.pattern.examples
    if exercise.pattern.shape:  # the wordbook keeps their things out, and their phrases may return
        return any(_tail(text) == _tail(example) for example in examples.values())
    theirs = frozenset().union(*(stems(notes) & stems(said) for notes, said in examples.items()))
    own = words(text)[len(words(exercise.opening)) :]
    runs = (" ".join(own[at : at + COPIED_RUN]) for at in range(len(own) - COPIED_RUN + 1))
    written = " ".join(words(" ".join(examples.values())))
    return bool(stems(text) & theirs - stems(exercise.notes)) or any(r in written for r in runs)


def _tail(text: str) -> list[str]:
    return words(text.partition(",")[2])


def _flaw_in_speech(speech: str, exercise: Exercise) -> str | None:
    if '"' in speech or len(words(speech)) > MOST_SPOKEN or speech[-1] not in ",?!":
        return "rambles"
    heard = stems(exercise.notes.rpartition(": ")[2])
    return "answers nothing" if exercise.pattern.echoes and not heard & stems(speech) else None
