import pytest

from narrator.core.data import UserError
from narrator.core.story import Line
from narrator.speech.settings import SpeechSettings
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


@pytest.mark.parametrize("voice", ["", "america", "piper"])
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
