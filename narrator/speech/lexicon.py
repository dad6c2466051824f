"""What is worth listening for: the words of the sheets, and the usual ways to ask for dice."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import permutations
from typing import Literal

from narrator.core.seats import Seat
from narrator.core.vocabulary import Roller, Term, Vocabulary
from narrator.speech.pronouncing import pronounced
from narrator.speech.words import NUMBERS, sounds_in, words_of

# fmt: off
# Words that a request is held together with, so that they are no sign of a mishearing.
GLUE = frozenset((
    "and", "with", "plus", "using", "uses", "use", "the", "a", "an", "his", "her", "my", "is",
    "it's", "its", "that's", "um", "uh", "okay", "ok", "so", "please", "rolls", "roll", "rolling",
    "just", "tag", "tags", "trait", "also", "let's", "i", "i'm", "i'll", "he", "she", "then",
    "have", "give", "me", "going", "gonna", "go", "goes", "on", "of", "this", "that", "will", "can",
    "from", "like", "alright", "right", "yeah", "well", "got", "he's", "she's", "we", "you", "at",
    "take", "in",
))
# Losing one of these would turn a request into its opposite.
CORRECTIONS = frozenset((
    "no", "not", "don't", "wait", "sorry", "actually", "instead", "without", "mean", "drop",
    "scratch", "rather", "nobody", "minus", "if", "yet", "hold", "stop", "never",
))
# These seldom stand alone. One that does has probably lost its number or its name.
KEYWORDS = frozenset((
    "pool", "difficulty", "against", "versus", "vs", "needs", "hits", "spending", "spends", "spend",
    "helps", "helping", "help", "dice", "die", "d",
))

# A name or a number is short and easily misheard. With the words around it, it is not.
_AROUND_A_ROLLER = ("{}", "{}'s", "{} rolls", "{} uses", "{} with", "for {}")
_AROUND_A_HELPER = (
    "{} helps", "{} help", "{} helping", "{} assists", "{} assisting", "help from {}",
    "helped by {}",
)
_AROUND_A_POOL = (
    "{} pool", "{} pool dice", "pool {}", "{} from the pool", "{} from my pool", "{} from his pool",
    "{} from her pool", "{} from pool", "{} dice from the pool", "spending {}", "spend {}",
    "spends {}", "add {}", "{} extra",
)
_AROUND_A_DIFFICULTY = (
    "difficulty {}", "difficulty is {}", "difficulty of {}", "against {}", "against a {}",
    "versus {}", "versus a {}", "needs {} hits", "needs {}", "needs a {}", "it's a {}",
)
_AROUND_A_NUMBER = (
    "{} hits", "{} dice", "roll {} dice", "throw {} dice", "make it {}", "make that {}",
    "sorry {}",
)
_OTHER = (
    "a pool die", "one pool die", "no pool", "no help", "no tags", "roll a", "roll a die",
    "give me", "no wait", "I mean", "scratch that", "actually", "from the pool", "sided die",
    "sided dice",
)
_SLURRED = {"{} for my pool": "{} from the pool", "against the {}": "difficulty {}"}
_JOINERS = ("and", "with", "plus", "using", "from", "roll", "rolls", "um")
_AROUND_TWO_HELPERS = ("{} and {} help", "{} and {} helping", "help from {} and {}")
# fmt: on
_DICE = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty", 100: "hundred"}

Kind = Literal["roller", "helper", "trait", "tag", "rule", "joiner"]


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    text: str  # what the grammar is given
    gist: str  # the same for entries that mean the same
    kind: Kind
    said: tuple[str, ...]
    sounds: str
    owner: Seat = ""
    trait: str = ""
    rare: bool = False  # such as a locked tag, or one word of a longer name

    @property
    def counts(self) -> bool:
        return any(word in NUMBERS for word in self.said)


def _entry(
    text: str, gist: str = "", kind: Kind = "rule", owner: Seat = "", said: str = ""
) -> Entry:
    words = words_of(pronounced(text))
    sounds = sounds_in(words_of(said) if said else words)
    return Entry(text, gist or text, kind, tuple(word.text for word in words), sounds, owner)


AND = _entry("and", kind="joiner")


def request_entries(vocabulary: Vocabulary) -> list[Entry]:
    others = [*vocabulary.difficulties, *_all_names((*vocabulary.foes, *vocabulary.stances))]
    return [
        *_idioms(),
        *(entry for roller in vocabulary.rollers for entry in _sheet(roller)),
        *_pairs(tuple(roller.term.name for roller in vocabulary.rollers)),
        *(_entry(text) for text in others),
    ]


def name_entries(vocabulary: Vocabulary) -> list[Entry]:
    return [entry for roller in vocabulary.rollers for entry in _around(roller, ("{}", "{}'s"))]


def phrase_entries(vocabulary: Vocabulary) -> list[Entry]:
    """The words of the game's other commands."""
    sentences = " ".join(s for phrase in vocabulary.phrases for s in phrase.sentences)
    literal = " ".join(part.rpartition("}")[2] for part in sentences.split("{"))
    texts = {word.text for word in words_of(literal)}
    texts |= {text for listed in vocabulary.lists.values() for text in listed}
    texts |= {*NUMBERS[1:8], *_all_names(vocabulary.foes)}
    return [*name_entries(vocabulary), *(_entry(text) for text in sorted(texts))]


def _all_names(terms: Iterable[Term]) -> list[str]:
    return [name for term in terms for name in (term.name, *term.aliases)]


@lru_cache(maxsize=1)
def _idioms() -> tuple[Entry, ...]:
    return (
        *(
            replace(_entry(pattern.format(n), f"{n} from the pool"), rare=n in NUMBERS[5:])
            for pattern in _AROUND_A_POOL
            for n in NUMBERS[1:10]
        ),
        *(
            replace(_entry(pattern.format(n), f"difficulty {n}"), rare=n in ("one", "six"))
            for pattern in _AROUND_A_DIFFICULTY
            for n in NUMBERS[1:7]
        ),
        *(
            _entry(meant.format(n), meant.format(n), said=said.format(n))
            for said, meant in _SLURRED.items()
            for n in NUMBERS[2:6]
        ),
        *(_entry(text, kind="joiner") for text in _JOINERS),
        *(_entry(pattern.format(n)) for pattern in _AROUND_A_NUMBER for n in NUMBERS[1:]),
        *(_entry(text) for text in _OTHER),
        *(_entry(f"d{sides}", said=f"D {word}") for sides, word in _DICE.items()),
        *(_entry(f"roll a d{sides}", said=f"roll a D {word}") for sides, word in _DICE.items()),
    )


@lru_cache(maxsize=4)
def _pairs(names: tuple[str, ...]) -> tuple[Entry, ...]:
    return tuple(
        _entry(pattern.format(*pair), _AROUND_TWO_HELPERS[0].format(*pair), "helper")
        for pair in permutations(names, 2)
        for pattern in _AROUND_TWO_HELPERS
    )


def _nickname(name: str) -> list[str]:
    """A long name gets cut to its first syllable."""
    return re.findall(r"^[^aeiou ]+[aeiou]+", name, re.I) if len(name) > 7 else []


def _around(roller: Roller, patterns: Iterable[str], kind: Kind = "roller") -> Iterator[Entry]:
    name = roller.term.name
    gist = f"{name} helps" if kind == "helper" else name
    for pattern in patterns:
        forms = [
            _entry(pattern.format(name), gist, kind, roller.id, pronounced(pattern.format(alias)))
            for alias in (*_all_names([roller.term]), *_nickname(name), roller.term.spoken or name)
        ]
        yield from {entry.sounds: entry for entry in reversed(forms)}.values()


@lru_cache(maxsize=32)
def _sheet(roller: Roller) -> tuple[Entry, ...]:
    entries = [*_around(roller, _AROUND_A_ROLLER), *_around(roller, _AROUND_A_HELPER, "helper")]
    for trait in roller.traits:
        entries += _forms(trait.term, "trait", roller.id, trait.term.name)
        for tag in trait.tags:
            entries += _forms(tag, "tag", roller.id, trait.term.name)
    return tuple(entries)


def _forms(term: Term, kind: Kind, owner: Seat, trait: str) -> Iterator[Entry]:
    for name in _all_names([term]):
        yield replace(_entry(name, term.name, kind, owner), trait=trait, rare=not term.usable)
    if len(words := words_of(term.name)) > 1:
        for word in words:
            if len(word.text) > 4:
                yield replace(_entry(word.text, term.name, kind, owner), trait=trait, rare=True)
