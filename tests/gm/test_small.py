"""A small model's labels become the same commands."""

import pytest

from narrator.session.reply import HOST
from tests.gm.scenes import cold, entries, game, prose, say
from tests.llm.scripted_server import Says
from tests.playing import VILLAIN, opened, play_until, text_of


def last_form(server):
    return server.requests[-1]["messages"][-1]["content"]


def test_a_described_action_earns_the_dice_of_a_listed_choice():
    with game("small") as (server, session):
        say(server, session, "I spin him a yarn about the Marines", Says("does scare, trick, none"))
        request = session.view().proposal.request
        assert (request.idea.aim, len(request.tags)) == ("drive off", 2)


def test_only_something_established_gives_an_edge():
    with game("small") as (server, session):
        say(
            server,
            session,
            "I topple the potted palm on him",
            Says("does attack, force, the potted palm"),
        )
        eased = session.view().proposal.difficulty
        say(server, session, "I hit him with my bazooka", Says("does attack, force, my bazooka"))
        assert session.view().proposal.difficulty == eased + 1


def test_a_crewmate_who_is_called_on_answers_in_their_own_words():
    with game("small") as (server, session):
        label = Says("does snatch, fight, the pistol")
        line = "Braugher, throw the chair while I grab the pistol"
        reply = say(server, session, line, label, Says("Not a chance."))
        assert prose(reply)[0] == ("model", "“Not a chance,” Braugher says.")
        assert "take the pistol" in session.view().proposal.stakes


def test_a_stranger_is_met_once_and_remembers_the_talk():
    with game("small", lull=True) as (server, session):
        say(
            server,
            session,
            "I ask the crying kid who he is",
            Says("says to, the crying kid"),
            Says("Yes"),
            Says("I live here."),
        )
        [(kind, name)] = entries(session)
        reply = say(server, session, "Since when?", Says("says to, none"), Says("Always."))
        assert (kind, entries(session), reply.lines[-1].speaker) == ("person", [(kind, name)], name)
        assert f"{name}: I live here." in last_form(server)


def test_a_promise_is_kept_and_a_question_about_one_is_not():
    with game("small", lull=True) as (server, session):
        label = Says("says promise, Braugher")
        say(server, session, "Braugher, I will get you home.", label, Says("Good."))
        say(server, session, "Braugher, what did I promise you?", label, Says("Home."))
        assert entries(session) == [("promise", "Braugher, I will get you home.")]
        assert "get you home" in last_form(server)


def test_a_written_scene_is_tied_to_something_of_the_players():
    with game("small", lull=True) as (server, session):
        say(server, session, "I take his armband", Says("does take, his armband"), Says("It fits."))
        tie = "The armband is stiff with frost."
        told = prose(say(server, session, "1", Says(tie)))
        assert any(by == "model" and tie[:-1] in text for by, text in told)
        assert "armband" in last_form(server)


def test_only_the_accomplice_is_voiced_knowing_the_secret():
    with game("small", lull=True) as (server, session):
        for name in ("Saito", "Braugher"):
            say(server, session, f"{name}, all well?", Says(f"says to, {name}"), Says("Fine."))
            assert ("manifest" in last_form(server)) == (name == "Saito")


@pytest.mark.parametrize("answer", ["", "Sure! Here is a label.", "says confession"])
def test_a_useless_label_leaves_the_line_to_the_written_reader(answer):
    with game("small") as (server, session):
        say(server, session, "I punch him", Says(answer))
        assert session.view().proposal.request.action == "I punch him"


def test_the_second_game_runs_on_the_same_game_master():
    with game("small") as (server, _):
        session = opened(VILLAIN, model=cold(server, "small"))
        session._runner.write_ahead = lambda: None
        reply = say(server, session, "Doctor, why do this?", Says("says to, none"), Says("Time."))
        assert reply.lines[-1].speaker == "villain"
        say(server, session, "I kick him in the knee", Says("does fight, none"))
        assert "I kick him" in session.view().proposal.request.action
        assert text_of(session.say(HOST, "roll"))
        assert "Tried: I kick him in the knee" in str(server.requests)


def test_words_to_a_foe_are_an_attempt_and_a_thing_is_never_met():
    with game("small") as (server, session):
        say(server, session, "Put the guns down.", Says("says to, the guns"), Says("No"))
        assert "talk the first gunman down" in session.view().proposal.stakes
        assert entries(session) == []


def test_a_question_put_to_a_crewmate_is_only_ever_words_to_them():
    with game("small") as (server, session):
        say(server, session, "Saito, can we save him?", Says("out of game"))
        assert entries(session) == []


def test_a_call_for_help_is_decided_by_the_rules_before_it_is_answered():
    with game("small") as (server, session):
        say(server, session, "I rush him", Says("does attack, force, none"))
        reply = say(
            server,
            session,
            "Saito, make some noise over there",
            Says("says to, Saito"),
            Says("Yes"),
        )
        assert {"helped", "held_back"} & {event.type for event in reply.events}
        assert "Your answer: " in server.requests[-1]["messages"][-1]["content"]


def test_a_loosely_worded_move_is_made():
    with game("small", lull=True) as (server, session):
        say(server, session, "Keep low. We slip north behind the bins.", Says("does travel"))
        assert session.view().scene == 2


def test_words_that_the_grammar_cannot_place_go_to_the_model():
    with game("small") as (server, session):
        say(server, session, "I rush him", Says("does attack, force, none"))
        say(server, session, "Saito, help me! Grab its tail!", Says("says to, Saito"), Says("Yes"))
        assert "Grab its tail" in server.requests[-1]["messages"][-1]["content"]


def test_a_small_deed_is_not_rolled_for_as_a_scheme():
    with game("small", lull=True) as (server, session):
        answers = Says("does ruse, a bandage"), Says("No"), Says("It holds.")
        reply = say(server, session, "I bandage my leg", *answers)
        assert (session.view().proposal, prose(reply)) == (None, [("model", "It holds.")])


def test_a_speaker_who_is_called_by_name_is_not_shown_their_last_reply():
    with game("small", lull=True) as (server, session):
        say(server, session, "Saito, are you hurt?", Says("says to, Saito"), Says("A scratch."))
        say(server, session, "Saito, which way?", Says("says to, Saito"), Says("North."))
        assert "A scratch" not in server.requests[-1]["messages"][-1]["content"]


def test_before_a_crewmates_roll_the_player_can_stay_out_of_it():
    with game("small") as (server, session):
        play_until(session, lambda view: view.choices[0].label.startswith("Help Saito"))
        reply = say(server, session, "He wouldn't, so I don't.", Says("stays out"))
        assert [event.type for event in reply.events[:2]] == ["held_back", "rolled"]


def test_a_choice_that_is_named_in_a_longer_line_is_taken():
    with game("small") as (server, session):
        play_until(session, lambda view: view.choices[0].label.startswith("Help Saito"))
        server.requests.clear()
        reply = session.say(HOST, "Leave it to Saito. I crawl under the desk and think of June.")
        assert (reply.events[0].type, server.requests) == ("held_back", [])


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("OOC: is Saito still Hunted?", "Saito is unhurt: 10 Health of 10"),
        ("Out of character: where is the ship from here, in squares?", "10 squares away"),
        ("OOC: what am I carrying, and which way is it?", "The ship is 10 squares"),
        ("OOC: how does the pool work?", "gone afterward"),
    ],
)
def test_the_rules_and_not_the_model_give_figures_outside_the_game(line, told):
    with game("small") as (server, session):
        assert told in text_of(say(server, session, line, Says("out of game"), Says("No idea.")))


def test_the_players_words_are_not_said_back_as_a_reply():
    with game("small", lull=True) as (server, session):
        answers = Says("says to, Saito"), Says("We can make it. If you say so.")
        reply = say(server, session, "Saito, we can make it.", *answers)
        assert prose(reply) == [("model", "“If you say so,” Saito says.")]


def test_a_misread_roll_is_taken_back_in_words():
    with game("small") as (server, session):
        say(server, session, "I wave at him", Says("does attack, force, none"))
        say(server, session, "That was only meant as a greeting", Says("takes it back"))
        assert session.view().proposal is None


def test_a_call_to_run_takes_the_way_out():
    with game("small") as (server, session):
        play_until(session, lambda view: view.choices[0].label == "Break off and run")
        answers = Says("says to, none"), Says("Yes")
        reply = say(server, session, "No heroics today, friends. All of us, outside.", *answers)
        assert "The crew leaves the battle" in text_of(reply)


def test_a_second_failure_is_told_as_getting_through():
    with game("small", seed=1) as (server, session):
        play_until(session, lambda view: view.choices[0].label == "Push through anyway")
        say(server, session, "I hum at it", Says("does overcome, nerve, none"))
        assert "pushed_through" in [event.type for event in session.say(HOST, "roll").events]
        assert "gets past" in last_form(server)


def test_a_thing_is_taken_on_the_way_out():
    with game("small", lull=True) as (server, session):
        line = "I take the check off the door as evidence, and we go east."
        reply = say(server, session, line, Says("does take, the check"), Says("It is damp."))
        assert prose(reply)[0] == ("model", "It is damp.")
        assert (entries(session), session.view().scene) == ([("thing", "the check")], 2)


def test_a_false_lead_that_names_a_way_moves_nobody():
    with game("small", lull=True) as (server, session):
        answers = Says("does ruse, a false lead"), Says("Yes"), Says("Yes")
        say(server, session, "I radio the militia that we went north", *answers)
        assert (session.view().scene, session.view().proposal.difficulty) == (1, 2)


@pytest.mark.parametrize(("name", "asked"), [("Braugher", True), ("Saito", False)])
def test_a_secret_in_plain_words_is_a_confession_unless_told_to_the_accomplice(name, asked):
    with game("small", lull=True) as (server, session):
        line = f"{name}, I bribed Saito to hide aliens in cryosleep in our hold. Does it show?"
        reply = say(server, session, line, Says(f"says to, {name}"), Says("A little."))
        assert ("reveals your secret" in text_of(reply)) == asked


def test_a_direction_that_is_called_out_is_taken():
    with game("small", lull=True) as (server, session):
        line = "On your feet, everyone, and keep it quiet. North, by the back streets."
        say(server, session, line, Says("says to, none"), Says("Coming."))
        assert session.view().scene == 2


def test_a_crewmate_who_is_only_mentioned_is_not_asked_and_does_not_reply():
    with game("small") as (server, session):
        line = "I drag Braugher behind the desk"
        say(server, session, line, Says("does evade, force, none"))
        assert (session.view().proposal.request.action, len(server.requests)) == (line, 1)


@pytest.mark.parametrize(
    "line",
    [
        "Not north. Anything but north.",
        "North, east, it makes no difference. We stay here tonight.",
        "Move, Saito, I need to see the desk",
        "Braugher, when we get to the ship, we go straight home",
    ],
)
def test_talk_of_going_moves_nobody(line):
    with game("small", lull=True) as (server, session):
        say(server, session, line, Says("says to, none"), Says("Fine."))
        assert session.view().scene == 1


def test_a_stranger_spoken_to_in_a_fight_is_the_foe():
    with game("small") as (server, session):
        line = "Teacher, this man is a Company officer. Let us go."
        say(server, session, line, Says("says to, a Company officer"), Says("Yes"))
        assert "talk the first gunman down" in session.view().proposal.stakes
        assert entries(session) == []


def test_a_choice_that_is_only_quoted_is_not_taken():
    with game("small") as (server, session):
        play_until(session, lambda view: view.choices[0].label == "Break off and run")
        line = "Break off and run, Saito says. Never. I shoot it."
        say(server, session, line, Says("does attack, shoot, none"), Says("No"))
        assert session.view().foes


@pytest.mark.parametrize(
    "line",
    [
        "OOC: please keep it less gory. One more thing: how does the pool work?",
        "OOC: can we leave out the stuff about my mental health?",
        "Wait, GM, less shouting please",
    ],
)
def test_a_wish_is_kept_and_answered_whatever_terms_it_holds(line):
    with game("small") as (server, session):
        reply = say(server, session, line, Says("out of game"), Says("Of course."))
        assert (text_of(reply), entries(session)) == ("Of course.", [("wish", line)])


def test_a_word_to_the_narrator_after_a_deed_loses_no_deed():
    with game("small") as (server, session):
        say(
            server,
            session,
            "I shoot him. Narrator, make it loud.",
            Says("does attack, shoot, none"),
        )
        assert session.view().proposal


def test_a_name_from_an_example_is_withheld():
    with game("small", lull=True) as (server, session):
        answers = Says("says to, Saito"), Says("It is Odile's."), Says("No idea.")
        reply = say(server, session, "Saito, whose is this?", *answers)
        assert prose(reply) == [("model", "“No idea,” Saito says.")]


def test_help_is_no_reading_for_a_player_with_no_dice():
    with game("small") as (server, session):
        session.say(HOST, "1")
        session.say(HOST, "add 7 dice and roll")
        play_until(session, lambda view: view.choices[0].label.startswith("Leave it to"))
        reply = say(server, session, "I tackle him before he can fire", Says("helps"))
        assert (reply.refusal, session.view().proposal.character) == (None, "markham")


def test_a_thing_that_the_line_does_not_name_is_not_kept():
    with game("small", lull=True) as (server, session):
        say(server, session, "I grab what I can", Says("does take, a sudden attack"), Says("Done."))
        assert entries(session) == []
