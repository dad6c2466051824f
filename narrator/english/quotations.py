"""Speech, set in quotation marks with its speaker's name."""

import re

from narrator.english.sentences import split
from narrator.english.words import straight

_OPENS = re.compile(r"(?<!\w)[\"'][A-Z]")


def has_speech(line: str) -> bool:
    return bool(_OPENS.search(straight(line)))


def quoted(speech: str, speaker: str, turn: int = 1) -> str:
    """The name comes after the first sentence, and on odd turns before its verb."""
    first, *rest = split(speech)
    if first.endswith(".") and not first.endswith("..."):
        first = f"{first[:-1]},"
    verb = "asks" if first.endswith("?") else "says"
    named = f"{speaker} {verb}" if turn % 2 else f"{verb} {speaker}"
    return f"“{first}” {named}." + (f" “{' '.join(rest)}”" if rest else "")
