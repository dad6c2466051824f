"""The notation of a phrase's sentences: `(a|b)`, `[a]`, `{field}` and `{list:field}`."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from narrator.core.data import UserError
from narrator.language.words import PAUSES, texts

_PIECE = re.compile(r"\{[^{}]*\}|[()\[\]|{}]|[^()\[\]|{}]+")
_CLOSERS = {"(": ")", "[": "]"}
_DEEPEST = 20


@dataclass(frozen=True, slots=True)
class Slot:
    list: str
    field: str


@dataclass(frozen=True, slots=True)
class Either:
    options: tuple[tuple["Part", ...], ...]


Part = str | Slot | Either


@lru_cache(maxsize=1024)
def parse(sentence: str) -> Either:
    try:
        return _options(iter(_PIECE.findall(sentence)), "", 0)
    except ValueError:
        raise UserError(f'The brackets do not pair up in the phrase "{sentence}".') from None


def literals(part: Part) -> Iterator[str]:
    if isinstance(part, str):
        yield part
    elif isinstance(part, Either):
        for option in part.options:
            for each in option:
                yield from literals(each)


def _options(pieces: Iterator[str], closer: str, depth: int) -> Either:
    options: list[list[Part]] = [[]]
    for piece in pieces:
        if piece == closer:
            return Either((*map(tuple, options), *([()] if closer == "]" else [])))
        if piece in ")]}" or piece == "{" or depth > _DEEPEST:
            raise ValueError(piece)
        if piece in _CLOSERS:
            options[-1].append(_options(pieces, _CLOSERS[piece], depth + 1))
        elif piece == "|":
            options.append([])
        elif piece.startswith("{"):
            names = piece[1:-1].split(":")
            options[-1].append(Slot(names[0].strip(), names[-1].strip()))
        else:
            options[-1] += [word for word in texts(piece) if word not in PAUSES]
    if closer:
        raise ValueError(closer)
    return Either(tuple(map(tuple, options)))
