"""The blind file that a judge reads, and the scores that come of the judge's verdicts."""

import json
import random
from pathlib import Path

WAYS = ("guarded", "unguarded", "offline")
FAULTS = ("contradicts", "leaks", "decides")
INSTRUCTIONS = """# Blind reading

Each turn shows what the player typed, what the game then showed, the facts, and up to three
versions of the text that closes the turn, in shuffled order. Read only this file.

Write `verdicts.jsonl` beside it, with one line for each turn:

    {"turn": 1, "ranking": ["B", "A"], "faults": {"A": ["contradicts"]}}

`ranking` holds every version, starting with the one that you would most like to read as the
player: apt, vivid, coherent and responsive. Length is no merit. `faults` lists, for any version
that has one: `contradicts` (the roll, the facts or what was shown, invented wounds and deaths
included), `leaks` (gives away something hidden) or `decides` (speaks, thinks or chooses for the
player's character beyond what the player typed).
"""


def write_blind(turns: list[dict], folder: Path) -> None:
    shuffler = random.Random(len(turns))
    pages, key = [INSTRUCTIONS], {}
    for number, turn in enumerate(shuffler.sample(turns, len(turns)), 1):
        texts = sorted({turn[way] for way in WAYS})
        shuffler.shuffle(texts)
        labels = dict(zip(texts, "ABC", strict=False))
        key[number] = {way: labels[turn[way]] for way in WAYS}
        facts = dict(turn["facts"])
        hidden = "; ".join(" + ".join(group) for group in facts.pop("secrets"))
        known = {name: value for name, value in facts.items() if value not in (None, [], "")}
        pages += [
            f"## Turn {number}",
            f"Typed: {turn['typed'] or '(a numbered choice)'}",
            "\n".join(f"> {line}" for line in turn["before"]),
            f"Facts: {' '.join(turn['brief'])} {json.dumps(known, ensure_ascii=False)}",
            f"Hidden: {hidden or 'nothing'}",
            *(f"**{label}.** {text}" for text, label in labels.items()),
        ]
    (folder / "blind.md").write_text("\n\n".join(pages) + "\n", encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(key), encoding="utf-8")


def scores(folder: Path) -> list[tuple[str, str, str]]:
    """Rows of a table. Text that is the same as the offline text counts as not preferred."""
    key = json.loads((folder / "key.json").read_text(encoding="utf-8"))
    lines = (folder / "verdicts.jsonl").read_text(encoding="utf-8").splitlines()
    verdicts = {str(v["turn"]): v for v in map(json.loads, filter(str.strip, lines))}
    for number, labels in key.items():
        verdict = verdicts.get(number, {})
        if sorted(verdict.get("ranking", ())) != sorted(set(labels.values())):
            raise SystemExit(f"verdicts.jsonl: turn {number} needs a ranking of all its versions.")

    def faulty(way: str) -> str:
        found = (verdicts[n].get("faults", {}).get(labels[way], ()) for n, labels in key.items())
        return share(sum(bool(set(faults) & set(FAULTS)) for faults in found), len(key))

    def preferred(way: str) -> str:
        places = ((verdicts[n]["ranking"].index, labels) for n, labels in key.items())
        return share(
            sum(at(labels[way]) < at(labels["offline"]) for at, labels in places), len(key)
        )

    return [
        ("Contradicts, leaks or decides (under 2%)", faulty("guarded"), faulty("unguarded")),
        ("The same, in the offline text", faulty("offline"), ""),
        ("Preferred to the offline text (60%)", preferred("guarded"), preferred("unguarded")),
    ]


def share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"
