"""The grammar's data: grammar.toml, and any phrases made ready to match."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from narrator.content.text_files import read_toml
from narrator.core.vocabulary import Phrase, Vocabulary
from narrator.english.spelling import is_slip
from narrator.english.words import COMMON, word_set
from narrator.parsing.patterns import Either, Node, literals, parse

SLIP = 6  # the cost of a mistyped word

_CONTRACTED = {"s": ("is", "has", "us"), "are": ("is",), "have": ("has",)}
_SHORTEST_COMPLETED = 4  # letters; anything shorter is quicker to type


class WordLists(NamedTuple):
    """grammar.toml says what each is for."""

    hesitations: frozenset[str]
    telling: frozenset[str]
    remarks: frozenset[str]
    questions: frozenset[str]
    links: frozenset[str]
    reasons: frozenset[str]


class Builtin(NamedTuple):
    words: WordLists
    rules: dict[str, Either]
    parts: tuple[Phrase, ...]


@cache
def builtin() -> Builtin:
    file = read_toml(Path(__file__).with_suffix(".toml"))
    rules: dict[str, Either] = {}
    for name, sentence in file["rules"].items():
        rules[name] = parse(sentence, rules)
    words = WordLists(**{name: word_set(text) for name, text in file["words"].items()})
    return Builtin(words, rules, tuple(Phrase(**part) for part in file["parts"].values()))


@cache
def phrases_in(file: str, table: str) -> tuple[Phrase, ...]:
    """A table of sentences beside this module. Each key is the `type` of its phrase."""
    entries = read_toml(Path(__file__).with_name(f"{file}.toml"))[table]
    return tuple(Phrase(sentences=said, command={"type": kind}) for kind, said in entries.items())


@cache
def words_in(file: str, name: str) -> frozenset[str]:
    """A list under `words` in a file beside this module."""
    return word_set(read_toml(Path(__file__).with_name(f"{file}.toml"))["words"][name])


class Grammar:
    """The sentences of some phrases, which are known by their place in the list."""

    def __init__(self, phrases: Sequence[Sequence[str]]) -> None:
        parsed = [(_parsed(each), n) for n, phrase in enumerate(phrases) for each in phrase]
        self.root = Node(((sentence,), n) for sentence, n in parsed)
        self.words = frozenset().union(*(_words(each) for phrase in phrases for each in phrase))
        self.spellings = lru_cache(maxsize=4096)(self._spellings)

    def _spellings(self, typed: str) -> dict[str, int]:
        """The sentences' words that a typed word may be, and how far from it each is."""
        found = {typed: 0} | dict.fromkeys(_CONTRACTED.get(typed, ()), 1)
        if len(typed) > 2 and typed not in ("his", "yes"):
            forms = (f"{typed}s", f"{typed}es", typed.removesuffix("s"), typed.removesuffix("es"))
            found = {form: 1 for form in forms if form in self.words and len(form) > 2} | found
        if typed.isalpha() and typed not in COMMON and self.words.isdisjoint(found):
            found |= {
                w: SLIP
                for w in self.words
                if w[0] == typed[0] and (is_slip(typed, w) or is_slip(typed, f"{w}s"))
            }
        return found


@lru_cache(maxsize=2048)
def _parsed(sentence: str) -> Either:
    return parse(sentence, builtin().rules)


@lru_cache(maxsize=2048)
def _words(sentence: str) -> frozenset[str]:
    return frozenset(literals(_parsed(sentence)))


_compiled = lru_cache(maxsize=32)(Grammar)


def grammar_of(phrases: Sequence[Phrase]) -> Grammar:
    return _compiled(tuple(phrase.sentences for phrase in phrases))


def words(vocabulary: Vocabulary) -> frozenset[str]:
    """Every word of the requests' and the game's sentences. Names are not among them."""
    return grammar_of((*vocabulary.phrases, *builtin().parts)).words


def completions(vocabulary: Vocabulary) -> list[str]:
    """Words worth completing at the prompt. Names are as printed, and may hold spaces."""
    names = [roller.term.name for roller in vocabulary.rollers]
    for roller in vocabulary.rollers:
        for trait in roller.traits:
            names += [term.name for term in (trait.term, *trait.tags)]
    others = ["against", "difficulty", "helps", "pool", "roll", *vocabulary.difficulties]
    others += [each.name for each in vocabulary.stances]
    others += [alias for foe in vocabulary.foes for alias in foe.aliases]
    others += [word for entries in vocabulary.lists.values() for word in entries]
    others += grammar_of(vocabulary.phrases).words
    spellings = {word.casefold(): word for word in others if len(word) >= _SHORTEST_COMPLETED}
    spellings |= {name.casefold(): name for name in names}
    return [spellings[key] for key in sorted(spellings)]
