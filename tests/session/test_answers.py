"""The solo player's line is first of all an answer to what was asked."""

import re
from functools import cache

import pytest

from narrator.core.moves import Help, Propose
from narrator.core.seats import NARRATOR
from narrator.games.alien_survivor.rules.events import ReserveOffered
from narrator.parsing.answers import picked, square_name
from narrator.session.reply import HOST
from tests.playing import ALIEN, VILLAIN, content, opened, play_until, text_of

HELP, STEP_IN, HOLD = "help", "step in", "hold back"
# Words of each question that offers answers, and what its own answers must do.
ANSWERS = {
    "or look after yourself": {
        "help": HELP, "yes": HELP, "step in": STEP_IN,
        "no": HOLD, "I look after myself": HOLD, "I let him handle it": HOLD,
    },
    "Do you give it": {"yes": HELP, "I give it": HELP, "no": HOLD},
    "in two steps": {"I do": HELP, "no": HOLD},
    "worth what it would cost": {"yes": HELP, "no": HOLD},
    "Whose skin": {"mine": STEP_IN, "his": HOLD},
    "or stand back": {"I stand with him": HELP, "stand back": HOLD},
    "do it for you": {"yes": HELP, "no": HOLD},
    "stay that way": {"yes": HOLD, "no": HELP},
    "save it for your own turn": {"I spend something": HELP, "I save it for my own turn": HOLD},
    "Do you change that": {"yes": STEP_IN, "no": HOLD},
    "could you live with it": {"yes": HOLD, "no": HELP},
    "Is it you": {"yes": STEP_IN, "no": HOLD},
    "lend a hand": {"I lend a hand": HELP, "no": HOLD},
    "to it, {name}, or help": {"I leave him to it": HOLD, "help": HELP},
    "Do you let it be": {"yes": HOLD, "no": HELP},
    "Should it be": {"yes": HELP, "no": HOLD},
    "another one. Can you": {"I can": STEP_IN, "no": HOLD},
    "do nothing?": {"yes": HOLD, "I do nothing": HOLD, "no": HELP},
    "that you want to live": {"yes": HELP, "no": HOLD},
    "a little luck": {"I lend him a little luck": HELP, "keep it for someone else": HOLD},
    "earned your help": {"yes": HELP, "no": HOLD},
    "Do you spend one": {"yes": HELP, "no": HOLD},
    "tells your story": {"yes": HELP, "no": HOLD},
    "get it?": {"yes": HELP, "no": HOLD},
    "thumb on the scale": {"yes": HELP, "no": HOLD},
    "help anyway": {"I help anyway": HELP, "no": HOLD},
    "joins you": {"yes": HOLD, "no": HELP},
    "Do you spare": {"yes": HELP, "no": HOLD},
    "Do you push back": {"I push back": HELP, "no": HOLD},
    "want the company": {"the company": HOLD, "I want him to live": HELP},
    "one more minute": {"yes": HELP, "no": HOLD},
    "shout for someone else": {"myself": "propose", "I shout for someone else": "hand_over"},
    "keep something in hand": {},  # the pool is spent once the dice are gathered
    "go through and pay": {
        "try again": "propose", "find another way": "go_around",
        "go through and pay for it": "push_through",
    },
    "Time, or skin": {"time": "go_around", "skin": "push_through"},
    "pay the price": {"once more": "propose", "pay the price": "push_through"},
    "take the way out": {"take the way out": "leave", "yes": "leave", "finish this": "propose"},
    "You could leave now": {"yes": "leave", "no": "propose"},
    "worth another wound": {"yes": "propose", "no": "leave"},
    "or the quiet way": {"the short way": "go", "the quiet way": "go"},
    "trust to speed": {"I look before I go on": "scout", "trust to speed": "go"},
    "Straight for": {"yes": "go"},
    "that you can see down": {"the one I can see down": "go", "the one that I can't": "go"},
    "Do you go on": {"yes": "go", "I go on": "go"},
    "Are you ready": {"yes": "go", "I'm ready": "go"},
    "Do you believe it": {},  # either way, the crew goes on
    "One more step": {"yes": "go", "I take it": "go"},
    "or toward a rest": {"toward the ship": "go"},
    "stay a minute longer": {"stay a minute longer": "confide", "I get them on their feet": "go"},
    "leave it there": {"yes": "go"},
    "Do you stay?": {"yes": "choose_fate", "I take over Markham": "choose_fate"},
    "make room": {"yes": "answer_reserve", "no": "answer_reserve"},
    "Do you strike": {"yes": "propose", "no": "stand_down"},
    "can you really do this": {"I can": "propose", "no": "stand_down"},
}  # fmt: skip
CLOSED = re.compile(
    r"(?:^|[.,:] )(?:do|does|is|are|has|can|could|would|should) [^.]*\?$| or [^.]*\?$", re.I
)


def questions():
    pools = content(ALIEN).files["telling"]["questions"]
    return [text for pool in pools.values() if isinstance(pool, list) for text in pool]


def kind_of(choice):
    command = choice.moves[0].command
    if isinstance(command, Help):
        return HELP if command.give else HOLD
    return STEP_IN if isinstance(command, Propose) and "Step in" in choice.label else command.type


@cache
def moments():
    """The choices and vocabulary at each step of some whole games."""
    found = []
    for seed, crew in (
        (4, "brace,markham,saito"),
        (2, "braugher,markham,saito,costich"),
        (3, "brace,markham,saito"),
    ):
        session = opened(seed=seed, crew=crew, pvp="yes")
        while not (view := session.view()).over:
            found.append((view.choices, session.vocabulary()))
            attacks = [n for n, c in enumerate(view.choices, 1) if kind_of(c) == "attack"]
            session.choose(HOST, attacks[0] if attacks and seed == 3 and view.scene > 3 else 1)
    session = opened()
    offered = session.game.rules.apply(session.table.state, ReserveOffered(character="johanesson"))
    return [*found, (session.game.views.view(offered, "saito").choices, session.vocabulary())]


def test_every_question_that_offers_answers_is_tested():
    closed = [text for text in questions() if CLOSED.search(text)]
    open_ended = ("Fight, or get clever", "which way do you like least", "anything", "now or never")
    assert [t for t in closed if not any(words in t for words in (*ANSWERS, *open_ended))] == []


@pytest.mark.parametrize("words", [words for words in ANSWERS if ANSWERS[words]])
def test_a_question_is_answered_in_its_own_words(words):
    asked = [text for text in questions() if words in text]
    assert asked
    for question in asked:
        for line, kind in ANSWERS[words].items():
            wanted = set(ANSWERS[words].values())
            offers = [m for m in moments() if wanted <= set(map(kind_of, m[0]))][:12]
            picks = [
                {kind_of(choices[n - 1]) for n in picked(line, choices, question, vocabulary)}
                for choices, vocabulary in offers
            ]
            assert {kind} in picks, line
            assert all(pick <= {kind} for pick in picks), line


@pytest.mark.parametrize(("game", "mode"), [(ALIEN, "solo"), (VILLAIN, "solo"), (ALIEN, "table")])
def test_a_label_does_what_its_number_does(game, mode):
    session = opened(game, mode)
    for _ in range(12):
        for number, choice in enumerate(session.view().choices, 1):
            by_label = session.say(HOST, choice.label.lower()).events
            session.say(HOST, "undo")
            assert by_label == session.say(HOST, str(number)).events
            session.say(HOST, "undo")
        if mode == "table" and not session.view().foes:
            session.say(NARRATOR, "an alien at three")
        session.say(HOST, "1")


def test_an_ordinal_picks_a_choice():
    session = play_until(opened(), lambda view: view.awaiting == "action")
    second = session.view().choices[1].moves[0].command
    session.say(HOST, "the second one")
    assert session.view().proposal.request.tags == second.tags


def test_a_square_is_a_way_to_go():
    session = play_until(opened(), lambda view: any(s.choice for s in view.map.squares))
    squares = session.view().map.squares
    far = next(square for square in squares if not square.choice)
    assert session.say(HOST, f"go to {square_name(far.x, far.y)}").refusal
    near = next(square for square in squares if square.choice)
    session.say(HOST, f"go to {square_name(near.x, near.y)}")
    assert [(s.x, s.y) for s in session.view().map.squares if s.here] == [(near.x, near.y)]


def test_urging_rolls_the_dice_that_wait():
    session = play_until(opened(), lambda view: view.awaiting == "action")
    session.say(HOST, "I fight with 3 dice from my pool")
    waiting = session.view().proposal
    assert waiting.request.pool == 3
    rolled = next(e for e in session.say(HOST, "go for it").events if e.type == "rolled")
    assert len(rolled.faces) == waiting.dice


@pytest.mark.parametrize("line", ["xyzzy", "OOC: can we slow the pace down?", "I run away", "yes"])
def test_only_a_deed_is_an_attempt(line):
    session = play_until(opened(), lambda view: view.awaiting == "action")
    session.say(HOST, line)
    assert session.view().proposal is None


def test_a_list_with_an_unknown_word_leaves_the_waiting_roll_alone():
    session = play_until(opened(), lambda view: view.awaiting == "action")
    session.say(HOST, "strongback, brawl, two from my pool")
    assert session.say(HOST, "heave, flurble").events == []


@pytest.mark.parametrize("lines", [["{} it is."], ["{}, obviously.", "yes"]])
def test_a_tag_is_unlocked_by_name_while_a_roll_of_another_trait_waits(lines):
    session = play_until(opened(), lambda view: view.proposal)
    session.say(HOST, "reveal my secret")
    session.say(HOST, "yes")
    tag = [c.label for c in session.view().choices if c.label.startswith("Unlock ")][-1][7:]
    replies = [session.say(HOST, line.format(tag)) for line in lines]
    assert f"unlocks {tag}" in text_of(replies[-1])


def test_a_rank_with_no_trait_named_goes_to_the_waiting_roll():
    session = opened(VILLAIN)
    assert "which trait" in session.say(HOST, "buy a rank").refusal
    session.say(HOST, "I hook his watch and pull")
    told = text_of(session.say(HOST, "buy 1 rank and roll"))
    assert "raises Grapnel to rank 1" in told
    assert "attacks with Grapnel" in told
