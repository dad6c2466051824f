"""The program's own voice, as it comes back through the microphone."""

import math
import threading
from collections import deque
from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from narrator.speech.audio import MAX_SECONDS, RATE, Samples

MAX_DELAY = 4.0  # seconds from speaker to microphone: wireless, or by way of a voice call
_EARLY = 0.3  # how far the two devices' clocks may be out the other way
_SIZE, _HOP = 512, 128
_WINDOW = np.hanning(_SIZE + 1)[:-1].astype(np.float32)
_BANDS = np.unique(np.geomspace(6, 160, 25).astype(int))  # bins from 200 Hz to 5 kHz
_ALIKE, _BRIEFLY_ALIKE = 0.35, 0.55  # correlations that other speech stays below
_BRIEF = 2 * RATE // _HOP
_RING = 0.8  # how much of a sound a room still holds one hop later


@dataclass(slots=True)
class _Played:
    text: str
    sound: Samples
    start: float

    @property
    def end(self) -> float:
        return self.start + len(self.sound) / RATE


class Echo:
    """The voice says what it plays, and the listener asks. Times are `time.monotonic`."""

    def __init__(self) -> None:
        self._played: deque[_Played] = deque()
        self._lock = threading.Lock()

    @property
    def ended(self) -> float:
        """When the voice fell silent, or will."""
        with self._lock:
            return self._played[-1].end if self._played else -math.inf

    def playing(self, text: str, sound: Samples, start: float) -> None:
        with self._lock:
            self._played.append(_Played(text, sound, start))
            while self._played[0].end < start - MAX_SECONDS - MAX_DELAY:
                self._played.popleft()

    def cut(self, now: float) -> None:
        with self._lock:
            last = self._played[-1]
            last.sound = last.sound[: round((now - last.start) * RATE)]

    def words(self, start: float, end: float) -> str:
        """What the voice was saying between two moments."""
        return " ".join(played.text for played in self._between(start, end))

    def without(self, sound: Samples, end: float) -> Samples | None:
        """`sound` with the voice taken out; None when the voice is not in it."""
        first = end - len(sound) / RATE - MAX_DELAY
        played = self._between(first, end)
        if not played or len(sound) < 4 * _SIZE:
            return None
        source = np.zeros(len(sound) + round((MAX_DELAY + _EARLY) * RATE), np.float32)
        for piece in played:
            at = round((piece.start - first) * RATE)
            part = piece.sound[max(0, -at) : len(source) - at]
            source[max(0, at) : max(0, at) + len(part)] = part
        heard, said = _spectrum(sound), np.abs(_spectrum(source))
        lag = _lag(np.abs(heard), said)
        if lag is None:
            return None
        return _sound(heard * _mask(np.abs(heard), said[lag : lag + len(heard)]))

    def _between(self, start: float, end: float) -> list[_Played]:
        with self._lock:
            return [p for p in self._played if p.end > start and p.start < end]


def _spectrum(sound: Samples) -> NDArray[np.complex64]:
    return np.fft.rfft(sliding_window_view(sound, _SIZE)[::_HOP] * _WINDOW).astype(np.complex64)


def _sound(spectrum: NDArray[np.complex64]) -> Samples:
    frames = (np.fft.irfft(spectrum) * _WINDOW).reshape(len(spectrum), -1, _HOP)
    overlap = _SIZE // _HOP
    sound = np.zeros((len(frames) + overlap - 1, _HOP), np.float32)
    for part in range(overlap):
        sound[part : part + len(frames)] += frames[:, part]
    return sound.ravel() / np.float32(1.5)  # the sum of the squared windows


def _changes(levels: Samples) -> Samples:
    """How each band rises and falls, which survives a speaker, a room and a microphone."""
    bands = np.sqrt(np.add.reduceat(levels, _BANDS, axis=1)[:, :-1])
    return np.asarray(bands[4:] - bands[:-4], np.float32)


def _lag(heard: Samples, said: Samples) -> int | None:
    ours, theirs = _changes(heard), _changes(said)
    size, lags = len(theirs), len(theirs) - len(ours) + 1
    product = np.fft.rfft(theirs, size, axis=0) * np.fft.rfft(ours, size, axis=0).conj()
    shared = np.fft.irfft(product.sum(axis=1), size)[:lags]
    energy = np.pad(np.cumsum(np.square(theirs).sum(axis=1), dtype=np.float64), (1, 0))
    within = energy[len(ours) :] - energy[:lags]
    # A sliver of the voice at the edge of a silence would match anything.
    scale = np.sqrt(np.maximum(within, within.max() / 4) * np.square(ours).sum()) + 1e-6
    best = int(np.argmax(shared / scale))
    needed = _BRIEFLY_ALIKE if len(ours) < _BRIEF else _ALIKE
    return best if shared[best] / scale[best] > needed else None


def _mask(heard: Samples, said: Samples) -> NDArray[np.bool_]:
    """Keeps each pitch and moment that is clearly louder than the voice alone would make it."""
    gain = (heard * said).sum(axis=0) / (np.square(said).sum(axis=0) + 1e-9)
    gain = np.minimum(gain, 2 * np.median(gain[_BANDS[0] : _BANDS[-1]]))
    ringing = np.maximum(said, np.roll(said, -1, axis=0))
    for hop in range(1, len(ringing)):
        np.maximum(ringing[hop], ringing[hop - 1] * _RING, out=ringing[hop])
    return np.asarray(heard > 2 * gain * ringing)
