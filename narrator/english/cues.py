"""Cue words in what people say."""

from collections.abc import Iterable
from functools import lru_cache

from narrator.english.words import words


@lru_cache(maxsize=4096)
def spaced(text: str) -> str:
    """Lower-case words, with a space on both sides of each."""
    return f" {' '.join(words(text, whole=True))} "


def mentions(text: str, cues: Iterable[str]) -> bool:
    """Whether a cue, or its plural, stands in the text as whole words."""
    line = spaced(text)
    bare = (spaced(cue).rstrip() for cue in cues)
    return any(cue and (f"{cue} " in line or f"{cue}s " in line) for cue in bare)
