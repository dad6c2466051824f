import threading

import pytest

from narrator.content.places import saves_folder
from narrator.core.data import UserError
from narrator.core.fiction import Record
from narrator.core.limits import StorySettings
from narrator.core.seats import NARRATOR, TABLE
from narrator.games.alien_survivor.rules.commands import AddFoes
from narrator.saves.export import export_story
from narrator.saves.shelf import shelved
from narrator.session.dealer import Dealer
from narrator.session.reply import HOST
from narrator.session.x_card import topics_in
from tests.gm.scenes import game
from tests.llm.scripted_server import Stalls
from tests.playing import ALIEN, VILLAIN, content, objects, opened, play_until, resumed, text_of


@pytest.fixture
def table(tmp_path):
    return opened(mode="table", crew="brace,costich,saito", secrets="yes", path=tmp_path / "g")


def say(session, *lines, seat=HOST):
    for line in lines:
        reply = session.say(seat, line)
        assert reply.refusal is None, line
    return reply


def everything(session):
    seats = (TABLE, NARRATOR, "saito")
    recap = text_of(session.say(HOST, "recap"))
    shown = [(session.history(seat), session.view(seat), session.card) for seat in seats]
    return f"{shown} {recap} {export_story(session.table.chronicle, spoilers=True)}"


@pytest.mark.parametrize(
    ("line", "topics"),
    [
        ("I use the x-card", []),
        ("stop, x-card", []),
        ("x-card please", []),
        ("Saito taps the X card", []),
        ("x-card, that's too graphic for me", []),
        ("I fire my rifle, no wait, x-card", []),
        ("I hit it with the pipe. x-card", []),
        ("x-card spiders and needles, please", ["spiders", "needles"]),
        ("can we x-card the grenade, I don't like it", ["grenade"]),
        ("I can't do spiders, xcard", ["spiders"]),
        ("x-card, I don't want to hear about dead pets", ["dead pets"]),
        ("no more drowning, x-card", ["drowning"]),
    ],
)
def test_the_topic_is_picked_out_of_the_line(line, topics):
    assert topics_in(line, ["Saito"]) == topics


@pytest.mark.parametrize("line", ["I use the x-card", "stop, x-card", "x-card please"])
def test_any_line_that_names_the_x_card_is_one_and_costs_nothing(line):
    session = play_until(opened(), lambda view: view.awaiting == "action")
    state, story = session.table.state, session.history(HOST)
    reply = say(session, line)
    assert (session.table.state, reply.events, session.safety.limits.avoid) == (state, [], ())
    assert len(session.history(HOST)) < len(story)


@pytest.mark.parametrize("seat", [NARRATOR, "saito"])
@pytest.mark.parametrize(
    "lines", [["card truth", "accept"], ["Saito is hunted: marzipan under his nails"]]
)
def test_a_bare_card_strikes_the_last_thing_shown_and_nothing_else(table, lines, seat):
    opening = table.history(TABLE)
    event = say(table, *lines).events[-1]
    told = getattr(event, "text", None) or event.note
    assert told[:30] in everything(table)
    table.safety.forget_shown()  # `everything` showed a recap
    say(table, "x-card", "x-card", seat=seat)
    assert table.history(TABLE) == opening
    assert told[:30] not in everything(table)


@pytest.mark.parametrize("seat", [NARRATOR, "saito"])
def test_a_struck_card_cannot_be_accepted_and_is_not_dealt_again(table, seat):
    opening = table.history(TABLE)
    say(table, "card obstacle")
    struck = table.card
    say(table, "x-card", seat=seat)
    assert table.say(NARRATOR, "accept").refusal
    assert table.history(TABLE) == opening
    for _ in range(20):
        assert struck.text[:40] not in text_of(say(table, "card obstacle"))


def test_a_topic_strikes_what_touches_it_wherever_it_is_and_nothing_else(table):
    say(table, "Saito is hunted: a grenade in his coat", "Brace is lost: deep fog")
    story = export_story(table.table.chronicle, spoilers=False)
    say(table, "x-card spiders", "x-card drowning", "x-card needles")
    assert export_story(table.table.chronicle, spoilers=False) == story
    say(table, "x-card grenade")
    assert "grenade" not in everything(table).lower()
    assert "deep fog" in everything(table)
    assert table.view().summary["characters"]["saito"]["conditions"] == ["hunted"]


def test_strikes_can_be_restored_one_by_one_after_a_restart(table):
    say(table, "Saito is hunted: a grenade in his coat", "Brace is lost: deep fog")
    story = table.history(TABLE)
    say(table, "x-card", "x-card grenade")
    table.close()
    again = resumed(table.table.save.path)
    assert again.say("saito", "restore").refusal
    say(again, "restore")
    assert ("grenade" in everything(again), "deep fog" in everything(again)) == (True, False)
    say(again, "undo the x-card")
    assert again.history(TABLE) == story


def test_limits_are_listed_and_lifted_whoever_set_them():
    session = opened()
    session.safety.configured = StorySettings(avoid=("spiders",))
    say(session, "x-card needles")
    assert "spiders and needles" in text_of(say(session, "limits"))
    say(session, "allow spider")
    assert session.safety.limits.avoid == ("needles",)
    session.say(HOST, "lift the grate")
    say(session, "lift needles")
    assert session.safety.limits.avoid == ()


def test_on_a_full_disk_it_holds_at_once_and_is_saved_later(table):
    def full(record):
        raise UserError("No space left.")

    say(table, "a serpent at four")
    append, table.table.save.append = table.table.save.append, full
    say(table, "x-card snakes")
    assert "serpent" not in everything(table).lower().replace("'serpent'", "")
    table.table.save.append = append
    say(table, "Saito, brawl")
    table.close()
    assert resumed(table.table.save.path).view() == table.view()


def test_an_avoided_foe_is_replaced_with_its_numbers_and_undo_does_not_bring_it_back(table):
    say(table, "a serpent at five", "ready Saito, brawl", "I got two hits", "ready Saito, brawl")
    say(table, "x-card snakes")
    (foe,) = table.view().foes
    assert foe.name.lower() in content(ALIEN).files["foes"].keys() - {"serpent"}
    assert (foe.meters[0].value, table.view().proposal.request.foe) == (3, foe.id)
    say(table, "undo")
    assert table.view().foes == (foe,)


def test_a_foe_of_the_narrators_own_gives_way_too(table):
    table.act(NARRATOR, AddFoes(foe="alien", difficulty=4, name="spider queen"))
    say(table, "x-card spiders")
    assert [(foe.name, foe.meters[0].value) for foe in table.view().foes] == [("Alien", 4)]


def test_what_was_written_down_is_struck_like_the_rest(table):
    table.act(NARRATOR, Record(kind="person", name="Teo", note="Keeps spiders."))
    table.act(NARRATOR, Record(kind="thing", name="A jar of spiders"))
    table.act(NARRATOR, Record(kind="fact", name="Teo drowned his brother."))
    say(table, "x-card", "x-card spiders")
    assert [(entry.name, entry.note) for entry in table.view().fiction] == [("Teo", "")]
    assert "brother" not in everything(table)


@pytest.mark.parametrize(
    "line",
    [
        "scene: the marzipan archive, lights failing",
        "they meet Dr. Marzipan, a vet with a keycard",
        "Saito picks up a marzipan gun",
        "a marzipan mother at 5",
    ],
)
def test_a_bare_card_strikes_the_names_that_the_last_thing_brought_in(table, line):
    say(table, line)
    assert "marzipan" in str(table.view()).lower()
    say(table, "x-card", seat="saito")
    assert "marzipan" not in everything(table).lower()


def test_a_players_card_passes_over_the_narrators_private_note(table):
    say(table, "Saito is hunted: marzipan", "private note: the vet set the bombs")
    say(table, "x-card", seat="saito")
    assert ("marzipan" in everything(table), "the vet" in everything(table)) == (False, True)


def test_an_avoided_villain_is_replaced_and_the_game_can_be_won():
    session = opened(VILLAIN)
    villain = session.view().foes[0]
    say(session, f"x-card {villain.name}")
    other = session.view().foes[0]
    assert other.name.isalpha()
    assert (other.name != villain.name, other.meters) == (True, villain.meters)
    play_until(session, lambda view: view.over)


def test_a_choice_that_touches_a_limit_is_not_offered():
    def labels(session):
        found = []
        play_until(session, lambda v: found.extend(c.label for c in v.choices) or v.over)
        return [label for label in found if "on Earth" in label]

    careful = opened(**{"as": "braugher"})
    say(careful, "x-card children")
    assert labels(opened(**{"as": "braugher"}))
    assert labels(careful) == []


def test_cards_keep_to_the_limits_in_a_game_and_out_of_one(table, tmp_path):
    say(table, "x-card slime")
    cards = [text_of(say(table, "card alien")) for _ in range(12)]
    assert not [card for card in cards if "slime" in card or "[…]" in card]
    (tmp_path / "c.toml").write_text('[story]\navoid = ["slime"]\n')
    dealt = objects("improv", "alien", "--count", 30, "--config", tmp_path / "c.toml")
    assert (len(dealt), "slime" in str(dealt)) == (30, False)


def test_the_list_of_saves_and_printed_sheets_keep_to_a_games_limits():
    path = saves_folder() / "g.jsonl"
    session = opened(mode="table", crew="brace,saito", path=path)
    say(session, "Saito is hunted: leeches", "x-card compound, leeches")
    session.close()
    assert "compound" not in next(shelved()).status
    assert "leeches" not in str(objects("sheet", "--save", path))


def test_a_turn_that_the_x_card_breaks_into_is_still_played_to_its_end():
    with game("large") as (server, session):
        play_until(session, lambda view: view.proposal)
        server.then = Stalls()
        turn = threading.Thread(target=session.say, args=(HOST, "roll"))
        turn.start()
        assert server.stalling.wait(30)
        say(session, f"x-card {session.view().foes[0].name.split()[-1]}")
        turn.join(30)
        assert session.game.rules.automatic(session.table.state) is None


def test_a_deck_with_nothing_left_says_why():
    with pytest.raises(UserError, match="limit"):
        Dealer(content(ALIEN).game, 1).deal("alien", "", None, StorySettings(avoid=("difficulty",)))
