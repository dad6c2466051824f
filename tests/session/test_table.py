import pytest

from narrator.core.data import UserError
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.story import Line
from narrator.session.reply import Hush
from tests.playing import opened, resumed, text_of

REQUEST = "Costich, marine, shooting, two from the pool, Brace helps, against a four"


@pytest.fixture
def table():
    return opened(mode="table", crew="brace,costich,markham,saito", secrets="yes")


def rolled(reply):
    return next((event for event in reply.events if event.type == "rolled"), None)


def character(session, name):
    return session.view().summary["characters"][name]


def test_a_request_is_rolled_at_once(table):
    assert len(rolled(table.say(NARRATOR, REQUEST)).faces) == 6
    assert character(table, "costich")["pool"] == 5


def test_a_correction_after_the_roll_keeps_its_faces_and_spends_once(table):
    first = rolled(table.say(NARRATOR, REQUEST))
    second = rolled(table.say(NARRATOR, "no, three from the pool"))
    assert second.faces[:6] == first.faces
    assert character(table, "costich")["pool"] == 4


def test_an_illegal_correction_leaves_the_roll_standing(table):
    table.say(NARRATOR, REQUEST)
    state = table.table.state
    assert table.say(NARRATOR, "no, nine from the pool").refusal
    assert table.table.state is state


def test_ready_shows_the_odds_and_the_roll_can_be_amended(table):
    assert rolled(table.say(NARRATOR, f"ready {REQUEST}")) is None
    table.say(NARRATOR, "add body armor")
    assert table.view().proposal.dice == 7
    assert len(rolled(table.say(NARRATOR, "roll")).faces) == 7


def test_physical_dice_wait_to_be_entered():
    table = opened(mode="table", crew="brace,costich", physical_dice="yes")
    assert rolled(table.say(NARRATOR, REQUEST)) is None
    assert rolled(table.say(NARRATOR, "I got three hits")).hits == 3


def test_a_locked_tag_gets_the_reason_and_rolls_nothing(table):
    reply = table.say(NARRATOR, "Costich, marine, hail of lead, against a three")
    assert "locked" in reply.refusal
    assert reply.events == []


def test_undo_says_what_it_undid(table):
    table.say(NARRATOR, "Saito is hunted")
    assert "Hunted" in text_of(table.say(NARRATOR, "undo"))
    assert character(table, "saito")["conditions"] == []


def test_a_card_changes_nothing_until_it_is_accepted(table):
    version = table.version
    table.say(NARRATOR, "card obstacle alien")
    assert (table.version, table.view().foes) == (version, ())
    difficulties = table.card.difficulties
    assert table.say(NARRATOR, "accept").refusal is None
    assert len(table.view().foes) == len(difficulties)


def test_cards_advice_and_secrets_reach_nobody_else(table):
    seen = []
    for seat in (TABLE, "saito"):
        table.subscribe(seat, seen.append)
    replies = [table.say(NARRATOR, line) for line in ("card", "advice", "secret costich")]
    assert replies[-1].secret.secret
    assert not [update for update in seen if isinstance(update, Line)]


@pytest.mark.parametrize("line", [REQUEST, "Costich is dead", "undo", "secret costich", "card"])
def test_a_player_cannot_do_what_is_not_theirs(table, line):
    table.say(NARRATOR, "Saito is hunted")
    state = table.table.state
    reply = table.say("saito", line)
    assert reply.refusal
    assert (table.table.state, reply.secret) == (state, None)


def test_a_heard_death_is_confirmed_first(table):
    assert "sure" in text_of(table.say(NARRATOR, "Saito is dead", heard=True))
    assert character(table, "saito")["health"] == 10
    table.say(NARRATOR, "yes", heard=True)
    assert character(table, "saito")["health"] == 0


def test_talk_around_the_microphone_does_nothing(table):
    reply = table.say(NARRATOR, "who wants more pizza", heard=True)
    assert (reply.lines, reply.events) == ([], [])


def test_a_rule_question_says_whose_rule_it_is(table):
    answer = text_of(table.say(NARRATOR, "how does helping work?"))
    assert "From the book" in answer
    assert "Our ruling" in text_of(table.say(NARRATOR, "rules extra hits"))


def fill_the_disk(session):
    def refuse(record):
        raise UserError("No space left.")

    session.table.save.append = refuse


def test_a_correction_is_saved_with_its_undo_as_one_record(tmp_path):
    table = opened(mode="table", crew="brace,costich", path=tmp_path / "g")
    table.say(NARRATOR, REQUEST)
    before = (tmp_path / "g").read_text().count("\n")
    table.say(NARRATOR, "no, three from the pool")
    table.close()
    assert (tmp_path / "g").read_text().count("\n") == before + 1
    assert character(resumed(tmp_path / "g"), "costich")["pool"] == 4


def test_a_correction_that_cannot_be_saved_leaves_the_roll_standing(tmp_path):
    table = opened(mode="table", crew="brace,costich", path=tmp_path / "g")
    table.say(NARRATOR, REQUEST)
    fill_the_disk(table)
    assert table.say(NARRATOR, "no, three from the pool").refusal
    assert character(table, "costich")["pool"] == 5


def test_the_x_card_works_on_a_full_disk_and_names_nobody(tmp_path):
    table, seen = opened(mode="table", crew="brace,costich", path=tmp_path / "g"), []
    table.subscribe("costich", seen.append)
    fill_the_disk(table)
    table.say("costich", "/x-card spiders")
    assert Hush() in seen
    assert table.table.chronicle.limits["avoid"] == ["spiders"]
    assert not [line for line in seen if isinstance(line, Line) and line.kind == "said"]


@pytest.mark.parametrize("line", ["e", "s", "help"])
def test_part_of_an_answer_confirms_nothing(table, line):
    table.say(NARRATOR, "Saito is dead", heard=True)
    table.say(NARRATOR, line, heard=True)
    assert character(table, "saito")["health"] == 10


@pytest.fixture
def battle(table):
    table.say(NARRATOR, "two aliens at four")
    table.say(NARRATOR, "it goes for Markham")
    return table


def test_a_name_and_one_tag_is_a_request_while_another_is_threatened(battle):
    assert rolled(battle.say(NARRATOR, "Saito, brawl")).character == "saito"


@pytest.mark.parametrize("line", ["no, two from the pool", "no, I got two hits", "roll"])
def test_with_no_roll_to_go_on_nothing_is_rolled(battle, line):
    reply = battle.say(NARRATOR, line)
    assert reply.refusal.startswith("No roll")
    assert reply.events == []


def test_a_roll_that_waited_can_be_corrected_too(battle):
    battle.say(NARRATOR, "ready Costich, marine, shooting")
    first = rolled(battle.say(NARRATOR, "roll"))
    second = rolled(battle.say(NARRATOR, "no, two from the pool"))
    assert (second.faces[:3], len(second.faces)) == (first.faces, 5)
