"""Speech and noise that are the same in every run."""

import random
from functools import cache

import numpy as np

from narrator.speech.audio import RATE, joined, resampled
from narrator.speech.model_files import piper_voice
from narrator.speech.speak.pronunciation import pronounced

CHATTER = "We took the late train home, and nobody had remembered to bring the tickets."


@cache
def _piper():
    from piper import PiperVoice

    return PiperVoice.load(piper_voice("en_US-john-medium", lambda _: None))


@cache
def speech(text):
    from piper import SynthesisConfig

    gap = np.zeros(RATE // 4, np.float32)
    parts = [gap]
    for chunk in _piper().synthesize(
        pronounced(text), SynthesisConfig(noise_scale=0, noise_w_scale=0)
    ):
        parts += [resampled(chunk.audio_float_array, chunk.sample_rate), gap]
    return joined(parts) * np.float32(0.7)


def loudness(sound):
    return float(np.sqrt(np.mean(np.square(sound))))


def babble(length, seed):
    """Six people talking at once, at a loudness of 1."""
    rng = random.Random(seed)
    talkers = (resampled(speech(CHATTER), RATE * tenths // 10) for tenths in range(8, 14))
    crowd = sum(np.resize(np.roll(each, rng.randrange(len(each))), length) for each in talkers)
    return crowd / loudness(crowd)


def in_babble(sound, seed):
    return sound + babble(len(sound), seed) * np.float32(loudness(sound) / 10**0.5)


def noise(kind):
    """Three seconds of silence, hiss, hum, dice on a table or a tune."""
    rng, time = np.random.default_rng(kind), np.arange(3 * RATE) / RATE
    hiss = rng.normal(size=len(time))
    knocks = np.convolve(rng.random(len(time)) < 5 / RATE, np.exp(-np.arange(800) / 120), "same")
    hum = sum(np.sin(2 * np.pi * 50 * n * time) / n for n in range(1, 8))
    tune = np.sin(2 * np.pi * rng.choice([262, 330, 392], 6)[(time * 2).astype(int)] * time)
    return (hiss * 1e-4, hiss / 10, hum / 10, hiss * knocks * 0.3, tune / 4)[kind].astype(
        np.float32
    )
