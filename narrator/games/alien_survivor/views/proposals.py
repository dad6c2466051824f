"""A waiting roll in words: its dice, its exact odds and its stakes."""

from narrator.core.phrasing import percent
from narrator.core.text import counted
from narrator.core.view import Proposal
from narrator.games.alien_survivor.content_shapes import Test
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.battle import hurts, lethal, stepping_in
from narrator.games.alien_survivor.rules.odds import chance_of
from narrator.games.alien_survivor.state import State, Waiting

_AIMS = {
    ideas.KILL: "kill {foe}",
    ideas.DRIVE_OFF: "drive {foe} off",
    ideas.TALK_DOWN: "talk {foe} down",
    ideas.CAPTURE: "take {foe} alive",
    ideas.SURRENDER: "surrender to {foe}, on terms that spare the others",
    ideas.SLIP_PAST: "get clear of {foe}",
    ideas.TAKE: "take {goal}",
    ideas.HOLD_OFF: "hold {foe} off for the others",
    ideas.PREPARE: "prepare {goal}",
    ideas.PRESS: "make {goal} talk",
}


def dice_count(dice: int) -> str:
    return counted(dice, "die", "dice")


def odds(test: Test, dice: int, difficulty: int | None, health: int, who: str = "") -> str:
    """`who` takes the risk, if it is not the reader."""
    if difficulty is None:
        return f"~{dice / 2:g} hits"
    passing = percent(chance_of(difficulty, dice))
    if test == "hurdle":
        return f"{passing} to pass" if dice >= difficulty else "too few to pass"
    roller, s = (who, "s") if who else ("you", "")
    unhurt = f"{passing} unhurt" if dice >= difficulty else f"{roller} will be hurt"
    if difficulty >= health:
        return f"{unhurt}, {percent(death_chance(dice, difficulty, health))} that {roller} die{s}"
    toll = sum(1 - chance_of(hits, dice) for hits in range(1, difficulty + 1))
    if dice < difficulty:
        return f"{roller} will lose ~{toll:.1f} Health"
    return f"{unhurt}, {roller} lose{s} ~{toll:.1f} Health"


def death_chance(dice: int, difficulty: int, health: int) -> float:
    return 1 - chance_of(difficulty - health + 1, dice)


def odds_of(state: State, waiting: Waiting, more_dice: int = 0) -> str:
    health = state.crew[waiting.character].health
    who = "" if waiting.character == state.player else state.name(waiting.character)
    return odds(waiting.test, waiting.dice + more_dice, waiting.difficulty, health, who)


def proposal(state: State, waiting: Waiting) -> Proposal:
    return Proposal(
        character=waiting.character,
        request=waiting.request,
        helpers=waiting.helpers,
        dice=waiting.dice,
        difficulty=waiting.difficulty,
        gathered=_gathered(state, waiting),
        odds=odds_of(state, waiting),
        stakes=_in_whose_place(state, waiting) + _idea(state, waiting) + _stakes(state, waiting),
        warning=_warning(state, waiting),
        lethal=lethal(state, waiting) or _deadly_duel(state, waiting),
    )


def _gathered(state: State, waiting: Waiting) -> str:
    request = waiting.request
    parts = [
        "1",
        request.trait,
        *request.tags,
        request.pool and f"{request.pool} pool",
        *(state.name(helper) for helper in waiting.helpers),
        waiting.secret_die and "secret",
    ]
    if not any(parts[1:]):
        return "1 die, with no trait"
    return f"{' + '.join(str(part) for part in parts if part)} = {dice_count(waiting.dice)}"


def _in_whose_place(state: State, waiting: Waiting) -> str:
    obstacle = state.obstacle if waiting.at_obstacle else None
    if not (obstacle and obstacle.facing and stepping_in(obstacle, waiting)):
        return ""
    return f"{state.name(waiting.character)} steps in for {state.name(obstacle.facing)}. "


def aim_in_words(state: State, waiting: Waiting) -> str:
    """Ends "The aim is to ...". Empty with no aim."""
    idea, obstacle = waiting.request.idea, state.obstacle
    if idea is None or not idea.aim:
        return ""
    at_hand = foe_at_hand(obstacle) if obstacle else None
    foe_id = waiting.request.foe or (at_hand.id if at_hand else None)
    foe = state.foe_name(foe_id, article=True) if foe_id else ""
    goal = state.name(idea.goal) if idea.aim == ideas.PRESS else idea.goal or "it"
    return _AIMS[idea.aim].format(foe=foe, goal=goal)


def _idea(state: State, waiting: Waiting) -> str:
    aim, idea = aim_in_words(state, waiting), waiting.request.idea
    edge = f"Edge: {idea.edge}, so the difficulty is {waiting.difficulty}. " if idea else ""
    return (f"Aim: {aim}. " if aim else "") + (edge if idea and idea.edge else "")


def _stakes(state: State, waiting: Waiting) -> str:
    name, foe = state.name(waiting.character), waiting.request.foe
    obstacle = state.obstacle if waiting.at_obstacle else None
    short = f"Each hit short of {waiting.difficulty} costs {name} 1 Health."
    if waiting.test == "duel" and foe:
        return f"Each hit costs {state.name(foe)} 1 Health."
    if waiting.test == "drive":
        return "Each hit carries the crew one square, and then the vehicle is lost."
    if waiting.test == "battle" and foe:
        return f"Each hit wears {state.foe_name(foe, article=True)} down by 1. {short}"
    if waiting.test == "dash":
        gain = "A success shows the next square." if obstacle and obstacle.toward else ""
        return f"{gain or 'One roll gets the crew through.'} {short}"
    if (idea := waiting.request.idea) and idea.aim == ideas.PREPARE:
        risk = state.content.conditions[idea.risk].name
        return f"{waiting.difficulty} hits earn it as an edge. A failure leaves {name} {risk}."
    if idea and idea.aim == ideas.PRESS:
        return f"{waiting.difficulty} hits bring out any secret. There is one try a scene."
    if not obstacle:
        return "The narrator says what a failure costs." if waiting.difficulty else ""
    squares = state.route(obstacle, waiting.request.stance).squares
    gain = f"A success skips {squares} squares ahead. " if squares else ""
    if obstacle.failures:
        return f"{gain}A second failure gets the crew through, but {name} takes a condition."
    return f"{gain}A failure means a condition, another way or one more try."


def _deadly_duel(state: State, waiting: Waiting) -> bool:
    duel, other = state.duel, state.crew.get(waiting.request.foe or "")
    if not duel or not other:
        return False
    return waiting.dice >= other.health or (duel.hits or 0) >= state.crew[duel.target].health


def _warning(state: State, waiting: Waiting) -> str:
    member, difficulty = state.crew[waiting.character], waiting.difficulty or 0
    warnings = []
    if waiting.dice < difficulty:
        anyway = f", so {state.name(member.id)} will be hurt" if hurts(waiting) else ""
        warnings.append(f"{dice_count(waiting.dice)} cannot reach {difficulty}{anyway}.")
    if lethal(state, waiting):
        needed = counted(difficulty - member.health + 1, "hit")
        warnings.append(f"This roll can kill {state.name(member.id)}, who needs {needed} to live.")
    return " ".join(warnings)
