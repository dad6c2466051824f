"""How often a typed dice request is understood, beside a reader that takes only exact words.

A case is a line of JSON: {"text": ..., "request": ...}. The request holds the fields of
`narrator roll --json` that are not empty, or is null when nothing should be rolled.
"""

import argparse
import json
import re
from pathlib import Path
from statistics import median
from time import perf_counter

from text_to_num import alpha2digit

from narrator.content.loading import load_game
from narrator.core.setup import Setup
from narrator.games.catalog import DEFAULT_GAME
from narrator.session.rolling import FreshSheets

CASES = Path(__file__).parent / "cases" / "dice-requests-held-out.jsonl"
SHEET_SLOTS = ("character", "trait", "tags", "pool", "helpers", "difficulty")
PLAIN_SLOTS = ("dice", "sides", "modifier", "difficulty")


def fresh_sheets():
    return FreshSheets(load_game(DEFAULT_GAME), Setup(mode="dice", seed=1))


def slots(request):
    if request is None:
        return None
    names = SHEET_SLOTS if request.get("character") else PLAIN_SLOTS
    filled = {name: request[name] for name in names if request.get(name)}
    return {k: sorted(v) if isinstance(v, list) else v for k, v in filled.items()}


def exact_match(text, vocabulary):
    """The baseline: names as printed, and one wording for each number."""
    line = text.casefold()
    for digit, word in enumerate(("one", "two", "three", "four", "five", "six", "seven"), start=1):
        line = re.sub(rf"\b{word}\b", str(digit), line)

    def said(name):
        return re.search(rf"\b{re.escape(name.casefold())}\b", line)

    def number(pattern):
        return int(match[1]) if (match := re.search(pattern, line)) else None

    helpers = [roller.id for roller in vocabulary.rollers if said(f"{roller.term.name} helps")]
    for roller in vocabulary.rollers:
        for trait in roller.traits:
            if roller.id not in helpers and said(roller.term.name) and said(trait.term.name):
                return {
                    "character": roller.id,
                    "trait": trait.term.name,
                    "tags": [tag.name for tag in trait.tags if tag.usable and said(tag.name)],
                    "pool": number(r"(\d+) (?:from \w+ )?pool"),
                    "helpers": helpers,
                    "difficulty": number(r"(?:difficulty|against a) (\d+)"),
                }
    if match := re.search(r"\b(\d*)d(\d+)([+-]\d+)?", line):
        return {"dice": int(match[1] or 1), "sides": int(match[2]), "modifier": int(match[3] or 0)}
    return {"dice": count, "sides": 6} if (count := number(r"roll (\d+) dice")) else None


def lines_of(path):
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def plain_case(text):
    """An unlabelled plain roll: the sides that it names, or six; a pair is two dice."""
    line = alpha2digit(text.lower(), "en", 0)
    sides = re.search(r"(\d+)[ -]side|\bd ?(\d+)|between 1 and (\d+)", line)
    count = re.search(r"(\d+) (?:\d+[ -]sided )?dic?e", line)
    dice = 2 if "pair" in line else int(count[1]) if count else 1
    request = {"dice": dice, "sides": int(sides[sides.lastindex]) if sides else 6}
    return {"text": text, "request": request}


def report(title, cases, readers, show):
    print(f"{title}: {len(cases)} lines")
    for name, read in readers.items():
        right = wrong = 0
        times = []
        for case in cases:
            started = perf_counter()
            got = slots(read(case["text"]))
            times.append(perf_counter() - started)
            is_right = got == slots(case["request"])
            right += is_right
            wrong += not is_right and got is not None
            if show and not is_right and name == "grammar":
                print(f"    {case['text']!r} gave {got}")
        print(
            f"  {name:12} every slot right {right / len(cases):6.1%} ({right}),"
            f" silently wrong {wrong / len(cases):5.1%} ({wrong}),"
            f" median {median(times) * 1000:.2f} ms"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--plain", type=Path, nargs="*", default=[], help="plain rolls, one a line")
    parser.add_argument("--talk", type=Path, nargs="*", default=[], help="lines that roll nothing")
    parser.add_argument("--show", action="store_true", help="print each line that is misread")
    options = parser.parse_args()
    sheets = fresh_sheets()
    readers = {
        "grammar": lambda text: sheets.roll(text, dry_run=True).request,
        "exact match": lambda text: exact_match(text, sheets.vocabulary),
    }
    sets = {options.cases: [json.loads(line) for line in lines_of(options.cases)]}
    sets |= {path: [plain_case(line) for line in lines_of(path)] for path in options.plain}
    for path in options.talk:
        sets[path] = [{"text": line, "request": None} for line in lines_of(path)]
    for path, cases in sets.items():
        report(path.name, cases, readers, options.show)


if __name__ == "__main__":
    main()
