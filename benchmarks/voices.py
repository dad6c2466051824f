"""Synthetic people and rooms, for measuring and testing speech. Clips are cached."""

import hashlib
import random
from functools import cache

import numpy as np

from narrator.content.places import cache_folder
from narrator.speech.audio import RATE, joined, resampled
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


def speech(text, voice="john", *, steady=False):
    """`steady` switches off Piper's random variation, so that a test always hears the same."""
    words = pronounced(text)
    if words[-1] not in ".!?":
        words += "."  # without it, one of the voices leaves the last word unsaid
    name = hashlib.sha256(f"{voice} {steady} {words}".encode()).hexdigest()[:24]
    file = cache_folder() / "synthetic-speech" / f"{name}.npy"
    if not file.exists():
        from piper import SynthesisConfig

        config = SynthesisConfig(noise_scale=0, noise_w_scale=0) if steady else None
        gap = np.zeros(RATE // 4, np.float32)
        parts = [gap]
        for chunk in _piper(voice).synthesize(words, config):
            parts += [resampled(chunk.audio_float_array, chunk.sample_rate), gap]
        file.parent.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(f".{random.getrandbits(32)}.npy")
        np.save(partial, (joined(parts) * 0.7).astype(np.float16))
        partial.replace(file)
    return np.load(file).astype(np.float32)


def loudness(sound):
    return float(np.sqrt(np.mean(np.square(sound))))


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
