import re
from itertools import islice

import pytest

from narrator.core.data import UserError
from narrator.core.moves import Propose, Roll
from narrator.core.seats import NARRATOR
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.commands import NextScene, Overrule, PlaceObstacle
from tests.alien_prose.turns import GAME, act, started, turn


def dealt(kind, steer="", count=20, seed=1, state=None):
    return list(islice(GAME.aids.cards(kind, steer, seed, state), count))


@pytest.fixture(scope="module")
def table():
    return turn(started(mode="table", crew="saito,brace,costich", map="no")).after


@pytest.mark.parametrize("seed", range(5))
def test_a_hundred_obstacle_cards_are_all_different_and_short(seed):
    cards = dealt("obstacle", count=100, seed=seed)
    assert len({card.question for card in cards}) == 100
    for card in cards:
        assert len(f"{card.text} {card.question}".split()) <= 70
        assert "Failure:" in card.text
        assert card.difficulties


@pytest.mark.parametrize("steer", ["alien, nasty", "ship", "opening", "militia and aliens", "talk"])
def test_a_steered_card_keeps_to_seventy_words_in_a_game_too(table, steer):
    cards = dealt("obstacle", steer, 60, state=table)
    assert max(len(f"{card.text} {card.question}".split()) for card in cards) <= 70


@pytest.mark.parametrize(("steer", "levels"), [("alien", {3, 4, 5}), ("militia", {2, 3, 4})])
def test_difficulties_keep_to_the_books_ranges(steer, levels):
    for kind in ("obstacle", steer):
        assert {level for card in dealt(kind, steer, 60) for level in card.difficulties} == levels


def test_plain_words_steer_a_card():
    for card in dealt(None, "alley, alien, nasty", 3):
        assert re.search("alley|lane|passage", card.text)
        assert min(card.difficulties) >= 4
    assert all(
        "roof" in c.text.lower() or "balcon" in c.text
        for c in dealt(None, "they are afraid of the rooftops", 3)
    )
    assert all("leaper" in card.text for card in dealt(None, "a leaper"))
    assert dealt(None, "Saito dies")[0].kind == "death"


@pytest.mark.parametrize("kind", GAME.aids.card_kinds)
def test_every_kind_is_endless_and_whole(kind, table):
    for card in dealt(kind, count=40) + dealt(kind, count=40, state=table):
        assert card.kind == kind
        assert card.question.endswith("?")
        assert not re.search(r"[{}\[\]<\x1f]", card.text + card.question)


@pytest.mark.parametrize(
    "kind",
    ["obstacle", "alien", "militia", "rest", "condition", "refreshment", "flashback", "truth"],
)
def test_a_card_can_be_accepted(kind, table):
    for card in dealt(kind, count=110 if kind == "obstacle" else 10, state=table):
        events = turn(table, card.moves).events
        assert events
        for placed in (event for event in events if isinstance(event, ev.ObstaclePlaced)):
            assert (
                tuple(f.difficulty for f in placed.foes) or (placed.difficulty,)
            ) == card.difficulties


def test_the_truth_is_dealt_in_order(table):
    state = table
    for stage in table.content.truth.values():
        card = dealt("truth", state=state)[0]
        assert stage.text in card.text
        state = turn(state, card.moves).after


def test_the_moment_chooses_the_kind(table):
    state = act(table, PlaceObstacle(kind="obstacle", difficulties=(3,)), NARRATOR).after
    state = act(act(state, Propose(), "brace").after, Roll(hits=0), "brace").after
    card = dealt(None, state=state)[0]
    assert (card.kind, card.moves[0].command.character) == ("condition", "brace")


def test_an_unknown_kind_is_named():
    with pytest.raises(UserError, match='Did you mean "obstacle"'):
        dealt("obstacel")


def test_advice_covers_pacing_the_spotlight_and_bullet_points(table):
    state = act(table, Overrule(what="health", character="brace", value=2), NARRATOR).after
    state = act(state, Overrule(what="scene", value=4), NARRATOR).after
    advice = " ".join(GAME.aids.advice(state))
    assert "early for Brace" in advice
    assert "has not rolled yet" in advice
    assert "has not yet used" in advice


def test_the_rulebook_marks_its_sources_and_tells_no_secret():
    assert {rule.source for rule in GAME.aids.rulebook} == {"book", "ours"}
    assert not any(re.search("cyborg|bribe|Brace", rule.text) for rule in GAME.aids.rulebook)


def placed(card):
    return card.moves[0].command


@pytest.mark.parametrize("steer", ["no aliens", "a roof, but not monsters", "without any alien"])
def test_no_is_honoured(table, steer):
    kinds = table.content.kinds
    for card in dealt(None, steer, 40, state=table):
        assert "alien" not in kinds[placed(card).kind].sides


def test_no_fights_means_no_wounds():
    assert not any("wounds" in card.text for card in dealt(None, "no combat please", 25))


def test_a_card_says_which_words_found_nothing():
    assert dealt(None, "a flooded zeppelin, nasty")[0].missed == ("zeppelin",)
    assert dealt("person", "a nurse")[0].missed == ()
    assert dealt(None, "three aliens at four in an alley")[0].missed == ()


def test_numbers_steer_a_card():
    assert {card.difficulties for card in dealt(None, "three aliens at four")} == {(4, 4, 4)}


@pytest.mark.parametrize("seed", range(3))
def test_battles_and_other_obstacles_are_mixed(table, seed):
    state = act(table, NextScene(), NARRATOR).after
    kinds = [placed(card).kind for card in dealt("obstacle", count=30, seed=seed, state=state)]
    assert 12 <= sum(bool(table.content.kinds[kind].sides) for kind in kinds) <= 18
    assert len(set(kinds)) >= 8


@pytest.mark.parametrize(
    ("change", "difficulties"),
    [("make them fours", (4, 4)), ("only one", (3,)), ("harder", (4, 4)), ("3 at 5", (5, 5, 5))],
)
def test_a_card_is_changed_as_it_is_accepted(table, change, difficulties):
    card = GAME.aids.changed(dealt(None, "two aliens at 3", state=table)[0], change, table)
    foes = turn(table, card.moves).after.obstacle.foes
    assert tuple(foe.difficulty for foe in foes) == difficulties


def test_a_change_that_is_not_understood_is_not_half_done(table):
    card = dealt(None, "two aliens", state=table)[0]
    assert GAME.aids.changed(card, "make them fours that can fly", table) is None
