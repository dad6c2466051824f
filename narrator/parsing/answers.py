"""Which of the choices on offer a line picks, word for word."""

import re
from collections.abc import Sequence

from narrator.core.view import Choice, Map
from narrator.core.vocabulary import Phrase, Vocabulary
from narrator.english.tokens import bare
from narrator.parsing.description import cue
from narrator.parsing.grammar import phrases_in, words_in
from narrator.parsing.reader import read_phrase

LAST = -1
_SQUARE = re.compile(r"\b([a-z])([1-9]\d?)\b", re.IGNORECASE)
_LONGEST = 8  # words of a number, a yes or a no


def number_in(text: str) -> int | None:
    """ "2", "option two", "the second one", or LAST."""
    said = _short(text, "picks")
    return None if said is None else int(said.get("number", LAST))


def reply_in(text: str) -> str | None:
    """One of yes, roll, no and cancel."""
    said = _short(text, "replies")
    return None if said is None else str(said["type"])


def _short(text: str, table: str) -> dict[str, str] | None:
    if len(bare(text)) > _LONGEST or "?" in text:
        return None
    spoken = read_phrase(text, phrases_in("answers", table))
    return spoken.fields if spoken else None


def takes_yes(question: str, labels: Sequence[str]) -> bool:
    """Whether "yes" picks the first answer. It says nothing to "Brace or Braugher?"."""
    words = set(bare(question))
    return (
        len(labels) == 1
        or labels[0] in question
        or words.isdisjoint(("or", "which", "who", "what", "how"))
    )


def square_in(text: str, chart: Map | None) -> tuple[int, int] | None:
    """The column and row of "go to C5"."""
    found = _SQUARE.findall(text)
    if chart is None or len(found) != 1 or "?" in text:
        return None
    x, y = ord(found[0][0].lower()) - ord("a"), int(found[0][1]) - 1
    rest = set(bare(_SQUARE.sub("", text)))
    # "d6" alone is a die.
    whole = rest <= words_in("answers", "padding") | words_in("answers", "travel") and (
        rest or found[0][0] != "d"
    )
    return (x, y) if whole and x < chart.width and y < chart.height else None


def square_name(x: int, y: int) -> str:
    return f"{chr(ord('A') + x)}{y + 1}"


def by_label(text: str, labels: Sequence[str]) -> list[int]:
    """The numbers of the labels that the line repeats."""
    return [number for number, label in enumerate(labels, 1) if bare(label) == bare(text)][:1]


def by_difference(text: str, labels: Sequence[str]) -> list[int]:
    """The one label that the line names by what sets it apart: "Brace", of two whole rolls."""
    sets = [set(bare(label)) for label in labels]
    said = set(bare(text)) - (words_in("answers", "padding") - {"1"})
    found = [
        n for n, words in enumerate(sets, 1) if said and said <= words - set.intersection(*sets)
    ]
    return found if len(found) == 1 else []


def picked(
    text: str, choices: Sequence[Choice], question: str, vocabulary: Vocabulary
) -> list[int]:
    """The numbers of the choices that the whole line could mean."""
    if found := by_label(text, [choice.label for choice in choices]):
        return found
    if "?" in text or not choices:
        return []
    return _by_replies(text, choices, question, vocabulary) or [
        number for number, choice in enumerate(choices, 1) if _in_own_words(text, choice)
    ]


def _by_replies(
    text: str, choices: Sequence[Choice], question: str, vocabulary: Vocabulary
) -> list[int]:
    asked = [r for r in vocabulary.replies if any(_holds(question, words) for words in r.questions)]
    for replies in (*asked, *(each for each in vocabulary.replies if not each.questions)):
        phrases = [
            Phrase(sentences=sentences, command={"type": keys})
            for keys, sentences in replies.sentences.items()
            if any(_has(choice, key) for key in keys.split("|") for choice in choices)
        ]
        spoken = read_phrase(text, phrases, vocabulary) if phrases else None
        if spoken is None:
            continue
        names = [r.term.name for r in vocabulary.rollers if r.id == spoken.fields.get("character")]
        for key in spoken.fields["type"].split("|"):
            if found := [
                number
                for number, choice in enumerate(choices, 1)
                if _has(choice, key) and all(_holds(choice.label, name) for name in names)
            ]:
                return found
    return []


def _holds(text: str, words: str) -> bool:
    return f" {' '.join(bare(words))} " in f" {' '.join(bare(text))} "


def _has(choice: Choice, key: str) -> bool:
    """A key with a space is looked for in the label too."""
    if key in choice.cues or any(key == f"<{move.command.type}>" for move in choice.moves):
        return True
    return " " in key and _holds(choice.label, key)


def _in_own_words(text: str, choice: Choice) -> bool:
    """The line says a cue or a part of the label, and nothing that the choice does not."""
    head, _, tail = choice.label.partition(":")
    keys = [*choice.cues, choice.label, tail]
    opening = head.partition(",")[0]
    keys += [opening] if len(choice.moves) == 1 and " " in opening else []
    said, padding = (
        set(cue(text)),
        set(cue(" ".join(sorted(words_in("answers", "padding") - {"1", "one"})))),
    )
    own = {word for key in keys for word in cue(key)}
    whole = any(key and set(cue(key)) - {"a", "an", "the"} <= said for key in keys)
    meant = [word for word in cue(text) if word not in padding]
    return whole and said <= own | padding and len(meant) == len(set(meant))
