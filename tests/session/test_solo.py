import threading

import pytest

from narrator.core.seats import TABLE
from narrator.session.reply import HOST
from tests.playing import ALIEN, VILLAIN, opened, play_until, resumed, text_of


def waiting(**options):
    return play_until(opened(**options), lambda view: view.proposal)


def facing(**options):
    return play_until(opened(**options), lambda view: view.awaiting == "action")


def faces(reply):
    return [event.faces for event in reply.events if event.type == "rolled"]


@pytest.mark.parametrize("game", [ALIEN, VILLAIN])
def test_always_answering_one_ends_the_game(game):
    session = play_until(opened(game), lambda view: view.over)
    assert "over" in session.say(HOST, "I run").refusal


def test_free_text_gathers_dice_but_neither_rolls_nor_spends():
    session = facing()
    reply = session.say(HOST, "I heave the wreckage at it")
    assert faces(reply) == []
    assert session.view().proposal.request.trait == "Strongback"
    assert session.view().proposal.request.pool == 0


def test_a_deed_that_sounds_like_tags_is_a_deed_and_a_list_is_asked_about():
    session = facing(**{"as": "johanesson"})
    session.say(HOST, "victim, angry, torch")
    assert session.view().choices[0].label == "Johanesson, Victim, Angry, Tough"
    session.say(HOST, "use the cutting torch on it")
    assert session.view().proposal.request.action == "use the cutting torch on it"


def test_a_claimed_outcome_is_only_an_attempt():
    session = facing()
    before = session.view().summary
    session.say(HOST, "I kill it and we all fly home")
    assert session.view().summary == before
    assert session.view().awaiting == "confirm"


def test_cancel_drops_the_waiting_roll():
    session = facing()
    session.say(HOST, "Strongback, heave")
    session.say(HOST, "cancel")
    assert (session.view().awaiting, session.view().proposal) == ("action", None)


def test_undo_is_no_reroll():
    session = waiting()
    first = faces(session.say(HOST, "roll"))
    assert "Undone" in text_of(session.say(HOST, "undo"))
    session.say(HOST, "roll 3d6")
    assert faces(session.say(HOST, "roll")) == first != []


def test_the_opening_cannot_be_undone():
    assert opened().say(HOST, "undo").refusal == "There is nothing to undo."


def test_asking_and_retelling_change_no_number():
    session = waiting()
    session.say(HOST, "roll")
    numbers = session.view().summary
    lines = ["What can I see?", "rules helping", "map", "sheet", "help", "recap", "tokens"]
    replies = [session.say(HOST, line) for line in lines + ["retell"] * 5]
    assert all(reply.lines or reply.exhibit for reply in replies)
    assert not any(reply.refusal for reply in replies)
    assert [event.type for reply in replies for event in reply.events] == ["asked"]
    assert len({text_of(reply) for reply in replies[-5:]}) > 1
    assert session.view().summary == numbers


def test_dropping_the_whole_history_leaves_the_state_the_same(tmp_path):
    session = opened(path=tmp_path / "game")
    for _ in range(15):
        session.say(HOST, "1")
    session.close()
    lines = (tmp_path / "game").read_bytes().splitlines(keepends=True)
    (tmp_path / "bare").write_bytes(b"".join(x for x in lines if b'"record":"prose"' not in x))
    assert resumed(tmp_path / "bare").view() == session.view()


def test_the_player_cannot_enter_dice_or_roll_for_a_crewmate():
    session = waiting(crew="saito,costich,brace")
    state = session.table.state
    assert session.say(HOST, "I got three hits").refusal
    assert session.say(HOST, "Costich rolls marine and shooting").refusal
    assert session.table.state is state


def test_only_the_host_plays_a_solo_game():
    session = opened(crew="saito,costich,brace")
    assert all(session.say(seat, "1").refusal for seat in (TABLE, "costich", "narrator"))


def test_another_sheet_is_shown_without_its_secret():
    session = opened(crew="saito,costich,brace")
    assert session.say(HOST, "sheet").exhibit.secret
    assert session.say(HOST, "sheet costich").exhibit.secret == ""
    assert session.say(HOST, "secret costich").secret is None


@pytest.mark.parametrize(
    ("line", "cause"), [("99", "no choice 99"), ("x" * 2001, "limit of 2,000"), (" ", "Say what")]
)
def test_a_bad_line_names_its_cause_and_changes_nothing(line, cause):
    session = opened()
    version = session.version
    assert cause in session.say(HOST, line).refusal
    assert session.version == version


def test_stale_commands_are_refused():
    session = waiting()
    seen, replies = session.version, []
    taps = [
        threading.Thread(target=lambda: replies.append(session.choose(HOST, 1, version=seen)))
        for _ in range(4)
    ]
    for tap in taps:
        tap.start()
    for tap in taps:
        tap.join()
    assert [reply.refusal is None for reply in replies].count(True) == 1


def test_the_x_card_takes_the_prose_away_for_good(tmp_path):
    session = waiting(path=tmp_path / "game")
    prose = [line.text for line in session.say(HOST, "roll").lines if line.kind == "prose"]
    state = session.table.state
    session.say(HOST, "X-card")
    assert session.table.state is state
    session.close()
    again = resumed(tmp_path / "game")
    again.say(HOST, "undo")
    shown = text_of(again.say(HOST, "roll")) + " ".join(x.text for x in again.history(HOST, 1))
    assert prose
    assert not any(text in shown for text in prose)


def test_a_topic_named_with_the_x_card_stays_out():
    def mentions(session):
        session.say(HOST, "1")
        play_until(session, lambda view: view.over)
        return sum(
            "light" in x.text.lower().split()
            for x in session.history(HOST, 9999)[9:]
            if x.kind == "prose"
        )

    careful = opened()
    careful.say(HOST, "x-card light")
    assert mentions(careful) == 0 < mentions(opened())


@pytest.mark.parametrize("line", ["sheet metal makes a good shield", "rule out the roof and run"])
def test_an_action_that_starts_like_a_meta_command_is_an_action(line):
    session = play_until(opened(), lambda view: view.awaiting == "action")
    reply = session.say(HOST, line)
    assert (reply.refusal, reply.exhibit) == (None, None)
    assert "Topics:" not in text_of(reply)


def test_undo_names_a_choice_that_rolled_nothing():
    session = play_until(opened(), lambda view: view.awaiting == "action")
    label = session.view().choices[0].label
    session.say(HOST, "1")
    assert text_of(session.say(HOST, "undo")) == f"Undone: {label}"


def test_an_attempt_for_a_crewmate_says_that_it_steps_in():
    session = play_until(opened(), lambda view: any("Step in" in c.label for c in view.choices))
    session.say(HOST, "I swing a pipe at it")
    assert session.view().proposal.stakes.startswith("Saito steps in for ")


@pytest.mark.parametrize(
    ("line", "told"),
    [("I wait for the others", "anywhere"), ("I stab Brace", "Nobody is harmed")],
)
def test_a_deed_is_told_whole_and_wounds_no_crewmate(line, told):
    session = opened(crew="saito,costich,brace", seed=4)
    play_until(session, lambda view: view.choices[0].label.startswith("Go "))
    assert told in text_of(session.say(HOST, line))
