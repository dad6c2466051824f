"""What is worth listening for: the words of the sheets, and the usual ways to ask for dice."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from narrator.core.seats import Seat
from narrator.core.vocabulary import Roller, Term, Vocabulary
from narrator.speech.pronouncing import pronounced
from narrator.speech.words import NUMBERS, sounds_in, words_of

# A name or a number is short and easily misheard. With the words around it, it is not.
_AROUND_A_ROLLER = ("{}", "{}'s", "{} rolls", "{} roll", "{} uses", "{} with", "for {}")
_AROUND_A_HELPER = (
    "{} helps", "{} help", "{} helping", "{} is helping", "{} assists", "help from {}",
    "helped by {}",
)  # fmt: skip
_AROUND_A_NUMBER = (
    "{} pool", "{} pool dice", "pool {}", "{} from the pool", "{} from my pool", "{} from his pool",
    "{} from her pool", "{} from pool", "plus {} pool", "spending {}", "spend {}", "spends {}",
    "difficulty {}", "difficulty is {}", "difficulty of {}", "against {}", "against a {}",
    "versus {}", "needs {} hits", "needs {}", "needs a {}", "{} hits", "{} dice",
)  # fmt: skip
_OTHER = ("a pool die", "one pool die", "no pool", "roll", "roll a die", "help", "pool")
_DICE = {4: "four", 6: "six", 8: "eight", 10: "ten", 12: "twelve", 20: "twenty"}

Kind = Literal["roller", "helper", "trait", "tag", "rule"]


@dataclass(frozen=True, slots=True)
class Entry:
    text: str  # what the grammar is given
    kind: Kind
    said: tuple[str, ...]
    sounds: str
    owner: Seat = ""
    trait: str = ""
    rare: bool = False  # a locked tag, or one word of a longer name


def _entry(
    text: str, kind: Kind, owner: Seat = "", trait: str = "", *, rare: bool = False, said: str = ""
) -> Entry:
    words = words_of(said or pronounced(text))
    return Entry(text, kind, tuple(w.text for w in words), sounds_in(words), owner, trait, rare)


def request_entries(vocabulary: Vocabulary) -> list[Entry]:
    others = [*vocabulary.difficulties, *_aliases((*vocabulary.foes, *vocabulary.stances))]
    return [
        *_idioms(),
        *(entry for roller in vocabulary.rollers for entry in _sheet(roller)),
        *(_entry(text, "rule") for text in others),
    ]


def name_entries(vocabulary: Vocabulary) -> list[Entry]:
    return [
        _entry(pattern.format(name), "roller", roller.id)
        for roller in vocabulary.rollers
        for name in _names(roller.term)
        for pattern in ("{}", "{}'s")
    ]


def phrase_entries(vocabulary: Vocabulary) -> list[Entry]:
    """The words of the game's other commands."""
    sentences = " ".join(s for phrase in vocabulary.phrases for s in phrase.sentences)
    literal = " ".join(part.rpartition("}")[2] for part in sentences.split("{"))
    texts = {word.text for word in words_of(literal)}
    texts |= {text for listed in vocabulary.lists.values() for text in listed}
    texts |= {*NUMBERS[1:8], *_aliases(vocabulary.foes)}
    return [*name_entries(vocabulary), *(_entry(text, "rule") for text in sorted(texts))]


def _names(term: Term) -> tuple[str, ...]:
    return (term.name, *term.aliases)


def _aliases(terms: Iterable[Term]) -> list[str]:
    return [name for term in terms for name in _names(term)]


@lru_cache(maxsize=1)
def _idioms() -> tuple[Entry, ...]:
    numbered = [pattern.format(n) for pattern in _AROUND_A_NUMBER for n in NUMBERS[1:10]]
    return (
        *(_entry(text, "rule") for text in (*numbered, *_OTHER)),
        *(_entry(f"d{sides}", "rule", said=f"D {word}") for sides, word in _DICE.items()),
        *(_entry(f"{word} sided", "rule") for word in _DICE.values()),
    )


@lru_cache(maxsize=32)
def _sheet(roller: Roller) -> tuple[Entry, ...]:
    entries = []
    for name in _names(roller.term):
        entries += [_entry(p.format(name), "roller", roller.id) for p in _AROUND_A_ROLLER]
        entries += [_entry(p.format(name), "helper", roller.id) for p in _AROUND_A_HELPER]
    for trait in roller.traits:
        entries += _forms(trait.term, "trait", roller.id, trait.term.name)
        for tag in trait.tags:
            entries += _forms(tag, "tag", roller.id, trait.term.name)
    return tuple(entries)


def _forms(term: Term, kind: Kind, owner: Seat, trait: str) -> Iterator[Entry]:
    for name in _names(term):
        yield _entry(name, kind, owner, trait, rare=not term.usable)
    if len(words := words_of(term.name)) > 1:
        for word in words:
            if len(word.text) > 4:
                yield _entry(word.text, kind, owner, trait, rare=True)
