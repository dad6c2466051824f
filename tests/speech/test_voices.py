import os
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from narrator.core.data import UserError
from narrator.core.story import Line
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak import synthesisers
from narrator.speech.speak.cast import Part, shared_out
from narrator.speech.speak.pronunciation import pronounced, sentences, with_spoken_names
from narrator.speech.speak.synthesisers import open_synthesiser
from narrator.terminal.talk import words_to_say
from tests.speech.sheets import fresh_sheets


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ("Good w/Machines and B&E", "Good with Machines and B and E"),
        ("RFID Tag, SOP", "R-F-I-D Tag, S-O-P"),
        ("The sign says DANGER, STOP.", "The sign says danger, stop."),
        ("3d6+1", "3 D 6 plus 1"),
        ("2d8-1", "2 D 8 minus 1"),
        ("Health 9/10 (66% to pass)", "Health 9 of 10, 66 percent to pass"),
        ("a level-5 alien", "a level-5 alien"),
        ("“Run,” she says — **now**.", "Run, she says, now."),
    ],
)
def test_signs_and_abbreviations_become_words(written, said):
    assert pronounced(written) == said


def test_a_name_is_said_as_its_sheet_spells_it_out():
    said = with_spoken_names("Saito's hurt. Brace runs.", fresh_sheets().vocabulary)
    assert said == "Sigh-toe's hurt. Brace runs."


def test_a_line_is_said_a_sentence_at_a_time():
    assert sentences("Dr. Voss waits. Two hits! ...") == ["Doctor Voss waits.", "Two hits!..."]
    assert sentences("*** ") == []


def test_the_short_form_is_preferred():
    assert (
        words_to_say(Line("roll", "[2] [4] [6]", spoken="Three hits."), solo=False) == "Three hits."
    )
    assert words_to_say(Line("rule", "Pool 5.", spoken=""), solo=True) == ""


@pytest.mark.parametrize("kind", ["prose", "rule", "aside", "refusal"])
def test_a_private_line_is_never_said_at_a_table(kind):
    line = Line(kind, "He took the bribe.", spoken="A bribe.", audience=("narrator",))
    assert words_to_say(line, solo=False) == ""
    assert words_to_say(line, solo=True) == "A bribe."


def test_a_card_is_never_said():
    assert words_to_say(Line("card", "An ambush."), solo=False) == ""


@pytest.mark.parametrize("voice", ["system", "america", "piper"])
def test_each_sentence_gives_its_own_sound_and_prints_nothing(voice, say, capfd):
    synthesiser = open_synthesiser(SpeechSettings(voice=voice), lambda _: None)
    short = synthesiser.render("No.", 48_000)
    long = synthesiser.render("The gate gives way at last, and you are through.", 48_000)
    synthesiser.close()
    assert 4_800 < len(short) < len(long) / 2
    assert abs(long).max() > 0.1
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(("voice", "cause"), [("zzz", "no voice has"), ("piper:zzz", "no Piper")])
def test_an_unknown_voice_is_named(voice, cause):
    with pytest.raises(UserError, match=cause):
        open_synthesiser(SpeechSettings(voice=voice), print)


PARTS = [None, Part("he", 0), Part("he", 1), Part("she", 0), Part("she", 1)]


def pitch_of(sound):
    return round(int(np.abs(np.fft.rfft(sound)).argmax()) * 16_000 / len(sound), -1)


@pytest.mark.parametrize("driver", ["sapi5", "nsss"])
def test_windows_and_macos_say_every_sentence_in_its_speakers_voice(driver, monkeypatch):
    here = Path(__file__).parent
    paths = (here / "other_systems", here.parents[1])
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, paths)))
    monkeypatch.setenv("STAND_IN_DRIVER", driver)
    with closing(open_synthesiser(SpeechSettings(voice="system"), print)) as synthesiser:
        pitches = [pitch_of(synthesiser.render("Wait here.", 16_000, part)) for part in PARTS * 2]
    assert pitches[:5] == pitches[5:] and len(set(pitches)) == 5
    assert (pitches[0], pitches[3]) == (200, 400)  # the system's own voice, and its woman's


def test_espeak_has_a_voice_for_each_speaker(say):
    with closing(open_synthesiser(SpeechSettings(voice="system"), print)) as synthesiser:
        sounds = [synthesiser.render("Wait here.", 16_000, part) for part in PARTS]
    assert len({len(sound) for sound in sounds}) > 2 and all(abs(s).max() > 0.1 for s in sounds)


def test_a_piper_voice_that_cannot_be_had_is_stood_in_for(say, monkeypatch):
    monkeypatch.setattr(synthesisers, "PIPER_OTHERS", {"she": ["nowhere"]})
    notices = []
    synthesiser = open_synthesiser(SpeechSettings(), notices.append)
    sounds = [synthesiser.render("Wait.", 16_000, Part("she", 0)) for _ in range(2)]
    assert all(map(len, sounds)) and len(notices) == 1


def test_only_the_quotation_is_in_the_speakers_voice():
    part = Part("he", 0)
    said = shared_out("“Wait,” Brace says. “Look.”", part)
    assert [whose for _, whose in said] == [part, None, part]
