"""What can fill a phrase's slot at one place in a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pydantic import JsonValue

from narrator.core.vocabulary import Vocabulary
from narrator.language.lexicon import Fit, Lexicon
from narrator.language.mentions import lexicon_of
from narrator.language.wording import COMMON


@dataclass(frozen=True, slots=True)
class Filling:
    end: int
    values: tuple[tuple[str, JsonValue], ...]  # each as it is written, and what it stands for
    fit: Fit = Fit.EXACT
    owners: tuple[str, ...] = ()  # for a trait or tag, whose each value is


def fillings(name: str, words: Sequence[str], at: int, vocabulary: Vocabulary) -> list[Filling]:
    if name in vocabulary.lists:
        entries = vocabulary.lists[name]
        return [
            Filling(
                at + found.length, tuple((word, entries[word]) for word in found.best), found.fit
            )
            for found in _lexicon(tuple(entries)).every(words, at)
        ]
    if name in ("number", "difficulty"):
        return _number(name, words, at, vocabulary)
    names = {roller.id: roller.term.name for roller in vocabulary.rollers}
    filled = []
    for found in lexicon_of(vocabulary).every(words, at):
        fits = {named: fit for named, fit in found.fits.items() if named.kind == name}
        if fits:
            # Whose tag it is may settle which was meant, so short forms stay in the running.
            worst = max(min(fits.values()), Fit.SHORT if name in ("trait", "tag") else Fit.EXACT)
            best = sorted((named for named in fits if fits[named] <= worst), key=fits.__getitem__)
            values = tuple((names.get(named.name, named.name), named.name) for named in best)
            owners = tuple(named.owner for named in best if named.trait)
            filled.append(Filling(at + found.length, values, min(fits.values()), owners))
    return filled


def _number(name: str, words: Sequence[str], at: int, vocabulary: Vocabulary) -> list[Filling]:
    word = words[at]
    if word.isdecimal():
        return [Filling(at + 1, ((word, int(word)),))]
    if name == "difficulty":
        level = vocabulary.difficulties.get(word)
        return [] if level is None else [Filling(at + 1, ((word, level),))]
    return [Filling(at + 1, ((word, 1),), Fit.BENT)] if word in ("a", "an") else []


@lru_cache(maxsize=64)
def _lexicon(names: tuple[str, ...]) -> Lexicon[str]:
    return Lexicon(((name, name) for name in names), COMMON)
