"""The real program, sounddevice, Whisper and pyttsx3, on a virtual microphone and speaker."""

import time

import pytest

from narrator.speech.audio import RATE
from narrator.speech.listen.whisper import Clip
from tests.speech.sounds import noise

REQUEST = "Costich, marine, shooting, two from my pool, difficulty four."
PLAY = ("play", "--model", "offline", "--seed", "1", "--listen", "--speak", "--json")


def configured(tmp_path, **speech):
    file = tmp_path / "config.toml"
    file.write_text("[speech]\n" + "".join(f'{key} = "{value}"\n' for key, value in speech.items()))
    return "--config", str(file)


def test_a_spoken_request_is_rolled_and_answered_aloud(card, say, whisper, tmp_path):
    with card.narrator("roll", "--listen", "--speak", "--json") as narrator:
        narrator.wait_for_notice("Listening")
        card.talk(noise(3))
        card.talk(say("Saito rolls strongback with heave."))  # no wake word
        time.sleep(1.5)
        card.talk(say(f"Narrator, {REQUEST}"))
        rolled = narrator.next()
        card.wait_for_sound()
        card.wait_for_quiet()
    assert rolled["request"] | {"character": "costich", "tags": ["Shooting"]} == rolled["request"]
    assert (rolled["request"]["pool"], rolled["request"]["difficulty"]) == (2, 4)
    assert narrator.objects.empty()
    answer = card.spoken()[abs(card.spoken()).argmax() - RATE * 3 :][: 12 * RATE]
    heard = Clip(whisper, answer).read("Costich. Two hits. One hit. Success. Failure.").text
    assert ("success" if rolled["hits"] >= 4 else "fail") in heard.lower()
    assert not [file for file in tmp_path.rglob("*") if file.is_file()]


def test_push_to_talk_on_a_microphone_chosen_by_name(card, say, tmp_path):
    config = configured(tmp_path, microphone="TABLE", wake_word="")
    deaf = {"PULSE_SOURCE": "speaker.monitor"}  # the default device
    with card.narrator("roll", "--listen", "--json", *config, env=deaf) as narrator:
        narrator.wait_for_notice("Listening")
        card.talk(say("Narrator, roll five dice."))
        time.sleep(1)
        narrator.type("")
        card.talk(say("Roll three dice."))
        time.sleep(0.5)
        narrator.type("")
        assert narrator.next()["request"]["dice"] == 3


@pytest.mark.parametrize("delay", [0.05, 2.5])
def test_its_own_voice_makes_no_turn(card, say, tmp_path, delay):
    """The voice is made to say the wake word and a request, which is the worst that it can do."""
    card.loop_back(delay)
    config = configured(tmp_path, wake_word="total")
    with card.narrator("roll", "--listen", "--speak", "--json", *config) as narrator:
        narrator.wait_for_notice("Listening")
        narrator.type("2d20")
        assert "total" in narrator.next()["message"]
        card.wait_for_sound()
        card.wait_for_quiet(delay + 2)
        card.talk(say("Total, roll three dice."))
        assert narrator.next()["request"]["dice"] == 3
        narrator.wait_for_notice("Heard")  # it comes down another pipe
        assert len(narrator.noticed("Heard")) == 1


def test_x_card_stops_the_voice_even_through_its_echo(card, say):
    card.loop_back(0.3)
    with card.narrator(*PLAY) as narrator:
        narrator.next()
        narrator.wait_for_notice("Listening")
        narrator.type("help")  # minutes of talk, which itself mentions the X-card only at its end
        narrator.next()
        card.wait_for_sound()
        time.sleep(3)
        assert narrator.objects.empty()
        card.talk(say("X card, please."))
        assert "X-card" in narrator.next()["narration"]
        card.spoken(forget=True)
        card.wait_for_quiet()
        assert len(card.spoken()) < 6 * RATE
        assert narrator.objects.empty()


def test_an_unplugged_microphone_is_reported_and_the_game_goes_on(card, say):
    with card.narrator(*(flag for flag in PLAY if flag != "--speak")) as narrator:
        narrator.next()
        narrator.wait_for_notice("Listening")
        card.unplug()
        narrator.wait_for_notice("has stopped")
        narrator.type("1")
        assert narrator.next()["events"]
        card.plug_in()
        narrator.wait_for_notice("is back")
        card.talk(say("Narrator, roll three dice."))
        assert "3d6" in narrator.next()["narration"]


def test_without_a_device_it_says_so_and_typing_works(card):
    card.unplug()
    with card.narrator("roll", "--listen", "--speak", "--json") as narrator:
        narrator.wait_for_notice("No microphone was found")
        narrator.type("2d6")
        assert len(narrator.next()["faces"]) == 2
    assert narrator.noticed("No speaker was found")
