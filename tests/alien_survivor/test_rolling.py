from fractions import Fraction
from itertools import product

import pytest

from narrator.core.moves import Cancel, Help, Propose, Roll
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.odds import chance_of
from narrator.games.alien_survivor.rules.rolls import hits_of
from tests.alien_survivor.bench import Bench, game, one


def test_every_sheet_has_three_bullets_and_four_traits_of_open_and_locked_tags():
    sheets = Bench().state.content.characters.values()
    assert len(sheets) == 6
    for sheet in sheets:
        assert (sheet.health, len(sheet.bullets), len(sheet.traits)) == (10, 3, 4)
        assert all(len(t.tags) in (4, 5) and len(t.locked) == 2 for t in sheet.traits.values())


@pytest.mark.parametrize(
    ("seat", "trait", "tags"),
    [
        ("braugher", "Ex-Troublemaker", "Run|Grab|B&E|Dirty Fighting"),
        ("braugher", "Tricky", "Quick|Agile|Escape|Sneaky"),
        ("brace", "Brainy", "Think It Through|Informed|Anticipate|Portable Terminal"),
        ("saito", "Strongback", "Heave|Steady Hands|High Pain Threshold|Brawl|Grip"),
        ("saito", "Company Man", "Resolute|Gallows Humor|Medium Clearance|RFID Tag"),
    ],
)
def test_tags_that_the_scan_runs_together_are_kept_apart(seat, trait, tags):
    assert "|".join(Bench().state.content.characters[seat].traits[trait].tags) == tags


def test_the_pronouns_that_the_guide_gives():
    sheets = Bench().state.content.characters
    assert {sheets[seat].pronoun for seat in ("brace", "braugher", "johanesson")} == {"he"}


def test_hits_of():
    assert hits_of((1, 2, 3, 4, 5, 6, 6)) == 4


@pytest.mark.parametrize("dice", range(1, 6))
def test_chance_of(dice):
    throws = [hits_of(faces) for faces in product(range(1, 7), repeat=dice)]
    for hits in range(dice + 2):
        assert chance_of(hits, dice) == Fraction(sum(h >= hits for h in throws), len(throws))


def test_propose():
    bench = Bench()
    bench.do(Propose(), "saito")
    assert bench.state.waiting.dice == 1
    bench.do(Propose(trait="strongback", tags=("heave", "Grip", "HEAVE"), pool=2), "saito")
    bench.do(Help(), "brace")
    assert (
        bench.view().proposal.gathered == "1 + Strongback + Heave + Grip + 2 pool + Brace = 7 dice"
    )
    assert len(one(bench.do(Roll()), "rolled").faces) == 7


@pytest.mark.parametrize(
    ("seat", "asked", "reason"),
    [
        ("saito", {"tags": ("Heave",)}, "belongs to Strongback"),
        ("saito", {"tags": ("Shooting",)}, "It is Costich's"),
        ("saito", {"trait": "Keen"}, "It is Costich's. Saito can use Debauchee"),
        ("saito", {"trait": "Strongback", "tags": ("Witty",)}, "belongs to Debauchee"),
        ("braugher", {"trait": "Company Employee", "tags": ("Drive",)}, "locked for Braugher"),
    ],
)
def test_trait_and_tags(seat, asked, reason):
    bench = Bench()
    assert reason in bench.refused(Propose(**asked), seat)
    bench.do(Propose(trait="Pilot", tags=("Drive",)), "brace")


@pytest.mark.parametrize("hits", [0, 3])
def test_pool_dice(hits):
    bench = Bench()
    bench.roll("saito", hits, pool=3, difficulty=3)
    assert bench["saito"].pool == 4
    assert "Use up to 4" in bench.refused(Propose(pool=5), "saito")
    assert bench.refused(Propose(pool=-1), "saito")


@pytest.mark.parametrize(("hits", "left"), [(0, 7), (2, 7), (3, 6)])
def test_helping(hits, left):
    bench = Bench()
    bench.foes(3)
    bench.roll("saito", hits, helpers=("brace", "brace"))
    assert (bench["brace"].pool, bench["brace"].health) == (left, 10)
    assert bench["brace"].backed == {"saito": 1}


def test_why_no_help():
    bench = Bench()
    bench.do(do.Overrule(what="pool", character="brace", value=0))
    bench.do(Propose(), "saito")
    assert "no pool dice" in bench.refused(Help(), "brace")
    assert "their own roll" in bench.refused(Help(), "saito")


def test_amending_keeps_helpers_and_a_die_can_be_taken_back():
    bench = Bench()
    bench.do(Propose(), "saito")
    bench.do(Help(), "brace")
    bench.do(Propose(pool=1), "saito")
    assert bench.state.waiting.helpers == ("brace",)
    bench.do(Help(give=False), "brace")
    assert bench.state.waiting.dice == 2


def test_cancel():
    bench = Bench()
    bench.do(Propose(pool=4), "saito")
    assert "Saito's" in bench.refused(Cancel(), "brace")
    assert "Saito's" in bench.refused(Roll(), "brace")
    bench.do(Cancel(), "saito")
    assert (bench.state.waiting, bench["saito"].pool) == (None, 7)


def test_physical_dice():
    bench = Bench()
    bench.do(Propose(pool=2), "saito")
    for wrong in (Roll(faces=(2, 4)), Roll(faces=(2, 4, 7)), Roll(hits=4), Roll(hits=-1)):
        assert "3 dice" in bench.refused(wrong, "saito")
    assert "2 hits" in bench.refused(Roll(faces=(2, 4, 5), hits=3), "saito")
    rolled = one(bench.do(Roll(faces=(2, 4, 5)), "saito"), "rolled")
    assert (rolled.hits, rolled.entered) == (2, True)


def test_solo_play_takes_physical_dice_only_if_chosen():
    for answer in ("no", "yes"):
        bench = Bench("solo", as_="saito", physical_dice=answer)
        bench.do(Propose(), "saito")
        if answer == "no":
            assert "not set up" in bench.refused(Roll(hits=1), "saito")
        else:
            assert bench.do(Roll(hits=1), "saito")[0].entered


def test_repeating_a_roll_repeats_its_faces():
    def faces(pool):
        bench = Bench(seed=5)
        bench.do(Propose(pool=7), "saito")
        bench.do(Cancel())
        bench.do(Propose(pool=pool), "saito")
        return one(bench.do(Roll()), "rolled").faces

    assert faces(6)[:4] == faces(3)


def test_a_roll_that_cannot_reach_the_difficulty_is_warned_of():
    bench = Bench()
    bench.do(Propose(difficulty=4), "saito")
    assert "cannot reach 4" in bench.view().proposal.warning
    assert "2 (easy) to 5" in bench.refused(Propose(difficulty=9), "saito")


def test_dice_mode_has_every_sheet_and_no_story():
    bench = Bench("dice")
    assert len(game().views.vocabulary(bench.state).rollers) == 6
    bench.do(Propose(trait="Target"), "johanesson")
    rolled = one(bench.do(Roll()), "rolled")
    assert (rolled.difficulty, rolled.passed) == (None, None)
    assert bench.refused(do.Go())
