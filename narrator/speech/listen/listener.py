"""Two threads: one cuts the microphone's sound into utterances, the other understands them."""

import queue
import threading
import time
from collections import deque
from contextlib import closing, suppress

from narrator.core.data import UserError
from narrator.speech.audio import Samples
from narrator.speech.devices import rescan
from narrator.speech.listen.activity import Endpointer
from narrator.speech.listen.attention import Attention, Utterance
from narrator.speech.listen.echo import MAX_DELAY, Echo
from narrator.speech.listen.microphone import Microphone
from narrator.speech.model_files import Notify
from narrator.speech.settings import SpeechSettings

_BACKLOG = 4  # utterances; on a slow machine the oldest are dropped
_GLANCE, _GLANCE_EVERY = 2.5, 1.0  # seconds searched for an X-card while the program speaks
_PUSH_WAITS = 10.0  # for speech to begin
_LATE_PRESS = 1.5  # a press this soon after a pause ended the recording was meant to end it
_RETRY = 2.0


class Listener:
    def __init__(
        self, settings: SpeechSettings, attention: Attention, echo: Echo, notify: Notify
    ) -> None:
        self._settings, self._attention, self._echo = settings, attention, echo
        self._notify = notify
        self._utterances: deque[Utterance] = deque(maxlen=_BACKLOG)
        self._presses: queue.SimpleQueue[float] = queue.SimpleQueue()
        self._arrived, self._closed = threading.Event(), threading.Event()
        self._endpointer = Endpointer()
        self._pushed: float | None = None
        self._released = self._glanced = 0.0
        self._connected, self._thinking = True, False
        microphone = Microphone(settings.microphone)
        self._threads = [
            threading.Thread(target=self._capture, args=(microphone,), daemon=True),
            threading.Thread(target=self._understand, daemon=True),
        ]
        for thread in self._threads:
            thread.start()

    @property
    def status(self) -> str:
        if not self._connected:
            return "no microphone"
        if self._pushed is not None:
            return "recording: Enter ends"
        if self._thinking:
            return "hearing"
        if self._attention.awake(time.monotonic()):
            return "listening: go ahead"
        wake_word = self._settings.wake_word
        return f'listening for "{wake_word}" or Enter' if wake_word else "Enter to talk"

    def toggle(self) -> None:
        if self._connected:
            self._presses.put(time.monotonic())

    def close(self) -> None:
        self._closed.set()
        for thread in self._threads:
            thread.join(30)  # leaving while Whisper is at work can abort the process

    def _capture(self, microphone: Microphone | None) -> None:
        while microphone:
            try:
                with closing(microphone):
                    while not self._closed.is_set():
                        self._cut(*microphone.read())
                return
            except UserError as error:
                self._connected, self._pushed = False, None
                self._endpointer.take()
                self._notify(
                    f"{error} Typing still works, and it will be used again if it returns."
                )
            microphone = self._reconnected()

    def _reconnected(self) -> Microphone | None:
        while not self._closed.wait(_RETRY):
            with suppress(UserError):
                rescan()
                microphone = Microphone(self._settings.microphone)
                self._connected = True
                self._notify("The microphone is back.")
                return microphone
        return None

    def _cut(self, block: Samples, now: float) -> None:
        while not self._presses.empty():
            self._press(self._presses.get())
        pushed = self._pushed is not None
        voice_on = now < self._echo.ended + MAX_DELAY
        for sound in self._endpointer.feed(block, patient=pushed):
            # With no wake word, the microphone is heeded only for an X-card or an answer.
            if pushed or voice_on or self._settings.wake_word:
                self._send(Utterance(sound, now, pushed))
            if pushed:
                self._pushed, self._released = None, now
        if not self._endpointer.speaking:
            if self._pushed is not None and now > self._pushed + _PUSH_WAITS:
                self._pushed = None
        elif (
            now < self._echo.ended and now > self._glanced + _GLANCE_EVERY and not self._utterances
        ):
            self._glanced = now
            self._send(Utterance(self._endpointer.latest(_GLANCE), now, partial=True))

    def _press(self, now: float) -> None:
        if self._pushed is not None:
            self._send(Utterance(self._endpointer.take(), now, pushed=True))
            self._pushed = None
        elif now > self._released + _LATE_PRESS:
            self._endpointer.restart()
            self._pushed = now

    def _send(self, utterance: Utterance) -> None:
        self._utterances.append(utterance)
        self._arrived.set()

    def _understand(self) -> None:
        while not self._closed.is_set():
            self._arrived.wait(0.2)
            self._arrived.clear()
            while self._utterances and not self._closed.is_set():
                utterance = self._utterances.popleft()
                self._thinking = not utterance.partial
                self._attention.take(utterance)
            self._thinking = False
            if not self._endpointer.speaking and not self._utterances:
                self._attention.quiet(time.monotonic())
