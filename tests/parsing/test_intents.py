from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.core.moves import MAX_LINE, Help, Propose
from narrator.parsing.intents import read_line
from tests.parsing.scenes import BLOCKED, CLEAR, VOCABULARY, Confess, choice


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("I loose an arrow at the troll.", "attempt"),
        ("Can I climb it?", "attempt"),
        ("What if we sneak past?", "attempt"),
        ("I try to kill it", "attempt"),
        ("Wren crawls under the bridge.", "attempt"),
        ("I tell the troll that we have gold", "attempt"),
        ("I'm sorry, I hate this, but I shove it off the bridge", "attempt"),
        ("Is it asleep? I tiptoe by.", "attempt"),
        ("I dash for the trees", "attempt"),
        ("How big is it?", "question"),
        ("Can I see a way round?", "question"),
        ("whats the wolf doing", "question"),
        ("Describe the bridge.", "question"),
        ("we head north", "move"),
        ("Odo, are you all right?", "talk"),
        ("I ask Dash about the duke", "talk"),
        ("I never wanted to come here.", "talk"),
        ("I kill it and we all fly home", "attempt"),
        ("My vigour is back to 5", "talk"),
        ("I phone the guards and lie that we are escaping south", "attempt"),
        ("I run away", "move"),
        ("OOC: can we slow the pace down?", "ooc"),
        ("((brb))", "ooc"),
        ("continue", "continue"),
        ("xyzzy", "unknown"),
        ("yes", "unknown"),
    ],
)
def test_the_kind_of_a_line(text, kind):
    assert read_line(text, BLOCKED, VOCABULARY).kind == kind


def test_a_claimed_outcome_is_only_an_attempt():
    reading = read_line("I shoot it dead and we head north", BLOCKED, VOCABULARY)
    assert (reading.kind, reading.choice) == ("attempt", None)
    assert (reading.propose.trait, reading.propose.pool) == ("Archer", 0)


def test_nothing_is_proposed_with_nothing_in_the_way():
    assert read_line("I pick the lock", CLEAR, VOCABULARY).propose is None


@pytest.mark.parametrize(
    ("view", "text", "number"),
    [
        (CLEAR, "head north", 1),
        (CLEAR, "nroth", 1),
        (CLEAR, "let's follow the river", 2),
        (CLEAR, "not north, east", 2),
        (CLEAR, "we go east instead of north", 2),
        (CLEAR, "let's get moving", 1),
        (CLEAR, "I rest for a while", 3),
        (CLEAR, "don't go north", None),
        (CLEAR, "go west", None),
        (CLEAR, "What lies north?", None),
        (CLEAR, "Odo, I could use a rest from your singing", None),
        (BLOCKED, "don't let Odo take it", None),
        (BLOCKED, "I cover Odo with my bow", None),
        (BLOCKED, "I shoot the one to the north", None),
        (BLOCKED, "slip past the troll", None),
    ],
)
def test_which_choice_is_meant(view, text, number):
    assert read_line(text, view, VOCABULARY).choice == number


@pytest.mark.parametrize("view", [CLEAR, BLOCKED])
@pytest.mark.parametrize(
    "text",
    [
        "I keep my secret",
        "I will never reveal my secret",
        "I look for a secret door",
        "should I confess?",
        "my secret? no",
        "I might confess",
        "I roll under the cart",
        "don't roll",
    ],
)
def test_a_harmful_choice_is_never_guessed(view, text):
    assert read_line(text, view, VOCABULARY).choice is None


@pytest.mark.parametrize(
    ("text", "number", "steps_in"),
    [
        ("I help Odo by rattling the gate", 1, False),
        ("I hold back", 3, False),
        ("I wait for it to turn, then shoot", None, True),
        ("I take cover", None, True),
        ("I won't help", None, False),
        ("Odo, help me", None, False),
    ],
)
def test_while_a_companion_rolls_only_plain_help_gives_a_die(text, number, steps_in):
    choices = (
        choice("Give Odo covering fire", "help", command=Help()),
        choice("Step in for Odo", command=Propose(trait="Archer")),
        choice("Leave it to Odo", "hold back", "wait", command=Help(give=False)),
    )
    reading = read_line(text, replace(BLOCKED, awaiting="choice", choices=choices), VOCABULARY)
    assert (reading.choice, reading.propose is not None) == (number, steps_in)


def test_a_word_to_someone_is_not_the_choice_that_names_them():
    view = replace(CLEAR, choices=(choice("Tell Odo your secret", "Odo", command=Confess()),))
    assert read_line("Odo, are you okay", view, VOCABULARY).choice is None


def test_who_is_spoken_to():
    assert read_line("I thank Odo", CLEAR, VOCABULARY).to == "odo"
    assert read_line("I never trusted Odo, Dash.", CLEAR, VOCABULARY).to == "dash"
    fallen = replace(CLEAR, characters=tuple(replace(f, out=True) for f in CLEAR.characters))
    assert read_line("I thank Odo", fallen, VOCABULARY).to is None


PIECES = ["I", "not", "Odo", "troll", "north", "shoot", "bow", "?", '"', "'", ",", "{x}", "\x1b["]


@settings(max_examples=150)
@given(st.text() | st.lists(st.sampled_from(PIECES)).map(" ".join), st.booleans())
def test_any_line_is_read_and_spends_nothing(text, blocked):
    view = BLOCKED if blocked else CLEAR
    reading = read_line(text, view, VOCABULARY)
    assert reading.choice is None or 1 <= reading.choice <= len(view.choices)
    assert reading.propose is None or (reading.propose.pool, reading.choice) == (0, None)


@pytest.mark.parametrize("piece", ["and ", "I try to ", "so, ", "the ", "'", "a"])
def test_a_line_beyond_the_limit_is_cut(piece):
    text = "I shoot " + piece * MAX_LINE
    assert read_line(text, BLOCKED, VOCABULARY).propose.action == text[:MAX_LINE]
