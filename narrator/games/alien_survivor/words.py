"""Cue words in what people say."""

import re
from collections.abc import Iterable
from functools import lru_cache

_WORD = re.compile(r"[\w']+")


@lru_cache(maxsize=4096)
def spaced(text: str) -> str:
    """Lower-case words, with a space on both sides of each."""
    return f" {' '.join(_WORD.findall(text.lower().replace('’', chr(39))))} "


def mentions(text: str, cues: Iterable[str]) -> bool:
    """Whether a cue, or its plural, stands in the text as whole words."""
    words = spaced(text)
    bare = (spaced(cue).rstrip() for cue in cues)
    return any(cue and (f"{cue} " in words or f"{cue}s " in words) for cue in bare)


def filled(label: str, **values: str) -> str:
    """A label with its placeholders filled. Other braces stay as they are."""
    for name, value in values.items():
        label = label.replace(f"{{{name}}}", value)
    return label
