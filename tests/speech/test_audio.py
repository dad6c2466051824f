import numpy as np
import pytest

from narrator.core.data import UserError
from narrator.speech.audio import MAX_SECONDS, RATE, Resampler, joined, read_sound, resampled
from narrator.speech.listen.activity import Endpointer, pieces, speech_in
from tests.speech.files import write_sound
from tests.speech.sounds import babble, loudness


def tone(rate, seconds=1):
    return (np.sin(2 * np.pi * 440 * np.arange(rate * seconds) / rate) / 2).astype(np.float32)


def quiet(seconds):
    return np.zeros(round(seconds * RATE), np.float32)


@pytest.mark.parametrize(
    ("name", "rate"),
    [
        ("a.wav", 8000),
        ("b.flac", 96_000),
        ("c d é.mp3", 44_100),
        ("e.m4a", 48_000),
        ("f.opus", 48_000),
    ],
)
def test_the_usual_formats_are_read_at_any_rate(tmp_path, name, rate):
    sound = read_sound(write_sound(tmp_path / name, tone(RATE), rate))
    assert len(sound) == pytest.approx(RATE, rel=0.1)
    assert np.abs(np.fft.rfft(sound)).argmax() * RATE / len(sound) == pytest.approx(440, abs=2)


def test_a_bad_file_is_refused_with_its_cause(tmp_path):
    (tmp_path / "text.wav").write_text("not sound at all")
    (tmp_path / "empty.mp3").touch()
    write_sound(tmp_path / "long.wav", quiet(MAX_SECONDS + 1), 8000)
    causes = {"text.wav": "not a sound", "empty.mp3": "not a sound", "long.wav": "120 seconds"}
    for name, cause in (causes | {"absent.wav": "Cannot read", ".": "Cannot read"}).items():
        with pytest.raises(UserError, match=cause):
            read_sound(tmp_path / name)


def test_a_playlist_does_not_open_other_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_sound(tmp_path / "other.wav", tone(RATE), RATE)
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.wav\n")
    with pytest.raises(UserError):
        read_sound(tmp_path / "list.wav")


def test_resampling_by_blocks_leaves_no_seams():
    sound, resampler = tone(44_100), Resampler(44_100)
    blocks = [resampler.feed(block) for block in np.array_split(sound, 37)]
    assert np.allclose(joined([*blocks, resampler.finish()]), resampled(sound, 44_100), atol=1e-4)


def utterances(sound, **options):
    endpointer = Endpointer()
    blocks = np.array_split(joined([sound, quiet(3)]), len(sound) // 1000)
    return [found for block in blocks for found in endpointer.feed(block, **options)]


def test_a_long_pause_ends_an_utterance_unless_the_key_was_pressed(say):
    sound = joined([say("Costich rolls marine."), quiet(1), say("Two from the pool.")])
    assert (len(utterances(sound)), len(utterances(sound, patient=True))) == (2, 1)


def test_an_utterance_ends_in_a_room_full_of_murmur(say):
    request = say("Narrator, Costich rolls marine with shooting, two from the pool.")
    room = babble(20 * RATE, 1) * np.float32(loudness(request) / 10**0.5)
    room[8 * RATE : 8 * RATE + len(request)] += request
    lengths = [len(found) for found in utterances(room)]
    assert any(len(request) - RATE // 2 < length < len(request) + 2 * RATE for length in lengths)


def test_a_long_utterance_stays_whole(say):
    sentence = say("I crawl along the duct and listen for the thing that followed us.")
    sound = joined([sentence[RATE // 5 :]] * 12)
    [whole] = utterances(sound)
    assert len(whole) >= len(sound) - RATE // 2 > 30 * RATE
    assert np.array_equal(joined(list(pieces(whole, 28))), whole)
    assert max(map(len, pieces(whole, 28))) <= 28 * RATE


def test_silence_and_a_tone_are_not_speech():
    assert [speech_in(sound) for sound in (quiet(0), quiet(2), tone(RATE, 2))] == [None] * 3
