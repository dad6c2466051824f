"""Lines said aloud, a sentence at a time, as they arrive."""

import threading
import time
from collections import deque
from contextlib import closing
from typing import Any

from narrator.core.data import UserError
from narrator.speech.audio import Samples, resampled
from narrator.speech.devices import find_device, playing, portaudio
from narrator.speech.listen.echo import Echo
from narrator.speech.model_files import Notify
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak.cast import Part, shared_out
from narrator.speech.speak.pronunciation import sentences
from narrator.speech.speak.synthesisers import open_synthesiser

_BLOCK_SECONDS = 0.04  # how soon a stop is noticed
_BUFFER_SECONDS = 0.15


class Voice:
    def __init__(self, settings: SpeechSettings, notify: Notify, echo: Echo) -> None:
        self.device = find_device("speaker", settings.speaker)
        self._settings, self._notify, self._echo = settings, notify, echo
        self._waiting: deque[tuple[str, Part | None]] = deque()
        self._changed = threading.Condition()
        self._stops = 0
        self._busy = self._closed = False
        self._thread = threading.Thread(target=self._run, name="voice", daemon=True)
        self._thread.start()

    @property
    def speaking(self) -> bool:
        return not self._closed and (self._busy or bool(self._waiting))

    def say(self, text: str, part: Part | None = None) -> None:
        """With no part, in the narrator's voice."""
        with self._changed:
            if not self._closed:
                for words, whose in shared_out(text, part):
                    self._waiting.extend((sentence, whose) for sentence in sentences(words))
                self._changed.notify_all()

    def stop(self) -> None:
        with self._changed:
            self._waiting.clear()
            self._stops += 1

    def finish(self) -> None:
        """Wait until everything has been said."""
        with self._changed:
            self._changed.wait_for(lambda: not self.speaking)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self.stop()
            self._changed.notify_all()
        self._thread.join(10)  # leaving while Piper is at work can abort the process

    def _run(self) -> None:
        try:
            with closing(open_synthesiser(self._settings, self._notify)) as synthesiser:
                failing = False
                while taken := self._next():
                    sentence, part, stops = taken
                    sound = synthesiser.render(sentence, self.device.rate, part)
                    try:
                        self._play(sentence, sound, stops)
                        failing = False
                    except (portaudio().PortAudioError, UserError) as error:
                        if not failing:
                            self._notify(f'Cannot play on "{self.device.name}": {error}')
                        failing = True
        except UserError as error:
            self._notify(f"{error} The game goes on without a voice.")
        finally:
            with self._changed:
                self._closed = True
                self._changed.notify_all()

    def _next(self) -> tuple[str, Part | None, int] | None:
        with self._changed:
            self._busy = False
            self._changed.notify_all()
            self._changed.wait_for(lambda: self._waiting or self._closed)
            self._busy = True
            return None if self._closed else (*self._waiting.popleft(), self._stops)

    def _play(self, sentence: str, sound: Samples, stops: int) -> None:
        if stops != self._stops or not len(sound):
            return
        rate, reference = self.device.rate, resampled(sound, self.device.rate)
        block = round(rate * _BLOCK_SECONDS)
        with playing, self._open(rate) as stream:
            self._echo.playing(sentence, reference, time.monotonic())
            for start in range(0, len(sound), block):
                if stops != self._stops:
                    stream.abort()
                    self._echo.cut(time.monotonic())
                    return
                stream.write(sound[start : start + block])

    def _open(self, rate: int) -> Any:
        """By name each time, since a device's number changes when another is plugged in."""
        index = find_device("speaker", self._settings.speaker).index
        return portaudio().OutputStream(
            rate, device=index, channels=1, dtype="float32", latency=_BUFFER_SECONDS
        )
