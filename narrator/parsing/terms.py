"""The names in a vocabulary, indexed: characters, traits, tags, foes, stances and lists."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from narrator.core.vocabulary import Term, TraitTerm, Vocabulary
from narrator.english.names import Fit, Names
from narrator.english.numbers import ORDINALS
from narrator.english.words import COMMON
from narrator.parsing.grammar import builtin, grammar_of


class Named(NamedTuple):
    kind: str  # character, trait, tag, foe, stance, or the name of a list
    value: Any
    written: str  # words that stand for this alone
    owner: str = ""  # of a trait or tag
    trait: str = ""
    usable: bool = True


Sheets = tuple[tuple[str, Term, tuple[TraitTerm, ...]], ...]
Found = dict[int, dict[Named, Fit]]


class Terms:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self._indexes: dict[str, Names[Named]] = vocabulary.indexes
        self._all: dict[str, Names[Named]] | None = None

    def opened_by(self, word: str) -> frozenset[str]:
        """The indexes that have a name which may start with the word."""
        if self._all is None:
            self._all = {n: self.index(n) for n in ("<sheets>", "<scene>", *self._vocabulary.lists)}
        return frozenset([name for name, index in self._all.items() if index.may_open(word)])

    def index(self, name: str) -> Names[Named]:
        """Of "<sheets>", of the "<scene>", or of a list, whose values are its entries' words."""
        if name not in self._indexes:
            known = self._vocabulary
            if name == "<sheets>":
                index = _sheets(tuple((r.id, r.term, r.traits) for r in known.rollers))
            elif name == "<scene>":
                index = _scene(known.foes, known.stances)
            else:
                index = _list(name, tuple(known.lists[name]))
            self._indexes[name] = index
        return self._indexes[name]


@lru_cache(maxsize=1)
def ordinary() -> frozenset[str]:
    return COMMON | grammar_of(builtin().parts).words | builtin().words.telling | set(ORDINALS)


@lru_cache(maxsize=8)
def _sheets(sheets: Sheets) -> Names[Named]:
    def named() -> Iterator[tuple[Term, Named]]:
        for seat, person, traits in sheets:
            yield person, Named("character", seat, person.name)
            for trait in traits:
                for term in (trait.term, *trait.tags):
                    kind = "trait" if term is trait.term else "tag"
                    yield (
                        term,
                        Named(kind, term.name, term.name, seat, trait.term.name, term.usable),
                    )

    terms = list(named())
    aliases = [(alias, each) for term, each in terms for alias in term.aliases]
    people = [
        (alias, each)
        for alias, each in aliases
        if each.kind == "character" and each.written not in alias
    ]
    return Names([*((term.name, each) for term, each in terms), *people], ordinary(), aliases)


@lru_cache(maxsize=32)
def _scene(foes: tuple[Term, ...], stances: tuple[Term, ...]) -> Names[Named]:
    names = [
        (name, Named("stance", stance.name, stance.name))
        for stance in stances
        for name in (stance.name, *stance.aliases)
    ]
    # A foe called "the second alien" stays the second one when the first has fallen.
    # Among foes of several sorts it may also be the second in the list.
    ranks = {foe: [a.split()[0] for a in foe.aliases if a.startswith(ORDINALS)][:1] for foe in foes}
    by_place = len({word for words in ranks.values() for word in words}) < len(foes)
    present = [foe for foe in foes if foe.usable]
    for foe in foes:
        others = {alias for other in foes if other is not foe for alias in other.aliases}
        own = [alias for alias in foe.aliases if alias not in others]
        written = next((a for a in own if a.startswith(ORDINALS)), own[0] if own else foe.name)
        places = [
            *ranks[foe],
            *(ORDINALS[present.index(foe) :][:1] if by_place and foe.usable else ()),
        ]
        pointers = [f"{place}{one}" for place in places for one in ("", " one")]
        pointers += ["last one"] if present and foe is present[-1] else []
        named = Named("foe", foe.name, written, usable=foe.usable)
        names += [(name, named) for name in (foe.name, *foe.aliases, *pointers)]
    return Names(names, ordinary())


@lru_cache(maxsize=64)
def _list(name: str, entries: tuple[str, ...]) -> Names[Named]:
    return Names(((entry, Named(name, entry, entry)) for entry in entries), ordinary())
