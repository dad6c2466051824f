"""Everyday words for what people do, so that a few cues or a bare name go a long way."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from narrator.content.text_files import read_toml
from narrator.core.vocabulary import Term
from narrator.english.words import word_set
from narrator.parsing.description import DETERMINERS, Stems, cue

_EMPTY = DETERMINERS | word_set("of and or in on to with for as it is ex w s")


@cache
def skills() -> Mapping[str, Sequence[str]]:
    """The words and phrases of each skill."""
    file = read_toml(Path(__file__).with_suffix(".toml"))
    return {name: words.split() for name, words in file.items()}


@cache
def skill_stems() -> Mapping[str, frozenset[Stems]]:
    return {name: frozenset(map(cue, words)) for name, words in skills().items()}


@cache
def skill_words() -> frozenset[str]:
    return frozenset(
        word for words in skills().values() for each in words for word in each.split("-")
    )


def name_stems(name: str) -> frozenset[Stems]:
    """The words of a name that mean something, one by one."""
    return frozenset((word,) for word in cue(name) if word not in _EMPTY)


@lru_cache(maxsize=512)
def cue_stems(term: Term, *, broad: bool) -> frozenset[Stems]:
    """With no cues, a name's own words serve. A `broad` term that names no skill finds its own."""
    known = skill_stems()
    found = {phrase for each in term.cues for phrase in known.get(each) or [cue(each)]}
    own = name_stems(term.name)
    if broad and known.keys().isdisjoint(term.cues):
        found = found.union(own, *(words for words in known.values() if words & own))
    elif not term.cues:
        found |= own
    return frozenset(found)
