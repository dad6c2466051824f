"""Written lines: their placeholders, and picking them without repeats."""

import re
from collections.abc import Mapping, Sequence

from pydantic import AfterValidator

from narrator.core.mistakes import nearest
from narrator.core.phrasing import capital, shuffled

_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
_SENTENCE_START = re.compile(r"(?:^|[.!?]”? |“)$")


def knowing(*names: str) -> AfterValidator:
    """Validates that a text has only these placeholders."""

    def check(text: str) -> str:
        for name in _PLACEHOLDER.findall(text):
            if name not in names:
                mend = nearest(name, names) if names else "Remove it."
                raise ValueError(f"{{{name}}} is no placeholder here. {mend.removesuffix('.')}")
        return text

    return AfterValidator(check)


def fill(template: str, words: Mapping[str, str]) -> str:
    """In one pass, so that braces in a player's words stay text."""

    def word(found: re.Match[str]) -> str:
        opens = _SENTENCE_START.search(template[: found.start()])
        return capital(words[found[1]]) if opens else words[found[1]]

    return _PLACEHOLDER.sub(word, template)


def deal(lines: Sequence[str], turn: int, seed: int) -> str:
    """Each line comes once, in a seeded order, before any comes again."""
    return shuffled(lines, seed)[turn % len(lines)]
