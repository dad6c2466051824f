"""The two sides of an opposed roll, and its exact odds."""

from dataclasses import dataclass
from functools import cache
from math import comb

from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import Contest, Fighter, Stance, State, Trait


@dataclass(frozen=True, slots=True)
class Hand:
    dice: int
    target: int

    def after(self, ties: int) -> "Hand":
        return Hand(self.dice, sheet.target_after_ties(self.target, ties))

    def __str__(self) -> str:
        return f"{self.dice} {'die' if self.dice == 1 else 'dice'} at {self.target}+"


@dataclass(frozen=True, slots=True)
class Odds:
    """The attacker's chances, ties and their rerolls included."""

    win: float
    wound: float


def hand(fighter: Fighter, stance: Stance, trait: Trait | None) -> Hand:
    return Hand(sheet.dice_pool(fighter, stance, trait), sheet.target_number(fighter, stance))


@cache
def _spread(held: Hand) -> tuple[float, ...]:
    """The chance of each number of successes."""
    hit, dice = (sheet.SIDES + 1 - held.target) / sheet.SIDES, held.dice
    return tuple(comb(dice, k) * hit**k * (1 - hit) ** (dice - k) for k in range(dice + 1))


@cache
def exact_odds(attack: Hand, defense: Hand, to_wound: int, ties: int = 0) -> Odds:
    win = wound = again = 0.0
    for attack_hits, attack_chance in enumerate(_spread(attack.after(ties))):
        for defense_hits, defense_chance in enumerate(_spread(defense.after(ties))):
            chance, margin = attack_chance * defense_chance, sheet.margin(attack_hits, defense_hits)
            again += chance * sheet.rolled_again(margin, ties)
            win += chance * sheet.attacker_wins(margin)
            wound += chance * (margin >= to_wound)
    if not again:
        return Odds(win, wound)
    later = exact_odds(attack, defense, to_wound, ties + 1)
    return Odds(win + again * later.win, wound + again * later.wound)


def best_trait(fighter: Fighter, stance: Stance) -> Trait | None:
    """Traits of one rank take turns, from meeting to meeting."""
    ready = fighter.ready(stance)
    best = [trait for trait in ready if trait.rank == max(other.rank for other in ready)]
    return best[(fighter.meetings - 1) % len(best)] if best else None


def attack_odds(attacker: Fighter, trait: Trait | None, defender: Fighter, quick: bool) -> Odds:
    """Against the defender's best trait."""
    defense = hand(defender, "defend", best_trait(defender, "defend"))
    to_wound = sheet.margin_to_wound(defender, quick)
    return exact_odds(hand(attacker, "attack", trait), defense, to_wound)


def foe_trait(state: State, contest: Contest) -> Trait | None:
    foe = state.fighters[contest.foe]
    if contest.stance == "defend" and state.threat:
        return foe.trait(state.threat.trait)
    return best_trait(foe, sheet.OPPOSITE[contest.stance])


def hands(state: State, contest: Contest) -> tuple[Hand, Hand]:
    """The hero's and the foe's, before any tie."""
    hero, foe = state.fighters[contest.hero], state.fighters[contest.foe]
    own = hand(hero, contest.stance, hero.trait(contest.trait))
    return (
        Hand(own.dice + bool(contest.edge), own.target),
        hand(foe, sheet.OPPOSITE[contest.stance], foe_trait(state, contest)),
    )


def to_wound(state: State, contest: Contest) -> int:
    defender = contest.foe if contest.stance == "attack" else contest.hero
    return sheet.margin_to_wound(state.fighters[defender], state.quick)


def contest_odds(state: State, contest: Contest) -> Odds:
    own, other = hands(state, contest)
    attack, defense = (own, other) if contest.stance == "attack" else (other, own)
    return exact_odds(attack, defense, to_wound(state, contest), contest.ties)
