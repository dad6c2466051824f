"""Whether a sentence written to a pattern is worth showing. The guard says whether it is true."""

import re
from collections import Counter

from narrator.storyteller.patterns import Exercise
from narrator.storyteller.words import COMMON, stem, stems, straight, word_set, words

LEAST_OWN = 2  # meaningful words that are in neither the notes nor the opening
MOST_SPOKEN = 18
COPIED_RUN = 5
MOST_AFTER_COMMA = 9
_OTHER_PRONOUNS = {"he": {"she", "her", "herself"}, "she": {"he", "him", "his", "himself"}}
_ANYONE = frozenset().union(*_OTHER_PRONOUNS.values())
_MOVES_THE_PLAYER = re.compile(r"\b(?:as|when|whenever|before|after) you\b|\byou on edge\b")
_OPEN_ENDED = word_set("a an the and of each every its his your their")


def flaw(sentence: str, exercise: Exercise, banned: str) -> str | None:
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
    tail = _tail(text)
    if not text.endswith(".") or not 0 < len(tail) <= MOST_AFTER_COMMA or tail[-1] in _OPEN_ENDED:
        return "rambles"
    if set(tail) & _OTHER_PRONOUNS.get(exercise.pronoun, _ANYONE):
        return "means someone else"
    if _MOVES_THE_PLAYER.search(" ".join(tail)):
        return "plays the player"
    strays = (word for word in tail if stem(word) not in given)
    return "strays from the scene" if word_set(banned).intersection(strays) else None


def _borrows(text: str, exercise: Exercise) -> bool:
    examples = exercise.pattern.examples
    theirs = frozenset().union(*(stems(notes) & stems(said) for notes, said in examples.items()))
    if stems(text) & theirs - stems(exercise.notes):
        return True
    if exercise.pattern.shape:  # so plain a phrase may come again, but not whole
        return any(_bare_tail(text) == _bare_tail(example) for example in examples.values())
    own = words(text)[len(words(exercise.opening)) :]
    runs = (" ".join(own[at : at + COPIED_RUN]) for at in range(len(own) - COPIED_RUN + 1))
    written = " ".join(words(" ".join(examples.values())))
    return any(run in written for run in runs)


def _tail(text: str) -> list[str]:
    return words(text.rpartition(",")[2])


def _bare_tail(text: str) -> list[str]:
    """A copy is still a copy with "he" for "she"."""
    return [word for word in _tail(text) if word not in _ANYONE]


def _flaw_in_speech(speech: str, exercise: Exercise) -> str | None:
    if '"' in speech or len(words(speech)) > MOST_SPOKEN or speech[-1] not in ",?!":
        return "rambles"
    heard = stems(exercise.notes.rpartition(": ")[2])
    return "answers nothing" if exercise.pattern.echoes and not heard & stems(speech) else None
