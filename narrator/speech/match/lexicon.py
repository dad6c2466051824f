"""What is worth listening for: the words of the sheets, and those that are said around them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from narrator.core.seats import Seat
from narrator.core.vocabulary import Roller, Term, Vocabulary
from narrator.speech.match.heard_words import NUMBERS, sounds_in, words_of
from narrator.speech.match.prices import CORRECTIONS, KEYWORDS
from narrator.speech.match.sounds import Spotter, weight
from narrator.speech.match.word_order import (
    NAME,
    NAMES,
    NUMBER,
    PROSE,
    TAG,
    TRAIT,
    Usage,
    request_usage,
)
from narrator.speech.speak.pronunciation import pronounced

# How seldom each is said, as minus the log of a chance.
_NUMBERS = dict(zip(NUMBERS[:10], (5, 1.9, 1.3, 1.3, 1.6, 2.4, 3, 4.2, 3.8, 5), strict=True))
_SIDES = ("4", "6", "8", "10", "12", "20", "100")
_SHORTENED, _LOCKED, _OTHER_TERM = 1.5, 2.0, 3.0


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    text: str  # what the grammar is given
    symbol: str  # what stands for it in a saying
    said: tuple[str, ...]
    sounds: str
    seldom: float = 0.0  # among the entries with its symbol
    owner: Seat = ""
    trait: str = ""
    term: str = ""

    def share(self, distance: float) -> float:
        """How much of it was not heard."""
        return distance / max(1.5, weight(self.sounds))

    @property
    def fills_a_slot(self) -> bool:
        return bool(self.term) or self.symbol == NUMBER

    @property
    def is_telling(self) -> bool:
        """It makes a difference to what is rolled."""
        return self.fills_a_slot or self.text in KEYWORDS or self.text in CORRECTIONS


class Lexicon:
    def __init__(self, entries: Iterable[Entry], usage: Usage) -> None:
        self.entries = [entry for entry in entries if entry.sounds]
        self.usage = usage
        self.spotter = Spotter([entry.sounds for entry in self.entries])
        self.opening_with: dict[str, list[Entry]] = defaultdict(list)
        for entry in self.entries:
            self.opening_with[entry.said[0]].append(entry)

    @cached_property
    def words(self) -> frozenset[str]:
        texts = (text for entry in self.entries for text in (entry.text, pronounced(entry.text)))
        return frozenset((*" ".join(texts).split(), *_SIDES))


def _entry(text: str, symbol: str = "", seldom: float = 0.0, said: str = "") -> Entry:
    words = words_of(pronounced(text))
    sounds = sounds_in(words_of(pronounced(said)) if said else words)
    return Entry(text, symbol or text, tuple(word.text for word in words), sounds, seldom)


def request_lexicon(vocabulary: Vocabulary) -> Lexicon:
    others = (*vocabulary.difficulties, *_all_names((*vocabulary.foes, *vocabulary.stances)))
    return _request_lexicon(_sheets(vocabulary), others, request_usage())


def phrase_lexicon(vocabulary: Vocabulary) -> Lexicon:
    """Only of the phrases that help shows, since all of them would match ordinary talk."""
    shown = (phrase for phrase in vocabulary.phrases if phrase.example)
    sentences = re.sub("<.*?>", " ", " ".join(s for phrase in shown for s in phrase.sentences))
    literal = " ".join(part.rpartition("}")[2] for part in sentences.split("{"))
    texts = {word.text for word in words_of(literal)}
    texts |= {text for listed in vocabulary.lists.values() for text in listed}
    texts |= {*NUMBERS[1:8], *_all_names(vocabulary.foes)}
    return _even_lexicon(_sheets(vocabulary), tuple(sorted(texts)))


def name_lexicon(vocabulary: Vocabulary) -> Lexicon:
    return _even_lexicon(_sheets(vocabulary), ())


def _sheets(vocabulary: Vocabulary) -> tuple[Roller, ...]:
    return tuple(replace(roller, pool=None) for roller in vocabulary.rollers)


@lru_cache(maxsize=2)
def _request_lexicon(rollers: Sequence[Roller], others: Sequence[str], usage: Usage) -> Lexicon:
    entries = (
        *(_entry(word) for word in usage.words),
        *(_entry(word, NUMBER, seldom) for word, seldom in _NUMBERS.items()),
        *(_entry(text, PROSE, _OTHER_TERM) for text in others if text not in usage.words),
        *(entry for roller in rollers for entry in (*name_entries(roller), *term_entries(roller))),
    )
    return Lexicon(entries, usage)


@lru_cache(maxsize=4)
def _even_lexicon(rollers: Sequence[Roller], texts: Sequence[str]) -> Lexicon:
    """Any of its words is as likely as any other, wherever it stands."""
    names = (entry for roller in rollers for entry in name_entries(roller))
    entries = (*(replace(name, symbol=NAME) for name in names), *(_entry(t, NAME) for t in texts))
    return Lexicon(entries, Usage([f"{NAME} {NAME} {NAME} {PROSE}", f"{PROSE} {NAME}"]))


def _all_names(terms: Iterable[Term]) -> list[str]:
    return [name for term in terms for name in (term.name, *term.aliases)]


def name_entries(roller: Roller) -> Iterator[Entry]:
    name = roller.term.name
    # A long name is often heard as its first syllable.
    short = re.findall(r"^[^aeiou ]+[aeiou]+", name, re.I) if len(name) > 7 else []
    aliases = (*_all_names([roller.term]), *short, roller.term.spoken or name)
    for symbol, ending in ((NAME, ""), (NAMES, "'s")):
        forms = [_entry(name + ending, symbol, said=alias + ending) for alias in aliases]
        for entry in {entry.sounds: entry for entry in reversed(forms)}.values():
            yield replace(entry, owner=roller.id, term=name)


def term_entries(roller: Roller) -> Iterator[Entry]:
    for trait in roller.traits:
        for term in (trait.term, *trait.tags):
            for entry in _forms(term, TRAIT if term is trait.term else TAG):
                yield replace(entry, owner=roller.id, trait=trait.term.name, term=term.name)


def _forms(term: Term, symbol: str) -> Iterator[Entry]:
    seldom = 0.0 if term.usable else _LOCKED
    yield from (_entry(name, symbol, seldom) for name in _all_names([term]))
    if len(words := words_of(term.name)) > 1:
        seldom += _SHORTENED * (1 if symbol == TRAIT else 2)
        yield from (_entry(word.text, symbol, seldom) for word in words if len(word.text) > 4)
