"""Kills the program at random moments of play, and opens the save after each."""

import argparse
import json
import subprocess
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil

from benchmarks.sessions import NARRATOR_COMMAND
from narrator.saves.factory import resume_table
from narrator.saves.save_file import holds_a_game

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"  # it starts quickly


def kill_once(save, model, chance):
    """The turns that were shown before the kill, and the processes that outlived it."""
    flags = ["--json", "--length", "short", "--model", model, "--save", str(save)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*NARRATOR_COMMAND, *flags], text=True, **pipes) as program:
        program.stdin.write("1\n" * 1000)
        program.stdin.flush()
        lines = []
        if chance.random() < 0.15:  # during start-up
            time.sleep(chance.uniform(0.1, 0.8 if model == "offline" else 4))
        else:
            lines += [program.stdout.readline() for _ in range(chance.randint(1, 3))]
        reader = threading.Thread(target=lambda: lines.extend(program.stdout))
        reader.start()
        time.sleep(chance.uniform(0, 0.05 if model == "offline" else 0.5))
        children = psutil.Process(program.pid).children(recursive=True)
        program.kill()
        reader.join()
    _, alive = psutil.wait_procs(children, timeout=5)
    left = []
    for child in alive:
        with suppress(psutil.NoSuchProcess):
            if child.status() != psutil.STATUS_ZOMBIE:
                left.append(child.pid)
                child.kill()
    return [json.loads(line) for line in lines if line.endswith("\n")], len(children), left


def holds_all(save, shown):
    """Whether every event shown is in the save, in order; and whether the game is over."""
    if not holds_a_game(save):
        return not shown, False
    table, _ = resume_table(save)
    table.close()
    events = (event for turn in table.chronicle.turns for event in turn.events)
    saved = (event.model_dump(mode="json", exclude={"audience"}) for event in events)
    return all(event in saved for event in shown), bool(table.game.rules.result(table.state))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--with-model", type=int, default=10, help="how many of them, spread out")
    arguments = parser.parse_args()
    chance, whole, servers, orphans, shown, games = Random(1), 0, 0, 0, [], 0
    every = arguments.kills // arguments.with_model if arguments.with_model else 0
    with TemporaryDirectory() as folder:
        for kill in range(arguments.kills):
            save = Path(folder) / f"{games}.jsonl"
            model = SMALL if every and kill % every == 0 else "offline"
            turns, children, left = kill_once(save, model, chance)
            shown += [event for turn in turns for event in turn["events"]]
            kept, over = holds_all(save, shown)
            whole, servers, orphans = whole + kept, servers + children, orphans + len(left)
            if over:
                shown, games = [], games + 1
    print(f"{whole} of {arguments.kills} kills left a save with every turn shown ({games} games).")
    print(f"{orphans} of {servers} model servers were left running.")
    raise SystemExit(whole < arguments.kills or orphans > 0)


if __name__ == "__main__":
    main()
