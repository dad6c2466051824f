"""Each rule, under the name of its function."""

import pytest

from narrator.core.moves import Cancel, Help, Propose, Roll
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.commands import (
    Buy,
    EndScene,
    NextRound,
    OpenScene,
    Overrule,
)
from tests.recurring_villain.playing import Loaded, Playing


@pytest.fixture
def duel():
    return Playing(crew="mara")


def reopen(game, **cast):
    if game.state.round:
        game.do("narrator", EndScene())
    assert game.do("narrator", OpenScene(**cast)) is None


def wound_twice(game):
    game.contest(4, 0)
    game.do("narrator", NextRound())
    game.contest(4, 0)


def test_stats_start_at_four_and_the_rest_at_nothing(duel):
    for fighter in duel.state.fighters.values():
        assert (fighter.offense, fighter.defense, fighter.wounds, fighter.ranks) == (4, 4, 0, 0)
        assert [len(fighter.ready(stance)) for stance in ("attack", "defend")] == [3, 3]


def test_dice_pool(duel):
    duel.do("mara", Buy(trait="Grapnel", ranks=2), Buy(trait="Shadows", pay="offense"))
    assert len(duel.contest(1, 0, trait="Grapnel").faces) == 3 + 2
    assert len(duel.contest(1, 0, trait="Shadows").faces) == 2 + 1


@pytest.mark.parametrize(
    ("wounds", "attack", "defend"), [(0, 2, 5), (3, 3, 5), (6, 6, 6), (7, 6, 6)]
)
def test_target_number(duel, wounds, attack, defend):
    hero = duel["mara"].but(offense=5, defense=2, wounds=wounds)
    assert sheet.target_number(hero, "attack") == attack
    assert sheet.target_number(hero, "defend") == defend


def test_successes():
    assert sheet.successes((1, 3, 4, 5, 6), 4) == 3


def test_margin(duel):
    attack = duel.contest(1, 3)
    defense = duel.contest(1, 3)
    assert (attack.margin, attack.difficulty, attack.outcome) == (-2, 4, "miss")
    assert (defense.margin, defense.difficulty, defense.outcome) == (2, 4, "wound")


def test_rolled_again(duel):
    assert duel.contest(2, 2, 3, 1).margin == 2
    assert [event.type for event in duel.events[:3]] == ["proposed", "tied", "rolled"]


def test_target_after_ties(duel):
    duel.set("mara", defense=2)
    duel.contest(1, 1, 1, 1, 1, 1, 1, 0)
    throws = [event for event in duel.events if event.type in ("tied", "rolled")]
    assert [(t.target, t.opposed.target) for t in throws] == [(2, 4), (3, 5), (4, 6), (5, 6)]


def test_attacker_wins(duel):
    """Not after ten ties, whoever attacks."""
    assert duel.contest(*[1] * 20).outcome == "miss"
    assert duel["mara"].offense == 5
    held = duel.contest(*[1] * 20)
    assert (held.outcome, held.hits, held.difficulty) == ("miss", 1, 1)


@pytest.mark.parametrize(
    ("variant", "margin", "wounds"), [("printed", 2, 2), ("printed", 3, 3), ("quick", 1, 3)]
)
def test_margin_to_wound(variant, margin, wounds):
    game = Playing(crew="mara", variant=variant)
    game.set("villain", wounds=2)
    game.contest(margin, 0)
    assert game["villain"].wounds == wounds


def test_a_wide_margin_deals_one_wound(duel):
    duel.contest(4, 0)
    assert duel["villain"].wounds == 1


def test_growth_from_failure(duel):
    duel.set("mara", defense=6)
    duel.contest(0, 1)
    assert (duel["mara"].offense, duel["villain"].defense) == (5, 4)
    duel.contest(0, 1)
    assert (duel["mara"].defense, duel["villain"].offense) == (6, 4)
    duel.contest(1, 0)
    assert duel["villain"].defense == 5


def test_a_used_trait_waits_for_the_next_scene(duel):
    duel.contest(0, 1, trait="Grapnel")
    duel.contest(1, 0)
    assert "has been used" in duel.do("mara", Propose(trait="grapnel")).reason
    assert "to defend with" in duel.do("mara", Propose(trait="Shadows")).reason
    reopen(duel)
    assert duel.do("mara", Propose(trait="Grapnel")) is None


def test_buy_ranks(duel):
    duel.do("mara", Propose(trait="Grapnel"), Buy(trait="Grapnel", ranks=2))
    assert duel.view().proposal.dice == 6
    reopen(duel)
    assert (duel["mara"].trait("Grapnel").rank, duel["mara"].defense) == (2, 2)


def test_ranks_affordable(duel):
    assert duel.do("mara", Buy(trait="Grapnel", ranks=4)).instead == "Buy up to 3 ranks."
    assert duel.do("mara", Buy(trait="Grapnel", ranks=-1))
    duel.do("narrator", Overrule(who="mara", what="Grapnel", value=5))
    assert duel.do("mara", Buy(trait="Grapnel", ranks=2)).instead == "Buy up to 1 rank."


def test_villain_flees(duel):
    wound_twice(duel)
    assert duel.last("left").how == "fled"
    assert not duel.state.foes


def test_minion_dies(duel):
    reopen(duel, villain=False, minions=1)
    minion = duel.state.foes[0]
    wound_twice(duel)
    assert (duel.last("left").who, duel.last("left").how) == (minion.id, "died")


def test_may_return(duel):
    reopen(duel, villain=False, minions=1)
    minion = duel.state.foes[0].id
    wound_twice(duel)
    reopen(duel, minions=3)
    clone = duel[minion]
    assert (clone.present, clone.cloned, clone.defense, clone.wounds) == (True, True, 6, 1)
    duel.do("narrator", Overrule(who=minion, what="wounds", value=7))
    reopen(duel, minions=2)
    assert (duel[minion].present, duel[minion].wounds) == (False, 7)


def test_heals(duel):
    duel.set("mara", wounds=3)
    duel.set("villain", wounds=3)
    reopen(duel, villain=False)
    assert (duel["mara"].wounds, duel["villain"].wounds) == (2, 2)
    reopen(duel)
    assert (duel["mara"].wounds, duel["villain"].wounds) == (1, 2)


def test_heroes_attack(duel):
    assert "heroes attack" in duel.do("mara", Propose(stance="defend")).reason
    duel.contest(0, 1)
    assert "foes attack" in duel.do("mara", Propose(stance="attack")).reason


def test_yet_to_attack():
    game = Playing(crew="mara,quill")
    game.contest(0, 1, hero="quill")
    assert "has attacked" in game.do("quill", Propose()).reason
    game.contest(0, 1, hero="mara")
    assert game.state.round == 2


def test_scene_ends(duel):
    for _ in range(6):
        assert duel.state.round
        duel.contest(0, 1)
        duel.contest(1, 0)
    assert duel.events[-1].type == "scene_ended"


def test_game_ends(duel):
    duel.set("villain", wounds=6)
    duel.do("mara", Buy(trait="Grapnel", ranks=3))
    duel.contest(7, 0, trait="Grapnel")
    assert duel.game.rules.result(duel.state)["ending"] == "victory"
    assert duel.do("narrator", OpenScene()).reason == "The game is over."


def test_all_out_is_a_loss():
    game = Playing(crew="mara,quill")
    game.do("narrator", Overrule(who="mara", what="wounds", value=7))
    assert "is out" in game.do("mara", Propose()).reason
    game.do("narrator", Overrule(who="quill", what="wounds", value=7))
    assert game.state.ending == "defeat"


def test_can_wound(duel):
    villain = duel["villain"].but(wounds=4)
    assert not sheet.can_wound(duel["mara"], villain, quick=False)
    assert sheet.can_wound(duel["mara"], villain, quick=True)
    assert sheet.can_wound(duel["mara"].with_trait("Grapnel", rank=1), villain, quick=False)


def test_another_choice_shows_the_same_faces():
    first, second = Playing(crew="mara", seed=3), Playing(crew="mara", seed=3)
    first.do("mara", Propose(), Roll())
    second.do("mara", Propose(), Cancel(), Buy(trait="Grapnel"), Propose(trait="Grapnel"), Roll())
    one, two = (next(e for e in g.log if e.type in ("tied", "rolled")) for g in (first, second))
    assert (two.faces[:4], two.opposed.faces) == (one.faces, one.opposed.faces)


def test_physical_dice_are_checked_and_a_tie_is_rolled_by_hand(duel):
    duel.do("mara", Propose())
    assert duel.do("mara", Roll(faces=(1, 2, 3)))
    assert duel.do("mara", Roll(hits=5))
    duel.do("mara", Roll(faces=(1, 2, 4, 5)), dice=Loaded(2))
    assert "tied" in duel.do("mara", Cancel()).reason
    duel.do("mara", Roll(faces=(4, 4, 4, 5)), dice=Loaded(0))
    assert (duel.last("rolled").hits, duel.last("rolled").entered) == (1, True)


def test_a_solo_player_cannot_cheat():
    game = Playing("solo", crew="mara,quill")
    game.do("mara", Propose())
    for command in (
        Roll(hits=4),
        Help(),
        Propose(pool=2),
        Overrule(who="villain", what="wounds", value=7),
        EndScene(),
        Buy(trait="Rewind", who="villain"),
    ):
        assert game.do("mara", command), command
