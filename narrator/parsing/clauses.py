"""A player's sentence cut into clauses, each with what it is for and the place of its verb."""

from collections.abc import Iterator
from typing import NamedTuple

from narrator.english.tokens import PAUSES
from narrator.english.words import COMMON, stem
from narrator.parsing.chart import opening
from narrator.parsing.grammar import phrases_in, words_in
from narrator.parsing.line import JOINTS, Line

_ENDS = ("", ".", "?")


class Clause(NamedTuple):
    kind: str  # a key of `openings` in intents.toml, or "" if it opens in no known way
    verb: int


def clauses(line: Line) -> Iterator[Clause]:
    """What follows a question or a verb of speech, to the end of its sentence, is part of that."""
    lead, speaking = words_in("intents", "lead"), set(map(stem, words_in("intents", "speaking")))
    first, quoted, resumes = True, False, 0
    for at, word in enumerate(line.words):
        before = line.word(at - 1)
        if before in _ENDS:
            first, quoted = True, False
        if word in PAUSES or word in lead or quoted or at < resumes:
            continue
        follows = before in PAUSES or before in JOINTS or before == "so"
        own = word in ("i", "we", "let") and before not in words_in("intents", "within")
        if (first or follows or own) and (clause := _clause(line, at, first)):
            yield clause
            speaks = clause.kind in ("act", "") and stem(line.word(clause.verb)) in speaking
            quoted, resumes = speaks or clause.kind in ("question", "wish"), clause.verb
        elif before in JOINTS and stem(word) in speaking:
            yield Clause("act", at)
            quoted = True
        first = False


def _clause(line: Line, at: int, first: bool) -> Clause | None:
    match = opening(line, at, phrases_in("intents", "openings"))
    if match and (first or match.kind != "question" or match.end > at + 1 or "?" in line.words):
        verb = _verb(line, match.end)
        if match.kind == "remark" and line.word(match.end - 1) in ("am", "are"):
            return Clause("act" if line.word(verb).endswith("ing") else "remark", verb)
        return Clause(match.kind, verb)
    third = line.words[at] in ("he", "she") or line.context.speaker in line.people.get(at, ())
    verb = _verb(line, at + 1)
    if third and line.word(verb).endswith("s"):
        return Clause("remark" if line.word(verb) in ("s", "is", "was", "has") else "act", verb)
    named = at in line.people and line.word(at + 1) not in COMMON
    return Clause("", _verb(line, at)) if first and not named else None


def _verb(line: Line, at: int) -> int:
    manner = words_in("intents", "manner")
    while (word := line.word(at)) in manner or (word.endswith("ly") and len(word) > 5):
        at += 1
    return at
