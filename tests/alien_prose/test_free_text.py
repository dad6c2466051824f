"""What the written story makes of a player's own words."""

import pytest

from narrator.core.moves import Propose, Say
from narrator.games.alien_survivor.prose.shapes import Prose
from narrator.parsing.intents import read_line
from tests.alien_prose.turns import GAME, act, answer, played, saying, started, turn


@pytest.fixture(scope="module")
def blocked():
    return turn(started(11, crew="costich,brace,saito", length="short", **{"as": "costich"})).after


@pytest.fixture(scope="module")
def turns(blocked):
    return played(blocked)


@pytest.fixture(scope="module")
def clear(turns):
    return next(told.after for told in turns if not told.after.obstacle)


def text_of(told):
    return " ".join(line.text for line in told.lines)


def holds_an_idea(text, state):
    labels = state.obstacle.piece.approaches.values()
    return any(label.lower().partition("{")[0] in text.lower() for label in labels)


@pytest.mark.parametrize(
    "question", ["what should I do?", "is there a way round?", "What should we do, Saito?"]
)
def test_asking_for_a_way_gets_one_that_fits_the_place(blocked, question):
    assert holds_an_idea(answer(blocked, question), blocked)


def test_each_sense_has_its_own_answer(blocked):
    ground = Prose(blocked.content.files).ground(blocked.scene.ground)
    assert answer(blocked, "what do I hear?") in ground.sounds
    smelled = answer(blocked, "what does it smell like?")
    smells = blocked.scene.piece.smells
    assert smelled == f"The place smells of {' and '.join(smells)}."


def test_what_the_scene_never_said_is_not_made_up(blocked):
    assert answer(blocked, "what colour was the mayor's hat?").startswith("You cannot tell")


@pytest.mark.parametrize(
    ("words", "kind"),
    [
        ("I barricade the door", "bar"),
        ("I take a swig from my flask", "feed"),
        ("I pick up the radio", "take"),
        ("I sit down", "rest"),
    ],
)
def test_a_deed_has_a_result_of_its_kind(clear, words, kind):
    result = text_of(act(clear, Propose(action=words)))
    assert result in Prose(clear.content.files).telling.deeds[kind].results


def test_a_crewmate_remarks_on_an_odd_deed(clear):
    assert text_of(act(clear, Propose(action="I dance a jig"))).startswith("“")


@pytest.mark.parametrize(
    ("words", "opens"),
    [
        ("I'm scared of the dark.", "“The dark,”"),
        ("My daughter Mia is waiting for me.", "“Mia,”"),
        ("What do you think of Saito?", "“Saito?”"),
    ],
)
def test_a_reply_takes_up_what_was_spoken_of(clear, words, opens):
    assert text_of(act(clear, Say(text=words, to="brace"))).startswith(opens)


def test_a_reply_does_not_take_up_a_pronoun(clear):
    assert "“It," not in text_of(act(clear, Say(text="I'm scared of it.", to="brace")))


def test_every_voice_has_its_own_reply_on_every_topic(blocked):
    prose = Prose(blocked.content.files)
    for voice in prose.voices.values():
        assert {*prose.telling.topics, "advice", "crewmate"} <= set(voice.replies)


def test_the_ending_remembers_a_name(blocked):
    state = saying(blocked, "My daughter's name is Mia.")
    assert "name is Mia" in text_of(played(state)[-1])


def test_a_plain_blow_gets_a_fighters_tag(blocked):
    view, vocabulary = GAME.views.view(blocked, "costich"), GAME.views.vocabulary(blocked)
    assert read_line("I punch it", view, vocabulary).propose.tags == ("Battle-hardened",)
