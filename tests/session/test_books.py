"""At a table, no ruling, card or undo loses or misstates anything."""

import pytest

from narrator.content.loader import load_content, load_prompts
from narrator.core.moves import Help, Propose
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.setup import Setup
from narrator.saves.factory import new_table
from narrator.session.session import Session
from tests.playing import ALIEN, opened, resumed, text_of


@pytest.fixture
def table():
    return opened(mode="table", crew="brace,costich,markham,saito", secrets="yes")


def say(session, *lines):
    for line in lines:
        reply = session.say(NARRATOR, line)
        assert reply.refusal is None, line
    return reply


def public(session):
    return " ".join(line.text for line in session.history(TABLE))


def levels(session):
    return [foe.meters[0].value for foe in session.view().foes if not foe.out]


def saito(session):
    return session.view().summary["characters"]["saito"]


def test_a_worn_foes_old_difficulty_still_means_that_foe(table):
    say(table, "an alien at five", "ready Costich, marine, shooting", "I got two hits")
    reply = say(table, "ready Saito, brawl, against a five")
    assert "3" in text_of(reply)
    say(table, "I got one hit")
    assert (levels(table), saito(table)["health"]) == ([2], 8)


def test_a_roll_outside_a_battle_says_so(table):
    reply = say(table, "an alien at five", "Saito, brawl, against a two", "2")
    assert "outside the battle" in text_of(reply)
    assert (levels(table), saito(table)["health"]) == ([5], 10)


@pytest.mark.parametrize("setting", ["an obstacle at four", "ready Saito, brawl, against a four"])
def test_the_log_says_when_a_player_lowers_a_difficulty(table, setting):
    say(table, setting)
    table.act("saito", Propose(difficulty=2))
    table.act("saito", Propose(difficulty=2, pool=1))
    assert public(table).count("from 4 to 2") == 1


@pytest.mark.parametrize(
    ("ruling", "dice", "difficulty"),
    [
        ("Costich loses 2 health", 5, 4),
        ("Markham is hunted", 5, 4),
        ("an alien at two", 5, 4),
        ("set Saito's pool to 1", 3, 4),
        ("set Brace's pool to 0", 4, 4),
        ("set the difficulty to 2", 5, 2),
    ],
)
def test_a_ruling_keeps_the_roll_that_a_player_is_building(table, ruling, dice, difficulty):
    say(table, "an alien at four")
    table.act("saito", Propose(pool=3))
    table.act("brace", Help())
    say(table, ruling)
    waiting = table.view().proposal
    assert (waiting.dice, waiting.difficulty) == (dice, difficulty)


@pytest.mark.parametrize("ruling", ["Saito is dead", "set the difficulty to 0"])
def test_a_ruling_that_makes_the_roll_impossible_calls_it_off(table, ruling):
    say(table, "an alien at four")
    table.act("saito", Propose(pool=3))
    assert "called off" in text_of(say(table, ruling))
    assert table.view().proposal is None


@pytest.mark.parametrize(
    "words", ["obstacle", "obstacle alien", "obstacle tunnel", "rest", "alien"]
)
def test_no_card_takes_a_foe_out_of_a_battle(table, words):
    say(table, "an alien at five", f"card {words}")
    foe = table.view().foes[0]
    reply = table.say(NARRATOR, "accept")
    assert (table.view().foes[0].id, levels(table)[0]) == (foe.id, 5)
    assert table.card if reply.refusal else len(levels(table)) > 1


def test_the_log_names_the_foes_that_a_new_obstacle_leaves_behind(table):
    assert "alien at 5" in text_of(say(table, "an alien at five", "an obstacle at three"))


def test_undoing_an_accept_gives_the_card_back(table):
    say(table, "card obstacle alien")
    card = table.card
    say(table, "accept", "Saito is hunted", "undo")
    assert table.card is None
    say(table, "undo")
    assert table.card == card
    say(table, "accept")
    assert levels(table) == list(card.difficulties)


def test_a_condition_card_after_a_failure_is_its_price(table):
    say(table, "an obstacle at four", "ready Saito, brawl", "I got no hits")
    say(table, "card condition", "accept")
    assert (len(saito(table)["conditions"]), levels(table)) == (1, [])


def test_another_characters_condition_is_no_price(table):
    say(table, "an obstacle at four", "ready Saito, brawl", "I got no hits", "Brace is hunted")
    assert levels(table) == [4]


@pytest.mark.parametrize("lines", [["Saito reveals his secret"], ["card truth", "accept"]])
def test_undoing_a_revelation_does_not_repeat_it(table, lines):
    told = next(event.text for event in say(table, *lines).events if hasattr(event, "text"))
    seen = []
    table.subscribe(TABLE, seen.append)
    shown = text_of(say(table, "undo")) + str(seen) + public(table)
    assert told[:30] not in shown


def test_a_secret_with_no_wording_for_others_names_its_owner(tmp_path):
    (tmp_path / "secrets.toml").write_text('[secrets.saito]\ntext = "You opened it."\ntold = ""\n')
    setup = Setup(mode="table", seed=1, options={"crew": "brace,saito", "secrets": "yes"})
    session = Session(new_table(load_content(ALIEN, tmp_path), setup), load_prompts(ALIEN))
    session.open()
    events = say(session, "Saito reveals his secret").events
    assert "Saito" in next(event.text for event in events if event.type == "secret_revealed")


def test_a_resumed_game_still_has_its_preparation(tmp_path):
    (tmp_path / "prep.md").write_text("## Scenes\n- The creche: Forty cots, all still warm.\n")
    session = opened(mode="table", crew="brace,saito", path=tmp_path / "g")
    session.prepare(tmp_path / "prep.md")
    session.close()
    (tmp_path / "prep.md").unlink()
    again = resumed(tmp_path / "g")
    assert "creche" in text_of(say(again, "prep"))
    assert "Forty cots" in text_of(say(again, "card"))
