"""Cuts a line into marks: names, amounts, helpers, corrections and the words between."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from narrator.core.vocabulary import Vocabulary
from narrator.language import patterns, wording
from narrator.language.lexicon import Fit
from narrator.language.mentions import Mention, lexicon_of
from narrator.language.words import PAUSES, slips

_SYMBOLS = {"character": "NAME", "trait": "TERM", "tag": "TERM", "foe": "FOE", "stance": "STANCE"}
_NOT_SLIPS = ("threw", "helms", "heaps", "dives", "given", "verses", "speeding", "sending")
_POOL_WORDS = ("pool", "from", "dice", "die")


@dataclass(slots=True)
class Mark:
    kind: str  # a kind in `patterns.MARKS`, a symbol in lower case, "pause" or "small"
    said: str
    number: int | None = None
    mentions: tuple[Mention, ...] = ()
    groups: Mapping[str, str] = field(default_factory=dict)
    lead_in: str = ""  # the filler just before it
    place: int = 0  # of its first symbol in the line
    end: int = 0
    idle: bool = False  # misheard or mere story, so its own words say nothing of the roll

    @property
    def mention(self) -> Mention:
        return self.mentions[0]

    def says(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.said.split())


@dataclass(frozen=True, slots=True)
class _Symbol:
    text: str
    said: str
    mention: Mention | None = None
    level: int | None = None


def scan(words: Sequence[str], vocabulary: Vocabulary) -> tuple[str, list[Mark]]:
    """The line in symbols, and its marks without the filler."""
    symbols = list(_symbols(words, vocabulary))
    line = " ".join(symbol.text for symbol in symbols)
    marks: list[Mark] = []
    at = offset = 0
    lead_in = ""
    while at < len(symbols):
        mark, length = _mark(line, offset, symbols, at)
        if mark.kind == "filler":
            lead_in = mark.said
        elif not (
            mark.kind == "pause" and mark.said == "," and marks and marks[-1].kind == "pause"
        ):
            mark.lead_in, mark.place, mark.end, lead_in = lead_in, at, at + length, ""
            marks.append(mark)
        offset += sum(len(symbol.text) + 1 for symbol in symbols[at : at + length])
        at += length
    return line, marks


def as_sorted(line: str, marks: Sequence[Mark]) -> str:
    """The line with WORD for whatever has turned out to be a plain word, or was misheard."""
    symbols = line.split()
    for mark in marks:
        if mark.kind == "word" or mark.idle:
            symbols[mark.place : mark.end] = ["WORD"] * (mark.end - mark.place)
    return " ".join(symbols)


@cache
def pattern(source: str) -> re.Pattern[str]:
    """Compiled on first use, to match whole words."""
    return re.compile(rf"(?<!\S)(?:{source})(?:(?<= )|(?!\S))")


def _mark(line: str, offset: int, symbols: list[_Symbol], at: int) -> tuple[Mark, int]:
    first = symbols[at]
    if first.text in PAUSES:
        return Mark("pause", first.text), 1
    # Compiling patterns is most of a launch, so one is tried only if it holds the opening word.
    ahead = (each.text for each in symbols[at : at + 4] if each.text not in ("NAME", ","))
    opening = next(ahead, "NAME") if first.text == "NAME" else first.text
    clues: tuple[str, ...] = ("\\d", "1") if opening[0].isdecimal() else (opening,)
    if first.text == "NAME":
        clues = ("\\w",) if opening == "TERM" else ("\\w", *clues)
    if first.text not in ("TERM", "WORD", "FOE", "STANCE"):
        for kind, source in patterns.MARKS:
            could_fit = any(clue in source for clue in clues)
            if could_fit and (match := pattern(source).match(line, offset)):
                length = len(match.group().split())
                return _matched(kind, match, symbols[at : at + length]), length
    kind = first.text.lower() if first.text.isupper() else "small"
    return Mark(kind, first.said, mentions=(first.mention,) if first.mention else ()), 1


def _matched(kind: str, match: re.Match[str], symbols: list[_Symbol]) -> Mark:
    groups = {name: text for name, text in match.groupdict().items() if text}
    amount = groups.get("n", groups.get("m", "")).rpartition(" ")[2]
    number = int(amount) if amount.isdecimal() else patterns.HOMOPHONES.get(amount)
    if number is None:
        number = next((symbol.level for symbol in symbols if symbol.level is not None), None)
    mentions = tuple(each.mention for each in symbols if each.mention and each.text == "NAME")
    return Mark(kind, " ".join(symbol.said for symbol in symbols), number, mentions, groups)


def _symbols(words: Sequence[str], vocabulary: Vocabulary) -> Iterator[_Symbol]:
    lexicon = lexicon_of(vocabulary)
    levels = {word.casefold(): level for word, level in vocabulary.difficulties.items()}
    seen: list[str] = []
    at = 0
    while at < len(words):
        found = lexicon.at(words, at)
        end = at + (found.length if found else 1)
        if found and words[end - 1].isdecimal() and set(words[end : end + 1]) & set(_POOL_WORDS):
            found = lexicon.at(words[: end - 1], at)  # "the alien, two from my pool"
        word = words[at]
        if not found or (found.length == 1 and found.fit > Fit.SHORT) or word in levels:
            word = _respelled(word, tuple(levels))
        if word in levels and not (found and found.length > 1):
            symbol = _Symbol("LEVEL", word, level=levels[word])
        elif found and word == words[at] and not _is_grammar(words, at, found, seen):
            said = " ".join(words[at : at + found.length])
            symbol = _Symbol(_SYMBOLS[_kind_of(found, seen)], said, found)
        else:
            known = word in wording.COMMON or not word[0].isalpha()
            symbol = _Symbol(word if known else "WORD", word)
        at += symbol.mention.length if symbol.mention else 1
        is_adverb = symbol.text == "WORD" and word.endswith("ly") and seen[-1:] == ["NAME"]
        if not is_adverb:  # "Brace grudgingly helps"
            seen.append(symbol.text)
            yield symbol


def _kind_of(found: Mention, seen: list[str]) -> str:
    """A slip that could be a name or a tag is the name until someone has been named."""
    is_name = any(n.kind == "character" and fit <= Fit.TYPO for n, fit in found.fits.items())
    if is_name and found.fit > Fit.EXACT and "NAME" not in seen and "TERM" not in seen:
        return "character"
    return found.best[0].kind


def _is_grammar(words: Sequence[str], at: int, found: Mention, seen: list[str]) -> bool:
    """A trait may be called Target, and still "target four" names the difficulty."""
    if found.length > 1:
        return False
    if words[at] in wording.EXCLAMATIONS:
        return "TERM" not in seen and found.fit > Fit.EXACT
    ahead = " ".join(words[at : at + 5])
    states_difficulty = re.match(r"target (number|(of |is )?\d+(?! (pool|from|di(c?)e)))", ahead)
    return bool(states_difficulty) and ("TERM" in seen or "NAME" not in seen or "number" in ahead)


@lru_cache(maxsize=2048)
def _respelled(word: str, levels: tuple[str, ...]) -> str:
    if len(word) < 4 or word in wording.COMMON or word in levels:
        return word
    for meant in (*wording.KEYWORDS, *levels):
        if word[0] != meant[0] or (len(word) == 4 == len(meant) and set(word) - set(meant)):
            continue
        if slips(word, meant) == 1 and word not in _NOT_SLIPS:
            return meant
    return next((m for m in ("difficulty", *levels) if len(m) > 8 and slips(word, m) == 2), word)
