"""Sound as Whisper takes it: one channel of floats at 16 kHz."""

from io import BufferedReader
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from narrator.core.data import UserError

Samples = NDArray[np.float32]

RATE = 16_000
MAX_SECONDS = 120  # of a sound file or an utterance; about as many words as a typed line may hold


def joined(pieces: list[Samples]) -> Samples:
    return np.concatenate(pieces) if pieces else np.zeros(0, np.float32)


class Resampler:
    """Changes the rate of a stream block by block, with no click at the joins."""

    def __init__(self, source: int, target: int = RATE) -> None:
        self._source = source
        self._filter = av.AudioResampler("flt", "mono", target)

    def feed(self, block: Samples) -> Samples:
        if not len(block):
            return block
        frame = av.AudioFrame.from_ndarray(np.ascontiguousarray(block)[None], "flt", "mono")
        frame.sample_rate = self._source
        return _samples(self._filter.resample(frame))

    def finish(self) -> Samples:
        return _samples(self._filter.resample(None))


def resampled(sound: Samples, source: int, target: int = RATE) -> Samples:
    resampler = Resampler(source, target)
    return joined([resampler.feed(sound), resampler.finish()])


def read_sound(path: Path, rate: int = RATE) -> Samples:
    """Any format that FFmpeg reads, at any rate. Stops reading at the limit."""
    resampler = av.AudioResampler("flt", "mono", rate)
    pieces, length = [], 0
    try:
        with path.open("rb") as file, _container(file) as container:
            if not container.streams.audio:
                raise UserError(f"{path} holds no sound.")
            for frame in container.decode(audio=0):
                pieces.append(_samples(resampler.resample(frame)))
                length += len(pieces[-1])
                if length > MAX_SECONDS * rate:
                    raise UserError(f"{path} is longer than the limit of {MAX_SECONDS} seconds.")
            pieces.append(_samples(resampler.resample(None)))
    except (av.FFmpegError, ValueError):
        raise UserError(f"{path} is damaged, or is not a sound file such as WAV or MP3.") from None
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from None
    return np.clip(np.nan_to_num(joined(pieces)), -1, 1)


def _container(file: BufferedReader) -> InputContainer:
    if not file.peek(1):
        raise ValueError
    # Given an open file and no protocols, FFmpeg cannot follow a playlist anywhere.
    return av.open(file, "r", options={"protocol_whitelist": "none"}, metadata_errors="ignore")


def _samples(frames: list[av.AudioFrame]) -> Samples:
    return joined([np.asarray(frame.to_ndarray()[0], np.float32) for frame in frames])
