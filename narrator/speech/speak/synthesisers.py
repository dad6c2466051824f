"""A sentence as sound, from the system's voice or from Piper."""

import json
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from narrator.core.data import UserError
from narrator.speech.audio import Samples, joined, read_sound, resampled
from narrator.speech.extras import require
from narrator.speech.model_files import Notify, piper_voice
from narrator.speech.settings import SpeechSettings

PIPER_DEFAULT = "en_US-john-medium"


class Synthesiser(Protocol):
    def render(self, sentence: str, rate: int) -> Samples: ...

    def close(self) -> None: ...


def open_synthesiser(settings: SpeechSettings, notify: Notify) -> Synthesiser:
    engine, _, name = settings.voice.partition(":")
    if engine.lower() == "piper":
        require("piper", extra="piper")
        return _Piper(piper_voice(name or PIPER_DEFAULT, notify), settings.pace)
    require("pyttsx3")
    return _System(settings.voice, settings.pace)


class _System:
    def __init__(self, voice: str, pace: float) -> None:
        self._folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "narrator.speech.speak.system_voice", voice, str(pace)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        )
        if problem := self._answer():
            self.close()
            mend = " On Debian or Ubuntu: sudo apt install espeak-ng" * ("speak" in problem.lower())
            raise UserError(f"The system's voice cannot start: {problem.rstrip('.!')}.{mend}")

    def render(self, sentence: str, rate: int) -> Samples:
        file = Path(self._folder.name) / "sentence.wav"
        with suppress(OSError):  # a dead process shows in its answer
            print(json.dumps([sentence, str(file)]), file=self._process.stdin, flush=True)
        if problem := self._answer():
            raise UserError(f"The system's voice failed: {problem}.")
        try:
            return read_sound(file, rate)
        finally:
            file.unlink(missing_ok=True)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError):
            self._process.communicate()
        self._folder.cleanup()

    def _answer(self) -> str | None:
        assert self._process.stdout
        answer: str | None = json.loads(self._process.stdout.readline() or '"it stopped"')
        return answer


class _Piper:
    def __init__(self, model: Path, pace: float) -> None:
        from piper import PiperVoice, SynthesisConfig

        try:
            self._voice = PiperVoice.load(model)
        except Exception as error:  # onnxruntime raises nothing narrower
            raise UserError(f"Cannot load the Piper voice {model}: {error}") from None
        self._config = SynthesisConfig(length_scale=1 / pace, volume=0.8)

    def render(self, sentence: str, rate: int) -> Samples:
        chunks = self._voice.synthesize(sentence, self._config)
        return joined([resampled(c.audio_float_array, c.sample_rate, rate) for c in chunks])

    def close(self) -> None:
        """Piper holds only memory."""
