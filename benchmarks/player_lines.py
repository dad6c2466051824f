"""How well a solo player's own words are read with no model.

A case is a line of JSON with `character`, `situation` (clear, obstacle or battle), `foes`, `text`,
`kind` and the `traits` that would fit. A claimed outcome (`overreach`) may be read as any kind.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.core.view import Figure
from narrator.games.catalog import DEFAULT_GAME
from narrator.parsing.intents import read_line
from narrator.parsing.reader import read
from narrator.parsing.results import Context
from narrator.saves.factory import new_table
from narrator.session.reply import HOST
from narrator.session.session import Session

CASES = Path(__file__).parent / "cases" / "player-lines-held-out.jsonl"


@cache
def scene(character, awaiting):
    setup = Setup(mode="solo", seed=1, options={"as": character})
    session = Session(
        new_table(load_content(DEFAULT_GAME), setup, None), load_prompts(DEFAULT_GAME)
    )
    session.open()
    while (view := session.view()).awaiting != awaiting or (awaiting == "choice" and view.foes):
        session.say(HOST, "1")
    return view, session.vocabulary()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cases", type=Path, default=CASES)
    parser.add_argument("--show", action="store_true", help="print each line that is misread")
    options = parser.parse_args()
    counts = Counter()
    for case in map(json.loads, options.cases.read_text(encoding="utf-8").splitlines()):
        clear, text = case["situation"] == "clear", case["text"]
        view, vocabulary = scene(case["character"], "choice" if clear else "action")
        view = replace(view, foes=tuple(Figure(name, name, ()) for name in case["foes"]))
        reading = read_line(text, view, vocabulary)
        kind = "move" if reading.kind == "continue" else reading.kind
        caught = read(text, vocabulary, Context(view.seat, solo=True))
        scores = {"stopped by the grammar": not isinstance(caught, tuple | None)}
        if case["kind"] != "overreach":
            scores["right kind"] = kind == case["kind"]
        if case["kind"] not in ("attempt", "overreach"):
            scores["a roll proposed for no deed"] = reading.propose is not None
        if case["traits"] and reading.propose:
            scores["a fitting trait"] = reading.propose.trait in case["traits"]
        counts.update((name, score) for name, score in scores.items())
        if options.show and (
            scores["stopped by the grammar"] or not scores.get("right kind", True)
        ):
            print(f"    {case['situation']} {case['kind']} as {kind}: {text} {caught or ''}")
    for name in dict.fromkeys(name for name, _ in counts):
        yes, cases = counts[name, True], counts[name, True] + counts[name, False]
        print(f"{name}: {yes / cases:.1%} ({yes} of {cases})")


if __name__ == "__main__":
    main()
