"""The fiction as people read it: a line for each change, and the whole in sections."""

from collections.abc import Mapping

from narrator.core.fiction import Entry, Fiction, Recorded, Settled, described
from narrator.core.seats import NARRATOR, Seat
from narrator.core.view import Panel

_NEWS = {"person": "Met", "thing": "Thing", "edge": "Edge", "fact": "Noted"}
_ENDS = {"person": "Gone", "thing": "Gone", "edge": "Edge spent", "fact": "Settled"}


def change(event: Recorded | Settled, names: Mapping[Seat, str], solo: bool) -> str:
    """Empty where the prose of a solo game says it better."""
    if isinstance(event, Settled):
        return f"{_ENDS[event.kind]}: {_stopped(event.name)}"
    entry = event.entry
    if entry.audience and not solo:
        return f"Noted in private: {_stopped(described(entry, names))}"
    if entry.is_thread:
        return _stopped(described(entry, names))
    if solo and (entry.kind == "fact" or event.was == entry.name):
        return ""
    if entry.kind == "thing" and entry.holder:
        return f"{names.get(entry.holder, entry.holder)} has {_stopped(entry.name)}"
    if solo and entry.kind == "thing":
        return ""
    return f"{_NEWS[entry.kind]}: {_stopped(described(entry, names))}"


def sections(fiction: Fiction, names: Mapping[Seat, str]) -> list[Panel]:
    found: dict[str, list[str]] = {
        title: [] for title in ("Things", "Edges", "People", "Open threads", "Known")
    }
    for entry in fiction:
        if entry.sort not in ("detail", "wish"):
            private = "In private: " if entry.audience == (NARRATOR,) else ""
            found[_section(entry)].append(private + described(entry, names))
    return [Panel(title, tuple(lines)) for title, lines in found.items() if lines]


def in_lines(fiction: Fiction, names: Mapping[Seat, str]) -> list[str]:
    return [
        f"{panel.title}: {' '.join(map(_stopped, panel.lines))}"
        for panel in sections(fiction, names)
    ]


def _section(entry: Entry) -> str:
    if entry.kind == "fact":
        return "Open threads" if entry.is_thread else "Known"
    return {"thing": "Things", "edge": "Edges", "person": "People"}[entry.kind]


def _stopped(text: str) -> str:
    return text if text.rstrip("”\"'").endswith((".", "!", "?")) else f"{text}."
