"""Whole games of Recurring Villain, played by bots: do they end, and how?"""

import argparse
import time
from statistics import median, quantiles

from narrator.content.loader import load_game
from narrator.core.playout import simulate
from narrator.core.setup import Setup


def measure(rules, games, variant, crew, style):
    began = time.process_time()
    options = {"variant": variant, "crew": crew}
    setups = (rules.settle(Setup(mode="solo", seed=n, options=options)) for n in range(games))
    ended = [r for r in (simulate(rules, setup, style) for setup in setups) if r["over"]]
    scenes = [result["scenes"] for result in ended]
    return (
        variant,
        len(crew.split(",")),
        style,
        f"{len(ended)} of {games}",
        f"{sum(result['ending'] == 'victory' for result in ended) / games:.1%}",
        f"{median(scenes):.0f} / {quantiles(scenes, n=20)[-1]:.0f} / {max(scenes)}",
        f"{median(result['rolls'] for result in ended):.0f}",
        f"{games / (time.process_time() - began):.0f}",
    )


def main():
    rules = load_game("recurring-villain").rules
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--crew", default="mara")
    parser.add_argument("--style", choices=rules.styles, default=rules.styles[0])
    asked = parser.parse_args()
    print(
        "| Variant | Heroes | Bot | Ended | Won | Scenes: median / 95% / most "
        "| Median rolls | Games a CPU second |"
    )
    print("|---" * 8 + "|")
    for variant in ("printed", "quick"):
        row = measure(rules, asked.games, variant, asked.crew, asked.style)
        print("| " + " | ".join(map(str, row)) + " |", flush=True)


if __name__ == "__main__":
    main()
