"""Launch, turn and loading times with no model, each beside a baseline from the same run."""

import os
import subprocess
import sys
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from benchmarks.sessions import NARRATOR_COMMAND, opened
from narrator.core.seats import NARRATOR
from narrator.saves.chronicle import replay
from narrator.saves.save_reader import read_save
from narrator.session.reply import HOST

REQUEST = "Costich, marine, shooting, Brace helps, against a two"
CHAT = ("I heave the crate aside", "What can I see?", "I promise we will all get home")


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def launch_seconds(command, folder):
    """Until the first line of output."""
    environment = os.environ | {"NARRATOR_HOME": str(folder)}
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, env=environment
    ) as program:
        assert program.stdout.readline(), command
        elapsed = time.perf_counter() - start
        program.stdout.read()
    assert program.returncode == 0, command
    return elapsed


def launches(folder):
    solo = ["--model", "offline", "--as", "saito", "--length", "standard"]
    commands = {
        "Python with pydantic and Typer (baseline)": [
            *(sys.executable, "-c"),
            "import typer; from pydantic import BaseModel; print(1)",
        ],
        "First scene": [*NARRATOR_COMMAND, *solo],
        "First scene, --json": [*NARRATOR_COMMAND, *solo, "--json"],
        "A card": [*NARRATOR_COMMAND, "improv"],
        "A roll": [*NARRATOR_COMMAND, "roll", REQUEST],
    }
    runs = [{name: launch_seconds(c, folder) for name, c in commands.items()} for _ in range(9)]
    times = {name: median(run[name] for run in runs) for name in commands}
    for name, taken in times.items():
        print(f"{name}: {taken:.2f} s ({taken / next(iter(times.values())):.1f} x)")


def report(name, times, baseline):
    high = quantiles(times, n=20)[-1]
    print(
        f"{name}: median {median(times) * 1000:.1f} ms ({median(times) / baseline:.1f} x), "
        f"95th percentile {high * 1000:.1f} ms, slowest {max(times) * 1000:.1f} ms"
    )


def synced_write_seconds(folder):
    def write():
        with (folder / "baseline").open("ab") as file:
            file.write(b"x" * 1000)
            file.flush()
            os.fsync(file.fileno())

    return median(seconds(write) for _ in range(200))


def solo_turns(session):
    while not session.view().over:
        line = CHAT[0] if session.view().awaiting == "action" else "1"
        yield seconds(lambda line=line: (session.say(HOST, line), session.view()))


def turns(folder):
    baseline = synced_write_seconds(folder)
    print(f"One synced write (baseline): {baseline * 1000:.2f} ms")
    games = [opened(seed=n, path=folder / f"solo-{n}", length="standard") for n in range(5)]
    times = [taken for session in games for taken in solo_turns(session)]
    report("A solo turn", times, baseline)
    table = opened(mode="table", path=folder / "table", crew="brace,costich,markham,saito")
    for name, line in (("A card at the table", "card"), ("A roll at the table", REQUEST)):
        taken = []
        for _ in range(100):
            taken.append(seconds(lambda line=line: table.say(NARRATOR, line)))
            table.say(NARRATOR, "undo")
        report(name, taken, baseline)
    return len(times) // len(games)


def drawn_out(session, standard_turns):
    """A standard game at ten times the length, filled out with talk and second thoughts."""
    for number in range(10 * standard_turns):
        assert not session.view().over, "The game ended early: fill it out with more talk."
        chat = "cancel" if session.view().proposal else CHAT[1 + number % 2]
        yield "1" if number % 30 > 27 else chat


def scale(folder, standard_turns):
    path, times, loads = folder / "long", [], []
    session = opened(path=path, length="standard")
    for line in drawn_out(session, standard_turns):
        times.append(seconds(lambda line=line: session.say(HOST, line)))
        if len(times) in (standard_turns, 10 * standard_turns):
            load = min(seconds(lambda: replay(read_save(path))) for _ in range(3))
            loads.append((path.stat().st_size, load))
    first, last = median(times[:standard_turns]), median(times[-standard_turns:])
    print(
        f"{len(times)} turns, against {standard_turns} in a standard game: a turn takes "
        f"{first * 1000:.1f} ms in the first tenth, {last * 1000:.1f} ms in the last "
        f"({last / first:.2f} x)"
    )
    (small, quick), (large, slow) = loads
    print(f"The save grows {large / small:.1f} x, and loading {slow / quick:.1f} x ({slow:.2f} s)")


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        launches(folder)
        scale(folder, turns(folder))


if __name__ == "__main__":
    main()
