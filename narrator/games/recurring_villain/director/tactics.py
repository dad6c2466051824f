"""How the program fights: for foes, for companions, and as the first choice offered."""

from collections.abc import Iterator
from dataclasses import dataclass

from narrator.core.moves import Move, Propose, Roll
from narrator.core.seats import NARRATOR
from narrator.games.recurring_villain.rules import odds, sheet
from narrator.games.recurring_villain.rules.commands import Buy, Threaten
from narrator.games.recurring_villain.state import Fighter, Stance, Stat, State, Trait

GOOD_ENOUGH = 0.8
WORTH_A_POINT = 0.02
STAT_KEPT = 4  # what the villain holds back until the fight is to the finish
BLOOD_IN_THE_WATER = 4  # a hero's Wounds
LAST_PATIENT_SCENE = 9


@dataclass(frozen=True, slots=True)
class Plan:
    """An attack, and the ranks to buy first."""

    trait: str | None
    buys: tuple[Buy, ...]
    after: Fighter
    chance: float


def plan_attack(state: State, attacker: Fighter, defender: Fighter, *, buying: bool = True) -> Plan:
    """The cheapest attack that is likely to wound, or else nearly the likeliest."""
    traits: list[Trait | None] = [*sorted(attacker.ready("attack"), key=lambda trait: trait.rank)]
    plans = [
        plan
        for trait in traits or [None]
        for plan in plans_with(state, attacker, trait.name if trait else None, defender)
        if buying or not plan.buys
    ]
    return cheapest(plans)


def cheapest(plans: list[Plan]) -> Plan:
    best = max(plan.chance for plan in plans)
    if best == 0:  # out of reach for now, so save up for it
        return max(plans, key=lambda p: sheet.dice_pool(p.after, "attack", p.after.trait(p.trait)))
    enough = min(GOOD_ENOUGH, best * (1 - WORTH_A_POINT))
    return max((p for p in plans if p.chance >= enough), key=lambda plan: plan.after.defense)


def plans_with(state: State, attacker: Fighter, name: str | None, foe: Fighter) -> Iterator[Plan]:
    """Spending no Defense, then a point more each time. Each lowers the attack's target."""
    bought: dict[str, int] = {}
    while True:
        chance = odds.attack_odds(attacker, attacker.trait(name), foe, state.quick).wound
        buys = tuple(Buy(trait=trait, ranks=ranks) for trait, ranks in bought.items())
        yield Plan(name, buys, attacker, chance)
        open_traits = [t for t in attacker.traits if sheet.ranks_affordable(attacker, t, "defense")]
        if not open_traits:
            return
        trait = max(open_traits, key=lambda t: (t.name == name, t.stance == "attack", t.rank))
        bought[trait.name] = bought.get(trait.name, 0) + 1
        attacker = sheet.buy_ranks(attacker, trait.name, "defense", 1)


def attack_moves(hero: Fighter, plan: Plan, foe: Fighter) -> tuple[Move, ...]:
    request = Propose(stance="attack", trait=plan.trait, foe=foe.id)
    return tuple(Move(hero.id, command) for command in (*plan.buys, request, Roll()))


def best_defense(hero: Fighter) -> Propose:
    trait = odds.best_trait(hero, "defend")
    return Propose(stance="defend", trait=trait.name if trait else None)


def hero_move(state: State, hero: Fighter, *, buying: bool) -> Move:
    """One step at a time. After a purchase, what is left of the plan is still the cheapest."""
    if state.threat:
        return Move(hero.id, best_defense(hero))
    foe = state.foes[0]
    return attack_moves(hero, plan_attack(state, hero, foe, buying=buying), foe)[0]


def foe_move(state: State, foe: Fighter) -> Move:
    """Pick on whoever is easiest to wound, and among those on whoever hurt this foe last."""
    trait = odds.best_trait(foe, "attack")
    hated = foe.grudge.hero if foe.grudge else None
    hero = max(
        state.standing,
        key=lambda h: (round(odds.attack_odds(foe, trait, h, state.quick).wound, 1), h.id == hated),
    )
    if hero.wounds >= BLOOD_IN_THE_WATER or state.scene > LAST_PATIENT_SCENE:
        plan = plan_attack(state, foe, hero)
        if plan.buys:
            return Move(NARRATOR, plan.buys[0].model_copy(update={"who": foe.id}))
    return Move(NARRATOR, Threaten(foe=foe.id, hero=hero.id))


def lesson(state: State) -> Move | None:
    """The villain comes to each meeting with one more rank, a guard and a weapon by turns."""
    villain = state.villain
    if not villain.present or state.round != 1 or state.acted or state.waiting:
        return None
    stance: Stance = "attack" if villain.ranks % 2 else "defend"
    pay: Stat = "defense" if villain.defense >= villain.offense else "offense"
    trait = min(villain.ready(stance), key=lambda trait: trait.rank, default=None)
    if villain.ranks >= villain.meetings - 1 or villain.stat(pay) <= STAT_KEPT or not trait:
        return None
    if not sheet.ranks_affordable(villain, trait, pay):
        return None
    return Move(NARRATOR, Buy(who=villain.id, trait=trait.name, pay=pay))
