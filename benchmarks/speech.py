"""Spoken dice requests through `narrator roll --audio`, beside an earlier commit.

    python -m benchmarks.speech [--digits FOLDER] [--results FILE --seconds 300]

The two hear each clip in turn, so a busy machine slows both alike. With --results, each measurement
is appended as it is made, and a later run carries on from there.
"""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
import wave
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.voices import CHATTER, DIGIT, VOICES, in_babble, noise, speech, with_human_digits
from benchmarks.worker import Worker
from narrator.speech.audio import RATE

ROOT = Path(__file__).parents[1]
CASES = Path(__file__).parent / "cases"
# Signs and shorthand that people type and nobody says.
TYPED_ONLY = re.compile(r"[/=@#*|<>\[\]()]|\b(?:\d+p|p\d+|dc|tn|diff?|lvl|vs?\d|pls|plz)\b", re.I)
# What `roll --audio` does, kept running so that Whisper loads once. A line is a file or a request.
WORKER = """
import json, sys, time
from pathlib import Path
from narrator.core.setup import Setup
from narrator.speech.settings import SpeechSettings
try:
    from narrator.content.loader import load_game
    from narrator.session.dice_requests import FreshSheets, declined
    from narrator.speech.listen.recordings import hear_files
except ImportError:  # as at df6d0f8
    from narrator.content.loading import load_game
    from narrator.turn.rolling import FreshSheets, declined
    from narrator.speech.recordings import hear_files

sheets, paths = FreshSheets(load_game("alien-survivor"), Setup(mode="dice", seed=1)), []
heard = hear_files(iter(paths.pop, None), sheets.vocabulary, SpeechSettings(), lambda _: None)
for line in map(str.strip, sys.stdin):
    start = time.perf_counter()
    if line.endswith(".wav"):
        paths.append(Path(line))
        line = next(heard)
    outcome = sheets.roll(line, dry_run=True) if isinstance(line, str) else declined(line)
    print(json.dumps(outcome.as_json() | {"s": time.perf_counter() - start}), flush=True)
"""


def heard(worker, line):
    answer = worker.answer(line)
    asked = not answer["request"] and bool(re.search(r'\?|Say "', answer["message"]))
    return {"got": slots(answer["request"]), "asked": asked, "s": answer["s"]}


def slots(request):
    if not request:
        return None
    if not request.get("character"):
        numbers = [request["dice"], request["sides"], request.get("modifier", 0)]
        return [*numbers, request.get("difficulty")]
    tags, helpers = sorted(request.get("tags", ())), sorted(request.get("helpers", ()))
    pool, difficulty = request.get("pool", 0), request.get("difficulty")
    return [request["character"], request.get("trait"), tags, pool, helpers, difficulty]


def sayable(path):
    cases = map(json.loads, path.read_text("utf-8").splitlines())
    return [case for case in cases if case["request"] and not TYPED_ONLY.search(case["text"])]


def clips(options):
    """Each is its set, the request that is wanted, and a function that makes its sound."""
    voices = list(VOICES)
    for number, case in enumerate(sayable(options.cases)[options.skip :][: options.count]):
        text, voice, want = case["text"], voices[number % len(voices)], slots(case["request"])
        clean = partial(speech, text, voice)
        yield "typed", want, text
        yield "clean", want, clean
        yield "babble", want, lambda clean=clean, number=number: in_babble(clean(), number)
        if options.digits and DIGIT.search(text):
            yield "digits", want, partial(with_human_digits, text, voice, options.digits, number)
    talk = (CASES / "table-talk.txt").read_text("utf-8").splitlines()[: options.count // 8]
    for number, line in enumerate(talk):
        yield "nothing", None, partial(speech, line, voices[number % len(voices)])
        yield "nothing", None, partial(noise, number)


def written(sound, path):
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((sound / max(1, abs(sound).max()) * 32767).astype(np.int16))
    return path


def share(flags):
    flags = list(flags)
    return f"{sum(flags):3} ({sum(flags) / len(flags):6.1%})"


def report(results):
    for name in dict.fromkeys(row["set"] for row in results):
        rows = [row for row in results if row["set"] == name]
        print(f"\n{name}: {len(rows)}")
        for side in ("now", "baseline"):
            times = [row[side]["s"] for row in rows]
            print(
                f"  {side:8} right {share(r[side]['got'] == r['want'] for r in rows)}",
                f"asked {share(r[side]['asked'] for r in rows)}",
                f"silently wrong {share(r[side]['got'] not in (None, r['want']) for r in rows)}",
                f"median {statistics.median(times):.3f} s, mean {statistics.mean(times):.3f} s",
                sep=", ",
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=Path, default=CASES / "dice-requests-spoken-fresh.jsonl")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--skip", type=int, default=34, help="requests that tuning has seen")
    parser.add_argument("--digits", type=Path, help="people's digits, as DIGIT_SPEAKER_TAKE.wav")
    parser.add_argument("--baseline", default="df6d0f8", help="a commit")
    parser.add_argument("--results", type=Path)
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    kept = options.results.read_text() if options.results and options.results.exists() else ""
    results = [json.loads(line) for line in kept.splitlines()]
    waiting = list(clips(options))[len(results) :]
    with tempfile.TemporaryDirectory() as folder:
        old = subprocess.check_output(["git", "archive", options.baseline], cwd=ROOT)
        subprocess.run(["tar", "x"], input=old, cwd=folder, check=True)
        versions, file = (
            {"now": Worker(WORKER, ROOT), "baseline": Worker(WORKER, folder)},
            Path(folder, "a.wav"),
        )
        for version in versions.values():  # the first answers pay for the start
            version.answer(written(speech(CHATTER[0]), file))
            version.answer("roll 2d6")
        while waiting and time.monotonic() < deadline:
            name, want, source = waiting.pop(0)
            line = source if name == "typed" else written(source(), file)
            answers = {side: heard(version, line) for side, version in versions.items()}
            results.append({"set": name, "want": want, **answers})
            if options.results:
                with options.results.open("a") as log:
                    print(json.dumps(results[-1]), file=log)
        for version in versions.values():
            version.close()
    report(results)
    if waiting:
        print(f"{len(waiting)} clips remain. Run the same command again.")


if __name__ == "__main__":
    main()
