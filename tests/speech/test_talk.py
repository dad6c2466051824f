"""What a running game says, and what happens without the extra."""

import pytest

from narrator.core.data import UserError
from narrator.core.story import Line
from narrator.core.vocabulary import Vocabulary
from narrator.session.reply import HOST
from narrator.speech import extras
from narrator.speech.doctor import examine
from narrator.speech.listen.recordings import hear_files
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak import voice
from narrator.terminal import talk
from narrator.terminal.talk import Talk
from tests.playing import opened, text_of


class Said(str):
    part = None


@pytest.fixture
def said(monkeypatch):
    """What is waiting to be said, by a voice that never gets round to it."""
    texts = []

    class Voice:
        def __init__(self, *_):
            self.stop, self.close = texts.clear, lambda: None

        def say(self, text, part):
            texts.append(Said(text))
            texts[-1].part = part

    monkeypatch.setattr(voice, "Voice", Voice)
    monkeypatch.setattr(talk, "find_device", lambda *_: None)
    monkeypatch.setattr(Talk, "_start_listening", lambda *_: None)
    return texts


def talking(session, listen=False):
    return Talk(SpeechSettings(), session, listen=listen, speak=True, heard=print, notify=print)


def test_a_table_hears_rolls_but_no_card_advice_or_secret(said):
    session = opened(mode="table", crew="saito,brace", secrets="yes")
    with talking(session):
        for line in ("card", "advice", "secret brace", "help"):
            reply = session.say(HOST, line, heard=True)
            assert text_of(reply) or reply.secret
        assert not any(said)
        session.say(HOST, "roll five dice", heard=True)
    assert "hit" in "".join(said)


@pytest.mark.parametrize("listen", [True, False])
def test_the_choices_are_read_to_someone_who_plays_by_voice(said, listen):
    session = opened()
    with talking(session, listen):
        session.say(HOST, "1")
    assert (" 2: " in "".join(said)) == listen


def test_the_x_card_drops_what_was_waiting_to_be_said(said):
    session = opened()
    with talking(session):
        session.say(HOST, "1")
        session.say(HOST, "x-card")
        assert not any(said)
        session.say(HOST, "1")
    assert any(said)


def test_each_speaker_keeps_a_part_of_their_own(said):
    speakers = [None, "saito", "brace", "costich", "Teo", "Priya"]
    with talking(opened(crew="saito,brace,costich")) as spoken:
        said.clear()
        for speaker in (*speakers, *speakers):
            spoken.say(Line("prose", "Wait.", speaker=speaker))
    parts = [text.part for text in said]
    assert parts[:6] == parts[6:] and len(set(parts)) == 6 and parts[0] is None


def test_natural_voices_are_mentioned_the_first_time(said, monkeypatch, tmp_path, capsys):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path))
    monkeypatch.setattr(extras, "find_spec", lambda name: name != "piper" or None)
    for first in (True, False):
        with talking(Vocabulary(())):
            assert ("--extra piper" in capsys.readouterr().out) == first


def test_without_the_extra_everything_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    settings, words, notices = SpeechSettings(), Vocabulary(()), []
    with Talk(settings, words, listen=True, speak=True, heard=print, notify=notices.append) as deaf:
        deaf.toggle()
        assert not deaf.listening
    [finding] = examine(settings)
    assert "--extra speech" in notices[0] and "--extra speech" in finding.mend
    with pytest.raises(UserError, match="--extra speech"):
        list(hear_files([tmp_path], words, settings, print))
