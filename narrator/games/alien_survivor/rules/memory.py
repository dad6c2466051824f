"""Names, promises, things carried, hopes and fears."""

import re
from collections.abc import Iterable

from narrator.core.moves import Note
from narrator.core.seats import Seat
from narrator.core.text import plain
from narrator.games.alien_survivor import events as ev
from narrator.games.alien_survivor.rules.refusing import Events, Refused
from narrator.games.alien_survivor.state import State
from narrator.games.alien_survivor.words import mentions

LONGEST = 120
_SENTENCE = re.compile(r"[^.!?;]+")
_DENIALS = ("not afraid", "not scared", "never afraid", "no fear", "can't promise", "won't promise")


def note(state: State, seat: Seat, command: Note) -> Events:
    if not (text := plain(command.text)):
        raise Refused("There is nothing in that to remember.")
    return _noted(state, command.kind, text, seat if seat in state.crew else state.player)


def _noted(state: State, kind: str, text: str, character: Seat | None) -> Events:
    if any(memory.text.casefold() == text.casefold() for memory in state.memory):
        return []
    return [ev.Noted(kind=kind, text=text, character=character)]


def remembered(state: State, seat: Seat, said: str) -> Events:
    """The first sentence of each kind that holds one of its cues."""
    found: dict[str, str] = {}
    for sentence in _SENTENCE.findall(said):
        kinds = [k for k, cues in state.content.memory_cues.items() if mentions(sentence, cues)]
        if "item" in kinds and seat in state.crew and not state.crew[seat].alive:
            kinds.remove("item")  # the dead may talk, but they pick nothing up
        if kinds and not mentions(sentence, _DENIALS):
            found.setdefault(kinds[0], sentence.strip(' "“”')[:LONGEST])
    return [event for kind, text in found.items() for event in _noted(state, kind, text, seat)]


def recalled_by(state: State, cues: Iterable[str]) -> str:
    """The oldest hope or fear, voiced in play and not yet answered, that these cues match."""
    for memory in state.memory:
        if memory.kind in ("hope", "fear") and not memory.answered and mentions(memory.text, cues):
            return memory.text
    return ""
