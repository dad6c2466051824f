"""How long a player waits for the embedded model, against the least that they could.

The floor of a sentence is the time that the model takes to write as many tokens from the same
prompt, fully cached. Every call is listed, to show where a turn's time goes.
"""

import argparse
import statistics
import sys
import threading
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import psutil

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.core.story import Line
from narrator.llm.factory import open_model
from narrator.llm.model import Usage
from narrator.llm.settings import ModelSettings
from narrator.saves.factory import new_table
from narrator.session.reply import HOST
from narrator.session.session import Session

GAME = "alien-survivor"
READING_SECONDS = 10
QUIET_SECONDS = 0.5  # with no prompt being warmed for this long, all of them are
NEVER = threading.Event()
FREE_LINES = (
    "Is there anything here that would burn?",
    "Costich, how bad is this?",
    "What is that thing doing now?",
    "I tip a table over and shove it at the thing",
    "I grab a bottle and throw it to draw them off",
    "What can I hear from the street?",
    "Markham, what was in that container?",
    "I look for another way round, keeping low",
    "How badly is everyone hurt?",
)


@dataclass
class Call:
    kind: str
    messages: list
    start: float = field(default_factory=time.monotonic)
    end: float = 0
    used: Usage = field(default_factory=Usage)
    pieces: list = field(default_factory=list)  # each with the time that it came

    def __str__(self):
        read = self.used.prompt - self.used.cached
        job = self.messages[0]["content"][:44].replace("\n", " ")
        return f"{self.kind:<7} read {read:3}, wrote {self.used.written:3}  {job}"


class Recorder:
    """The model, with a record of what it is asked."""

    def __init__(self, model):
        self.model, self.calls = model, []

    def __getattr__(self, name):
        method = getattr(self.model, name)
        if name not in ("respond", "warm"):
            return method

        def recorded(messages, *more, **options):
            call, before = self._begin(name, messages)
            try:
                return method(messages, *more, **options)
            finally:
                call.end, call.used = time.monotonic(), self.model.usage - before

        return recorded

    def stream(self, messages, **options):
        call, before = self._begin("stream", messages)
        try:
            with closing(self.model.stream(messages, **options)) as pieces:
                for piece in pieces:
                    call.pieces.append((time.monotonic(), piece))
                    yield piece
        finally:
            call.end, call.used = time.monotonic(), self.model.usage - before

    def warmed(self):
        """Wait until the last prompt has been warmed, and return when that was."""
        while True:
            ends = [call.end for call in self.calls if call.kind == "warm"]
            if ends and all(ends) and time.monotonic() - max(ends) > QUIET_SECONDS:
                return max(ends)
            time.sleep(0.05)

    def _begin(self, kind, messages):
        self.calls.append(call := Call(kind, list(messages)))
        return call, self.model.usage


@dataclass
class Wait:
    free: bool
    seconds: float
    call: Call
    tokens: int  # to the end of the first sentence


def launched(settings, seed):
    model = open_model(settings, agree=lambda _: False, notify=lambda _: None, downloads=False)
    if model is None:
        sys.exit("The model is not downloaded. Play a game with it first.")
    setup = Setup(mode="solo", seed=seed, options={"length": "short", "as": "saito"})
    recorder = Recorder(model)
    session = Session(new_table(load_content(GAME), setup, None), load_prompts(GAME), recorder)
    session.open()
    return session, recorder


def turn(session, recorder, text, free):
    shown, start = [], time.monotonic()

    def note(update):
        if isinstance(update, Line) and update.modelled:
            shown.append((time.monotonic(), update.text))

    unsubscribe = session.subscribe(HOST, note)
    session.say(HOST, text)
    unsubscribe()
    first = f"first sentence after {shown[0][0] - start:.1f} s" if shown else "no model's sentence"
    print(f"> {text}: {first}, over after {time.monotonic() - start:.1f} s")
    for call in recorder.calls:
        if call.kind != "warm" and (call.end or start) >= start:
            print(f"  {call.start - start:+5.1f} to {max(call.end - start, 0):4.1f} s  {call}")
    return shown and traced(recorder, shown[0][1], free, shown[0][0] - start)


def traced(recorder, sentence, free, seconds):
    """The call that wrote the sentence, known by its last letters."""
    ending = letters(sentence)[-20:]
    for call in reversed(recorder.calls):
        written = ""
        for count, (_, piece) in enumerate(call.pieces, start=1):
            if ending in (written := written + letters(piece)):
                return Wait(free, seconds, call, count + 1)  # and the full stop
    return None


def letters(text):
    return "".join(filter(str.isalpha, text.lower()))


def floor(model, wait):
    def run(tokens):
        start, before = time.monotonic(), model.usage
        list(model.stream(wait.call.messages, max_tokens=tokens, temperature=0, cancel=NEVER))
        # It may end sooner this time.
        return (time.monotonic() - start) * tokens / max((model.usage - before).written, 1)

    run(1)
    return run(wait.tokens)


def play(session, recorder, count):
    """Free lines in turn with rolls and moves, each after a pause for reading."""
    waits = []
    for number in range(count * 2):
        if session.view().over:
            break
        time.sleep(READING_SECONDS)
        free = number % 2 == 0
        text = FREE_LINES[number // 2 % len(FREE_LINES)] if free else "1"
        if not free and not session.view().proposal:
            waits.append(turn(session, recorder, "1", free))
            if not session.view().proposal:
                continue
            time.sleep(READING_SECONDS)
        waits.append(turn(session, recorder, text if free else "roll", free))
    return [wait for wait in waits if wait]


def peak_memory(pid):
    status = Path(f"/proc/{pid}/status")
    if status.exists():
        return 1024 * int(status.read_text().partition("VmHWM:")[2].split()[0])
    return psutil.Process(pid).memory_info().rss


def report(label, waits, floors):
    ratios = sorted(wait.seconds / floor for wait, floor in zip(waits, floors, strict=True))
    if ratios:
        seconds = statistics.median(wait.seconds for wait in waits)
        print(
            f"{label}: median {statistics.median(ratios):.1f} times the floor, 95th percentile "
            f"{ratios[round(0.95 * (len(ratios) - 1))]:.1f}; median {seconds:.1f} s against "
            f"{statistics.median(floors):.1f} s; {len(waits)} turns"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM3-3B")
    parser.add_argument("--lines", type=int, default=len(FREE_LINES), help="free lines to play")
    parser.add_argument("--seed", type=int, default=3)
    arguments = parser.parse_args()
    settings = ModelSettings(name=arguments.model, timeout=120)
    for launch in ("First", "Second"):
        start = time.monotonic()
        session, recorder = launched(settings, arguments.seed)
        recorder.host.settled.wait()
        if not recorder.ready:
            sys.exit(recorder.status)
        ready, load = recorder.warmed() - start, recorder.host.engine.load_seconds
        print(
            f"{launch} launch: every prompt is in after {ready:.1f} s, {load:.1f} s being the load"
        )
        if launch == "First":
            session.close()
    with closing(session):
        waits = play(session, recorder, arguments.lines)
        print(f"Tokens: {recorder.usage}")
        time.sleep(READING_SECONDS)  # lets what is being written ahead end
        for label, free in (("Free line", True), ("Roll or move", False)):
            own = [wait for wait in waits if wait.free == free]
            report(label, own, [floor(recorder.model, wait) for wait in own])
        print(f"The server's peak memory: {peak_memory(recorder.host.engine.pid) / 1e9:.1f} GB")


if __name__ == "__main__":
    main()
