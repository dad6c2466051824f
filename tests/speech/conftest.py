import pytest

from narrator.core.data import UserError
from narrator.speech.settings import SpeechSettings
from tests.needs import need

pytest.importorskip("faster_whisper", reason="needs the speech extra")


@pytest.fixture(scope="session")
def whisper():
    from narrator.speech.listen.whisper import Whisper
    from narrator.speech.model_files import whisper_folder

    try:
        return Whisper(whisper_folder(SpeechSettings().whisper, print))
    except UserError as error:
        need(False, str(error))


@pytest.fixture(scope="session")
def say():
    """Synthetic speech that is the same in every run."""
    from tests.speech.sounds import speech

    try:
        speech("Ready.")
    except (ImportError, UserError) as error:
        need(False, f"test speech needs Piper: {error}")
    return speech


@pytest.fixture
def card(whisper):
    from tests.speech.sound_card import INSTALLED, SoundCard

    need(INSTALLED, "needs pulseaudio, pulseaudio-utils, libasound2-plugins and espeak-ng")
    with SoundCard() as card:
        yield card
