import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.moves import Refusal
from narrator.core.setup import Setup
from narrator.parsing.notation import PlainRoll, read_plain
from narrator.parsing.notation.throw import MOST_EXTRA_DICE, throws
from narrator.parsing.results import Doubt
from narrator.session.dice_requests import FreshSheets

READ_WHOLE = {
    "2d20kh": "2d20kh1",
    "roll 2d20 and take the best": "2d20kh1",
    "roll a d20 twice and take the lowest": "2d20kl1",
    "roll 1d20+5 adv": "2d20kh1+5",
    "d20+d4 with disadvantage": "2d20kl1+1d4",
    "4d6dl": "4d6dl1",
    "4d6d1": "4d6dl1",
    "roll 4d6, drop the lowest": "4d6dl1",
    "best three of 4d6": "4d6kh3",
    "3d6!": "3d6!",
    "1d10!>8": "1d10!>8",
    "roll 1d20r": "1d20r1",
    "2d6ro<3": "2d6ro<3",
    "roll four fate dice": "4dF",
    "4dF-1": "4dF-1",
    "2d6*2": "2d6*2",
    "(2d6+6)*5": "(2d6+6)*5",
    "-3*1d8": "-3*1d8",
    "1d8--3": "1d8+3",
    "1d20 + -2": "1d20-2",
    "2d6+1d6": "2d6+1d6",
    "2D6-d4": "2d6-1d4",
    "roll a d6 and a d8": "1d6+1d8",
    "roll 3d6 six times": "3d6, 6 times",
    "6x4d6kh3": "4d6kh3, 6 times",
    "roll a d20 twice": "1d20, 2 times",
    "/roll 1d20+5 vs DC 12": "1d20+5 against 12",
    "d%<=45": "1d100 against <=45",
    "5d10>=8": "5d10>=8",
    "5d10!10>=8": "5d10!10>=8",
    "2d6>=7": "2d6 against 7",
    "roll the dice!": "1d6",
    "roll five dice": "5d6",
    "half a dozen dice, please": "6d6",
    "give me a twenty-sided die": "1d20",
    "roll twenty six-sided dice": "20d6",
    "roll a twenty-six-sided die": "1d26",
    "toss a couple of dice with ten sides": "2d10",
    "Roll a pair of d eights": "2d8",
    "pick a number between 5 and 10": "1d6+4",
    "throw a die and give me a number from 1 to 8": "1d8",
    "Two d ten, take away one": "2d10-1",
    "Two d ten plus three, no, four": "2d10+4",
    "Two d six and a modifier of minus one": "2d6-1",
    "Three d six, sorry, four d six": "4d6",
    "roll four dice, no, five": "5d6",
    "Roll six dice, I need at least four successes": "6d6 against 4",
    "six dice, easy": "6d6 against 2",
    "roll 100d1000": "100d1000",
}


def read(text):
    return read_plain(text, {"easy": 2})


def rolled(text, game="alien-survivor", seed=1):
    return FreshSheets(load_game(game), Setup(mode="dice", seed=seed)).roll(text).as_json()


def thrown(text, seed):
    return throws(read(text), Dice(seed), ("plain",))


@pytest.mark.parametrize(("text", "notation"), READ_WHOLE.items())
def test_a_roll_is_read_whole_and_its_notation_reads_back(text, notation):
    assert str(read(text)) == notation
    assert read(notation) == read(text)


@pytest.mark.parametrize(
    ("text", "label"),
    [("1d20+4 Dex save", "Dex save"), ("attack: 1d20+4", "attack"), ("1d20+4 [fire]", "fire")],
)
def test_a_label_is_kept_as_it_was_typed(text, label):
    assert (str(read(text)), read(text).label) == ("1d20+4", label)


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("/roll -d20+5", "2d20kl1+5"),
        ("3d6x10", "3d6*10"),
        ("roll a d20!", "1d20"),
        ("roll 8dF.1d", "8dF"),
        ("1d20+5 advantge", "1d20+5"),
        ("roll 2d6 or 3d6", "3d6"),
        ("2d6 fire + 1d4 cold", "2d6"),
        ("roll 20", "1d20"),
        ("roll by dice", "1d6"),
    ],
)
def test_what_is_left_over_or_ambiguous_is_asked_about(text, offered):
    doubt = read(text)
    assert isinstance(doubt, Doubt)
    assert offered in [str(read(reading)) for reading in doubt.readings]


def test_a_label_cannot_swallow_a_word_of_the_game():
    assert isinstance(read_plain("roll 2d6 Saito brawl", reserved={"saito"}), Doubt)


@pytest.mark.parametrize(
    "text",
    [
        *("roll 1.5d6", "roll 101 dice", "60d6+60d6", "roll 0d6", "d0", "d1", "roll a d1001"),
        *("2d6/0", "2d6kh3", "1d6!>0", "1d6r<7", "3d6 500 times", "d6+" + "9" * 30),
        *("(" * 9 + "d6" + ")" * 9, "d6+" * 50 + "1"),
    ],
)
def test_an_impossible_roll_is_refused(text):
    assert isinstance(read(text), Refusal)


@pytest.mark.parametrize(
    "text",
    [
        *("don't roll the dice", "what is a d20", "what are the odds on five dice"),
        *("we rolled two d six for that earlier", "my d twenty fell under the table"),
        *("I throw the dice at the guard", "I roll to the side and let it die", "get the bottle"),
    ],
)
def test_talk_is_no_roll(text):
    assert read(text) is None


@pytest.mark.parametrize("line", ["roll 2d6+1", "give me a twenty-sided die", "4d6kh3 for damage"])
def test_a_meaningful_word_is_never_passed_over(line):
    words = line.split()
    for added in ("seven", "advantage", "not", "twice", "double", "minus", "each", "reroll", "d4"):
        for at in range(len(words) + 1):
            changed = " ".join([*words[:at], added, *words[at:]])
            assert read(changed) != read(line), changed


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(
    st.lists(
        st.sampled_from(
            [
                "d6",
                "2d20",
                "dF",
                "+",
                "-",
                "*",
                "/",
                "(",
                ")",
                "!",
                "kh",
                "dl",
                "r",
                "3",
                "0",
                ">=",
                "x",
                "adv",
            ]
        ),
        max_size=6,
    )
)
def test_any_notation_that_is_read_can_be_rolled_and_read_back(pieces):
    roll = read("3d8" + "".join(pieces))
    if isinstance(roll, PlainRoll):
        assert throws(read(str(roll)), Dice(1), ()) == throws(roll, Dice(1), ())


@pytest.mark.parametrize("seed", range(8))
def test_totals_follow_from_the_faces(seed):
    def faces(text):
        (throw,) = thrown(text, seed)
        return [die.face for die in throw.dice], throw.total

    shown, total = faces("4d6dl+2")
    assert total == sum(shown) - min(shown) + 2
    shown, total = faces("2d20kl*3-1d4")
    assert total == min(shown[:2]) * 3 - shown[2]
    shown, total = faces("9d4!")
    assert (len(shown), total) == (9 + shown.count(4), sum(shown))
    shown, total = faces("9d4r1")
    assert (len(shown), total) == (9 + shown.count(1), sum(shown) - shown.count(1))
    shown, total = faces("9d10>=8")
    assert total == sum(face >= 8 for face in shown)
    shown, total = faces("9dF")
    assert set(shown) <= {-1, 0, 1} and total == sum(shown)


def test_notation_beside_a_name_is_still_a_plain_roll():
    assert rolled("roll 2d6 for Saito")["request"]["notation"] == "2d6"
    assert '"roll 2d6"' in rolled("Saito rolls 2d6")["message"]


def test_explosions_stop():
    (throw,) = thrown("1d1000!>1", 1)
    assert throw.capped and len(throw.dice) == 1 + MOST_EXTRA_DICE


def test_json_holds_every_face_and_a_total_for_each_repeat():
    answer = rolled("4d6kh3 six times")
    fours = [answer["faces"][at : at + 4] for at in range(0, 24, 4)]
    assert answer["totals"] == [sum(four) - min(four) for four in fours]
    assert (len(answer["faces"]), sum(answer["kept"])) == (24, 18)
    assert "totals" not in rolled("2d6")


def test_even_faces_are_hits_only_in_a_game_that_has_them():
    assert "hit" in rolled("roll 2d6")["message"]
    assert "hit" not in rolled("roll 2d6", "recurring-villain")["message"]


@pytest.mark.parametrize("seed", range(4))
def test_a_target_is_met_or_missed(seed):
    for text, field, target in (("d20+5 against 16", "total", 16), ("6 dice against 3", "hits", 3)):
        answer = rolled(text, seed=seed)
        assert ("success" in answer["message"]) == (answer[field] >= target)
