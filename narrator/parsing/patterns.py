"""The notation of sentences, and the tree of next words that a set of them makes."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from narrator.core.data import UserError
from narrator.english.tokens import bare

ARTICLES = frozenset(("a", "an", "the"))

_PIECE = re.compile(r"\{[^{}]*\}|<[\w-]+>|[()\[\]|{}]|[^()\[\]|{}<]+")
_CLOSERS = {"(": ")", "[": "]"}
_DEEPEST = 20


class Slot(NamedTuple):
    list: str
    field: str


@dataclass(frozen=True, eq=False)
class Either:
    options: tuple[tuple["Piece", ...], ...]


Piece = str | Slot | Either
PAUSE = Slot("pause", "")


def parse(sentence: str, rules: Mapping[str, Either]) -> Either:
    try:
        return _options(iter(_PIECE.findall(sentence)), rules, "", 0)
    except ValueError:
        raise UserError(f'The brackets do not pair up in the phrase "{sentence}".') from None
    except KeyError as error:
        raise UserError(f'There is no rule <{error.args[0]}> for "{sentence}".') from None


def literals(piece: Piece) -> Iterator[str]:
    if isinstance(piece, str):
        yield piece
    elif isinstance(piece, Either):
        for option in piece.options:
            for each in option:
                yield from literals(each)


def _options(parts: Iterator[str], rules: Mapping[str, Either], closer: str, depth: int) -> Either:
    options: list[list[Piece]] = [[]]
    for part in parts:
        if part == closer:
            return Either((*map(tuple, options), *([()] if closer == "]" else [])))
        if part in ")]}" or part == "{" or depth > _DEEPEST:
            raise ValueError(part)
        if part in _CLOSERS:
            options[-1].append(_options(parts, rules, _CLOSERS[part], depth + 1))
        elif part == "|":
            options.append([])
        elif part.startswith("{"):
            names = part[1:-1].split(":")
            options[-1].append(Slot(names[0].strip(), names[-1].strip()))
        elif part.startswith("<"):
            options[-1].append(PAUSE if part == "<pause>" else rules[part[1:-1]])
        else:
            options[-1] += [Either(((w,), ())) if w in ARTICLES else w for w in bare(part)]
    if closer:
        raise ValueError(closer)
    return Either(tuple(map(tuple, options)))


Rest = tuple[tuple[Piece, ...], int]  # what is left of a sentence, and the number of its phrase


class Branches(NamedTuple):
    words: dict[str, "Node"]
    slots: dict[Slot, "Node"]
    ends: tuple[int, ...]  # the phrases that may end here


class Node:
    """A place in many sentences at once. It grows only where a line leads."""

    def __init__(self, rests: Iterable[Rest]) -> None:
        self._rests = list(rests)

    @cached_property
    def branches(self) -> Branches:
        words: dict[str, list[Rest]] = {}
        slots: dict[Slot, list[Rest]] = {}
        ends: set[int] = set()
        seen: set[Rest] = set()
        open_rests = self._rests[::-1]
        while open_rests:
            rest = pieces, phrase = open_rests.pop()
            if rest in seen:
                continue
            seen.add(rest)
            if not pieces:
                ends.add(phrase)
            elif isinstance(first := pieces[0], Either):
                open_rests += [(option + pieces[1:], phrase) for option in first.options[::-1]]
            elif isinstance(first, Slot):
                slots.setdefault(first, []).append((pieces[1:], phrase))
            else:
                words.setdefault(first, []).append((pieces[1:], phrase))
        return Branches(
            {word: Node(rests) for word, rests in words.items()},
            {slot: Node(rests) for slot, rests in slots.items()},
            tuple(sorted(ends)),
        )
