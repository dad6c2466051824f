import pytest

from narrator.content.loader import load_game
from narrator.parsing.lookup import Found, find_rule, look_up

ALIEN = load_game("alien-survivor").aids.rulebook
VILLAIN = load_game("recurring-villain").aids.rulebook


@pytest.mark.parametrize(
    ("rulebook", "question", "title"),
    [
        (ALIEN, "How do I play?", "How to play"),
        (ALIEN, "what are the rules?", "How to play"),
        (ALIEN, "what does sure to hurt mean?", "The odds"),
        (ALIEN, "how do I win?", "The sole survivor"),
        (ALIEN, "what is a hit?", "Hits"),
        (ALIEN, "what is the pool?", "The pool"),
        (ALIEN, "what are tags?", "Traits and tags"),
        (ALIEN, "do I get my pool dice back?", "The pool"),
        (ALIEN, "how does helping work?", "Helping"),
        (ALIEN, "can the dead help?", "Death"),
        (ALIEN, "can we heal?", "Health"),
        (ALIEN, "what does Tapped mean?", "Tapped"),
        (ALIEN, "rules hellping", "Helping"),
        (VILLAIN, "how do you play this game?", "How to play"),
        (VILLAIN, "What is Offense?", "Offense and Defense"),
        (VILLAIN, "how do I win?", "The end"),
        (VILLAIN, "what happens on a tie?", "Ties"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_rules_question_gets_its_rule(rulebook, question, title):
    assert look_up(question, rulebook).rule.title == title


@pytest.mark.parametrize(
    "question",
    [
        *("", "what happens next?", "what can I see?", "what is around me?", "how do I kill it?"),
        *("what is the militia?", "is the guard dead or sleeping?", "what does the sign mean?"),
        *("how does the fire door work?", "can I drive the truck?", "what is my health?"),
        *("Saito, what is a secret?", "can you help me?", "do you have any ammo?", "are we lost?"),
        *("how many dice do I have left?", "what's your secret?", "where is the ship?"),
    ],
)
def test_a_question_about_the_scene_or_to_a_crewmate_is_left_alone(question):
    assert look_up(question, ALIEN, names=["Saito"]) is None


@pytest.mark.parametrize("rulebook", [ALIEN, VILLAIN], ids=["alien", "villain"])
def test_every_topic_is_found_by_its_title(rulebook):
    for rule in rulebook:
        assert find_rule(rule.title, rulebook).rule == rule


def test_a_word_that_the_rule_does_not_hold_leaves_only_topics():
    found = find_rule("can I sell pool dice", ALIEN)
    assert found.rule is None
    assert "The pool" in [rule.title for rule in found.topics]


def test_the_rulebook_says_when_it_does_not_know():
    assert look_up("what are the rules for grappling?", ALIEN) == Found()
