"""Rewrites the ear's sayings from the development cases: python -m benchmarks.sayings"""

import json
import re
from collections import Counter
from pathlib import Path

from benchmarks.speech import CASES, TYPED_ONLY
from narrator.content.loader import load_game
from narrator.core.setup import Setup
from narrator.session.dice_requests import FreshSheets
from narrator.speech.match import word_order
from narrator.speech.match.heard_words import NUMBERS, words_of
from narrator.speech.match.lexicon import name_entries, term_entries
from narrator.speech.speak.pronunciation import pronounced

HEADING = """\
# How people ask for dice, in any game: the ear expects words in the orders found here.
# Made by `python -m benchmarks.sayings` from model-written development cases.
# N is a small number, and _ is a word too rare to matter.
"""
FEWEST_USES = 3


def symbols(case, rollers):
    entries = [entry for roller in rollers for entry in name_entries(roller)]
    own = [roller for roller in rollers if roller.id == case["request"].get("character")]
    entries += [entry for roller in own for entry in term_entries(roller)]
    entries.sort(key=lambda entry: (-len(entry.said), entry.seldom))
    words = tuple(word.text for word in words_of(pronounced(case["text"])))
    while words:
        entry = next((each for each in entries if words[: len(each.said)] == each.said), None)
        yield entry.symbol if entry else word_order.NUMBER if words[0] in NUMBERS[:10] else words[0]
        words = words[len(entry.said) if entry else 1 :]


def sayings(cases, rollers):
    sayable = (case for case in cases if case["request"] and not TYPED_ONLY.search(case["text"]))
    rows = [list(symbols(case, rollers)) for case in sayable]
    uses = Counter(symbol for row in rows for symbol in row)
    for row in rows:
        kept = (
            s if uses[s] >= FEWEST_USES and not s.isdecimal() else word_order.PROSE for s in row
        )
        yield re.sub("_( _){3,}", "_ _ _", " ".join(kept))


def main():
    game = load_game("alien-survivor")
    sheets = FreshSheets(game, game.rules.settle(Setup(mode="dice", seed=1)))
    files = sorted(CASES.glob("dice-requests*-dev*.jsonl"))
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    lines = sorted(set(sayings(cases, sheets.vocabulary.rollers)))
    text = HEADING + "".join(f"{line}\n" for line in lines)
    Path(word_order.__file__).with_name("sayings.txt").write_text(text, "utf-8")
    print(f"{len(lines)} sayings")


if __name__ == "__main__":
    main()
