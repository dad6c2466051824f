"""Dice requests from sound files."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from narrator.core.data import UserError
from narrator.core.moves import Refusal
from narrator.core.seats import Seat
from narrator.core.vocabulary import Vocabulary
from narrator.speech.extras import require
from narrator.speech.model_files import Notify, whisper_folder
from narrator.speech.settings import SpeechSettings


def hear_files(
    paths: Iterable[Path],
    vocabulary: Vocabulary,
    settings: SpeechSettings,
    notify: Notify,
    speaker: Seat | None = None,
) -> Iterator[str | Refusal]:
    """For each file, the line as it would be typed, or why nothing should be rolled."""
    require("faster_whisper", "safetensors", "threadpoolctl")
    from narrator.speech.audio import read_sound
    from narrator.speech.listen.ear import Ear
    from narrator.speech.listen.whisper import Whisper
    from narrator.speech.match.options import Context

    ear, context = None, Context(vocabulary, speaker, wake_word=settings.wake_word)
    for path in paths:
        try:
            sound = read_sound(path)
        except UserError as error:
            yield Refusal(str(error))
            continue
        ear = ear or Ear(Whisper(whisper_folder(settings.whisper, notify)))
        heard = ear.hear(sound, context)
        if not heard or not heard.text:
            yield Refusal(f"No request was heard in {path}.")
        elif heard.question:
            yield Refusal(heard.question, "Nothing was rolled.")
        else:
            notify(f"Heard: {heard.text}")
            yield heard.text
