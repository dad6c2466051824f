"""A line cut into lower-case words, numbers and pauses, each with its place in the line."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from narrator.english.numbers import AMOUNTS, ORDINALS, number_of

PAUSES = frozenset(",.?:")

_PIECE = re.compile(
    r"\b[1-9](?:st|nd|rd|th)\b|\d{1,3}(?:,000)+|(?<![\d.])\d+\.\d+(?!\.?\d)|\d+"
    r"|[-=]+>|\bw/o\b|\bw/|(?:\b[^\W\d_]\.){2,}"
    r"|(?:[^\W\d_][\u0300-\u036f]*)+(?:['’][^\W\d_]+)*|[-−–—,;:=/|()\[\].…!?+&%*×@<>]",
    re.IGNORECASE,
)
_LONGEST_NUMBER = 12  # digits; a longer run is kept as a word
_WRITTEN = {
    "+": "plus", "&": "and", "%": "percent", "*": "times", "×": "times", "@": "at", "!": ".",
    "<": "under", ">": "over", "=": ":", "w/": "with", "w/o": "without",
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "wont": "will not", "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "isnt": "is not", "arent": "are not", "wasnt": "was not", "ain't": "is not", "aint": "is not",
    "im": "i am", "ive": "i have", "lets": "let s", "thats": "that s", "whats": "what s",
    "wheres": "where s", "hows": "how s", "whos": "who s", "theres": "there s", "its": "it s",
    "hes": "he s", "shes": "she s", "youre": "you are", "theyre": "they are",
    "gonna": "going to", "wanna": "want to", "gotta": "got to", "imma": "i will",
    "gimme": "give me", "lemme": "let me", "nevermind": "never mind", "nvm": "never mind",
    "u": "you", "ur": "your", "em": "them", "thru": "through", "pls": "please", "plz": "please",
    "thx": "thanks", "ok": "okay", "teh": "the", "hte": "the", "adn": "and", "frm": "from",
    "towards": "toward", "n": "and", "w": "with", "tha": "the",
}  # fmt: skip
_ABBREVIATIONS = frozenset(("vs", "v", "diff", "dif", "dr", "mr", "mrs", "ms", "lt", "sgt", "capt"))
_ENDINGS = {"ll": "will", "m": "am", "d": "would", "re": "are", "ve": "have"}


class Token(NamedTuple):
    text: str
    start: int
    end: int


@lru_cache(maxsize=256)
def tokens(line: str) -> tuple[Token, ...]:
    """Numbers come as digits, contractions written out, and punctuation as one of `PAUSES`."""
    found: list[Token] = []
    for piece in _PIECE.finditer(line):
        said = "," if piece.group().endswith(("->", "=>")) else piece.group()
        if said == "." and found and found[-1].text in _ABBREVIATIONS:
            continue
        for text in _dash(line, piece) if said in "-−–—" else _spelled(said):
            if text not in PAUSES or (found and (text == "?" or found[-1].text not in PAUSES)):
                found.append(Token(text, *piece.span()))
    return _with_digits(found, line)


@lru_cache(maxsize=16384)
def texts(line: str) -> tuple[str, ...]:
    return tuple(token.text for token in tokens(line))


def bare(line: str) -> tuple[str, ...]:
    """The words, with no pauses."""
    return tuple(word for word in texts(line) if word not in PAUSES)


def _dash(line: str, piece: re.Match[str]) -> tuple[str, ...]:
    left, right = line[piece.start() - 1 : piece.start()], line[piece.end() : piece.end() + 1]
    if piece.group() in "-−" and right.isdecimal():
        return ("to",) if left.isdecimal() else ("minus",)
    return () if piece.group() == "-" and left.isalnum() and right.isalnum() else (",",)


@lru_cache(maxsize=4096)
def _spelled(piece: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFKD", piece.replace("…", ",").casefold())
    word = "".join(c for c in letters if not unicodedata.combining(c)).replace("’", "'")
    if word[:1].isdecimal():
        if word[-1].isalpha():
            return (ORDINALS[int(word[0]) - 1],)
        digits = word.replace(",", "")
        return (digits if len(digits) <= _LONGEST_NUMBER else f"#{digits}",)
    word = _WRITTEN.get(word, word)
    if word in PAUSES:
        return (word,)
    if not word[:1].isalpha():
        return (",",)
    head, *endings = re.sub("n't$", " not", word.replace(".", "")).split("'")
    return (*head.split(), *(_ENDINGS.get(ending, ending) for ending in endings if ending))


def _with_digits(words: list[Token], line: str) -> tuple[Token, ...]:
    done: list[Token] = []
    at = 0
    while at < len(words):
        word = words[at]
        length, value = _number_at(words, at, line)
        if value is not None:
            start = word.start
            if word.text in (*AMOUNTS, "hundred", "thousand") and done and done[-1].text == "a":
                start = done.pop().start
                if done and done[-1].text == "half":
                    start, value = done.pop().start, value // 2
            word = Token(str(value), start, words[at + length - 1].end)
        done.append(word)
        at += length
    return tuple(done)


def _number_at(words: list[Token], at: int, line: str) -> tuple[int, int | None]:
    first = words[at].text
    if first in AMOUNTS:
        return 1 + any(word.text == "of" for word in words[at + 1 : at + 2]), AMOUNTS[first]
    found = 1, number_of(first) if first.isalpha() else None
    if found[1] is None:
        return found
    for length, word in enumerate(words[at + 1 : at + 6], start=2):
        # "twenty six-sided dice" are twenty dice.
        if line.startswith("-side", word.end) and line[word.start - 1] == " " and found[1] != 1:
            break
        if word.text != "and":
            value = number_of(" ".join(each.text for each in words[at : at + length]))
            if value is None:
                break
            found = length, value
    return found
