"""Brings the events, content and prompts of earlier releases up to date."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from narrator.core.game import Files

ANY = "*"
# Keys that no longer have an effect, each as its path from the file's stem.
RETIRED_CONTENT = (
    ("obstacles", ANY, "trace"),
    *(("voices", ANY, key) for key in ("belongings", "treats")),
    *(("telling", "anyone", key) for key in ("belongings", "treats")),
    *(("bestiary", ANY, key) for key in ("parts", "shots", "remains", "smear")),
    *(("telling", "any_foe", key) for key in ("parts", "shots", "remains", "smear")),
    *(("story", "ending", key) for key in ("props", "fittings")),
    *(("telling", "echo", key) for key in ("verbs", "claims")),
)
RETIRED_PROMPTS = (
    *((stem,) for stem in ("narration", "patterns", "player-lines", "understanding")),
    *(("tools", key) for key in ("tools", "done")),
    *(("style", key) for key in ("whose", "small", "large")),
)
RETIRED_STEMS = tuple(path[0] for path in RETIRED_PROMPTS if len(path) == 1)

_SENTENCE = re.compile(r'["“]?[A-Z].*[.!?…]["”]?')

Path = tuple[str, ...]


def without(files: Files, retired: tuple[Path, ...]) -> dict[str, dict[str, Any]]:
    return {
        key: without(value, inner) if inner and isinstance(value, dict) else value  # type: ignore[misc]
        for key, value in files.items()
        if () not in (inner := _below(key, retired))
    }


def retired_in(content: Files, prompts: Files) -> tuple[str, ...]:
    """As a person would look for them: "props, fittings in story.toml"."""
    found: dict[str, set[str]] = {}
    for folder, files, retired in (
        ("", content, RETIRED_CONTENT),
        ("prompts/", prompts, RETIRED_PROMPTS),
    ):
        for stem, *keys in _held(files, retired):
            found.setdefault(f"{folder}{stem}.toml", set()).update(keys[-1:])
    return tuple(
        f"{', '.join(sorted(keys))} in {name}" if keys else name for name, keys in found.items()
    )


def _below(key: str, retired: tuple[Path, ...]) -> tuple[Path, ...]:
    return tuple(path[1:] for path in retired if path[0] in (key.lower(), ANY))


def _held(table: Mapping[str, Any], retired: tuple[Path, ...]) -> Iterator[Path]:
    for key, value in table.items():
        if () in (inner := _below(key, retired)):
            yield (key,)
        elif inner and isinstance(value, dict):
            yield from ((key, *path) for path in _held(value, inner))


def current_event(fields: dict[str, Any]) -> dict[str, Any]:
    match fields.get("type"):
        case "noted":
            return _recorded(fields)
        case "obstacle_ended":
            return {key: value for key, value in fields.items() if key != "piece"}
        case "obstacle_placed" | "rest_found" if "image" in fields:
            rest = {key: value for key, value in fields.items() if key != "image"}
            if fields["image"] and not fields.get("piece"):
                scene = fields["image"].translate(str.maketrans("{}[]<>", "()()‹›"))
                rest["own"] = {"kind": fields.get("kind", "rest"), "place": "", "scene": scene}
            return rest
    return fields


def _recorded(noted: dict[str, Any]) -> dict[str, Any]:
    """One game kept a note's fields in the event, and the other in a table of their own."""
    note = noted.get("note", noted)
    entry = {"kind": "fact", "name": note["text"]}
    if note["kind"] == "item":
        entry |= {"kind": "thing", "holder": noted.get("character") or ""}
    elif note["kind"] != "name":
        entry["sort"] = note["kind"]
    return {"type": "recorded", "entry": entry}


def topics_and_passages(limits: dict[str, Any]) -> tuple[dict[str, Any], list[str]]:
    """Format 1 listed the sentences that were struck among the topics to avoid."""
    if not isinstance(avoid := limits.get("avoid"), list):
        return dict(limits), []
    sentences = [text for text in avoid if _SENTENCE.fullmatch(str(text))]
    return limits | {"avoid": [text for text in avoid if text not in sentences]}, sentences
