"""How many of a game master's lines are done right, and how long each takes.

python -m benchmarks.table_lines [CASES] [--model NAME] [--show]

Each line is tried on a fresh copy of its situation. A case's `expect` lists the whole effect.
A line that is asked about is answered with `1`, and counted apart. A model is tried and timed
only on the lines that the grammar leaves undone.
"""

import argparse
import json
import statistics
import time
from collections import Counter
from functools import cache
from pathlib import Path

from narrator.content.loader import load_content, load_prompts
from narrator.core.seats import NARRATOR
from narrator.core.setup import Setup
from narrator.core.view import Sheet, View
from narrator.llm.factory import open_model
from narrator.llm.settings import ModelSettings
from narrator.saves.factory import new_table
from narrator.session.session import Session

CASES = Path(__file__).parent / "cases" / "table-lines-fresh.jsonl"
CREW = {"brace": 8, "markham": 6, "saito": 7}
QUIET = [
    *[{"type": "go"}] * 2,
    *({"type": "adjust", "characters": c, "how": "set", "value": n} for c, n in CREW.items()),
    {"type": "adjust", "what": "pool", "how": "set", "value": 5},
    {"type": "impose_condition", "character": "saito", "condition": "hunted"},
    {"type": "record", "kind": "person", "name": "Dr. Okonkwo", "note": "a Company vet"},
    {"type": "record", "kind": "thing", "name": "a keycard", "holder": "markham"},
    {"type": "record", "kind": "edge", "name": "a rigged fuel drum"},
]
FIGHT = [
    {"type": "overrule", "who": "bram", "what": "wounds", "value": 2},
    {"type": "record", "kind": "person", "name": "Old Marta", "note": "the harbour pilot"},
    {"type": "record", "kind": "thing", "name": "a brass key", "holder": "isla"},
]
SITUATIONS = {
    "quiet": QUIET,
    "card": QUIET,
    "battle": [
        *QUIET,
        {"type": "bring", "name": "brood mother", "difficulties": 5},
        {"type": "bring", "name": "hatchlings", "count": 2, "difficulties": 2},
        *("ready Costich, marine", "I got no hits"),
        {"type": "adjust", "characters": "costich", "how": "set", "value": 10},
        "the brood mother goes for Markham",
    ],
    "hurdle": [
        *QUIET,
        {"type": "bring", "name": "collapsed skybridge", "sort": "obstacle", "difficulties": 4},
        *("ready Brace, pilot", "I got no hits"),
    ],
    "villain-fight": FIGHT,
    "villain-between": [{"type": "end_scene"}, *FIGHT],
}
ALIEN = {"crew": "brace,costich,markham,saito", "secrets": "yes"}
content = cache(load_content)


def seated(situation, model):
    villain = situation.startswith("villain")
    game = "recurring-villain" if villain else "alien-survivor"
    options = {"crew": "isla,bram,wren"} if villain else ALIEN
    table = new_table(content(game), Setup(mode="table", seed=1, options=options))
    table.commit([], lambda *_: [])
    session = Session(table, load_prompts(game))
    for step in SITUATIONS[situation]:
        if isinstance(step, str):
            assert session.say(NARRATOR, step).events
        else:
            assert session.act(NARRATOR, table.game.rules.commands[step["type"]](**step)).events
    if situation == "card":
        session.say(NARRATOR, "card two aliens at 3")
    if model:
        session.use_model(Borrowed(model))
    return session


class Borrowed:
    """One model for every case, which no session may close."""

    def __init__(self, model):
        self._model = model

    def __getattr__(self, name):
        return (lambda: None) if name == "close" else getattr(self._model, name)


def books(session):
    """Everything that a case can name, by its key."""
    view = session.view(NARRATOR)
    summary, obstacle = view.summary, getattr(session.table.state, "obstacle", None)
    foes = [(foe["name"].lower(), foe.get("difficulty")) for foe in summary["foes"]]
    is_hurdle = obstacle is not None and not obstacle.foes
    state = session.table.state
    fighters = {**summary["characters"], **{k: stats(f) for k, f in foes_of(state).items()}}
    return {
        **{
            key: {who: each[key] for who, each in fighters.items() if key in each}
            for key in ("health", "pool", "conditions", "wounds", "offense", "defense", "ranks")
        },
        "foes": [] if is_hurdle else foes,
        "obstacle": foes[0] if is_hurdle else None,
        "threatened": next((c.id for c in view.characters if "Threatened" in c.marks), None),
        "place": view.place.lower(),
        "scene": view.scene,
        "round": summary.get("round"),
        "heroes": [each.id for each in view.characters],
        "fiction": {entry.name: entry for entry in view.fiction},
        "turns": len(session.table.chronicle.turns),
        "card": session.card,
    }


def foes_of(state):
    return {k: f for k, f in getattr(state, "fighters", {}).items() if f.side != "hero"}


def stats(foe):
    ranks = {trait.name: trait.rank for trait in foe.traits}
    return {"wounds": foe.wounds, "offense": foe.offense, "defense": foe.defense, "ranks": ranks}


def answer_in(replies, was, now):
    text = " ".join(line.text for reply in replies for line in reply.lines)
    starts = {"The oracle": "oracle", "A name": "name", "Picked": "pick"}
    found = [answer for start, answer in starts.items() if start in text]
    exhibit = replies[-1].exhibit
    if now["card"] and now["card"] != was["card"]:
        found.append("card")
    elif any(line.kind == "card" for line in replies[-1].lines):
        found.append("advice")
    found += ["status"] * isinstance(exhibit, View) + ["sheet"] * isinstance(exhibit, Sheet)
    listed = "People:" in text and "Things:" in text
    return next(iter(found), "notes" if listed else None)


def fits(expected, actual):
    word, level = expected
    return word in actual[0] and level in (None, actual[1])


def faults(expect, was, now, replies):
    """The keys in which what happened differs from what was expected."""
    if expect.get("undone"):
        return [] if now["turns"] == was["turns"] - 1 else ["undone"]
    events = [event for reply in replies for event in reply.events]
    kinds = {event.type for event in events}
    moved = now["scene"] > was["scene"]
    # What follows from the rules, which a case need not spell out.
    free = {"threatened"} if "foes" in expect else set()
    if moved or expect.get("accepted"):
        free |= {"foes", "obstacle", "threatened", "round", "place"}
    if "scene_ended" in kinds or ("round_began" in kinds and now["round"]):
        free |= {"wounds", "foes", "ranks", "offense", "defense"}
    if expect.get("pushed"):
        free.add("obstacle")
    if any(event.type == "settled" and event.kind == "edge" for event in events):
        free |= {"obstacle", "foes"}
    if "wounds" in expect:
        free.add("foes")
    checks = {
        key: all(
            _value(now[key].get(who)) == _value(_merged(value, expect.get(key, {}).get(who, value)))
            for who, value in was[key].items()
            if who in expect.get(key, {}) or key not in free
        )
        for key in ("health", "pool", "conditions", "wounds", "offense", "defense", "ranks")
    }
    foes, hurdle = expect.get("foes", was["foes"]), expect.get("obstacle", was["obstacle"])
    advances = [event for event in events if event.type == "advance_earned"]
    earners = {advance.character for advance in advances}
    by_bullet = any(advance.source == "bullet" for advance in advances)  # a secret earns one too
    whole = {
        "foes": len(foes) == len(now["foes"]) and all(map(fits, foes, now["foes"])),
        "obstacle": fits(hurdle, now["obstacle"])
        if hurdle and now["obstacle"]
        else hurdle == now["obstacle"],
        "threatened": now["threatened"] == expect.get("threatened", was["threatened"]),
        "place": expect.get("place", was["place"]) in now["place"],
        "round": now["round"] == expect.get("round", was["round"]),
        "heroes": now["heroes"] == expect.get("heroes", was["heroes"]),
        "moved": moved == expect.get("moved", moved and "place" in expect),
        "pushed": ("pushed_through" in kinds) == expect.get("pushed", False),
        "advanced": expect["advanced"] in earners if "advanced" in expect else not by_bullet,
        "unlocked": {e.character: e.tag for e in events if e.type == "tag_unlocked"}
        == expect.get("unlocked", {}),
        "revealed": next((e.character for e in events if e.type == "secret_revealed"), None)
        == expect.get("revealed"),
        "accepted": bool(was["card"] and not now["card"] and events)
        == expect.get("accepted", False),
        "answer": answer_in(replies, was, now) == expect.get("answer"),
        "rolled": "rolled" not in kinds,
        "undone": now["turns"] >= was["turns"],
    }
    checks |= {key: good for key, good in whole.items() if key in expect or key not in free}
    checks |= ledger_checks(expect, was["fiction"], now["fiction"])
    return [key for key, good in checks.items() if not good]


def _merged(was, expected):
    return was | expected if isinstance(was, dict) else expected


def _value(value):
    return sorted(value) if isinstance(value, list) else value


def ledger_checks(expect, was, now):
    new = [entry for name, entry in now.items() if name not in was]
    gone = [name.lower() for name in was if name not in now]
    passed = {n.lower(): e.holder for n, e in now.items() if n in was and e.holder != was[n].holder}

    def recorded(wanted):
        return any(
            entry.kind == wanted["kind"]
            and wanted["word"] in f"{entry.name} {entry.note}".lower()
            and bool(entry.audience) == wanted.get("private", False)
            and wanted.get("holder") in (None, entry.holder)
            for entry in new
        )

    holders, removed = expect.get("holder", {}), expect.get("removed", [])
    return {
        "recorded": len(new) == len(expect.get("recorded", []))
        and all(map(recorded, expect.get("recorded", []))),
        "removed": len(gone) == len(removed) and all(word in " ".join(gone) for word in removed),
        "holder": len(passed) == len(holders)
        and all(
            any(word in name and holder in now_held.lower() for name, now_held in passed.items())
            for word, holder in holders.items()
        ),
    }


def tried(case, model):
    session = seated(case["situation"], model)
    clock = time.perf_counter if model else time.thread_time  # a model works in another process
    was, version, started = books(session), session.version, clock()
    replies = [session.say(NARRATOR, case["line"])]
    seconds = clock() - started
    choices = session.view(NARRATOR).choices
    asked = session.version == version and bool(choices) and not choices[0].moves
    if asked and case["expect"]:
        replies.append(session.say(NARRATOR, "1"))
    wrong = faults(case["expect"], was, books(session), replies)
    if not wrong:
        verdict = "right after one key" if asked and case["expect"] else "right"
    elif asked:
        verdict = "asked, with a wrong reading"
    else:
        verdict = "done wrongly unasked" if session.version != version else "not done"
    told = " / ".join(line.text for reply in replies for line in reply.lines)
    session.close()
    return verdict, seconds, f"{wrong or ''} {told}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=CASES)
    parser.add_argument("--model")
    parser.add_argument("--show", action="store_true", help="print each line that is not right")
    asked = parser.parse_args()
    lines = asked.cases.read_text(encoding="utf-8").splitlines()
    cases = [json.loads(line) for line in lines if line.strip()]
    model = None
    if asked.model:
        settings, prompts = ModelSettings(name=asked.model), load_prompts("alien-survivor")
        model = open_model(settings, agree=lambda _: True, notify=print, wait=True, prompts=prompts)
    for situation in ("battle", "villain-fight"):  # as a real game warms up while it opens
        session = seated(situation, model)
        session.open(wait_for_model=True)
        session.close()
    verdicts, times = Counter(), []
    for case in cases:
        verdict, seconds, told = tried(case, None)
        if model and verdict not in ("right", "done wrongly unasked"):
            verdict, seconds, told = tried(case, model)
        elif model:
            seconds = None
        verdicts[verdict] += 1
        if seconds is not None:
            times.append(seconds * 1000)
        if asked.show and verdict != "right":
            print(f"{verdict}: {case['line']}\n    {told[:230]}", flush=True)
    for verdict, count in verdicts.most_common():
        print(f"{count:4} of {len(cases)} {verdict}")
    print(f"median {statistics.median(times):.1f} ms, slowest {max(times):.1f} ms")
    if model:
        model.close()


if __name__ == "__main__":
    main()
