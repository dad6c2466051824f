"""The embedded server: speed alone and on shared cores, cancelling, and the ways to call tools.

python -m benchmarks.embedded [--model NAME] [--part speed|tools]
"""

import argparse
import random
import statistics
import subprocess
import sys
import threading
import time
from contextlib import closing

from narrator.llm.factory import open_model
from narrator.llm.model import Example, Function, ToolCall
from narrator.llm.settings import ModelSettings

NEVER = threading.Event()
WORDS = ("the", "dark", "cold", "door", "hall", "light", "runs", "waits", "under", "over")
TOOLS = [
    Function("go", "Walk somewhere.", {"properties": {"to": {"enum": ["north", "south"]}}}),
    Function("shoot", "Fire at a foe.", {"properties": {"foe": {"enum": ["alien", "turret"]}}}),
]
EXAMPLES = [
    Example("I head north.", ToolCall("go", {"to": "north"})),
    Example("I blast the alien.", ToolCall("shoot", {"foe": "alien"})),
]
LINES = {
    "We run south.": ToolCall("go", {"to": "south"}),
    "North, and quickly.": ToolCall("go", {"to": "north"}),
    "Let's try the southern road.": ToolCall("go", {"to": "south"}),
    "I empty my rifle into the turret.": ToolCall("shoot", {"foe": "turret"}),
    "I aim at the creature and pull the trigger.": ToolCall("shoot", {"foe": "alien"}),
    "Take out that gun emplacement.": ToolCall("shoot", {"foe": "turret"}),
}


def started(name, tools="auto"):
    model = open_model(
        ModelSettings(name=name, tools=tools),
        agree=lambda question: input(f"{question} [y/N] ").lower().startswith("y"),
        notify=lambda line: print(line, file=sys.stderr),
        wait=True,
    )
    if not (model and model.ready):
        sys.exit("There is no model to measure.")
    return closing(model)


def chat(system, user):
    return [{"role": "system", "content": system}, {"role": "user", "content": user}]


def filler(seed, words):
    return f"{seed} " + " ".join(random.Random(seed).choices(WORDS, k=words))


def timed(model, messages, tokens, cancel=NEVER):
    """Seconds to the first piece and from there to the last, and the tokens used."""
    before, start = model.usage, time.perf_counter()
    pieces = model.stream(messages, max_tokens=tokens, temperature=0, cancel=cancel)
    times = [time.perf_counter() - start for _ in pieces] or [0]
    return times[0], times[-1] - times[0], model.usage - before


def rates(model, seed):
    reading, writing, used = timed(model, chat(filler(seed, 100), "Tell a long story."), 24)
    return (used.prompt - used.cached) / reading, (used.written - 1) / writing


def speed(model):
    alone = rates(model, "Alone")
    print(f"Alone: reads {alone[0]:.0f} and writes {alone[1]:.1f} tokens a second")
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            shared = rates(model, "Shared")
        finally:
            rival.kill()
    print(
        f"Beside a busy process: reads {shared[0]:.0f} ({shared[0] / alone[0]:.2f} of alone), "
        f"writes {shared[1]:.1f} ({shared[1] / alone[1]:.2f})"
    )
    short = chat(filler("Shared", 100), "Tell a long story.")
    floor = timed(model, short, 1)[0]
    waits = []
    for seconds in (0.9, 1.2, 1.5):
        cancel = threading.Event()
        threading.Timer(seconds, cancel.set).start()
        timed(model, chat(filler(f"Long{seconds}", 2000), "Go on."), 1, cancel)
        waits.append(timed(model, short, 1)[0])
    print(
        f"First token of a cached prompt: {floor:.2f} s; just after cancelling the reading "
        f"of 2,000 tokens: {min(waits):.2f} to {max(waits):.2f} s"
    )


def tools(model):
    right, seconds = 0, []
    for line, expected in LINES.items():
        messages, start = chat("Turn the player's words into a call.", line), time.perf_counter()
        right += model.call(messages, TOOLS, examples=EXAMPLES, cancel=NEVER) == [expected]
        seconds.append(time.perf_counter() - start)
    print(
        f"{model.way(NEVER)}: {right} of {len(LINES)} right, "
        f"median {statistics.median(seconds):.1f} s; {model.usage}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="local")
    parser.add_argument("--part", choices=("speed", "tools"))
    arguments = parser.parse_args()
    if arguments.part != "tools":
        start = time.perf_counter()
        with started(arguments.model) as model:
            print(f"Started in {time.perf_counter() - start:.1f} s")
            speed(model)
    if arguments.part != "speed":
        for way in ("json_schema", "native"):
            with started(arguments.model, way) as model:
                tools(model)


if __name__ == "__main__":
    main()
