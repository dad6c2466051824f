"""Tries the microphone, the voice and Whisper for real."""

from collections.abc import Callable, Iterator
from contextlib import closing

from narrator.core.data import Finding, UserError
from narrator.speech.devices import Kind, devices
from narrator.speech.extras import require
from narrator.speech.model_files import is_fetched, whisper_folder
from narrator.speech.settings import SpeechSettings

_SENTENCE = "This is the narrator. I am ready to roll the dice."
_LISTEN_BLOCKS = 24  # a second and a half


def examine(settings: SpeechSettings) -> Iterator[Finding]:
    try:
        require("faster_whisper", "safetensors", "threadpoolctl", "sounddevice")
    except UserError as error:
        yield Finding(topic="Speech", works=False, detail="Not installed.", mend=str(error))
        return
    tests: dict[str, Callable[[SpeechSettings], str]] = {
        "Microphone": _microphone,
        "Voice": _voice,
        "Hearing": _hearing,
    }
    from narrator.speech.speak.synthesisers import better_voices

    for topic, test in tests.items():
        mend = better_voices(settings) if topic == "Voice" else ""
        try:
            yield Finding(topic=topic, works=True, detail=test(settings), mend=mend)
        except UserError as error:
            yield Finding(topic=topic, works=False, detail=str(error), mend=mend)


def _microphone(settings: SpeechSettings) -> str:
    from narrator.speech.listen.microphone import Microphone

    with closing(Microphone(settings.microphone)) as microphone:
        peak = max(float(abs(microphone.read()[0]).max(initial=0)) for _ in range(_LISTEN_BLOCKS))
    name, others = microphone.device.name, _others("microphone", microphone.device.name)
    if not peak:
        raise UserError(f'"{name}" gives pure silence. Unmute it, and allow its use.{others}')
    return f'"{name}" at {microphone.device.rate} Hz; loudest sound {peak:.0%}.{others}'


def _voice(settings: SpeechSettings) -> str:
    from narrator.speech.listen.echo import Echo
    from narrator.speech.speak.voice import Voice

    notices: list[str] = []
    echo = Echo()
    with closing(Voice(settings, notices.append, echo)) as voice:
        voice.say(_SENTENCE)
        voice.finish()
    if not echo.words(0, echo.ended):
        raise UserError(notices[-1] if notices else "The voice made no sound.")
    name = voice.device.name
    heard = f'You should have heard a sentence from "{name}".{_others("speaker", name)}'
    return " ".join([heard, *(notice for notice in notices if "stands in" in notice)])


def _hearing(settings: SpeechSettings) -> str:
    from narrator.speech.audio import RATE
    from narrator.speech.listen.whisper import Clip, Whisper
    from narrator.speech.speak.synthesisers import open_synthesiser

    if not is_fetched(settings.whisper):
        return f"Whisper {settings.whisper} will be downloaded the first time you use --listen."
    whisper = Whisper(whisper_folder(settings.whisper, lambda _: None))
    try:
        with closing(open_synthesiser(settings, lambda _: None)) as synthesiser:
            sound = synthesiser.render(_SENTENCE, RATE)
    except UserError:  # reported under "Voice"
        return f"Whisper {settings.whisper} loads."
    return f'Whisper {settings.whisper} heard the voice say: "{Clip(whisper, sound).read("").text}"'


def _others(kind: Kind, used: str) -> str:
    names = dict.fromkeys(f'"{device.name}"' for device in devices(kind) if device.name != used)
    return f" Others: {', '.join(names)}." if names else ""
