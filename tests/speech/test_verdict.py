"""Several hearings of one request, weighed without any sound."""

import pytest

from narrator.parsing.results import Doubt
from narrator.speech.match.options import Context, readings_in
from narrator.speech.match.transcription import NumberHeard, Transcript
from narrator.speech.match.verdict import candidates, is_settled, question
from narrator.speech.match.word_order import Usage
from tests.speech.sheets import fresh_sheets

THREE, FOUR = (f"Costich, marine, shooting, difficulty {n}." for n in ("three", "four"))


def believed(*texts, clarity=0.95):
    context = Context(fresh_sheets().vocabulary)
    heard = (Transcript(text, chances=(clarity,) * len(text)) for text in texts)
    return candidates([readings_in(each, context, lambda _: 0.5) for each in heard])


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
    assert asked(*texts) or believed(*texts)[0].option.meaning is Doubt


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


@pytest.mark.parametrize(
    "text",
    [
        *("Roll by dice.", "Roll dice.", "Roll d6.", "Roll 66 dice."),
        *("Saito, strongback, heave, and free.", "Saito, strongback, from the pool."),
        "Costich, marine, shooting, against A.",
        "Brace rolls unflappable with good eye and he needs.",
        "It's A, and Johanesson's using scientist.",
        *("Braugher needs. It's on Tricky with Adjo Land Escape.", "Threw two details."),
        "Cool. Markham, executive officer, wealth.",
    ],
)
def test_a_number_that_was_not_made_out_is_never_dropped(text):
    found = believed(*[text] * 3, clarity=0.6)
    assert question(found, fresh_sheets().vocabulary) or not found[0].option.decides


def test_a_number_that_whisper_nearly_wrote_is_asked_about():
    text, context = "Saito, strongback, difficulty four.", Context(fresh_sheets().vocabulary)
    numbers = (NumberHeard(text.index(" four"), 5, 0.4),)
    heard = Transcript(text, chances=(0.5,) * len(text), numbers=numbers)
    found = candidates([readings_in(heard, context, lambda _: 0.5)])
    assert [each.option.meaning.propose.difficulty for each in found[:2]] == [4, 5]
    assert not is_settled(found, 1) and question(found, context.vocabulary)


def test_a_word_is_least_surprising_where_it_was_said():
    usage = Usage(["two from my pool", "one from my pool", "my turn"])
    assert usage.surprise(("from", "my"), "pool") < usage.surprise(("from", "my"), "turn")
    assert usage.surprise(("from", "my"), "turn") < usage.surprise(("from", "my"), "banana")


@pytest.mark.parametrize("text", ["Pass the crisps, please.", "Whose turn is it to buy milk?"])
def test_talk_is_not_heard_again(text):
    first = believed(text)
    assert is_settled(first, 1) and not first[0].option.decides
