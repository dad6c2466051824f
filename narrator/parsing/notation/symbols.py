"""A line cut into the terminals of notation.lark."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any

from narrator.english.numbers import PLURALS
from narrator.english.tokens import tokens

if TYPE_CHECKING:
    from lark import Lark

_LONGEST = 4  # words in a terminal
_PIECE = re.compile(r"\d{1,3}(?:,000)+|\d*\.\d+|\d+|[^\W\d_]+(?:'[^\W\d_]+)?|[<>]=|\S")
_PLURALS = {**PLURALS, "eights": 8, "tens": 10, "twelves": 12, "twenties": 20}
_PAUSES = frozenset(",.;:?!…—–\"“”'`[]")
# Only straight after dice is "!" an explosion, and "d1" a die to drop.
_DICE_SO_FAR = re.compile(r"d(?:\d+|f|%)(?:[a-z!<>=]+\d*)*$")


@dataclass(frozen=True, slots=True)
class Symbol:
    kind: str  # a terminal, PAUSE, or WORD for what the grammar does not know
    text: str
    start: int
    end: int


@cache
def grammar() -> "Lark":
    from lark import Lark, Token
    from lark.lexer import Lexer

    class Given(Lexer):
        def __init__(self, _: object) -> None:
            pass

        def lex(self, kinds: Any) -> Iterator[Token]:  # type: ignore[override]
            return (Token(kind, str(place)) for place, kind in enumerate(kinds))

    source = files(__package__).joinpath("notation.lark").read_text("utf-8")
    return Lark(source, start="roll", lexer=Given, ambiguity="explicit")


@cache
def _terminals() -> re.Pattern[str]:
    named = (f"(?P<{each.name}>{each.pattern.to_regexp()})" for each in grammar().terminals)
    return re.compile("|".join(named))


@lru_cache(maxsize=4096)
def _kind(phrase: str) -> str | None:
    match = _terminals().fullmatch(phrase)
    return match.lastgroup if match else None


def symbols(line: str, difficulties: Mapping[str, int]) -> list[Symbol]:
    """The longest terminal wins. `line` is in lower case."""
    pieces = list(_with_digits(_pieces(line), line))
    found: list[Symbol] = []
    at = 0
    while at < len(pieces):
        symbol, length = pieces[at], 1
        for size in range(min(_LONGEST, len(pieces) - at), 0, -1) if symbol.kind == "WORD" else ():
            phrase = " ".join(piece.text for piece in pieces[at : at + size])
            kind = "DIFFICULTY" if phrase in difficulties else _kind(phrase)
            if kind:
                text = str(difficulties.get(phrase, phrase))
                symbol, length = Symbol(kind, text, symbol.start, pieces[at + size - 1].end), size
                break
        found.append(_in_context(symbol, found[-1]) if found else symbol)
        at += length
    return found


def _in_context(symbol: Symbol, before: Symbol) -> Symbol:
    changes = before.kind in ("BANG", "REROLL", "REROLL_ONCE") and before.end == symbol.start
    if changes and symbol.text in ("<", "<=", ">", ">="):
        return replace(symbol, kind="JOINED")
    if symbol.kind == "SIDED" and before.kind != "NUMBER":
        return replace(symbol, kind="WORD")
    return symbol


def _pieces(line: str) -> Iterator[Symbol]:
    for match in _PIECE.finditer(line):
        text, (start, end) = match[0].replace(",0", "0").replace("−", "-"), match.span()
        before, after = line[max(start - 24, 0) : start], line[end : end + 1]
        follows_dice = text in "!d" and bool(_DICE_SO_FAR.search(before))
        if text == "-" and _is_hyphen(before, line[end : end + 6]):
            continue
        if text == "d" and follows_dice and before[-1] != "x" and after.isdecimal():
            text = "dl"
        is_dash = text == "–" and line[end:].lstrip()[:1].isdecimal()
        is_pause = text in _PAUSES and not follows_dice and not is_dash
        yield Symbol("PAUSE" if is_pause else "WORD", "-" if is_dash else text, start, end)


def _is_hyphen(before: str, after: str) -> bool:
    """As in "d-20", "6-sided" and "twenty-one"; not in "4df-1" or "2d6-d4"."""
    if after[:1].isdecimal():
        return bool(re.search(r"(?<![a-z])d$", before))
    return before[-1:].isalnum() and after[:2].isalpha()


def _with_digits(pieces: Iterable[Symbol], line: str) -> Iterator[Symbol]:
    # With the hyphen, "twenty six-sided dice" are twenty dice.
    numbers = [t for t in tokens(line.replace(" sided dice", "-sided dice")) if t.text.isdecimal()]
    spelled = {number.start: number for number in numbers if line[number.start].isalpha()}
    done = 0
    for piece in pieces:
        if number := spelled.get(piece.start):
            done = number.end
            yield replace(piece, text=number.text, end=done)
        elif piece.start >= done:
            yield replace(piece, text=str(_PLURALS.get(piece.text, piece.text)))
