"""Sentences that any game needs, to retell a table's books as a story."""

from collections.abc import Mapping

from narrator.core.fiction import Recorded, Settled
from narrator.core.seats import Seat
from narrator.core.tabletop import sentence
from narrator.english.nouns import definite, indefinite


def ledger_sentence(event: Recorded | Settled, names: Mapping[Seat, str]) -> str:
    if isinstance(event, Settled):
        ends = {
            "person": f"That is the last of {event.name}",
            "thing": f"They no longer have {definite(event.name)}",
            "edge": f"Their preparation pays off: {definite(event.name)}",
        }
        return sentence(ends.get(event.kind, ""))
    entry = event.entry
    holder, note = names.get(entry.holder, entry.holder), entry.note.rstrip(".")
    name = definite(entry.name) if event.was else indefinite(entry.name)
    about = f"{name}, {note}" if note[:1].islower() else f"{name}. {note}" if note else name
    match entry.kind:
        case "person" if event.was:
            return sentence(about if note else f"{name} is there")
        case "person":
            return sentence(f"They meet {about}")
        case "thing" if holder:
            return sentence(f"{holder} {'has' if event.was else 'takes'} {about}")
        case "thing":
            return sentence(f"They find {about}")
        case "edge":
            return sentence(f"One thing is in their favour now: {about}")
    return sentence(f"A {entry.sort} is voiced: {entry.name}" if entry.is_thread else entry.name)
