"""The game's and the players' text, made safe and short enough for a prompt."""

import re
from collections.abc import Iterable

from narrator.core.text import plain


def as_data(text: str) -> str:
    """Without the marks that could close a quotation or pass for a chat template's own."""
    return plain(re.sub(r"[<>|\[\]{}]", " ", re.sub('["“”]', "'", text)))


def clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[:room].rsplit(" ", 1)[0]


def fitting(texts: Iterable[str], room: int) -> list[str]:
    kept = []
    for text in texts:
        room -= len(text) + 1
        if room < 0:
            break
        kept.append(text)
    return kept
