"""The hopes and fears that a scene could bring back."""

from collections.abc import Iterable

from narrator.english.cues import mentions
from narrator.games.alien_survivor.state import State


def recalled_by(state: State, cues: Iterable[str]) -> str:
    """The oldest hope or fear, voiced in play and still open, that these cues match."""
    for entry in state.fiction:
        if entry.sort in ("hope", "fear") and not entry.audience and mentions(entry.name, cues):
            return entry.name
    return ""
