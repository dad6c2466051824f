"""Lines at a table that were once read in part. Each does all that it says, or nothing."""

import pytest

from narrator.session.reply import HOST
from tests.playing import VILLAIN, opened, text_of

CREW = "brace,braugher,costich,markham,saito"
BATTLE = "two aliens at four"
SHOT = "Costich, marine, shooting"


def table(*lines, **options):
    session = opened(mode="table", **{"crew": CREW, "pvp": "yes", "secrets": "yes"} | options)
    for line in lines:
        assert session.say(HOST, line).refusal is None
    return session


def happened(session, *lines):
    events = [event for line in lines for event in session.say(HOST, line).events]
    dumps = [event.model_dump() for event in events]
    for dump in dumps:
        dump.get("request", {}).pop("action", None)
        dump.pop("action", None)
    return dumps


@pytest.mark.parametrize(
    ("before", "line", "means"),
    [
        ([], "Brace is lost and Markham is hunted", ["Brace is lost", "Markham is hunted"]),
        ([], "Brace is lost, and Saito takes 1 damage", ["Brace is lost", "Saito takes 1 damage"]),
        ([], "Brace and Saito are both hunted", ["Brace is hunted", "Saito is hunted"]),
        ([], "Saito is hunted, no, Brace is hunted", ["Brace is hunted"]),
        (
            [],
            "Costich is hunted by the sniper, and loses 2 health",
            ["Costich is hunted: by the sniper", "Costich takes 2 damage"],
        ),
        ([], "Brace advances and unlocks Serene", ["Brace advances", "Brace unlocks Serene"]),
        (["Brace advances"], "Serene", ["Brace unlocks Serene"]),
        (["Markham advances"], "Markham picks Hide", ["Markham unlocks Hide"]),
        (
            ["Brace is lost"],
            "he's tapped, he dropped his terminal",
            ["Brace is tapped: he dropped his terminal"],
        ),
        (
            [],
            "Saito attacks Markham with strongback, brawl, 3 pool",
            ["Saito attacks Markham", "Saito, brawl, three from the pool"],
        ),
        ([], "Costich shoots Markham, marine, shooting", ["Costich attacks Markham", SHOT]),
        (
            [BATTLE],
            "Costich shoots the second one, marine, shooting",
            [f"{SHOT}, against the second alien"],
        ),
        (
            [BATTLE],
            "Saito charges the second alien with strongback, brawl and everything he's got",
            ["Saito, brawl, seven from the pool, against the second alien"],
        ),
        (
            [BATTLE, "Saito dies", "1"],
            "Costich hoses the second one, marine, SOP, and Saito's ghost gives her a die",
            ["Costich, SOP, Saito helps, against the second alien"],
        ),
        (
            [BATTLE, "Markham reveals his secret"],
            "Markham throws his phone at the first alien, satellite phone, plus the secret die",
            ["ready Markham, satellite phone", "Markham adds his secret die", "roll"],
        ),
        *(
            (
                ["Markham reveals his secret", "ready Markham, codes"],
                line,
                ["Markham uses secret die"],
            )
            for line in ("secret die", "add the secret die")
        ),
        (["Saito, brawl, grip"], "Saito goes again, same roll", ["Saito, brawl, grip"]),
        ([SHOT], "oh wait, she's also got body armor", ["add body armor"]),
        ([f"ready {SHOT}"], "add SOP and roll", ["add SOP", "roll"]),
        ([BATTLE, f"ready {SHOT}"], "the second one", ["against the second alien"]),
        ([f"ready {SHOT}"], "go for it", ["roll"]),
        ([], "Saito, brawl, then Costich, marine, shooting", ["Saito, brawl", SHOT]),
        (
            [],
            "Braugher snatches the keys off the desk, troublemaker, Grab, one pool die",
            ["Braugher, grab, pool 1"],
        ),
    ],
)
def test_a_line_does_all_that_it_says(before, line, means):
    expected = happened(table(*before), *means)
    assert expected
    assert happened(table(*before), line) == expected


@pytest.mark.parametrize(
    ("before", "line", "means"),
    [
        ([], "Saito, Strongback, brawl, and free, against a three", "Saito, brawl, +3, vs 3"),
        ([], "Costich, marine, shooting, flamethrower", SHOT),
        ([], "Saito, brawl, tree from the pool", "Saito, brawl, +3"),
        ([], "Saito is lost in thought", "Saito is lost"),
        ([BATTLE], "Saito, brawl, against a five", "Saito, brawl"),
        (["Saito, brawl, two from the pool"], "same roll", "Saito, brawl, two from the pool"),
    ],
)
def test_a_line_that_is_asked_about_changes_nothing_until_it_is_confirmed(before, line, means):
    session = table(*before)
    version = session.version
    session.say(HOST, line)
    assert session.version == version
    assert happened(session, "1") == happened(table(*before), means)


@pytest.mark.parametrize(
    "line",
    [
        "Saito earns an advance and so does Costich",
        "set Markham to 7 health and his pool to 2",
        "Saito takes 2 damage and two from the pool",
        "an alien at four. Braugher rolls tricky, agile, jetpack",
    ],
)
def test_half_of_a_line_is_not_played(line):
    assert table(SHOT).say(HOST, line).events == []


def test_a_question_can_always_be_dropped():
    session = table()
    before = session.view()
    session.say(HOST, "Bra rolls quick")
    session.say(HOST, str(len(session.view().choices)))
    assert session.view() == before


@pytest.mark.parametrize(
    "line",
    [
        "take bottle",
        "get bread",
        "get the bottle",
        "climb",
        "use knife",
        "Saito is tough",
        "Brace is dead?",
    ],
)
def test_chance_words_roll_nothing(line):
    assert table(BATTLE).say(HOST, line).events == []


def test_a_difficulty_below_any_new_obstacle_is_confirmed_when_it_was_heard():
    session = table()
    assert session.say(HOST, "Markham, technocrat, against a one", heard=True).events == []
    assert session.say(HOST, "yes", heard=True).events


def test_commands_are_played_together_or_not_at_all_and_undone_together():
    session = table()
    before = session.view().summary
    assert session.say(HOST, "Saito takes 2 damage and Brace unlocks Serene").refusal
    assert session.view().summary == before
    session.say(HOST, "Saito takes 2 damage and Brace is lost")
    assert session.view().summary != before
    session.say(HOST, "scratch that")
    assert session.view().summary == before


def test_correcting_a_roll_keeps_the_commands_that_came_with_it():
    session = table("Brace is hunted, then Saito, brawl", "no, two from the pool")
    crew = session.view().summary["characters"]
    assert (crew["brace"]["conditions"], crew["saito"]["pool"]) == (["hunted"], 5)


def test_a_second_move_waits_for_whatever_the_first_one_meets():
    session = opened()
    while not any(square.choice for square in session.view().map.squares):
        session.say(HOST, "1")
    way = next(c.cues[0] for c in session.view().choices if c.label.startswith("Go "))
    scene = session.view().scene
    session.say(HOST, f"go {way}, then go {way}, then go {way}, then go {way}")
    assert session.view().scene == scene


@pytest.mark.parametrize(
    "line",
    [
        "Wren buys a rank of lightning and zaps Grell",
        "Wren buys a rank of lightning and attacks Grell",
    ],
)
def test_a_bought_rank_is_rolled(line):
    def fight():
        return opened(VILLAIN, "table", crew="isla,bram,wren")

    means = ["Wren buys a rank of lightning", "Wren attacks Grell with lightning"]
    assert happened(fight(), line) == happened(fight(), *means)


def test_an_attack_with_no_trait_offers_each():
    session = opened(VILLAIN, "table", crew="isla,bram,wren")
    assert "Which trait" in text_of(session.say(HOST, "Wren shoots the admiral"))
    assert any(event.type == "rolled" for event in session.say(HOST, "lightning").events)


def test_a_defense_with_no_trait_offers_each():
    session = opened(VILLAIN, "table", crew="isla,bram,wren")
    session.say(HOST, "resolve the round")
    assert "Which trait" in text_of(session.say(HOST, f"{session.view().awaited} dodges"))
    assert any(event.type == "rolled" for event in session.say(HOST, "1").events)
