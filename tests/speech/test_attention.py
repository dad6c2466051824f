"""Who is listened to and when, with a scripted ear."""

import numpy as np
import pytest

from narrator.core.vocabulary import Vocabulary
from narrator.speech.audio import RATE
from narrator.speech.listen.attention import Attention, Utterance
from narrator.speech.listen.ear import Heard
from narrator.speech.listen.echo import Echo
from narrator.speech.listen.keywords import after_wake_word, short_answer
from narrator.speech.match.options import Context

SECOND = np.zeros(RATE, np.float32)


class Room:
    def __init__(self):
        self.lines, self.questions, self.echo = [], [], Echo()
        context = Context(Vocabulary(()), wake_word="narrator")
        self.attention = Attention(
            self, self.echo, lambda: context, self.lines.append, self.questions.append, print
        )

    def hear(self, sound, context, *, addressed):
        return self._next if addressed or self._next.woke or self._next.text == "X-card" else None

    def say(self, at, text, *, woke=False, question="", pushed=False):
        self._next = Heard(text, question, woke)
        self.attention.take(Utterance(SECOND, at + 1, pushed))


@pytest.fixture
def room():
    return Room()


def test_only_the_wake_word_the_key_and_the_x_card_are_heeded(room):
    room.say(0, "undo")
    room.say(10, "1", woke=True)
    room.say(20, "2", pushed=True)
    room.say(30, "X-card")
    assert room.lines == ["1", "2", "X-card"]


def test_the_wake_word_alone_opens_a_short_while(room):
    room.say(0, "", woke=True)
    room.say(3, "1")
    room.say(5, "2")
    room.say(10, "", woke=True)
    room.say(30, "3")
    assert room.lines == ["1"]


@pytest.mark.parametrize(
    ("answer", "at", "lines"), [("yes", 3, ["grip"]), ("no", 3, []), ("yes", 60, [])]
)
def test_a_guess_is_used_only_after_a_prompt_yes(room, answer, at, lines):
    room.say(0, "grip", woke=True, question="Grip?")
    room.say(1.5, "pass the tea")
    assert (room.lines, room.questions) == ([], ["Grip?"])
    room.say(at, answer)
    assert room.lines == lines


def test_a_guess_lapses_when_the_game_moves_on(room):
    room.say(0, "grip", woke=True, question="Grip?")
    room.attention.forget()
    room.say(3, "yes", woke=True)
    assert room.lines == ["yes"]


def test_a_sentence_that_breaks_off_waits_for_its_end(room):
    room.say(0, "Saito, heave and", woke=True)
    room.attention.quiet(2)
    room.say(2, "Saito, heave and grip")
    room.say(10, "I look for the", woke=True)
    room.attention.quiet(20)
    assert room.lines == ["Saito, heave and grip", "I look for the"]


def test_nothing_that_the_voice_says_itself_counts(room):
    room.attention.expect_answer(0)
    room.echo.playing("Narrator, say yes, or X-card.", np.zeros(9 * RATE, np.float32), 0)
    room.say(1, "yes")
    room.say(3, "say yes", woke=True)
    room.say(5, "X-card")
    assert room.lines == []


def test_a_person_can_talk_over_the_voice(room):
    room.echo.playing("One: go north.", np.zeros(9 * RATE, np.float32), 0)
    room.say(1, "1", woke=True)
    room.say(3, "yes")
    room.attention.expect_answer(4)
    room.say(4, "yes")
    room.say(5, "X-card")
    assert room.lines == ["1", "yes", "X-card"]


@pytest.mark.parametrize(
    ("text", "rest"),
    [
        ("Narrator, roll 2d6.", "roll 2d6."),
        ("hey narrater undo", "undo"),
        ("Narrator, 3d6.", "3d6."),
        ("Narrator, 2 from my pool", "2 from my pool"),
        ("Nair rater, two", "two"),
        ("Narrator.", ""),
        ("Erator, I hold my ground.", "I hold my ground."),
        ("Later, we roll.", None),
        ("so that's settled narrator roll 2d6", "roll 2d6"),
        ("Ask our narrator about it.", None),
        ("The narrator said so.", None),
        ("Rather not.", None),
        ("Later we roll.", None),
        ("Generator is down.", None),
    ],
)
def test_the_wake_word_is_known_by_sound(text, rest):
    assert after_wake_word(text, "narrator") == rest
    assert after_wake_word(text, "") is None


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("To.", "2"),
        ("number for", "4"),
        ("Won", "1"),
        ("3", "3"),
        ("Yeah.", "yes"),
        ("Know", "no"),
        ("un-do", "undo"),
        ("Ex card, spiders.", "X-card, spiders."),
        ("Can we ex card the spiders?", "Can we X-card the spiders?"),
        ("Run!", None),
        ("Flee.", None),
        ("go north", None),
        ("2d6", None),
    ],
)
def test_short_answers_come_as_they_would_be_typed(text, typed):
    assert short_answer(text) == typed
