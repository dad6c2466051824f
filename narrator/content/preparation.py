"""A narrator's notes for tonight: scenes, people and clues, in plain text or Markdown."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from narrator.content.text_files import read_text
from narrator.core.data import UserError
from narrator.core.text import plain

Sort = Literal["scene", "person", "clue"]
_SORTS: dict[str, Sort] = {
    **dict.fromkeys(("scene", "scenes", "place", "places", "location", "locations"), "scene"),
    **dict.fromkeys(("encounter", "encounters", "obstacle", "obstacles"), "scene"),
    **dict.fromkeys(("person", "people", "npc", "npcs", "characters", "cast"), "person"),
    **dict.fromkeys(("clue", "clues", "secret", "secrets", "fact", "facts"), "clue"),
}
_MARKER = re.compile(r"(#+|[-*•+](?=\s)|\d+[.)](?=\s))?\s*(.*)")
_NAMED = re.compile(r"(.{1,60}?)(?::| [-–—]+ |—)\s*(.*)")
_LABELLED = re.compile(r"(\w+)(?: \d+)?\s*:\s*(.+)")
LONGEST_NAME = 60


@dataclass(frozen=True)
class Prepared:
    sort: Sort
    name: str  # of a clue, often empty
    text: str


def read_preparation(path: Path) -> list[Prepared]:
    entries = parsed(read_text(path))
    if not entries:
        raise UserError(
            f'{path} holds no scene, person or clue. Write a line "Scenes", "People" or "Clues", '
            'and under it one entry a line, as in "Dr. Okonkwo: a vet with a keycard".'
        )
    return entries


def parsed(text: str) -> list[Prepared]:
    """An entry is a line, with any that are indented under it, or a heading with its paragraphs."""
    entries: list[Prepared] = []
    section: Sort | None = None
    depth = 0  # of the section's heading
    headed = False  # the last entry began with a heading
    for raw in filter(str.strip, text.splitlines()):
        marked = _MARKER.fullmatch(plain(raw))
        assert marked
        mark, line = marked[1] or "", re.sub(r"\*\*|__", "", marked[2]).strip()
        level = mark.count("#")
        labelled = _LABELLED.fullmatch(line)
        if sort := _SORTS.get(line.rstrip(": ").lower()):
            section, depth, headed = sort, level, False
        elif labelled and (sort := _SORTS.get(labelled[1].lower())):
            entries.append(_entry(sort, labelled[2], bool(level)))
            headed = bool(level)
        elif level and level <= depth:
            section, headed = None, False
        elif not re.search(r"\w", line):
            continue
        elif entries and not level and (headed or (section and raw[0].isspace() and not mark)):
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {line}".strip())
        elif section:
            entries.append(_entry(section, line, bool(level)))
            headed = bool(level)
    return entries


def _entry(sort: Sort, line: str, heading: bool) -> Prepared:
    if named := _NAMED.fullmatch(line):
        return Prepared(sort, named[1].strip(), named[2])
    if heading:
        return Prepared(sort, line[:LONGEST_NAME], "")
    if sort == "clue":
        return Prepared(sort, "", line)
    # With no colon, the first clause names it. "Dr." and "Mrs." end no clause.
    name, *rest = re.split(r",\s+|(?<=\w{4})\.(?:\s+|$)", line, maxsplit=1)
    if len(name) > LONGEST_NAME:
        return Prepared(sort, name[:LONGEST_NAME].rpartition(" ")[0], line)
    return Prepared(sort, name, "".join(rest))
