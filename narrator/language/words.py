"""A line cut into plain lower-case words, numbers and pauses."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from jellyfish import damerau_levenshtein_distance
from text_to_num import text2num

PAUSES = frozenset(",.?")

_PIECE = re.compile(
    r"[1-4](?:st|nd|rd|th)\b|\d{1,3}(?:,000)+|(?<![\d.])\d+\.\d+(?!\.?\d)|\d+"
    r"|\bw/o\b|\b[wW]/|(?:\b[^\W\d_]\.){2,}"
    r"|[^\W\d_]+(?:['’][^\W\d_]+)*|[-−–—,;:=/|()\[\].…!?+&%*×@>]"
)
_SPELLINGS = {
    "+": "plus", "&": "and", "n": "and", "%": "percentile", "*": "x", "×": "x", "@": "at",
    "!": ".", "…": ",", "w/": "with", "w": "with", "w/o": "without", "u": "you", "ur": "your",
    "1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth",
    "can't": "can not", "cant": "can not", "cannot": "can not", "won't": "will not",
    "wont": "will not", "dont": "do not", "doesnt": "does not", "didnt": "did not",
    "isnt": "is not", "arent": "are not", "im": "i am", "ive": "i have", "ill": "i will",
    "id": "i would", "lets": "let s", "thats": "that s", "whats": "what s", "its": "it s",
    "hes": "he s", "shes": "she s", "youre": "you are", "gonna": "going to", "wanna": "want to",
    "gimme": "give me", "lemme": "let me", "gotta": "got to", "nevermind": "never mind",
    "nvm": "never mind", "teh": "the", "tha": "the", "hte": "the", "th": "the",
    "da": "the", "fron": "from", "frmo": "from", "fro": "from", "frm": "from", "form": "from",
    "fom": "from", "adn": "and", "nad": "and", "nd": "and", "whit": "with", "wiht": "with",
    "wth": "with", "wtih": "with", "hsi": "his", "thier": "their", "pol": "pool", "poll": "pool",
    "ppol": "pool", "rol": "roll", "rll": "roll", "role": "roll", "roles": "rolls", "rols": "rolls",
    "hlp": "help", "hlps": "helps", "halp": "help", "halps": "helps", "hepl": "help", "tow": "two",
    "thre": "three", "fuor": "four", "foru": "four", "fiev": "five", "dices": "dice",
    "dise": "dice", "pls": "please", "plz": "please",
}  # fmt: skip
_ENDINGS = {"ll": "will", "m": "am", "d": "would", "re": "are", "ve": "have"}
_AMOUNTS = {"couple": 2, "pair": 2, "single": 1, "dozen": 12}
_SUFFIX = re.compile(r"(?<=...)(?:ing|ion|ive|ies|ed|es|er|or|ie|s|e|y)$")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    start: int  # where it stands in the line
    end: int


def split(line: str) -> list[Word]:
    """Numbers come as digits, and each run of punctuation as one of `PAUSES`."""
    words: list[Word] = []
    for piece in _PIECE.finditer(line):
        said = piece.group()
        for text in _dash(line, piece, words) if said in "-−–—" else _spell(said):
            if text not in PAUSES or (words and (text == "?" or words[-1].text not in PAUSES)):
                words.append(Word(text, *piece.span()))
    return _with_digits(words, line)


def texts(line: str) -> tuple[str, ...]:
    return tuple(word.text for word in split(line))


def stem(word: str) -> str:
    """The same for "hide", "hides" and "hiding"."""
    root = _SUFFIX.sub("", word)
    return root[:-1] if len(root) > 3 and root[-1] == root[-2] else root


def slips(typed: str, meant: str) -> int:
    """How many keys went astray; anything above three counts as four."""
    if abs(len(typed) - len(meant)) > 3:
        return 4
    return min(damerau_levenshtein_distance(typed, meant), 4)


def _dash(line: str, piece: re.Match[str], before: list[Word]) -> tuple[str, ...]:
    left, right = line[: piece.start()][-1:], line[piece.end() : piece.end() + 1]
    after_die = len(before) > 1 and before[-2].text == "d" and before[-1].text.isdecimal()
    if after_die and line[piece.end() :].lstrip()[:1].isdecimal():
        return ("minus",)
    if piece.group() in "-−" and right.isdecimal() and not left.isalnum():
        return ("minus",)
    joins = left.isalnum() and right.isalnum() and not (left + right).isdecimal()
    return () if joins and piece.group() == "-" else (",",)


@lru_cache(maxsize=4096)
def _spell(piece: str) -> tuple[str, ...]:
    letters = unicodedata.normalize("NFD", _SPELLINGS.get(piece, piece).casefold())
    word = "".join(c for c in letters if not unicodedata.combining(c)).replace("’", "'")
    if word[:1].isdecimal() and word not in _SPELLINGS:
        return (word.replace(",", ""),)
    if word in PAUSES:
        return (word,)
    word = _SPELLINGS.get(word, word).replace(".", "")
    if not word[:1].isalpha():
        return (",",)
    if word.endswith("n't"):
        word = word[:-3] + " not"
    head, *endings = word.split("'")
    return (*head.split(), *(_ENDINGS.get(ending, ending) for ending in endings if ending))


@lru_cache(maxsize=4096)
def _value(words: str) -> int | None:
    try:
        return int(text2num(words, "en")) if words not in ("o", "oh", "and") else None
    except ValueError:
        return None


def _with_digits(words: list[Word], line: str) -> list[Word]:
    done: list[Word] = []
    at = 0
    while at < len(words):
        length, value = _number_at(words, at, line)
        word = words[at]
        if value is not None:
            takes_article = word.text in (*_AMOUNTS, "hundred", "thousand")
            if takes_article and done and done[-1].text == "a":
                done.pop()
                if done and done[-1].text == "half":
                    value //= 2
                    done.pop()
            word = Word(str(value), word.start, words[at + length - 1].end)
        done.append(word)
        at += length
    return done


def _number_at(words: list[Word], at: int, line: str) -> tuple[int, int | None]:
    first = words[at].text
    if first in _AMOUNTS:
        return 1 + any(word.text == "of" for word in words[at + 1 : at + 2]), _AMOUNTS[first]
    found = 1, _value(first) if first.isalpha() else None
    if found[1] is None:
        return found
    for length, word in enumerate(words[at + 1 : at + 6], start=2):
        # "twenty six-sided dice" are twenty dice.
        if line.startswith("-side", word.end) and line[word.start - 1] == " " and found[1] != 1:
            break
        if word.text == "and":
            continue
        value = _value(" ".join(each.text for each in words[at : at + length]))
        if value is None:
            break
        found = length, value
    return found
