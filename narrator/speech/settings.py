"""The `[speech]` table of the config file."""

from pydantic import Field

from narrator.core.data import Data


class SpeechSettings(Data):
    whisper: str = Field("base.en", min_length=1)  # a size, or a folder that holds a model
    microphone: str = ""  # part of a device's name; empty for the system's default
    speaker: str = ""
    wake_word: str = Field("narrator", max_length=40)  # empty for push-to-talk alone
    voice: str = ""  # the narrator's: "system", part of a system voice's name, or "piper[:VOICE]"
    pace: float = Field(1.0, ge=0.5, le=2.0)
