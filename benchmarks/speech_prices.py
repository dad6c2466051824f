"""Fits the prices in narrator/speech/match/prices.py to development requests.

    python -m benchmarks.speech_prices [--count 150] [--write]

A reading's cost is a sum of prices, so its share of a hearing is a softmax over them. Each round
finds the readings at the present prices, and then moves the prices by gradient descent so that the
right meaning gains. What Whisper heard is cached.
"""

import argparse
import json
import pickle
import re
from dataclasses import asdict
from pathlib import Path

import numpy as np

from benchmarks.speech import CASES, sayable
from benchmarks.voices import VOICES, in_babble, speech
from narrator.content.loader import load_game
from narrator.content.places import cache_folder
from narrator.core.setup import Setup
from narrator.parsing.notation import PlainRoll
from narrator.parsing.results import SheetRequest
from narrator.session.dice_requests import FreshSheets
from narrator.speech.listen.activity import speech_in
from narrator.speech.listen.hints import first_hint
from narrator.speech.listen.whisper import Clip, Whisper
from narrator.speech.match import prices, spots
from narrator.speech.match.options import Context, meaning_of, readings_in
from narrator.speech.match.transcription import Transcript
from narrator.speech.model_files import whisper_folder
from narrator.speech.settings import SpeechSettings

NAMES = list(asdict(prices.PRICES))
ROUNDS, STEPS, RATE = 2, 400, 0.5
CAUTION = 0.02  # the pull toward the prices at the start, since some are seldom paid


class Cost(float):
    """A number that knows how often each price went into it."""

    def __new__(cls, value, counts):
        cost = super().__new__(cls, value)
        cost.counts = counts
        return cost

    def __add__(self, other):
        if not isinstance(other, int | float):
            return NotImplemented
        return Cost(float(self) + float(other), self.counts + getattr(other, "counts", 0))

    def __mul__(self, other):
        if not isinstance(other, int | float):
            return NotImplemented
        return Cost(float(self) * float(other), self.counts * other)

    def __truediv__(self, other):
        return self * (1 / other)

    def __sub__(self, other):
        return self + other * -1

    __radd__, __rmul__ = __add__, __mul__


def examples(count, whisper, context):
    """Transcripts with their right meaning: requests as heard, and talk as written."""
    store = cache_folder() / "synthetic-speech" / "first-hearings.pickle"
    heard = pickle.loads(store.read_bytes()) if store.exists() else {}
    hint, voices = first_hint(context.vocabulary, context.wake_word), list(VOICES)[:-1]
    for number, case in enumerate(sayable(CASES / "dice-requests-spoken-final.jsonl")[:count]):
        meaning = meaning_of(case["text"], context)
        for babble in (False, True) if isinstance(meaning, SheetRequest | PlainRoll) else ():
            key = (case["text"], babble, hint)
            if key not in heard:
                sound = speech(case["text"], voices[number % len(voices)])
                sound = in_babble(sound, number) if babble else sound
                heard[key] = Clip(whisper, speech_in(sound)).read(hint)
                store.write_bytes(pickle.dumps(heard))
            yield heard[key], meaning
    lines = (CASES / "dice-requests-spoken-dev-2.jsonl").read_text("utf-8").splitlines()
    talk = [case["text"] for case in map(json.loads, lines) if not case["request"]]
    yield from ((Transcript(text, chances=(0.9,) * len(text)), None) for text in talk[: count // 2])


def tables(examples, context, rarity, values):
    """For each example with a choice: its readings' counts and costs, and which are right."""
    for name, value, counts in zip(NAMES, values, np.eye(len(NAMES)), strict=True):
        setattr(prices.PRICES, name, Cost(value, counts))
    spots.own_costs.cache_clear()
    for heard, meaning in examples:
        options = readings_in(heard, context, rarity)
        right = np.array([o.meaning == meaning if meaning else not o.decides for o in options])
        if right.any() and not right.all():
            counts = np.array([option.cost.counts for option in options])
            yield counts, np.array([float(o.cost) for o in options]) - counts @ values, right


def loss_and_slope(rows, values):
    loss, slope = 0.0, np.zeros(len(values))
    for counts, fixed, right in rows:
        costs = counts @ values + fixed
        shares = np.exp(costs.min() - costs)
        shares /= shares.sum()
        loss -= np.log(shares[right].sum())
        slope += (shares * right / shares[right].sum() - shares) @ counts
    return loss / len(rows), slope / len(rows)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--write", action="store_true", help="put the result into prices.py")
    options = parser.parse_args()
    sheets = FreshSheets(load_game("alien-survivor"), Setup(mode="dice", seed=1))
    context = Context(sheets.vocabulary, wake_word="narrator")
    whisper = Whisper(whisper_folder(SpeechSettings().whisper, print))
    known = list(examples(options.count, whisper, context))
    values = start = np.array(list(asdict(prices.PRICES).values()))
    for _ in range(ROUNDS):
        rows = list(tables(known, context, whisper.rarity, values))
        before = loss_and_slope(rows, values)[0]
        for _ in range(STEPS):
            slope = loss_and_slope(rows, values)[1] + CAUTION * (values - start)
            # The search for readings counts on no price changing its sign.
            values = values - RATE * slope / (1 + np.abs(slope).max())
            values = np.where(start < 0, values, np.maximum(values, 0))
        print(f"{len(rows)} choices: loss {before:.3f} to {loss_and_slope(rows, values)[0]:.3f}")
    source = Path(prices.__file__).read_text("utf-8")
    for name, old, new in zip(NAMES, start, values, strict=True):
        print(f"  {name:16} {old:5.2f} {new:5.2f}")
        source = re.sub(rf"(?<=    {name}: float = )\S+", str(round(float(new), 2)), source)
    if options.write:
        Path(prices.__file__).write_text(source, "utf-8")


if __name__ == "__main__":
    main()
