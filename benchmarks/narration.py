"""How well and how quickly a model narrates real games played in free text.

python -m benchmarks.narration FOLDER [--model local] [--base-url URL] [--turns 60] [--minutes N]

Run it again with the same folder to go on after a stop. With all turns played it writes
FOLDER/blind.md, which tells a judge what to do; once the judge's verdicts.jsonl is there, the same
command scores it. Keep key.json and turns.jsonl from the judge.
"""

import argparse
import os
import time
import tomllib
from pathlib import Path
from statistics import median

from benchmarks.narrating.judging import scores, share, write_blind
from benchmarks.narrating.playing import Player, recorded
from narrator.core.data import UserError
from narrator.llm.factory import open_model
from narrator.llm.settings import ModelSettings, choose_model

CASES = Path(__file__).parent / "cases"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--base-url")
    parser.add_argument("--turns", type=int, default=60)
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long")
    parser.add_argument("--cases", type=Path, default=CASES / "narration-final.toml")
    options = parser.parse_args()
    folder = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    if len(recorded(folder)) < options.turns:
        try:
            play(options)
        except UserError as error:
            raise SystemExit(str(error)) from None
    turns = recorded(folder)
    rows = measures(turns) if turns else []
    if (folder / "verdicts.jsonl").exists():
        rows += scores(folder)
        next_step = ""
    elif len(turns) >= options.turns:
        write_blind(turns, folder)
        next_step = f"Give {folder / 'blind.md'} to a judge, then run this again."
    else:
        next_step = f"{len(turns)} of {options.turns} turns are played. Run this again to go on."
    print("| Measure (target) | Guarded | Unguarded |\n|---|---|---|")
    print(*(f"| {' | '.join(row)} |" for row in rows), next_step, sep="\n")


def play(options: argparse.Namespace) -> None:
    deadline = time.monotonic() + options.minutes * 60
    cases = tomllib.loads(options.cases.read_text(encoding="utf-8"))
    settings = choose_model(
        ModelSettings(), os.environ, name=options.model, base_url=options.base_url
    )
    model = open_model(settings, agree=lambda _: True, notify=print, wait=True)
    if model is None:
        raise UserError("This benchmark needs a model.")
    try:
        Player(model, cases, options.folder).play(options.turns, deadline)
    finally:
        model.close()


def measures(turns: list[dict]) -> list[tuple[str, str, str]]:
    typed = [turn for turn in turns if turn["typed"]]
    rolls = [turn for turn in typed if "wait" in turn]
    last = {turn["game"]: turn["scene"] for turn in turns}
    early = [turn for turn in typed if turn["scene"] <= last[turn["game"]] / 2]
    late = [turn for turn in typed if turn["scene"] > last[turn["game"]] / 2]

    def middle(some: list[dict], key: str) -> float:
        return median([turn[key] for turn in some if key in turn] or [float("nan")])

    wait, floor = middle(rolls, "wait"), middle(rolls, "floor")
    longest = max((turn["wait"] for turn in rolls), default=float("nan"))
    own = share(sum(bool(turn["own"]) for turn in turns), len(turns))
    raw = share(sum(any(turn["replies"][:1]) for turn in turns), len(turns))
    inventive = sum(bool(turn["own"]) and turn.get("added", 1) >= 1 for turn in turns)
    tokens = (middle(some, "uncached") for some in (typed, early, late))
    waited = f"{wait:.2f} s, {wait / floor:.2f} times the floor of {floor:.2f} s"
    return [
        ("Turns with a sentence of the model's own (85%)", own, raw),
        (
            "The same, with a meaningful word that is nowhere in its prompt",
            share(inventive, len(turns)),
            "",
        ),
        (
            f"Model calls, median of {len(typed)} free-text turns (2)",
            f"{middle(typed, 'calls'):g}",
            "",
        ),
        (
            "Uncached prompt tokens, median (250, flat)",
            "{:g}; early {:g}, late {:g}".format(*tokens),
            "",
        ),
        (
            f"Wait for the first sentence, median of {len(rolls)} rolls (2 times the floor)",
            f"{waited}; longest {longest:.1f} s",
            "",
        ),
    ]


if __name__ == "__main__":
    main()
