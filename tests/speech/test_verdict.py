"""Several hearings of one request, weighed without any sound."""

import pytest

from narrator.speech.match.belief import beliefs
from narrator.speech.match.options import Context, readings_in
from narrator.speech.match.transcription import Transcript
from narrator.speech.match.verdict import is_settled, question
from narrator.speech.match.word_order import Usage
from tests.speech.sheets import fresh_sheets

THREE, FOUR = (f"Costich, marine, shooting, difficulty {n}." for n in ("three", "four"))


def believed(*texts, clarity=0.95):
    context = Context(fresh_sheets().vocabulary)
    heard = (Transcript(text, chances=(clarity,) * len(text)) for text in texts)
    return beliefs([readings_in(each, context, lambda _: 0.5) for each in heard])


def asked(*texts):
    return question(believed(*texts), fresh_sheets().vocabulary)


def test_a_clear_request_is_heard_once_and_a_blurred_one_again():
    assert is_settled(believed(THREE), 1)
    assert not is_settled(believed("Hostage, marine, suiting, difficulty free.", clarity=0.1), 1)


def test_hearings_that_agree_need_no_question():
    assert asked(THREE, THREE, THREE) == ""


def test_hearings_that_differ_get_a_question_about_the_difference():
    assert asked(THREE, FOUR) in ('Did you say "difficulty 3"?', 'Did you say "difficulty 4"?')


@pytest.mark.parametrize(
    "text",
    [
        "Saito, raw, high pain threshold, three from the pool, difficulty five.",
        "Markham, designer suit, onepool, difficulty two.",
        "Costich, marine, shooting, inked fjord.",
    ],
)
def test_a_request_with_words_left_over_is_heard_again(text):
    assert not is_settled(believed(text), 1)


@pytest.mark.parametrize(
    "texts",
    [
        ["Saito is rolling roll against a four."] * 3,
        [f"Costich, marine, shooting, it's in the {w}." for w in ("wagon", "garden", "garden")],
    ],
)
def test_what_may_be_a_lost_tag_gets_a_question(texts):
    assert asked(*texts).startswith("Did you say")


def test_talk_that_is_heard_alike_each_time_needs_no_question():
    assert asked(*["Costich, marine, shooting, difficulty three, wish me luck."] * 3) == ""


def test_leaving_the_pool_alone_is_no_lost_number():
    assert asked(*["Costich, mercenary, and leave my pool alone."] * 3) == ""


@pytest.mark.parametrize(
    ("text", "difficulty"), [("against a fire", 5), ("it's the three", 3), ("against a four", 4)]
)
def test_a_misheard_difficulty(text, difficulty):
    best = believed(*[f"Costich, marine, shooting, {text}."] * 3, clarity=0.5)[0]
    assert best.option.meaning.propose.difficulty == difficulty


def test_the_chances_leave_room_for_none_being_right():
    chances = [each.chance for each in believed(THREE, FOUR, FOUR)]
    assert chances == sorted(chances, reverse=True)
    assert 0.5 < sum(chances) < 1


def test_a_word_is_least_surprising_where_it_was_said():
    usage = Usage(["two from my pool", "one from my pool", "my turn"])
    assert usage.surprise(("from", "my"), "pool") < usage.surprise(("from", "my"), "turn")
    assert usage.surprise(("from", "my"), "turn") < usage.surprise(("from", "my"), "banana")


@pytest.mark.parametrize("text", ["Pass the crisps, please.", "Whose turn is it to buy milk?"])
def test_talk_is_not_heard_again(text):
    first = believed(text)
    assert is_settled(first, 1) and not first[0].option.decides
