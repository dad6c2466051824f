"""How typed lines are read, beside an earlier commit in the same run.

A case is a line of JSON with `text`, and may have a `kind` to be reported under. With no game
under way, `request` holds the fields of `narrator roll --json` that are not empty, or is null
when nothing should be rolled. At a table, `state` names the lines already typed, and `means`
lists plain lines that would do the same.
"""

import argparse
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import median

from benchmarks.worker import Worker

ROOT = Path(__file__).parent.parent
CASES = ROOT / "benchmarks" / "cases" / "typed-lines-fresh.jsonl"
SHOT = "Costich, marine, shooting, two from the pool"
STATES = {
    "quiet": [],
    "battle": ["two aliens at four"],
    "waiting": ["two aliens at four", f"ready {SHOT}"],
    "rolled": ["an obstacle at three", SHOT],
}
SHEET_SLOTS = ("character", "trait", "tags", "pool", "helpers", "difficulty")
PLAIN_SLOTS = ("dice", "sides", "modifier", "difficulty")
# It runs in either commit, whose modules have other names.
WORKER = """
import importlib, json, sys, time
from narrator.core.setup import Setup
def module(*names):
    for name in names:
        try:
            return importlib.import_module(f"narrator.{name}")
        except ModuleNotFoundError:
            pass
loader = module("content.loader", "content.loading")
content = loader.load_content("alien-survivor")
sheets = module("session.dice_requests", "turn.rolling").FreshSheets(
    content.game, Setup(mode="dice", seed=1))
Session = module("session.session", "turn.session").Session
new_table = module("saves.factory", "table.opening").new_table
OPTIONS = {"crew": "brace,braugher,costich,markham,saito", "map": "no"}
def books(session):
    view, turns = session.view(), session.table.chronicle.turns
    marks = [sorted(mark.split(":")[0] for mark in each.marks) for each in view.characters]
    asked = [e.request for turn in turns for e in turn.events if e.type == "proposed"]
    rolled = [(e.character, e.hits) for turn in turns for e in turn.events if e.type == "rolled"]
    last = [(r.trait, sorted(r.tags), r.pool, r.foe) for r in asked[-1:]]
    waits = view.proposal and (view.proposal.dice, view.proposal.difficulty)
    foes = [[meter.value for meter in foe.meters] for foe in view.foes]
    return [view.scene, view.summary["characters"], marks, foes, rolled, last, waits]
for job in map(json.loads, sys.stdin):
    if "before" in job:
        table = new_table(content, Setup(mode="table", seed=1, options=OPTIONS), None)
        session = Session(table, loader.load_prompts("alien-survivor"))
        session.open()
        session._warming.join()
        for line in job["before"]:
            session.say("narrator", line)
        was, start = books(session), time.process_time()
        refused = [session.say("narrator", line).refusal for line in job["lines"]]
        spent, now = time.process_time() - start, books(session)
        answer = {"got": None if now == was else now, "refused": any(refused)}
    else:
        start = time.process_time()
        request = sheets.roll(job["lines"][0], dry_run=True).request
        spent, answer = time.process_time() - start, {"got": request}
    print(json.dumps(answer | {"s": spent}), flush=True)
"""


def judge(worker, case):
    """What the line should do, what it did, and the seconds it took."""

    def answer(**job):
        return worker.answer(json.dumps(job))

    if "state" not in case:
        did = answer(lines=[case["text"]])
        return slots(case["request"]), slots(did["got"]), did["s"]
    before = STATES[case["state"]]
    wanted = answer(before=before, lines=case["means"])
    did = answer(before=before, lines=[case["text"]])
    return wanted["got"], did["got"], did["s"]


def slots(request):
    if request is None:
        return None
    names = SHEET_SLOTS if request.get("character") else PLAIN_SLOTS
    filled = {name: request[name] for name in names if request.get(name)}
    return {k: sorted(v) if isinstance(v, list) else v for k, v in filled.items()}


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def kind_of(case):
    request = case.get("request")
    return case.get("kind") or (
        "talk" if not request else "sheet" if request.get("character") else "plain"
    )


def report(name, results):
    total = len(results["now"])
    print(f"{name}: {total} lines")
    for side, judged in results.items():
        right = sum(wanted == got for wanted, got, _ in judged)
        wrong = sum(got not in (wanted, None) for wanted, got, _ in judged)
        print(
            f"  {side:9} right with no question {right / total:6.1%} ({right}),"
            f" silently wrong {wrong / total:5.1%} ({wrong})"
        )
    now, baseline = (median(seconds for _, _, seconds in judged) for judged in results.values())
    print(f"  median time {now / baseline:.2f} of the baseline's")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--talk", type=Path, nargs="*", default=[], help="lines that roll nothing")
    parser.add_argument("--baseline", default="df6d0f8", help="a commit")
    parser.add_argument("--show", action="store_true", help="print each line that is misread")
    options = parser.parse_args()
    cases = [json.loads(line) for line in lines_of(options.cases)]
    for path in options.talk:
        cases += [{"kind": path.name, "text": line, "request": None} for line in lines_of(path)]
    results = defaultdict(lambda: {"now": [], "baseline": []})
    with tempfile.TemporaryDirectory() as folder:
        old = subprocess.check_output(["git", "archive", options.baseline], cwd=ROOT)
        subprocess.run(["tar", "x"], input=old, cwd=folder, check=True)
        commits = {"now": Worker(WORKER, ROOT), "baseline": Worker(WORKER, folder)}
        for case in cases:
            for side, commit in commits.items():
                wanted, got, _ = judged = judge(commit, case)
                results[kind_of(case)][side].append(judged)
                results["~ all"][side].append(judged)
                if options.show and side == "now" and got != wanted:
                    print(f"    {'wrong' if got else 'not read'}: {case['text']}")
        for commit in commits.values():
            commit.close()
    for name in sorted(results):
        report(name.removeprefix("~ "), results[name])


if __name__ == "__main__":
    main()
