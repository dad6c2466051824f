"""Real Whisper on synthetic speech."""

import pytest

from narrator.speech.audio import joined
from narrator.speech.listen.ear import Ear
from narrator.speech.match.options import Context
from tests.playing import objects
from tests.speech.files import write_sound
from tests.speech.sheets import fresh_sheets
from tests.speech.sounds import in_babble, noise

NEW_CHARACTER = """
[okonkwo]
name = "Okonkwo"
role = "Botanist"
pitch = "Came for the plants."
bullets = [{ text = "Talks to ferns" }, { text = "Owes money" }, { text = "Cannot swim" }]
traits.Xenobotanist = { tags = ["Spores", "Cuttings", "Antidote", "Field Notes"] }
"""


def roll_audio(*arguments):
    return objects("roll", "--audio", *arguments)


@pytest.fixture
def hear(whisper):
    context = Context(fresh_sheets().vocabulary, "saito", wake_word="narrator")
    return lambda sound, **options: Ear(whisper).hear(sound, context, **options)


def test_each_file_gives_one_object(whisper, say, tmp_path):
    request = say("Markham rolls cunning with deception, Saito helps, difficulty three.")
    files = [
        write_sound(tmp_path / "request.mp3", in_babble(request, 1)),
        tmp_path / "absent.wav",
        write_sound(tmp_path / "noise.flac", noise(1), 96_000),
        write_sound(tmp_path / "talk.wav", say("Brace is such a good pilot."), 8000),
        write_sound(tmp_path / "plain.opus", say("Roll five dice."), 48_000),
    ]
    rolled, absent, *nothing, plain = roll_audio(*files)
    slots = [rolled["request"][key] for key in ("character", "tags", "helpers", "difficulty")]
    assert slots == ["markham", ["Deception"], ["saito"], 3]
    assert "absent.wav" in absent["message"]
    assert [each["request"] for each in (absent, *nothing)] == [None] * 3
    assert len(plain["faces"]) == 5


def test_a_request_for_the_second_game(whisper, say, tmp_path):
    file = write_sound(tmp_path / "a.wav", say("Mara attacks with grapnel."))
    [rolled] = roll_audio(file, "--game", "recurring-villain")
    assert (rolled["request"]["character"], rolled["request"]["trait"]) == ("mara", "Grapnel")
    assert rolled["faces"]


def test_a_request_for_a_new_character(whisper, say, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "characters.toml").write_text(NEW_CHARACTER)
    file = write_sound(tmp_path / "a.wav", say("Okonkwo rolls xenobotanist with spores."))
    [rolled] = roll_audio(file, "--rules", tmp_path / "mine")
    assert (rolled["request"]["character"], rolled["request"]["tags"]) == ("okonkwo", ["Spores"])


def test_noise_is_nothing(hear):
    assert [hear(noise(seed)) for seed in range(5)] == [None] * 5


def test_talk_without_the_wake_word_is_nothing(hear, say):
    assert hear(say("Saito rolls strongback with heave."), addressed=False) is None


def test_free_speech_passes_whole_however_long(hear, say):
    sentences = [
        "Narrator, I tell the others to wait by the gate while I climb the water tower.",
        "From the top I want to see whether the road to the north is clear.",
        "If there are soldiers on the road, I count them and look at what they carry.",
        "After that I come down as quietly as I can and draw a map in the dust.",
        "I offer to go first, because I owe them that much after what happened in the kitchen.",
        "Before we leave I fill every bottle that we have and check my boots.",
        "Then I ask whether anybody has seen my yellow umbrella.",
    ]
    sound = joined([say(sentence) for sentence in sentences])
    heard = hear(sound, addressed=False)
    assert len(sound) > 30 * 16_000
    assert heard.text.startswith("I tell the others")
    assert all(word in heard.text for word in ("soldiers", "bottle", "umbrella"))
