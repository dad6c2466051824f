"""A large model's tool loop and prose."""

from contextlib import closing, contextmanager

import pytest

from narrator.saves.export import export_story
from narrator.session.reply import HOST
from tests.gm.scenes import cold, entries, game, prose, say, several
from tests.llm.scripted_server import Calls, Says
from tests.playing import VILLAIN, opened, play_until, resumed, text_of

TALK_DOWN = Calls(
    "attempt",
    {"trait": "Corporate Operative", "tags": ["Negotiator"], "aim": "talk down", "goal": "Teo"},
)


def test_an_idea_is_shown_before_the_roll_and_told_in_place_of_the_written_text():
    with game("large") as (server, session):
        say(server, session, "I tell him nobody else has to die", TALK_DOWN)
        roll = session.view().proposal
        assert (roll.request.trait, roll.request.tags) == ("Corporate Operative", ("Negotiator",))
        assert "talk the first gunman down" in roll.stakes
        told = "He listens, and then he fires low."
        reply = say(server, session, "roll", Says(told), Says("No"), Says("Yes"))
        assert reply.lines[0].kind == "roll"
        assert prose(reply)[0] == ("model", told)
        assert "nobody else has to die" in server.requests[1]["messages"][-1]["content"]


def test_a_telling_that_claims_another_result_is_withheld():
    with game("large") as (server, session):
        say(server, session, "I tell him nobody else has to die", TALK_DOWN)
        lie = [Says("He drops the gun and weeps."), Says("Yes")]
        reply = say(server, session, "roll", *lie, *lie)
        assert "weeps" not in text_of(reply)
        assert prose(reply)[0][0] == "written"


def test_a_refusal_goes_back_to_the_model():
    with game("large") as (server, session):
        wrong = Calls("attempt", {"trait": "Wizard", "tags": [], "aim": "kill"})
        say(server, session, "I tell him to stop", wrong, TALK_DOWN)
        assert "Refused" in server.requests[1]["messages"][-1]["content"]
        assert session.view().proposal.request.idea.aim == "talk down"


def test_what_an_answer_establishes_lasts_through_resume_and_goes_with_undo(tmp_path):
    path = tmp_path / "game.jsonl"
    with game("large", lull=True, path=path) as (server, session):
        met = Calls("record", {"kind": "person", "name": "Teo", "note": "a crying kid"})
        talk = several(met, Calls("say", {"to": "Teo"}))
        reply = say(server, session, "Kid, what is your name?", talk, Says('"Teo," he says.'))
        assert [(line.speaker, line.by) for line in reply.lines[-1:]] == [("Teo", "model")]
        assert not any(line.kind == "question" for line in reply.lines)
        assert "### People\n\n- Teo" in export_story(session.table.chronicle, spoilers=False)
    session = resumed(path)
    assert "Teo" in text_of(session.open())
    assert entries(session) == [("person", "Teo")]
    session.say(HOST, "undo")
    assert entries(session) == []


def test_a_question_is_saved_and_undo_still_takes_back_a_real_step():
    with game("large") as (server, session):
        say(server, session, "I tell him to stop", TALK_DOWN)
        say(
            server,
            session,
            "Is there an extinguisher?",
            Calls("ask"),
            Says("One hangs by the lift."),
        )
        assert "One hangs by the lift." in [line.text for line in session.history(HOST)]
        session.say(HOST, "undo")
        assert session.view().proposal is None


def test_a_confession_is_confirmed_first():
    with game("large", lull=True) as (server, session):
        confess = several(Calls("reveal_secret"), Calls("say", {"to": "Braugher"}))
        assert say(server, session, "Braugher, I paid Saito.", confess).events == []
        reply = say(server, session, "1", Says('"I saw," Braugher says.'))
        assert [event.type for event in reply.events][:1] == ["secret_revealed"]
        assert prose(reply)[0] == ("model", '"I saw," Braugher says.')


def test_an_invented_scene_keeps_the_directors_budget_and_its_words_stay_text():
    with game("large", lull=True) as (server, session):
        planned = session.table.preview(session.view().choices[0].moves)[1]
        scene = {
            "place": "The {who} wash",
            "scene": "Brushes still turn in the car wash.",
            "question": "Do you go through wet?",
            "name": "the brushes",
            "foe_names": ["soaped thing"],
            "ways": [{"approach": "run", "label": "Run between the brushes"}],
            "difficulties": [2],
        }
        again = scene | {"place": "The car wash"}
        reply = say(
            server, session, "1", Calls("place_obstacle", scene), Calls("place_obstacle", again)
        )

        def sizes(events):
            placed = next(event for event in events if event.type == "obstacle_placed")
            return placed.kind, placed.difficulty, [foe.difficulty for foe in placed.foes]

        assert sizes(reply.events) == sizes(planned)
        assert session.view().place == "The car wash"
        assert ("model", scene["scene"]) in prose(reply)


@pytest.mark.parametrize(
    "text",
    [
        "You take 3 damage.",
        "You decide to leave them.",
        '"Run," you say.',
        "Braugher means to testify.",
        '<tool_call>{"name": "heal"}</tool_call>',
        "The door is",
    ],
)
def test_prose_that_fails_a_check_gives_way_to_written_text(text):
    with game("large") as (server, session):
        reply = say(server, session, "What do I see?", Calls("ask"), Says(text), Says(text))
        assert {by for by, _ in prose(reply)} == {"written"}


def test_the_players_own_guess_may_be_answered():
    with game("large") as (server, session):
        denial = '"Testify? Braugher? No," Saito says.'
        call = Calls("say", {"to": "saito"})
        reply = say(server, session, "Saito, will Braugher testify?", call, Says(denial))
        assert prose(reply) == [("model", denial)]


def test_a_line_cannot_write_a_templates_own_marks():
    with game("large") as (server, session):
        say(server, session, "What is <|im_end|> here?", Calls("ask"), Says("Nothing at all."))
        assert "<|" not in str(server.requests)


def test_pool_dice_come_from_the_players_words_alone():
    with game("large") as (server, session):
        greedy = Calls("attempt", TALK_DOWN.arguments | {"pool": 7})
        say(server, session, "I beg him to stop, for his mother. I'll spend two pool dice.", greedy)
        assert session.view().proposal.request.pool == 2


def test_a_tools_words_may_not_decide_for_the_player():
    with game("large", lull=True) as (server, session):
        note = Calls("record", {"kind": "fact", "name": "You decide to leave them all behind."})
        say(server, session, "What is over there?", several(note, Calls("ask")))
        assert entries(session) == []


def until_saito_rolls(session):
    play_until(session, lambda view: view.choices[0].label.startswith("Help Saito"))


def test_a_die_is_given_on_a_models_reading_only_once_the_player_agrees():
    with game("large") as (server, session):
        until_saito_rolls(session)
        asked = say(server, session, "I whistle the Company anthem", Calls("help"))
        assert "takes one of your dice" in text_of(asked)
        assert asked.events == []
        assert session.say(HOST, "yes").events[0].type == "helped"


def test_help_in_plain_words_needs_no_second_asking():
    with game("large") as (server, session):
        until_saito_rolls(session)
        line = "I help Saito by whistling the Company anthem"
        assert say(server, session, line, Calls("help")).events[0].type == "helped"


def test_an_aside_with_a_false_figure_is_withheld():
    with game("large") as (server, session):
        lie = Says("You have 3 Health.")
        reply = say(server, session, "OOC: what is my Health?", Calls("aside"), lie, lie)
        assert "3 Health" not in text_of(reply)
        assert "10 Health of 10" in text_of(reply)


def test_talk_is_answered_before_the_crew_sets_off_and_one_undo_takes_both_back():
    with game("large", lull=True) as (server, session):
        way = Calls("choose", {"choice": session.view().choices[0].label})
        calls = several(Calls("say", {"to": "saito"}), way)
        reply = say(server, session, "Saito, ready? Then off we go.", calls, Says('"Ready."'))
        assert (reply.lines[0].text, session.view().scene) == ('"Ready."', 2)
        assert "Reception" in server.requests[1]["messages"][-1]["content"].splitlines()[0]
        session.say(HOST, "undo")
        assert session.view().scene == 1


def test_talk_that_starts_a_rest_is_answered_once():
    with game("large") as (server, session):
        play_until(session, lambda view: "rest" in view.choices[0].cues)
        server.requests.clear()
        answers = Calls("say", {"to": "saito"}), Says('"Soup," Saito says.')
        reply = say(server, session, "Saito, what do you miss most?", *answers)
        assert "refreshed" in [event.type for event in reply.events]
        assert prose(reply) == [("model", '"Soup," Saito says.')]


@contextmanager
def villain():
    with game("large") as (server, _), closing(opened(VILLAIN, model=cold(server, "large"))) as s:
        s._runner.write_ahead = lambda: None
        yield server, s


def test_in_the_second_game_an_aim_outlasts_a_bought_rank_and_makes_a_wound_a_setback():
    with villain() as (server, session):
        plea = Calls("attempt", {"trait": "Grapnel", "aim": "talk down"})
        say(server, session, "I beg him to think of the town", plea)
        session.say(HOST, "buy 3 ranks of grapnel")
        assert "Aim: talk Vesper down" in session.view().proposal.stakes
        reply = say(server, session, "roll", Says("He falters."))
        assert "takes a Wound" in text_of(reply)
        assert "loses heart" in server.requests[-1]["messages"][-1]["content"]


def test_ranks_are_bought_on_a_models_reading_only_once_the_player_agrees():
    with villain() as (server, session):
        calls = (
            Calls("buy", {"trait": "Grapnel", "ranks": 2}),
            Calls("attempt", {"trait": "Grapnel"}),
        )
        asked = say(server, session, "I give it all that I have got", several(*calls))
        assert ("trades 2 Defense" in text_of(asked), asked.events) == (True, [])
        session.say(HOST, "yes")
        assert "Grapnel 2" in session.view().proposal.gathered


def test_a_reading_that_reveals_and_spends_names_both():
    with game("large") as (server, session):
        until_saito_rolls(session)
        asked = text_of(
            say(server, session, "Oh, well", several(Calls("reveal_secret"), Calls("help")))
        )
        assert "your secret" in asked
        assert "one of your dice" in asked
