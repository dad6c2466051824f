"""Synthetic people and rooms, for measuring speech. Clips are cached."""

import hashlib
import random
import re
from functools import cache

import numpy as np

from narrator.content.places import cache_folder
from narrator.english.numbers import CARDINALS
from narrator.speech.audio import RATE, joined, read_sound, resampled
from narrator.speech.model_files import piper_voice
from narrator.speech.speak.pronunciation import pronounced

VOICES = {
    "john": "en_US-john-medium",
    "ljspeech": "en_US-ljspeech-medium",
    "bryce": "en_US-bryce-medium",
    "kristin": "en_US-kristin-medium",
    "norman": "en_US-norman-medium",
    "cori": "en_GB-cori-high",
}
CHATTER = (
    "We took the late train home and nobody had remembered to bring the tickets.",
    "If you leave the dough overnight it tastes much better, or so my aunt claims.",
    "The second season was slower, but the last episode made up for everything.",
    "I told the landlord about the boiler twice, and he still has not sent anyone.",
    "There is a little place by the river that does noodles until midnight.",
    "She has been learning the cello since spring, mostly to annoy her brother.",
)


@cache
def _piper(voice):
    from piper import PiperVoice

    return PiperVoice.load(piper_voice(VOICES[voice], lambda _: None))


def speech(text, voice="john"):
    words = pronounced(text)
    if words[-1] not in ".!?":
        words += "."  # without it, one of the voices leaves the last word unsaid
    name = hashlib.sha256(f"{voice} {words}".encode()).hexdigest()[:24]
    file = cache_folder() / "synthetic-speech" / f"{name}.npy"
    if not file.exists():
        gap = np.zeros(RATE // 4, np.float32)
        parts = [gap]
        for chunk in _piper(voice).synthesize(words):
            parts += [resampled(chunk.audio_float_array, chunk.sample_rate), gap]
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{random.getrandbits(32)}.npy")
        np.save(partial, (joined(parts) * 0.7).astype(np.float16))
        partial.replace(file)
    return np.load(file).astype(np.float32)


def loudness(sound):
    return float(np.sqrt(np.mean(np.square(sound))))


# A digit that is a word of its own: not "one hundred", "twenty one" or "six-sided".
DIGIT = re.compile(rf"(?<!ty )\b({'|'.join(CARDINALS[1:10])})\b(?!-| hundred)", re.I)


def with_human_digits(text, voice, folder, seed):
    """Each digit is a recording of one person, from files named DIGIT_SPEAKER_TAKE.wav."""
    rng = random.Random(seed)
    speaker = rng.choice(sorted({file.stem.split("_")[1] for file in folder.glob("*_*_*.wav")}))
    gap, parts = np.zeros(RATE // 12, np.float32), []
    for at, piece in enumerate(DIGIT.split(text)):
        if at % 2:
            takes = sorted(folder.glob(f"{CARDINALS.index(piece.lower())}_{speaker}_*.wav"))
            sound = read_sound(rng.choice(takes))
        elif words := piece.strip(" ,.?!"):
            sound = speech(words, voice)
        else:
            continue
        loud = np.flatnonzero(abs(sound) > 0.02 * abs(sound).max())
        sound = sound[loud[0] : loud[-1]]
        parts += [sound * np.float32(0.08 / loudness(sound)), gap]
    return joined([gap, gap, *parts, gap, gap])


def babble(length, seed):
    """Six people talking at once, at a loudness of 1."""
    rng = random.Random(seed)
    talkers = [speech(*pair) for pair in zip(CHATTER, VOICES, strict=True)]
    crowd = sum(
        np.resize(np.roll(talker, rng.randrange(len(talker))), length) / loudness(talker)
        for talker in talkers
    )
    return crowd / loudness(crowd)


def in_babble(sound, seed, decibels=10):
    return sound + babble(len(sound), seed) * np.float32(loudness(sound) / 10 ** (decibels / 20))


def noise(seed):
    """A few seconds with no request in them: one of six kinds, by the seed."""
    rng = np.random.default_rng(seed)
    length = int(rng.uniform(2, 6) * RATE)
    hiss, time = rng.normal(size=length), np.arange(length) / RATE
    knocks = np.convolve(rng.random(length) < 5 / RATE, np.exp(-np.arange(800) / 120), "same")
    kinds = (
        hiss * 1e-4,  # silence
        hiss * 0.1,
        sum(np.sin(2 * np.pi * 50 * n * time) / n for n in range(1, 8)) * 0.1,  # mains hum
        hiss * knocks * 0.3,  # dice on a table
        np.sin(2 * np.pi * rng.choice([262, 330, 392, 523], 12)[(time * 2).astype(int)] * time) / 4,
        babble(length, seed) * 0.1,
    )
    return kinds[seed % len(kinds)].astype(np.float32)
