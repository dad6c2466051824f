"""Requests said the long way round, and those that take a part of themselves back."""

import re

import pytest

from narrator.language.results import Doubt, PlainRoll, SheetRequest
from tests.language.test_requests import FENCING, changed, read

pytestmark = pytest.mark.parametrize(
    "written", [str, lambda text: re.sub("[,.?]", "", text.lower())], ids=["punctuated", "bare"]
)


@pytest.mark.parametrize(
    "words",
    [
        "it's going to take three hits",
        "the difficulty for this roll is going to be three",
        "the difficulty goes from two to three",
        "the number to beat is three",
        "three or better",
        "she succeeds on three hits",
        "three hits will do it",
        "it takes three to clear the gap",
        "difficulty is, hang on, three",
        "it's not difficulty four, it's three",
        "difficulty three, down from four",
        "tough doesn't really apply, difficulty three",
        "I'm saving my pool for later, difficulty three",
        "no extra dice, difficulty three",
        "leave my pool alone, difficulty three",
        "leaving her pool untouched, difficulty three",
        "Zoe helps, actually never mind Zoe, difficulty three",
    ],
)
def test_a_difficulty(written, words):
    assert read(written(f"Okafor, guard, fencing, {words}")) == changed(FENCING, difficulty=3)


@pytest.mark.parametrize(
    "words",
    [
        "I'll use two of my five pool dice",
        "I've got five in my pool and I'll spend two",
        "I've only got three pool dice so I'll use two",
        "I'll grab two out of my reserve",
        "from the pool I'm taking two",
        "two pool dice, that leaves me three",
        "one from the pool, plus one more, so two",
        "I'll spend a pool die, no, two pool dice",
        "not three from the pool, two",
        "with, I don't know, two pool dice",
        "might as well add two from the pool",
    ],
)
def test_pool_dice(written, words):
    assert read(written(f"Okafor, guard, fencing, {words}")) == changed(FENCING, pool=2)


@pytest.mark.parametrize(
    "words",
    [
        "Zoe holds the lamp and gives her a die",
        "Zoe keeps watch and adds a die",
        "Zoe guides her in, one die from Zoe",
        "plus one for Zoe helping",
        "with a die courtesy of Zoe",
    ],
)
def test_help(written, words):
    assert read(written(f"Okafor, guard, fencing, {words}")) == changed(FENCING, ["zoe"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Okafor swings as hard as she can, guard, fencing", FENCING),
        ("Easy now, Okafor, guard, fencing", FENCING),
        ("One more roll for Okafor, guard, fencing", FENCING),
        ("Okafor checks the gate, guard, fencing", FENCING),
        ("While Zoe watches the door, Okafor rolls guard with fencing", FENCING),
        ("Okafor, shrewd, sorry, I'm on the wrong line, guard, fencing", FENCING),
    ],
)
def test_the_story_changes_nothing(written, text, expected):
    assert read(written(text)) == expected


@pytest.mark.parametrize(
    "words",
    [
        "Zoe would help but she's out of dice, difficulty three",
        "Zoe is too hurt to help, difficulty three",
        "Zoe helps, actually no, Zoe, keep your die",
        "I have five in my pool",
        "my pool is down to two, difficulty three",
        "two from the pool, on level three of the tower",
        "it's difficult to see, two from the pool",
        "there are three or more of them, and the bar is two streets away, some pool dice",
    ],
)
def test_what_may_not_be_meant_is_asked_about(written, words):
    assert isinstance(read(written(f"Okafor, guard, fencing, {words}")), Doubt)


@pytest.mark.parametrize(
    "text",
    [
        "I don't think Okafor should roll shrewd here",
        "There's no point in Okafor rolling shrewd",
        "Marten refuses to roll target",
        "Okafor, nice fencing",
        "The rule is you roll two d six for that",
    ],
)
def test_talk_rolls_nothing(written, text):
    assert not isinstance(read(written(text)), SheetRequest | PlainRoll)
