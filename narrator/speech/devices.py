"""Microphones and speakers, by name."""

import threading
from dataclasses import dataclass
from types import ModuleType
from typing import Literal

from narrator.core.data import UserError
from narrator.speech.extras import require

Kind = Literal["microphone", "speaker"]
_DIRECTIONS = {"microphone": "input", "speaker": "output"}

playing = threading.Lock()


@dataclass(frozen=True, slots=True)
class Device:
    index: int
    name: str
    rate: int  # its own; some devices refuse any other


def portaudio() -> ModuleType:
    require("sounddevice")
    try:
        import sounddevice
    except Exception as error:  # OSError without the library, its own kind when that cannot start
        raise UserError(
            f"Sound needs PortAudio ({error}). On Debian or Ubuntu: sudo apt install libportaudio2"
        ) from None
    module: ModuleType = sounddevice
    return module


def rescan() -> None:
    """PortAudio lists devices only as it starts, and starting again would kill a playing stream."""
    if playing.acquire(blocking=False):
        try:
            portaudio()._terminate()
            portaudio()._initialize()
        finally:
            playing.release()


def devices(kind: Kind) -> list[Device]:
    return [
        Device(found["index"], found["name"], round(found["default_samplerate"]))
        for found in portaudio().query_devices()
        if found[f"max_{_DIRECTIONS[kind]}_channels"]
    ]


def find_device(kind: Kind, name: str) -> Device:
    """The device with this in its name; with no name, the system's default."""
    present = devices(kind)
    if not present:
        raise UserError(f"No {kind} was found. Plug one in, and check the system's sound settings.")
    if not name:
        default = portaudio().default.device[_DIRECTIONS[kind]]
        return next((device for device in present if device.index == default), present[0])
    named = [device for device in present if name.casefold() in device.name.casefold()]
    if not named:
        names = ", ".join(f'"{device.name}"' for device in present)
        raise UserError(
            f'No {kind} has "{name}" in its name. Set speech.{kind} to one of: {names}.'
        )
    return min(named, key=lambda device: len(device.name))
