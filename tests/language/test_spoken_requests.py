"""Requests as people say them, each also as a recogniser writes it: without punctuation."""

import re

import pytest

from narrator.language.results import Doubt, PlainRoll, SheetRequest
from tests.language.crew import GUARD, sheet
from tests.language.test_requests import FENCING, changed, read

HELPED = changed(FENCING, ["zoe"])
HARD = changed(FENCING, difficulty=3)
HIDING = sheet("marten", "Target", "Hide", difficulty=3)


@pytest.fixture(params=["punctuated", "bare"])
def hear(request):
    if request.param == "punctuated":
        return read
    return lambda text: read(re.sub("[,.?]", "", text.lower()))


@pytest.mark.parametrize(
    "text",
    [
        "Zoe is helping Okafor, who's rolling fencing",
        "Zoe backs Okafor up with a help die, and she rolls fencing",
        "Okafor, fencing, Zoe covers her with a help die",
        "Zoe holds the lamp to help, and Okafor does guard, fencing",
        "Zoe's mucking in to help Okafor, who's on guard with fencing",
        "Zoe helps and Okafor uses fencing",
        "Okafor, fencing, Zoe is helping, so that's one more die",
        "Okafor, fencing, with Marten helping, no, not Marten, Zoe",
        "Okafor, fencing, Marten helps, wait, not Marten, Zoe helps",
        "Okafor, fencing, Marten helps, no, hang on, it's Zoe who helps",
        "Zoe gives Okafor a hand with the gate, so guard, fencing",
    ],
)
def test_a_helper_in_many_wordings(hear, text):
    assert hear(text) == HELPED


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Marten's going to hide, difficulty three", HIDING),
        ("Marten tries to hide from them, Target, difficulty 3", HIDING),
        ("Marten had better hide, so target, difficulty three", HIDING),
        (
            "Marlowe tries to climb the mast, two from the pool",
            sheet("marlowe", "Rigger", "Climb", pool=2),
        ),
        ("Marlowe wants to fix the sail, so rigger", sheet("marlowe", "Rigger")),
        ("Marlowe, straight rigger", sheet("marlowe", "Rigger")),
        ("Can Okafor use fencing here, at difficulty three?", HARD),
        ("We'll say difficulty three, and Okafor is using fencing", HARD),
        ("Do you know who I am? Okafor, guard, fencing, difficulty three", HARD),
        ("Okafor tries the side gate, guard, fencing, difficulty three", HARD),
        ("Okafor, shrewd, no it isn't, it's guard, fencing", FENCING),
        ("Okafor, fencing, all three of my pool dice", changed(FENCING, pool=3)),
        ("Okafor, fencing, and my last pool die", changed(FENCING, pool=1)),
        ("Okafor, guard, two, no, three from the pool", sheet("okafor", GUARD, pool=3)),
        ("I need a roll from Zoe at difficulty two", sheet("zoe", difficulty=2)),
        ("Zoe puts in one pool die and Marten helps her", sheet("zoe", pool=1, helpers=["marten"])),
        (
            "Marten and Marlowe each give Zoe a die, and she adds three of her own",
            sheet("zoe", pool=3, helpers=["marten", "marlowe"]),
        ),
    ],
)
def test_a_request_among_other_words(hear, text, expected):
    assert hear(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Marten tries to hide from them, Target, flee, difficulty 3",
        "Zoe wings it with two from the pool",
        "Okafor, guard with a halberd, difficulty three",
    ],
)
def test_what_may_be_a_trait_or_tag_is_asked_about(hear, text):
    assert isinstance(hear(text), Doubt)


@pytest.mark.parametrize(
    "text",
    [
        "Marten is going to hide",
        "Marten should hide and save his pool dice",
        "Okafor has guard with fencing on her sheet",
        "Okafor loves guard with two from the pool",
        "Can Okafor use fencing?",
        "How many dice would that be, Okafor, guard, fencing",
        "Zoe gets two pool dice back",
        "Zoe is down to two pool dice",
        "Difficulty five is too much for Zoe",
    ],
)
def test_talk_with_dice_words_rolls_nothing(hear, text):
    assert not isinstance(hear(text), SheetRequest | PlainRoll)


@pytest.mark.parametrize(
    "text",
    [
        "Okafor won't let go, guard, fencing, difficulty three",
        "Okafor's done this a hundred times, guard, fencing, difficulty three",
        "I don't like this at all, Okafor, fencing, difficulty three",
        "Okafor, fencing, difficulty three, because I don't want to die",
        "Okafor, fencing, difficulty three, what does she hear",
        "Okafor, fencing, difficulty, what was it, three",
        "Okafor, fencing, difficulty, difficulty three",
        "Let's do fencing for Okafor, she has to get three hits",
    ],
)
def test_chatter_around_a_whole_request_counts_for_nothing(hear, text):
    assert hear(text) == HARD


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Earth fencing for Okafor", FENCING),
        ("Okafor was shrewd, no, hang on, with guard and fencing", FENCING),
        ("Okafor, guard end fencing", FENCING),
        ("Okafor, fencing, earn, two pull dice", changed(FENCING, pool=2)),
        ("Okafor, fencing, two, two from the pool", changed(FENCING, pool=2)),
        ("Okafor, fencing, two from the pool, yeah, two", changed(FENCING, pool=2)),
        ("Okafor, fencing, two from the pool, which leaves three", changed(FENCING, pool=2)),
        ("Okafor, fencing, plus the helping die from Zoe", HELPED),
        ("Fencing for Okafor, and Zoe says she'll help", HELPED),
        ("Zoe takes a bearing, star charts", sheet("zoe", "Navigator", "Star Charts")),
        ("Give Marlowe all of his rigger tags", sheet("marlowe", "Rigger", "Climb", "Knots")),
        ("Marten, target, all two tags, flee and hide", sheet("marten", "Target", "Flee", "Hide")),
    ],
)
def test_slips_of_speech_and_of_hearing(hear, text, expected):
    assert hear(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Okafor can't afford guard with two from the pool",
        "Okafor always picks shrewd at difficulty three",
        "What are the odds, Okafor, fencing, difficulty three",
        "Okafor is not doing that, fencing, difficulty three",
        "Okafor throws three at it, fencing, difficulty three",
        "Okafor was shrewd, quick, all that you could want",
        "Marlowe is a good rigger with knots",
        "Zoe drops the star charts",
    ],
)
def test_words_that_bear_on_the_roll_are_not_passed_over(hear, text):
    assert not isinstance(hear(text), SheetRequest | PlainRoll)
