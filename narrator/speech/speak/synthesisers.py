"""A sentence as sound, from Piper or from the system's voices."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol

from narrator.core.data import UserError
from narrator.speech.audio import RATE, Samples, joined, read_sound, resampled
from narrator.speech.extras import how_to_install, is_installed, require
from narrator.speech.model_files import Notify, piper_voice
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak.cast import Part

PIPER_NARRATOR = "en_US-john-medium"
PIPER_OTHERS = {
    "he": ("en_US-bryce-medium", "en_US-norman-medium"),
    "she": ("en_US-kristin-medium", "en_US-ljspeech-medium"),
}


class Synthesiser(Protocol):
    def render(self, sentence: str, rate: int, part: Part | None = None) -> Samples:
        """With no part, in the narrator's voice."""

    def close(self) -> None: ...


def better_voices(settings: SpeechSettings) -> str:
    """How to get natural voices, for someone who has neither them nor a choice of their own."""
    if settings.voice or is_installed("piper"):
        return ""
    return f"For natural voices, add Piper (GPL-3.0). {how_to_install('speech', 'piper')}"


def open_synthesiser(settings: SpeechSettings, notify: Notify) -> Synthesiser:
    engine, _, name = settings.voice.partition(":")
    if engine.lower() == "piper":
        require("piper", extra="piper")
        return _Piper(name or PIPER_NARRATOR, settings.pace, notify)
    if not engine and is_installed("piper"):
        try:
            return _Piper(PIPER_NARRATOR, settings.pace, notify)
        except UserError as error:
            notify(f"{error} The system's voice stands in.")
    require("pyttsx3")
    return _System("" if engine.lower() == "system" else settings.voice, settings.pace)


def _heard_at(rate: int, pitch: float) -> int:
    """Sound that is taken to have this rate comes out higher and shorter by `pitch`."""
    return round(rate * pitch / 50) * 50


class _System:
    def __init__(self, voice: str, pace: float) -> None:
        self._pace = pace
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "narrator.speech.speak.system_voice", voice],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        if isinstance(answer := self._answer(), str):
            self.close()
            mend = " On Debian or Ubuntu: sudo apt install espeak-ng" * ("speak" in answer.lower())
            raise UserError(f"The system's voice cannot start: {answer.rstrip('.!')}.{mend}")
        self._narrator, self._others = answer

    def render(self, sentence: str, rate: int, part: Part | None = None) -> Samples:
        voice, pitch = part.voice(self._others, self._narrator) if part else (self._narrator, 1.0)
        file = Path(self._folder.name) / "sentence.wav"
        order = json.dumps([sentence, str(file), voice, self._pace / pitch])
        with suppress(OSError):  # a dead process shows in its answer
            print(order, file=self._process.stdin, flush=True)
        if problem := self._answer():
            raise UserError(f"The system's voice failed: {problem}.")
        try:
            if pitch == 1:
                return read_sound(file, rate)
            return resampled(read_sound(file), _heard_at(RATE, pitch), rate)
        finally:
            file.unlink(missing_ok=True)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()
        self._folder.cleanup()

    def _answer(self) -> Any:
        assert self._process.stdout
        return json.loads(self._process.stdout.readline() or '"it stopped"')


class _Piper:
    """Each voice is fetched and loaded when it first has something to say."""

    def __init__(self, narrator: str, pace: float, notify: Notify) -> None:
        self._narrator, self._pace, self._notify = narrator, pace, notify
        self._voices = {narrator: self._load(narrator)}

    def render(self, sentence: str, rate: int, part: Part | None = None) -> Samples:
        from piper import SynthesisConfig

        name, pitch = part.voice(PIPER_OTHERS, self._narrator) if part else (self._narrator, 1.0)
        if name not in self._voices:
            try:
                self._voices[name] = self._load(name)
            except UserError as error:
                self._notify(f"{error} The narrator's voice stands in.")
                self._voices[name] = self._voices[self._narrator]
        if part and self._voices[name] is self._voices[self._narrator]:
            pitch = part.voice({}, self._narrator)[1]
        config = SynthesisConfig(length_scale=pitch / self._pace, volume=0.8)
        chunks = self._voices[name].synthesize(sentence, config)
        return joined(
            [resampled(c.audio_float_array, _heard_at(c.sample_rate, pitch), rate) for c in chunks]
        )

    def close(self) -> None:
        """Piper holds only memory."""

    def _load(self, name: str) -> Any:
        from piper import PiperVoice

        model = piper_voice(name, self._notify)
        try:
            return PiperVoice.load(model)
        except Exception as error:  # onnxruntime raises nothing narrower
            raise UserError(f"Cannot load the Piper voice {model}: {error}") from None
