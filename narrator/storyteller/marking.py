"""Whether a sentence written to a pattern is worth showing. The guard says whether it is true."""

import re
from collections import Counter

from narrator.english.words import COMMON, stem, stems, straight, word_set, words
from narrator.storyteller.patterns import Exercise

LEAST_OWN = 2  # in a shaped sentence: meaningful words that are in neither notes nor opening
LEAST_WRITTEN = 2  # words after the opening, in any other
MOST_SPOKEN = 18
COPIED_RUN = 5
COPIED_MEANING = 2  # a run with so few meaningful words is only the frame: "and the air smells of"
MOST_AFTER_COMMA = 9
_OTHER_PRONOUNS = {"he": {"she", "her", "herself"}, "she": {"he", "him", "his", "himself"}}
_ANYONE = frozenset().union(*_OTHER_PRONOUNS.values())
_YOU = word_set("you your")
_MOVES_THE_PLAYER = re.compile(r"\b(?:as|when|whenever|before|after) you\b|\byou on edge\b")
_CALLS_SELF_A_MAN = re.compile(r"\bI(?:'m|'ll be| am| will be| will die) (?:\w+ ){1,2}man\b")
_OPEN_ENDED = word_set("a an the and of each every its his your their")


def flaw(sentence: str, exercise: Exercise, banned: frozenset[str]) -> str | None:
    text = _untagged(sentence, exercise)
    written = text[len(exercise.opening) :]
    shape = exercise.pattern.shape
    if len(words(written)) < LEAST_WRITTEN or (shape and _added(text, exercise) < LEAST_OWN):
        return "adds nothing"
    used = Counter(stem(word) for word in words(text) if word not in COMMON)
    if max(used.values(), default=0) > 1:
        return "repeats itself"
    if _borrows(text, exercise):
        return "borrows from an example"
    if exercise.said_by:
        return _flaw_in_speech(text, written, exercise)
    tail = _tail(text, exercise) if shape or not exercise.opening else words(written)
    if '"' in written or not text.endswith("."):
        return "rambles"
    closing = min(len(tail), len(_tail(text, exercise)))
    if not 0 < closing <= MOST_AFTER_COMMA or tail[-1] in _OPEN_ENDED:
        return "rambles"
    if set(tail) & _OTHER_PRONOUNS.get(exercise.pronoun, _ANYONE):
        return "means someone else"
    if shape and shape.joined and _YOU & set(tail) and not _YOU & set(words(exercise.notes)):
        return "means someone else"
    if exercise.pattern.refrain not in text:
        return "strays from the pattern"
    if _MOVES_THE_PLAYER.search(" ".join(tail)):
        return "plays the player"
    given = _given(exercise) | stems(shape.then if shape else "")
    strays = (word for word in tail if stem(word) not in given)
    return "strays from the scene" if banned.intersection(strays) else None


def _added(text: str, exercise: Exercise) -> int:
    """How many of its meaningful words the model was not given."""
    return len(stems(text) - _given(exercise))


def _given(exercise: Exercise) -> frozenset[str]:
    return stems(f"{exercise.notes} {exercise.opening}")


def _untagged(sentence: str, exercise: Exercise) -> str:
    text = straight(sentence)
    return text[1:].rpartition('"')[0] if exercise.said_by else text


def _borrows(text: str, exercise: Exercise) -> bool:
    examples = exercise.pattern.examples
    theirs = frozenset().union(*(stems(notes) & stems(said) for notes, said in examples.items()))
    if stems(text) & theirs - _given(exercise):
        return True
    if exercise.pattern.shape:  # so plain a phrase may come again, but not whole
        return _bare_tail(text, exercise) in (_bare_tail(e, exercise) for e in examples.values())
    own = words(text)[len(words(exercise.opening)) :]
    runs = (" ".join(own[at : at + COPIED_RUN]) for at in range(len(own) - COPIED_RUN + 1))
    written = " ".join(words(" ".join(examples.values())))
    return any(run in written and len(stems(run)) > COPIED_MEANING for run in runs)


def _tail(text: str, exercise: Exercise) -> list[str]:
    shape = exercise.pattern.shape
    if shape and shape.joined:
        return words(text.partition(" and ")[2])
    return words(text.rpartition(",")[2])


def _bare_tail(text: str, exercise: Exercise) -> list[str]:
    """A copy is still a copy with "he" for "she"."""
    return [word for word in _tail(text, exercise) if word not in _ANYONE]


def _flaw_in_speech(speech: str, written: str, exercise: Exercise) -> str | None:
    if '"' in speech or len(words(speech)) > MOST_SPOKEN or speech[-1] not in ",?!":
        return "rambles"
    if written[:-1].count(",") > 1:  # it is reading the notes back as a list
        return "rambles"
    if any(mine in exercise.notes.casefold() for mine in re.findall(r"\bmy \w+", written)):
        return "means someone else"  # the player's "my"
    if exercise.pronoun != "he" and _CALLS_SELF_A_MAN.search(speech):
        return "means someone else"
    heard = stems(exercise.notes.partition(": ")[2] or exercise.notes)
    return "answers nothing" if exercise.pattern.echoes and not heard & stems(speech) else None
