"""What the names in a vocabulary stand for."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from narrator.core.seats import Seat
from narrator.core.vocabulary import Term, TraitTerm, Vocabulary
from narrator.language.lexicon import Found, Lexicon
from narrator.language.wording import COMMON


class Named(NamedTuple):
    kind: Literal["character", "trait", "tag", "foe", "stance"]
    name: str  # what a command carries
    owner: Seat = ""
    trait: str = ""  # a trait's own name, or the trait that a tag stands under
    usable: bool = True


Mention = Found[Named]
_Sheets = tuple[tuple[Seat, Term, tuple[TraitTerm, ...]], ...]


def lexicon_of(vocabulary: Vocabulary) -> Lexicon[Named]:
    sheets = tuple((roller.id, roller.term, roller.traits) for roller in vocabulary.rollers)
    return _lexicon(sheets, vocabulary.foes, vocabulary.stances)


@lru_cache(maxsize=8)
def _lexicon(sheets: _Sheets, foes: tuple[Term, ...], stances: tuple[Term, ...]) -> Lexicon[Named]:
    terms = [
        *_sheet_terms(sheets),
        *((foe, Named("foe", foe.name)) for foe in foes),
        *((stance, Named("stance", stance.name)) for stance in stances),
    ]
    names = ((name, named) for term, named in terms for name in (term.name, *term.aliases))
    return Lexicon(names, COMMON)


def _sheet_terms(sheets: _Sheets) -> Iterator[tuple[Term, Named]]:
    for seat, character, traits in sheets:
        yield character, Named("character", seat, seat)
        for trait in traits:
            name = trait.term.name
            yield trait.term, Named("trait", name, seat, name, trait.term.usable)
            for tag in trait.tags:
                yield tag, Named("tag", tag.name, seat, name, tag.usable)


def closest(mention: Mention, kind: str) -> list[str]:
    """The names of one kind that fit best."""
    fits = {named: fit for named, fit in mention.fits.items() if named.kind == kind}
    return list(dict.fromkeys(n.name for n, fit in fits.items() if fit == min(fits.values())))
