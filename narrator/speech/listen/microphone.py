"""A microphone as a stream of 16 kHz blocks. Nothing is written anywhere."""

import queue
import time
from contextlib import suppress
from typing import Any

from narrator.core.data import UserError
from narrator.speech.audio import MAX_SECONDS, Resampler, Samples
from narrator.speech.devices import find_device, portaudio

_BLOCK_SECONDS = 0.064
_SILENT_SECONDS = 3  # with no block for this long, it is gone


class Microphone:
    def __init__(self, name: str) -> None:
        self.device = find_device("microphone", name)
        self._blocks: queue.Queue[tuple[Samples, float]] = queue.Queue(
            round(MAX_SECONDS / _BLOCK_SECONDS)
        )
        self._resampler = Resampler(self.device.rate)
        sound = portaudio()
        try:
            self._stream = sound.InputStream(
                device=self.device.index,
                samplerate=self.device.rate,
                blocksize=round(self.device.rate * _BLOCK_SECONDS),
                channels=1,
                dtype="float32",
                latency=0.2,  # room to spare while a model has the processor
                callback=self._arrived,
            )
            self._stream.start()
        except sound.PortAudioError as error:
            raise UserError(f'Cannot open the microphone "{self.device.name}": {error}') from None

    def read(self) -> tuple[Samples, float]:
        """The next block, and the `time.monotonic` at which it ended."""
        try:
            block, ended = self._blocks.get(timeout=_SILENT_SECONDS)
        except queue.Empty:
            raise UserError(f'The microphone "{self.device.name}" has stopped.') from None
        return self._resampler.feed(block), ended

    def close(self) -> None:
        self._stream.close(ignore_errors=True)

    def _arrived(self, block: Any, *_: object) -> None:
        with suppress(queue.Full):
            self._blocks.put_nowait((block[:, 0].copy(), time.monotonic()))
