"""Whole games against a scripted server that lies, stalls, breaks off and calls illegal tools."""

import argparse
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.session.unruly import play_unruly_game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1000)
    arguments = parser.parse_args()
    totals, failed = Counter(), 0
    for seed in range(arguments.seed, arguments.seed + arguments.games):
        with TemporaryDirectory() as folder:
            try:
                totals += play_unruly_game(seed, Path(folder) / "game.jsonl")
            except AssertionError as error:
                failed += 1
                print(f"Seed {seed}: {error!r}", flush=True)
    print(f"{arguments.games - failed} of {arguments.games} games ended with nothing illegal.")
    print(", ".join(f"{name}: {count}" for name, count in totals.most_common()))
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
