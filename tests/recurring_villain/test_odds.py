from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from narrator.core.moves import Propose, Roll
from narrator.core.phrasing import percent
from narrator.games.recurring_villain.rules.commands import Buy
from narrator.games.recurring_villain.rules.odds import Hand, contest_odds, exact_odds
from tests.recurring_villain.playing import Playing


@cache
def throws(dice, target):
    return Counter(sum(f >= target for f in faces) for faces in product(range(1, 7), repeat=dice))


def enumerated(attack, defense, least_margin):
    """Every face of every die, through ten throws."""
    total, still_tied = Fraction(0), Fraction(1)
    for ties in range(10):
        margins = Counter()
        sides = (throws(h.dice, min(6, h.target + ties)).items() for h in (attack, defense))
        for (hits, ways), (blocks, other_ways) in product(*sides):
            margins[hits - blocks] += Fraction(ways * other_ways, 6 ** (attack.dice + defense.dice))
        total += still_tied * sum(p for margin, p in margins.items() if margin >= least_margin)
        still_tied *= margins[0]
    return total


@pytest.mark.parametrize("dice", [(1, 1), (2, 5), (4, 4), (6, 3)])
def test_odds_agree_with_exact_enumeration(dice):
    for target, other, to_wound in product(range(1, 7), range(1, 7), (1, 2, 4, 7)):
        attack, defense = Hand(dice[0], target), Hand(dice[1], other)
        odds = exact_odds(attack, defense, to_wound)
        assert odds.win == pytest.approx(enumerated(attack, defense, 1), abs=1e-12)
        assert odds.wound == pytest.approx(enumerated(attack, defense, to_wound), abs=1e-12)


def test_the_dice_fall_as_the_odds_say():
    wounds = 0
    for seed in range(600):
        game = Playing("table", seed, crew="mara")
        game.set("villain", wounds=1)
        game.do("mara", Buy(trait="Grapnel"), Propose(trait="Grapnel"))
        expected = contest_odds(game.state, game.state.waiting).wound
        game.do("mara", Roll())
        wounds += game.last("rolled").outcome == "wound"
    assert wounds / 600 == pytest.approx(expected, abs=0.06)


def test_a_choice_shows_what_buying_changes():
    choice = Playing("solo").view().choices[0]
    assert choice.label == "Buy 1 rank of Grapnel and attack Vesper"
    assert choice.hint == "5 dice at 3+, 87% to wound (from 50%); Defense 4 to 3"


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(p) for p in (0, 0.001, 0.999, 1)] == ["0%", "under 1%", "over 99%", "100%"]
