import re
from dataclasses import replace

import pytest

from narrator.core.moves import Propose, Roll, Say
from narrator.core.seats import NARRATOR
from narrator.games.alien_survivor.prose.shapes import Prose
from narrator.games.alien_survivor.rules.commands import Overrule, PlaceObstacle
from tests.alien_prose.turns import act, answer, played, saying, started, turn


@pytest.fixture(scope="module")
def opening():
    return turn(started(5, crew="saito,braugher,costich", length="short", **{"as": "saito"}))


def text_of(told):
    return " ".join(line.text for line in told.lines)


def test_only_its_owner_is_shown_a_secret(opening):
    assert [line.audience for line in opening.lines if "Your secret" in line.text] == [("saito",)]


@pytest.mark.parametrize(
    ("question", "holds"),
    [
        ("where is the ship?", "10 squares away"),
        ("how hurt is Costich?", "Costich is unhurt"),
        ("how is Braugher's health?", "Braugher is unhurt"),
        ("who is Braugher?", "Deck Officer"),
        ("how is Markham?", "not with you"),
        ("what is that thing?", "Still standing"),
        ("what do I carry?", "flask"),
        ("what do I see?", "In front of"),
        ("is the alien dead?", "Still standing"),
        ("what is my secret?", "on your sheet"),
        ("what is Costich hiding?", "cannot tell"),
    ],
)
def test_a_question_about_the_scene_is_answered(opening, question, holds):
    assert holds in answer(opening.after, question)


@pytest.mark.parametrize(
    ("said", "to", "holds"),
    [
        ("Do you have a family?", "braugher", "Two kids"),
        ("Do you have a family?", "costich", "good roof"),
        ("Thank you.", "costich", "Pay it back"),
    ],
)
def test_a_crewmate_replies_to_the_point_in_their_own_voice(opening, said, to, holds):
    assert holds in text_of(act(opening.after, Say(text=said, to=to)))


def test_only_a_hurt_crewmate_speaks_of_wounds(opening):
    def replies(state):
        first = act(state, Say(text="Are you all right?", to="costich"))
        return text_of(first) + text_of(act(first.after, Say(text="You okay?", to="costich")))

    assert "No holes" in replies(opening.after)
    assert "Leaking" not in replies(opening.after)
    crew = opening.after.crew
    hurt = crew | {"costich": replace(crew["costich"], health=4)}
    assert "Leaking" in replies(replace(opening.after, crew=hurt))


def test_a_fear_is_recalled_when_it_comes_true(opening):
    state = saying(opening.after, "I am afraid of the rooftops.")
    assert any("“I am afraid of the rooftops" in text_of(told) for told in played(state))


def test_a_table_opens_with_a_caution_and_a_text_and_then_keeps_only_the_books():
    opening = turn(started(mode="table", crew="saito,brace"))
    assert "which character lives" in opening.lines[0].text
    assert any(line.kind == "prose" for line in opening.lines)
    state = opening.after
    for seat, command in (
        (NARRATOR, PlaceObstacle(kind="alien-battle", difficulties=(4,))),
        ("saito", Propose(trait="Strongback")),
        ("saito", Roll(hits=2)),
        (NARRATOR, Overrule(what="health", character="saito", value=9)),
    ):
        told = act(state, command, seat)
        assert {line.kind for line in told.lines} <= {"rule", "roll"}
        assert told.closing == []
        state = told.after
        if command.type == "roll":
            assert told.lines[0].spoken == "Two hits. Saito takes two; eight left."
    assert text_of(told) == "The narrator overrules: Saito's Health goes from 8 to 9."


def test_dice_alone_show_only_the_roll():
    gathered = act(turn(started(mode="dice")).after, Propose(trait="Strongback"), "saito")
    assert gathered.lines == []
    assert [line.kind for line in act(gathered.after, Roll(), "saito").lines] == ["roll"]


def test_a_promise_is_called_back_when_its_hearer_dies(opening):
    state = opening.after
    for name in ("Braugher", "Costich"):
        state = saying(state, f"I promise to get you home, {name}.")
    turns = played(state)
    mourned = [told for told in turns if "is dead" in text_of(told) and not told.after.over]
    ours = [told for told in mourned if "Saito is dead" not in text_of(told)]
    assert "I promise to get you home" in text_of((ours or turns)[-1])


def test_a_search_now_and_then_finds_something_small(opening):
    state = next(told.after for told in played(opening.after) if not told.after.obstacle)
    results = []
    for _ in range(3):
        told = act(state, Propose(action="I search the bodies"))
        results.append(text_of(told))
        state = told.after
    found = Prose(state.content.files).telling.beats.found
    assert [result in found for result in results] == [True, False, True]
    assert results[0] != results[2]


@pytest.mark.parametrize(
    ("said", "topic"),
    [
        ("People lived here.", "locals"),
        ("Let's have a minute of quiet for the ones who didn't get this far", "honoring"),
        ("I was the one who ate the last tin of peaches", "confession"),
        ("we are NOT getting paid enough for this", "pay"),
        ("If I don't make it, tell my wife.", "wishes"),
        ("Want some of my chocolate?", "offer"),
        ("I could murder a beer.", "food"),
        ("I didn't sign up for this.", "grumble"),
        ("Well done.", "praise"),
        ("Hi.", "greeting"),
        ("That's his problem.", "other"),
        ("It's not your fault.", "other"),
        ("My radio died.", "other"),
    ],
)
def test_table_talk_is_answered_on_its_topic(opening, said, topic):
    lines = Prose(opening.after.content.files).voice("costich").replies[topic]
    told = text_of(act(opening.after, Say(text=said, to="costich")))
    assert any(re.split(r"[.,]", line)[0] in told for line in lines)
