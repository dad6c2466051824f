"""Memory over an hour of listening: python -m benchmarks.speech_memory

The real listener and Whisper run, on a stand-in microphone that gives its sound as fast as they
take it: room noise at 48 kHz with table talk in it, and a request each minute.
"""

import argparse
import itertools
import os
import subprocess
import sys
import threading
import time
from unittest.mock import patch

import numpy as np

from benchmarks.speech import CASES
from benchmarks.voices import speech
from narrator.content.loader import load_game
from narrator.core.setup import Setup
from narrator.session.dice_requests import FreshSheets
from narrator.speech.audio import RATE, Resampler, resampled
from narrator.speech.listen.attention import Attention
from narrator.speech.listen.ear import Ear
from narrator.speech.listen.echo import Echo
from narrator.speech.listen.listener import Listener
from narrator.speech.listen.whisper import Whisper
from narrator.speech.match.options import Context
from narrator.speech.model_files import whisper_folder
from narrator.speech.settings import SpeechSettings

REQUEST = "Narrator, Costich, marine, shooting, two from my pool, difficulty four."
DEVICE_RATE, BLOCK = 48_000, 3072
SLOT = 15  # seconds from one utterance to the next


def lines():
    talk = (CASES / "table-talk.txt").read_text("utf-8").splitlines()[:12]
    return [line for start in range(0, 12, 3) for line in (*talk[start : start + 3], REQUEST)]


def megabytes():
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) / 1024


class Room:
    def __init__(self, minutes):
        self.listener, self.done, self.sizes = None, threading.Event(), []
        self._blocks, self._resampler = self._sound(minutes), Resampler(DEVICE_RATE)

    def read(self):
        block, moment = next(self._blocks)
        return self._resampler.feed(block), moment

    def close(self):
        pass

    def _sound(self, minutes):
        rng, moment = np.random.default_rng(1), time.monotonic()
        for slot, line in zip(range(minutes * 60 // SLOT), itertools.cycle(lines())):
            sound = rng.normal(0, 0.003, SLOT * DEVICE_RATE).astype(np.float32)
            said = resampled(speech(line), RATE, DEVICE_RATE)
            sound[: len(said)] += said
            for start in range(0, len(sound), BLOCK):
                moment += BLOCK / DEVICE_RATE
                yield sound[start : start + BLOCK], moment
            while not self.listener or self.listener.status == "hearing":
                time.sleep(0.01)
            if (slot + 1) * SLOT % 60 == 0:
                self.sizes.append(megabytes())
        self.done.set()
        yield from itertools.repeat((np.zeros(BLOCK, np.float32), moment))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=int, default=60)
    minutes = parser.parse_args().minutes
    # In another process, so that Piper and a first conversion are not counted.
    prepare = "from benchmarks.speech_memory import *; [*map(speech, lines())]"
    fetch = f"whisper_folder({SpeechSettings().whisper!r}, print)"
    subprocess.run([sys.executable, "-c", f"{prepare}; {fetch}"], check=True)

    game = load_game("alien-survivor")
    sheets = FreshSheets(game, game.rules.settle(Setup(mode="dice", seed=1)))
    context, echo, heard = Context(sheets.vocabulary, wake_word="narrator"), Echo(), []
    ear = Ear(Whisper(whisper_folder(SpeechSettings().whisper, print)))
    attention = Attention(ear, echo, lambda: context, heard.append, print, print)
    room = Room(minutes)
    with patch("narrator.speech.listen.listener.Microphone", lambda _: room):
        room.listener = Listener(SpeechSettings(), attention, echo, print)
        room.done.wait()
        room.listener.close()
    for minute in sorted({1, *range(10, minutes, 10), minutes}):
        print(f"minute {minute:2}: {room.sizes[minute - 1]:.0f} MB")
    print(f"most {max(room.sizes):.0f} MB; {len(heard)} lines heard for {minutes} requests")


if __name__ == "__main__":
    main()
