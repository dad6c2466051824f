"""The rules of the sheet, one function each."""

from collections.abc import Iterable

from narrator.games.recurring_villain.state import (
    LEAST_STAT,
    MOST_RANK,
    MOST_STAT,
    Ending,
    Fighter,
    Stance,
    Stat,
    State,
    Trait,
)

SIDES = 6
MOST_TIES = 10
MOST_ROUNDS = 12
SCENE_WOUNDS = 2
TRAITS_OF_A_KIND = 3
STAT_OF: dict[Stance, Stat] = {"attack": "offense", "defend": "defense"}
OPPOSITE: dict[Stance, Stance] = {"attack": "defend", "defend": "attack"}


def dice_pool(fighter: Fighter, stance: Stance, trait: Trait | None) -> int:
    return fighter.stat(STAT_OF[stance]) + (trait.rank if trait else 0)


def target_number(fighter: Fighter, stance: Stance) -> int:
    return min(SIDES, max(fighter.stat(STAT_OF[OPPOSITE[stance]]), fighter.wounds))


def target_after_ties(target: int, ties: int) -> int:
    return min(SIDES, target + ties)


def successes(faces: Iterable[int], target: int) -> int:
    return sum(face >= target for face in faces)


def margin(attack_successes: int, defense_successes: int) -> int:
    return attack_successes - defense_successes


def rolled_again(by_margin: int, earlier_ties: int) -> bool:
    return by_margin == 0 and earlier_ties + 1 < MOST_TIES


def attacker_wins(by_margin: int) -> bool:
    """So the last tie goes to the defender."""
    return by_margin > 0


def margin_to_wound(defender: Fighter, quick: bool) -> int:
    return (defender.scene_wounds if quick else defender.wounds) + 1


def growth_from_failure(loser: Fighter, stance: Stance) -> int:
    return min(MOST_STAT, loser.stat(STAT_OF[stance]) + 1)


def ranks_affordable(fighter: Fighter, trait: Trait, pay: Stat) -> int:
    return min(fighter.stat(pay) - LEAST_STAT, MOST_RANK - trait.rank)


def buy_ranks(fighter: Fighter, name: str, pay: Stat, ranks: int) -> Fighter:
    rank = next(trait.rank for trait in fighter.traits if trait.name == name)
    return fighter.with_trait(name, rank=rank + ranks).but(**{pay: fighter.stat(pay) - ranks})


def villain_flees(fighter: Fighter) -> bool:
    return fighter.side == "villain" and fighter.scene_wounds >= SCENE_WOUNDS and not fighter.out


def minion_dies(fighter: Fighter) -> bool:
    return fighter.side == "minion" and (fighter.scene_wounds >= SCENE_WOUNDS or fighter.out)


def may_return(minion: Fighter) -> bool:
    return not minion.out


def heals(fighter: Fighter, scene: int) -> bool:
    took_part = fighter.side != "villain" or fighter.last_scene == scene
    return fighter.wounds > 0 and not fighter.out and took_part


def heroes_attack(round_number: int) -> bool:
    return round_number % 2 == 1


def yet_to_attack(state: State) -> list[Fighter]:
    side = state.standing if heroes_attack(state.round) else state.foes
    return [fighter for fighter in side if fighter.id not in state.acted] if state.round else []


def scene_ends(state: State) -> bool:
    return not state.foes or (state.round >= MOST_ROUNDS and not yet_to_attack(state))


def game_ends(state: State) -> Ending | None:
    if state.villain.out:
        return "victory"
    return None if state.standing else "defeat"


def can_wound(hero: Fighter, foe: Fighter, quick: bool) -> bool:
    """Whether any roll could, with the ranks and unused traits that the hero has now."""
    best = max(dice_pool(hero, "attack", trait) for trait in (None, *hero.ready("attack")))
    return best >= margin_to_wound(foe, quick)
