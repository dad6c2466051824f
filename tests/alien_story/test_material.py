"""What the game gives the embedded small model to write about."""

from narrator.content.loading import load_prompts
from narrator.storyteller.prompts import read_prompts
from tests.alien_story.telling import GAME, started, whole_game

CONTENT = started(game=GAME).content


def passages():
    return [turn.passage for seed in range(4) for turn in whole_game(seed) if turn.passage]


def test_every_place_has_details_of_each_kind():
    bare = [
        name
        for name, piece in CONTENT.pieces.items()
        if not (piece.props and piece.fixtures and piece.noises and piece.smells)
    ]
    assert bare == []


def test_every_foe_has_a_way_to_close_in():
    patterns = read_prompts(load_prompts("alien-survivor")).patterns.values()
    kinds = {kind for kind, foe in CONTENT.foes.items() if not foe.generic}
    assert {each.only.get("species") for each in patterns} >= kinds


def test_only_a_standing_foe_has_a_target_and_the_target_is_alive():
    threats = [each for each in passages() if each.material.get("target")]
    assert threats
    for passage in threats:
        [target], facts = passage.material["target"], passage.facts
        assert facts.foes_standing
        assert (facts.player if target == "you" else target) in facts.living
