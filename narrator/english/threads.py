"""Advice on what has been left open."""

from collections.abc import Iterator, Mapping

from narrator.core.fiction import Fiction, of_kind
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import counted, listed
from narrator.english.nouns import definite

AWAY = 2  # scenes since someone was seen, before they could come back
MOST_NAMED = 2


def open_threads(fiction: Fiction, scene: int, names: Mapping[Seat, str]) -> Iterator[str]:
    """Oldest first. A private entry is only counted, as others may see the narrator's screen."""
    public = tuple(entry for entry in fiction if not entry.audience)
    for entry in public:
        said = f"“{entry.name.rstrip('.')}” (scene {entry.scene})."
        if entry.sort == "promise":
            yield f"A promise is still unpaid: {said} Make keeping it cost something."
        elif entry.is_thread:
            yield f"A {entry.sort} to bring back as an obstacle: {said}"
    away = [person for person in of_kind(public, "person") if scene - person.scene >= AWAY]
    for person in away[:MOST_NAMED]:
        why = f" ({person.standing or f'wants {person.wants}'})" * bool(
            person.standing or person.wants
        )
        yield f"{person.name}{why} could come back, not seen since scene {person.scene}."
    idle = [e for e in public if e.kind in ("thing", "edge") and scene - e.scene >= AWAY]
    if idle:
        held = [
            definite(e.name) + (f" ({names.get(e.holder, e.holder)})" if e.holder else "")
            for e in idle[: MOST_NAMED + 1]
        ]
        yield f"Give them a use for {listed(held, 'or')}."
    if hidden := sum(entry.audience == (NARRATOR,) for entry in fiction):
        yield f'Still to come out: {counted(hidden, "private note")}. "journal" lists them.'
