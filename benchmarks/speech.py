"""Spoken dice requests, beside stock faster-whisper with exact matching.

    python -m benchmarks.speech --cases FILE [--results FILE --seconds 240]

With --results, every measurement is appended as it is made, and a later run carries on from there.
"""

import argparse
import json
import re
import statistics
import time
from functools import partial
from pathlib import Path

from faster_whisper import WhisperModel

from benchmarks.voices import CHATTER, VOICES, in_babble, noise, speech
from narrator.content.loading import load_game
from narrator.core.setup import Setup
from narrator.session.rolling import FreshSheets
from narrator.speech.listen.ear import Ear
from narrator.speech.listen.whisper import Whisper
from narrator.speech.match.options import Context
from narrator.speech.model_files import whisper_folder
from narrator.speech.settings import SpeechSettings

CASES = Path(__file__).parent / "cases"
# Signs and shorthand that people type and nobody says.
TYPED_ONLY = re.compile(r"[/=@#*|<>\[\]()]|\b(?:\d+p|p\d+|dc|tn|diff?|lvl|vs?\d|pls|plz)\b", re.I)


class Bench:
    def __init__(self, size):
        game = load_game("alien-survivor")
        self.sheets = FreshSheets(game, game.rules.settle(Setup(mode="dice", seed=1)))
        self.context = Context(self.sheets.vocabulary, wake_word="narrator")
        folder = whisper_folder(size, print)
        self.ear = Ear(Whisper(folder))
        self.stock = WhisperModel(str(folder), device="cpu", compute_type="int8")
        self.hear(speech(CHATTER[0]))  # the first call of each pays for its start
        self.transcribe(speech(CHATTER[0]))

    def read(self, text):
        return slots(self.sheets.roll(text, dry_run=True).request)

    def hear(self, sound):
        start = time.perf_counter()
        heard = self.ear.hear(sound, self.context)
        guess = self.read(heard.text) if heard and heard.text else None
        asked = bool(heard and heard.question)
        seconds = time.perf_counter() - start
        return {"got": None if asked else guess, "guess": guess, "asked": asked, "s": seconds}

    def transcribe(self, sound):
        start = time.perf_counter()
        text = "".join(part.text for part in self.stock.transcribe(sound, language="en")[0])
        seconds = time.perf_counter() - start
        got = self.read(text)
        return {"got": got if self._spelt_out(got, text) else None, "grammar": got, "s": seconds}

    def _spelt_out(self, got, text):
        """Exact matching: a word of every name and tag stands in the transcript."""
        if not got or len(got) == 3:
            return True
        character, _, tags, _, helpers, _ = got
        words = set(re.findall(r"[a-z]+", text.lower()))
        named = (re.findall(r"[a-z]+", name.lower()) for name in (character, *tags, *helpers))
        return all(words.intersection(name) for name in named)

    def request(self, case, number, voice, babble, stock):
        sound = speech(case["text"], voice)
        sound = in_babble(sound, number) if babble else sound
        result = {"set": "babble" if babble else "clean", "voice": voice}
        result |= {"want": slots(case["request"]), "typed": self.read(case["text"])}
        return result | {"ours": self.hear(sound), "stock": stock and self.transcribe(sound)}

    def nothing(self, sound):
        return {"set": "nothing", "ours": self.hear(sound())}


def slots(request):
    if not request:
        return None
    if not request.get("character"):
        return [request["dice"], request["sides"], request.get("modifier", 0)]
    tags, helpers = sorted(request.get("tags", ())), sorted(request.get("helpers", ()))
    pool, difficulty = request.get("pool", 0), request.get("difficulty")
    return [request["character"], request.get("trait"), tags, pool, helpers, difficulty]


def jobs(options, bench):
    cases = [json.loads(line) for line in options.cases.read_text("utf-8").splitlines()]
    sayable = [case for case in cases if case["request"] and not TYPED_ONLY.search(case["text"])]
    voices = options.voices
    for number, case in enumerate(sayable[: options.count]):
        voice, stock = voices[number % len(voices)], number % options.stock_every == 0
        for babble in (False, True):
            yield partial(bench.request, case, number, voice, babble, stock)
    talk = (CASES / "table-talk.txt").read_text("utf-8").splitlines()
    for number, line in enumerate(talk):
        yield partial(bench.nothing, partial(speech, line, voices[number % len(voices)]))
    for seed in range(100 - len(talk)):
        yield partial(bench.nothing, partial(noise, seed))


def share(flags):
    flags = list(flags)
    return f"{sum(flags)}/{len(flags)} ({sum(flags) / max(1, len(flags)):.1%})"


def report(results):
    for name in ("clean", "babble"):
        rows = [row for row in results if row["set"] == name]
        both = [row for row in rows if row["stock"]]
        if not both:
            continue
        print(f"\n{name}")
        print("  right if typed     ", share(r["typed"] == r["want"] for r in rows))
        print("  every slot right   ", share(r["ours"]["got"] == r["want"] for r in rows))
        print("  asked a question   ", share(r["ours"]["asked"] for r in rows))
        print("  right after a yes  ", share(r["ours"]["guess"] == r["want"] for r in rows))
        print(
            "  silently wrong     ", share(r["ours"]["got"] not in (None, r["want"]) for r in rows)
        )
        for label, key in (("exact matching", "got"), ("our grammar", "grammar")):
            right = share(r["stock"][key] == r["want"] for r in both)
            wrong = share(r["stock"][key] not in (None, r["want"]) for r in both)
            print(f"  stock, {label}: right {right}, silently wrong {wrong}")
        for middle in (statistics.median, statistics.mean):
            ours, stock = (middle(r[side]["s"] for r in both) for side in ("ours", "stock"))
            print(
                f"  {middle.__name__} {ours:.2f} s, stock {stock:.2f} s: {stock / ours:.1f} times"
            )
        for voice in sorted({row["voice"] for row in rows}):
            right = share(r["ours"]["got"] == r["want"] for r in rows if r["voice"] == voice)
            print(f"    {voice:9}", right)
    quiet = [row["ours"]["got"] is not None for row in results if row["set"] == "nothing"]
    print("\nrolls from silence, noise and talk", share(quiet))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cases", type=Path, default=CASES / "dice-requests-spoken-final.jsonl")
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--voices", nargs="+", choices=VOICES, default=list(VOICES))
    parser.add_argument("--whisper", default=SpeechSettings().whisper)
    parser.add_argument("--stock-every", type=int, default=1, help="the baseline is slow")
    parser.add_argument("--results", type=Path)
    parser.add_argument("--seconds", type=float, default=float("inf"), help="stop after this long")
    options = parser.parse_args()
    deadline = time.monotonic() + options.seconds
    kept = options.results.read_text() if options.results and options.results.exists() else ""
    results = [json.loads(line) for line in kept.splitlines()]
    waiting = list(jobs(options, Bench(options.whisper)))[len(results) :]
    while waiting and time.monotonic() < deadline:
        results.append(waiting.pop(0)())
        if options.results:
            with options.results.open("a") as file:
                print(json.dumps(results[-1]), file=file)
    report(results)
    if waiting:
        print(f"{len(waiting)} clips remain. Run the same command again.")


if __name__ == "__main__":
    main()
