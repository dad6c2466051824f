"""A player's own words with no model."""

import pytest

from narrator.session.reply import HOST
from tests.gm.scenes import MARKHAM, calm, entries
from tests.playing import opened, play_until, text_of


@pytest.fixture
def lull():
    return calm(opened(**MARKHAM))


def test_hopes_fears_promises_and_things_are_kept_and_can_be_seen(lull):
    lull.say(HOST, "I'm scared of the rooftops. I promise to get you home, Braugher.")
    lull.say(HOST, "I pick up a flare gun from the floor")
    assert entries(lull) == [
        ("fear", "I'm scared of the rooftops."),
        ("promise", "I promise to get you home, Braugher."),
        ("thing", "a flare gun"),
    ]
    for line in ("journal", "recap", "What am I carrying?"):
        assert "a flare gun" in text_of(lull.say(HOST, line))


@pytest.mark.parametrize(
    "line",
    ["Braugher, what did I promise you earlier?", 'I take Saito aside. "Are you still with me?"'],
)
def test_a_question_is_never_kept(lull, line):
    assert lull.say(HOST, line).refusal is None
    assert entries(lull) == []


def test_an_attempt_is_not_said_back_as_if_it_had_worked(lull):
    assert "healed" not in text_of(lull.say(HOST, "I drink the potion and am healed"))
    session = opened(**MARKHAM)
    session.say(HOST, "I throw my stapler at him")
    assert "stapler" not in text_of(session.say(HOST, "roll"))


def test_a_trap_is_a_roll_and_talking_down_an_aim(lull):
    lull.say(HOST, "I set a trap with the fuel drum")
    assert lull.view().proposal.request.idea.aim == "prepare"
    session = opened(**MARKHAM)
    session.say(HOST, "I try to negotiate with him")
    assert session.view().proposal.request.idea.aim == "talk down"


def test_talk_is_not_interrupted_to_ask_which_way(lull):
    reply = lull.say(HOST, "Braugher, do you have a family?")
    assert [(line.kind, line.speaker) for line in reply.lines] == [("prose", "braugher")]


def test_talk_outside_the_game_rolls_nothing():
    session = opened(**MARKHAM)
    assert [line.kind for line in session.say(HOST, "OOC: can we slow down?").lines] == ["aside"]
    assert session.view().proposal is None


def test_the_ending_remembers_a_promise_and_a_thing(lull):
    lull.say(HOST, "I promise to post your parcel.")
    lull.say(HOST, "I pick up a flare gun")
    play_until(lull, lambda view: view.over)
    ending = " ".join(line.text for line in lull.history(HOST, 1))
    assert "post your parcel" in ending
    assert "a flare gun" in ending
