"""Whole games of Alien Survivor, played by bots: is the pacing as the director intends?"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import mean, median

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.playout import play_own, settled, simulate
from narrator.core.setup import Setup
from narrator.games.alien_survivor.rules.zone import distance

LENGTHS = ("short", "standard")
PARTS = ("pacing", "choices", "speed")
# Crew, shortest route, scenes, first scene with a death, and most median rolls.
TARGETS = {"short": (3, 10, range(10, 17), 7, 35), "standard": (5, 22, range(20, 31), 12, 75)}


@dataclass
class Played:
    result: dict
    crew: list
    player: str
    route: int
    worn_down: bool
    foes: list


def setup_for(game, length, seed):
    return settled(game, Setup(mode="solo", seed=seed, options={"length": length}))


def watched(game, length, seed, style):
    """As `simulate`, with an eye on the events."""
    rules, dice = game.rules, Dice(seed)
    state = first = rules.start(setup_for(game, length, seed))
    worn_down, foes = None, []
    while not state.over:
        move = rules.automatic(state)
        moves = [move] if move else rules.bot(state, style)
        before, (state, events) = state, play_own(rules, state, moves, dice)
        foes += [f.difficulty for e in events if e.type == "obstacle_placed" for f in e.foes]
        if worn_down is None and len(state.living) < len(before.living):
            worn_down = all(member.health <= 5 for member in state.living)
    route = distance(first.terms.zone.compound, first.terms.zone.starport)
    return Played(rules.result(state), list(first.crew), first.player, route, worn_down, foes)


def share(facts):
    return mean(map(bool, facts))


def pacing(played, length):
    """Rows of a name, a target, a figure and whether it is met."""
    crew, route, scenes, earliest, rolls = TARGETS[length]
    results = [game.result for game in played]
    shape = {(len(game.crew), game.route) for game in played}
    in_range = share(result["scenes"] in scenes for result in results)
    late = share(result["deaths"][0] >= earliest for result in results)
    worn = share(game.worn_down for game in played)
    gaps = [[b - a in range(1, 7) for a, b in pairwise(r["deaths"])] for r in results]
    spaced, all_spaced = share(gap for game in gaps for gap in game), share(map(all, gaps))
    rolled = median(result["rolls"] for result in results)
    fives = share(foe == 5 for game in played for foe in game.foes)
    return [
        (
            "Crew; shortest route",
            f"{crew}; {route}",
            "{}; {}".format(*max(shape)),
            shape == {(crew, route)},
        ),
        (f"{scenes[0]} to {scenes[-1]} scenes", "95%", f"{in_range:.1%}", in_range >= 0.95),
        (f"No death before scene {earliest}", "95%", f"{late:.1%}", late >= 0.95),
        ("Everyone at 5 or less by the first death", "90%", f"{worn:.1%}", worn >= 0.9),
        ("Gaps between deaths of 1 to 6 scenes", "95%", f"{spaced:.1%}", spaced >= 0.95),
        ("Games with every gap in that range", "", f"{all_spaced:.1%}", True),
        ("Median rolls", f"{rolls} or fewer", f"{rolled:g}", rolled <= rolls),
        ("Foes that start at 5", "60% or fewer", f"{fives:.1%}", fives <= 0.6),
    ]


def no_sheet_is_doomed(played):
    games = Counter(seat for game in played for seat in game.crew)
    wins = Counter(seat for game in played for seat in game.result["survivors"])
    ratios = {seat: wins[seat] / games[seat] * len(played[0].crew) for seat in sorted(games)}
    figure = ", ".join(f"{seat} {ratio:.2f}" for seat, ratio in ratios.items())
    return "Survival, over an even share", "0.5 each", figure, min(ratios.values()) >= 0.5


def choices_matter(game, length, seeds):
    def survival(style):
        setups = (setup_for(game, length, seed) for seed in seeds)
        return share(s.options["as"] in simulate(game.rules, s, style)["survivors"] for s in setups)

    selfish, selfless = survival("selfish"), survival("selfless")
    figure = f"{selfish:.1%} and {selfless:.1%}"
    name = "A self-preserving and a self-sacrificing player survive"
    return name, "1.5 to 1", figure, selfish >= 1.5 * selfless


def speed(game, length, seeds, style):
    """Beside a bare loop, which tells a slow or busy machine from slow rules."""
    games = loops = 0.0
    for seed in seeds[:200]:
        began = time.process_time()
        simulate(game.rules, setup_for(game, length, seed), style)
        played = time.process_time()
        sum(number * number for number in range(100_000))
        games, loops = games + played - began, loops + time.process_time() - played
    rate = len(seeds[:200]) / games
    figure = f"{rate:.0f} (a game takes {games / loops:.1f} sums of 100,000 squares)"
    return "Games a CPU second", "20", figure, rate >= 20


def main():
    game = load_game("alien-survivor")
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--first-seed", type=int, default=100_000, help="tuning used seeds from 0")
    parser.add_argument("--length", choices=LENGTHS, action="append")
    parser.add_argument("--style", choices=game.rules.styles, default=game.rules.styles[0])
    parser.add_argument("--part", choices=PARTS, action="append", help="all three by default")
    asked = parser.parse_args()
    seeds, met = range(asked.first_seed, asked.first_seed + asked.games), True
    parts = asked.part or PARTS
    for length in asked.length or LENGTHS:
        rows = []
        if "pacing" in parts:
            played = [watched(game, length, seed, asked.style) for seed in seeds]
            rows += [*pacing(played, length), no_sheet_is_doomed(played)]
        if "choices" in parts:
            rows.append(choices_matter(game, length, seeds))
        if "speed" in parts:
            rows.append(speed(game, length, seeds, asked.style))
        print(f"\n| {asked.games} {length} games, {asked.style} bot | Target | Measured |")
        print("|---|---|---|")
        for name, target, figure, good in rows:
            print(f"| {name} | {target} | {figure}{'' if good else ' (missed)'} |", flush=True)
            met &= good
    raise SystemExit(not met)


if __name__ == "__main__":
    main()
