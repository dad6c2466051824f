import numpy as np
import pytest

from narrator.speech.audio import RATE
from narrator.speech.listen.activity import speech_in
from narrator.speech.listen.echo import Echo
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak.synthesisers import open_synthesiser

TEXT = "Three hits. Costich takes one, and has nine left. Something moves on the roof above you."


@pytest.fixture(scope="module")
def voice():
    synthesiser = open_synthesiser(SpeechSettings(), print)
    yield synthesiser.render(TEXT, RATE)
    synthesiser.close()


@pytest.fixture
def echo(voice):
    echo = Echo()
    echo.playing(TEXT, voice, 100.0)
    return echo


def through_a_room(sound):
    rng = np.random.default_rng(1)
    response = rng.normal(size=3000) * np.exp(-np.arange(3000) / 700) * 0.02
    response[0] = 0.4
    heard = np.convolve(sound, response)[: len(sound)]
    return (heard + rng.normal(0, 0.001, len(sound))).astype(np.float32)


@pytest.mark.parametrize("delay", [0.0, 0.4, 3.5])
def test_the_voice_is_recognised_and_removed_at_any_delay(echo, voice, delay):
    heard = through_a_room(voice)
    left = echo.without(heard, 100 + delay + len(voice) / RATE)
    assert np.square(left).sum() < 0.1 * np.square(heard).sum()


def test_a_person_who_repeats_its_words_is_not_the_voice(echo, voice, say):
    for words in (TEXT, "Three hits.", "Two.", "Yes."):
        assert echo.without(say(words), 101 + len(voice) / RATE) is None


def test_a_person_who_talks_over_it_is_kept(echo, voice, say):
    person, heard = say("X card, please."), through_a_room(voice)
    heard[RATE : RATE + len(person)] += person
    assert speech_in(echo.without(heard, 100 + len(voice) / RATE), amplify=False) is not None


def test_what_was_cut_off_was_never_said(echo):
    echo.cut(101.0)
    assert (echo.words(100.5, 102), echo.words(101.5, 102)) == (TEXT, "")
