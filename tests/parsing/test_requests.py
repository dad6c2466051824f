from dataclasses import replace

import pytest

from narrator.core.moves import Refusal, Roll
from narrator.parsing.reader import read_request
from narrator.parsing.results import Doubt, Entered, SheetRequest
from tests.parsing.crew import GUARD, VOCABULARY, sheet, waiting_roll

FULL = sheet("okafor", GUARD, "Fencing", "Chain Armor", pool=2, difficulty=4, helpers=["zoe"])
FENCING = sheet("okafor", GUARD, "Fencing")
WAITING = waiting_roll(FULL)


def read(text, **context):
    found = read_request(text, VOCABULARY, **context)
    return changed(found, action="") if isinstance(found, SheetRequest) else found


def changed(request, helpers=None, **fields):
    helpers = request.helpers if helpers is None else tuple(helpers)
    return replace(request, propose=request.propose.model_copy(update=fields), helpers=helpers)


@pytest.mark.parametrize(
    "text",
    [
        "um, Okafor with guard, fencing and armour, two from the pool, Zoë helps, against a four",
        "difficulty 4, 2 pool, help from zoe, fencing, armor, Okafor",
        "okafor ex harbor guard fencing chain armor to from my pool zoe is helping challenging",
        "Doc's guard + fencing + armor +2, Zoe lends a hand, vs. 4",
        "okafr gaurd fenicng chainarmor 2 form pool zoe hlps dificulty 4",
        "Okafor wades in. Guard, Fencing, Chain Armor, and she burns two. Zoë helps. It's a 4.",
        "Marlowe, no, Okafor, shrewd, sorry, guard, fencing, armor, 3 pool, no, 2, Zoe helps, dc4",
    ],
)
def test_one_request_in_many_wordings(text):
    assert read(text) == FULL


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Okafor fencing", FENCING),
        ("Okafor tough and fencing", sheet("okafor", GUARD, "Tough", "Fencing")),
        ("climb, easy", sheet("marlowe", "Rigger", "Climb", difficulty=2)),
        ("Mar, rigger", sheet("marlowe", "Rigger")),
        ("Marten target hide, target 3", sheet("marten", "Target", "Hide", difficulty=3)),
        ("Marlowe wants to run home, rigger, knots", sheet("marlowe", "Rigger", "Knots")),
        ("Okafor fencing with all her pool", changed(FENCING, pool=5)),
        ("Okafor adds a die, fencing", changed(FENCING, pool=1)),
        ("Okafor fencing, Zoe adds a die", changed(FENCING, ["zoe"])),
        ("Okafor, Zoe and Marten help, fencing", changed(FENCING, ["zoe", "marten"])),
        ("Okafor fencing, Zoe helps, no, Marten does", changed(FENCING, ["marten"])),
        ("Okafor guard with fencing instead of armor", FENCING),
        ("Okafor guard armor, I mean fencing", FENCING),
        ("Okafor guard, fencing, no armor", FENCING),
        ("Zoe, no trait, against a three", sheet("zoe", difficulty=3)),
        ("Okafor fencing against the second crab", changed(FENCING, foe="crab-2")),
        ("Okafor attacks the kraken with fencing", changed(FENCING, foe="kraken", stance="attack")),
        ("Okafor fencing, got two hits", replace(FENCING, entered=Roll(hits=2))),
    ],
)
def test_sheet_rolls(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Okafor guard with hail of blows", sheet("okafor", GUARD, "Hail of Blows")),
        ("Okafor guard and quick", sheet("okafor", GUARD, "Quick")),
        ("Okafor guard, knots", sheet("okafor", GUARD, "Knots")),
        ("Okafor rigger", sheet("okafor", "Rigger")),
        ("Okafor fencing, nine from the pool", changed(FENCING, pool=9)),
    ],
)
def test_what_is_illegal_is_passed_on_for_the_rules_to_refuse(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Okafor guard and shrewd", "one trait"),
        ("Okafor fencing, Zoe gives two dice", "one die"),
        ("Okafor fencing, two from Zoe's pool", "Only Zoë"),
        ("roll 101 dice", "100"),
        ("roll a d1001", "1,000"),
        ("roll 0d6", "1 to 100"),
        ("I got three hits", "No roll is waiting"),
        ("roll " * 500, "2,000"),
    ],
)
def test_refusals_give_the_reason_and_an_alternative(text, reason):
    refusal = read(text)
    assert isinstance(refusal, Refusal)
    assert reason in refusal.reason and refusal.instead


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Mar rolls quick", sheet("marten", "Target", "Quick")),
        ("roll run", sheet("marlowe", "Cutpurse", "Run")),
        ("Okafor tough", sheet("okafor", "Shrewd", "Tough")),
        ("Hicks, guard, fencing", FENCING),
        ("Okafor guard fencing juggling", FENCING),
        ("Okafor fencing 3", changed(FENCING, difficulty=3)),
        ("Okafor fencing with some pool dice", changed(FENCING, pool=2)),
        ("Okafor fencing, somebody helps", changed(FENCING, ["marten"])),
        ("Okafor fencing, Zoe holds the door", changed(FENCING, ["zoe"])),
        ("Okafor fencing against the crab", changed(FENCING, foe="crab-1")),
        (
            "Marten tries to hide from them, Target, flee, difficulty 3",
            sheet("marten", "Target", "Flee", "Hide", difficulty=3),
        ),
    ],
)
def test_a_doubt_offers_readings_that_read_back(text, offered):
    doubt = read(text)
    assert isinstance(doubt, Doubt)
    assert offered in [read(reading) for reading in doubt.readings]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Okafor fencing, don't roll yet",
        "Does Okafor have fencing?",
        "Okafor rolled guard and fencing last time",
        "Okafor got two hits with fencing",
        "what if Marlowe used rigger with two from the pool",
        "Okafor is tough",
        "Zoe has three dice left in her pool",
        "nice fencing, Okafor",
        "I rolled 3d6 yesterday",
        "what are the odds on five dice",
        "I don't want to die",
        "roll down the window",
    ],
)
def test_talk_rolls_nothing(text):
    found = read(text)
    assert found is None or isinstance(found, Doubt)


@pytest.mark.parametrize(
    "text",
    [
        "I grab the pipe and run",
        "I roll under the cart",
        "I roll away and climb the wall",
        "run",
        "I aim at the target",
        "I'll just hold back and wait.",
        "Can I run, I want to pick her up",
        "Smoke cloud; Marten, run",
        "Marten, run!",
        "I wade through the pool",
        "I throw the dice at the guard",
    ],
)
def test_a_described_action_is_no_request(text):
    assert read(text, speaker="marlowe", solo=True) is None


def test_the_speaker_rolls_unless_someone_is_named():
    assert read("quick, two from my pool", speaker="marten") == sheet(
        "marten", "Target", "Quick", pool=2
    )
    assert read("Okafor, guard, fencing", speaker="marten") == FENCING
    assert read("roll fencing", speaker="narrator") == FENCING


def test_a_description_beside_the_request_is_kept_as_the_action():
    text = "I use Rigger to cut the sail loose"
    assert read_request(text, VOCABULARY, speaker="marlowe") == sheet(
        "marlowe", "Rigger", action=text
    )


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("add two from my pool", {"pool": 4}),
        ("three from my pool", {"pool": 3}),
        ("one less", {"pool": 1}),
        ("take one back", {"pool": 1}),
        ("I don't want to use my pool", {"pool": 0}),
        ("drop fencing", {"tags": ("Chain Armor",)}),
        ("just fencing", {"tags": ("Fencing",)}),
        ("tough too", {"tags": ("Fencing", "Chain Armor", "Tough")}),
        ("swap fencing for tough", {"tags": ("Chain Armor", "Tough")}),
        ("make it a five", {"difficulty": 5}),
        ("actually it's easy", {"difficulty": 2}),
        ("no, Shrewd", {"trait": "Shrewd", "tags": ()}),
        ("Marten helps", {"helpers": ["zoe", "marten"]}),
        ("Marten helps instead", {"helpers": ["marten"]}),
        ("Zoe doesn't help", {"helpers": []}),
    ],
)
def test_amending_the_waiting_roll(text, change):
    assert read(text, waiting=WAITING) == replace(changed(FULL, **change), amends=True)


def test_a_speaker_can_help_with_another_roll():
    assert read("I help", waiting=WAITING, speaker="marten").helpers == ("zoe", "marten")


def test_another_roller_spends_no_pool_that_they_did_not_name():
    assert read("Marlowe, rigger", waiting=WAITING).propose.pool == 0


@pytest.mark.parametrize("text", ["that's tough", "wait", "I run for the door", "is Zoe helping?"])
def test_talk_leaves_the_waiting_roll_alone(text):
    assert read(text, waiting=WAITING) is None


def test_only_a_correction_changes_the_roll_just_made():
    assert read("no, make it a three", last=FULL) == replace(
        changed(FULL, difficulty=3), amends=True
    )
    assert read("roll fencing", last=FULL) == FENCING
    assert read("actually Marlowe, rigger", last=FULL) == sheet("marlowe", "Rigger")


@pytest.mark.parametrize(
    ("text", "roll"),
    [
        ("I got three hits", Roll(hits=3)),
        ("Okafor has no hits", Roll(hits=0)),
        ("two hits, no, three", Roll(hits=3)),
        ("2 4 4 5 1", Roll(faces=(2, 4, 4, 5, 1))),
        ("24451", Roll(faces=(2, 4, 4, 5, 1))),
        ("I rolled a two, a 3, a one and two sixes", Roll(faces=(2, 3, 1, 6, 6))),
        ("roll the dice", Roll()),
    ],
)
def test_physical_dice(text, roll):
    assert read(text, waiting=WAITING) == Entered(roll)


def test_physical_dice_that_are_unclear_or_another_characters_are_not_entered():
    assert isinstance(read("I got 3", waiting=WAITING), Doubt)
    assert isinstance(read("Zoe got 3 hits", waiting=WAITING), Refusal)
