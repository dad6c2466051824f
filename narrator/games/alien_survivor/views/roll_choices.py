"""The solo player's choices at an obstacle, and while a roll waits."""

from dataclasses import replace

from narrator.core.fiction import find
from narrator.core.moves import Cancel, Help, Roll
from narrator.core.phrasing import capital
from narrator.core.view import Choice
from narrator.english.templates import filled
from narrator.games.alien_survivor.director.crewmates import may_step_in
from narrator.games.alien_survivor.director.tactics import blows_against, handiest
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.approaches import Attempt, attempts, foe_at_hand
from narrator.games.alien_survivor.rules.battle import lethal
from narrator.games.alien_survivor.rules.favours import unasked
from narrator.games.alien_survivor.rules.ideas import fitting_edges
from narrator.games.alien_survivor.rules.obstacles import why_no_way_around
from narrator.games.alien_survivor.rules.odds import chance_of
from narrator.games.alien_survivor.rules.roll_setup import difficulty_of, why_no_help
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting
from narrator.games.alien_survivor.views.proposals import dice_count, odds, odds_of
from narrator.games.alien_survivor.views.sheet_choices import leaving, revealing, secret_die
from narrator.games.alien_survivor.views.travel_choices import choice

GOOD_ODDS = 0.7
HINT_WIDTH = 72


def _varied(found: list[Attempt], count: int) -> list[Attempt]:
    """The best of each trait before a second of any."""
    firsts = list({attempt.trait: attempt for attempt in reversed(found)}.values())
    ranked = sorted(found, key=lambda a: a not in firsts)
    return sorted(ranked[:count], key=lambda attempt: -attempt.dice)


def _hint(attempt: Attempt, chances: str, way: str = "") -> str:
    """On one line: first the odds are cut short, and then the tags."""
    named = f"{way}{' + '.join((attempt.trait, *attempt.tags))}"
    hints = [f"{named}: {chances}", f"{named}: {chances.rpartition(', ')[2]}"]
    short = f"{way}{attempt.trait}, {dice_count(attempt.dice)}: {chances.rpartition(', ')[2]}"
    return next((hint for hint in hints if len(hint) <= HINT_WIDTH), short)


def _led_by(lead: str, label: str) -> str:
    return f"{lead}{label[:1].lower()}{label[1:]}" if lead else label


def tries(state: State, me: Member, obstacle: Obstacle, count: int, lead: str = "") -> list[Choice]:
    """`count` of them on the usual route, and one on each other."""
    found, several = [], len(obstacle.routes) > 1
    for route_id in obstacle.routes:
        route = state.route(obstacle, route_id)
        difficulty = difficulty_of(state, obstacle, route_id, foe_at_hand(obstacle))
        wanted = max(1, count - several) if route_id == obstacle.routes[0] else 1
        for attempt in _varied(attempts(state, me, obstacle, route_id), wanted):
            way = f"{capital(route.label)}. " if several and route.label else ""
            hint = _hint(attempt, odds(route.test, attempt.dice, difficulty, me.health), way)
            label = _led_by(lead, attempt.label)
            found.append(choice(label, me.id, attempt.request(), hint))
    return found


def at_the_obstacle(state: State, me: Member, obstacle: Obstacle) -> list[Choice]:
    around = _going_around(state, me, obstacle)
    if obstacle.failures and obstacle.last:
        hint = f"{state.name(obstacle.last[0])} takes a condition"
        push = choice("Push through anyway", me.id, do.PushThrough(), hint, "push through")
        return [push, *tries(state, me, obstacle, 2, "Try again: "), *around]
    ways = [*tries(state, me, obstacle, 3), *_handing_over(state, me, obstacle)]
    if obstacle.way_out:
        return [*leaving(state, me.id), *ways]
    too_risky = obstacle.toward and me.health <= obstacle.difficulty
    return [*around, *ways] if too_risky else [*ways, *around]


def _going_around(state: State, me: Member, obstacle: Obstacle) -> list[Choice]:
    if why_no_way_around(state, obstacle):
        return []
    cues = ("go around", "another way", "give up", "leave it", "skip it", "walk on")
    if state.content.kinds[obstacle.kind].optional:
        return [choice("Leave it, and go on as you are", me.id, do.GoAround(), "", *cues)]
    hint = "no condition, but a square out of your way"
    return [choice("Find another way around", me.id, do.GoAround(), hint, *cues)]


def _handing_over(state: State, me: Member, obstacle: Obstacle) -> list[Choice]:
    others = [other for other in state.living if other.id != me.id and not other.separated]
    if not others or obstacle.asked or obstacle.abandoned:
        return []
    other = handiest(state, obstacle, others)
    name, risky = state.name(other.id), state.route(obstacle).test in ("battle", "dash")
    label = f"Shout for {name} to take this one" if risky else f"Let {name} try"
    hint = f"{name} has {other.health} Health, and may refuse" if risky else f"the risk is {name}'s"
    return [choice(label, me.id, do.HandOver(to=other.id), hint, f"let {name}", f"send {name}")]


def in_a_duel(state: State, me: Member) -> list[Choice]:
    assert state.duel
    blows = _varied(blows_against(state, me), 3)
    found = [
        choice(
            blow.label, me.id, blow.request(), _hint(blow, odds("duel", blow.dice, None, me.health))
        )
        for blow in blows
    ]
    return [*found, choice("Stand down", me.id, do.StandDown(), "", "stand down")]


def my_roll(state: State, me: Member, waiting: Waiting) -> list[Choice]:
    """Nobody spends the player's pool for them."""
    action = waiting.request.action
    own = action if len(action) <= HINT_WIDTH else f"{action[: HINT_WIDTH - 1]}…"
    if state.terms.physical_dice:
        own = "or give the faces or hits of your own dice"
    found = [
        choice(f"Roll {dice_count(waiting.dice)}", me.id, Roll(), own),
        *edges(state, me.id, waiting),
        *_pool(state, me, waiting),
    ]
    if unasked(state):
        found.append(choice("Ask for help", me.id, do.AskHelp(), "", "help me", "ask for help"))
    found += secret_die(state, me)
    found += revealing(state, me) if lethal(state, waiting) else []
    cues = ("never mind", "something else", "change approach")
    return [*found, choice("Change approach", me.id, Cancel(), "", *cues)]


def edges(state: State, seat: str, waiting: Waiting) -> list[Choice]:
    idea, obstacle = waiting.request.idea, state.obstacle
    if idea and idea.edge:
        held = find(state.fiction, idea.edge, "edge")
        return [choice(f"Save the edge: {held.name}", seat, do.UseEdge())] if held else []
    if not (obstacle and waiting.at_obstacle and (waiting.difficulty or 0) > 1):
        return []
    foe = state.foe(waiting.request.foe) if waiting.request.foe else foe_at_hand(obstacle)
    hint = odds_of(state, replace(waiting, difficulty=(waiting.difficulty or 0) - 1))
    return [
        choice(f"Use the edge: {edge.name}", seat, do.UseEdge(name=edge.name), hint)
        for edge in fitting_edges(state, waiting.test, foe)
    ]


def _pool(state: State, me: Member, waiting: Waiting) -> list[Choice]:
    """One more die, enough for good odds, and one fewer."""
    request, left = waiting.request, me.pool - waiting.request.pool
    good = (
        n
        for n in range(2, left)
        if chance_of(waiting.difficulty or 3, waiting.dice + n) >= GOOD_ODDS
    )
    steps = [step for step in dict.fromkeys((1, next(good, left))) if 0 < step <= left]
    found = []
    for step in [*steps, *([-1] if request.pool else [])]:
        label = f"Add {dice_count(step)} from your pool" if step > 0 else "Put a pool die back"
        amended = request.model_copy(update={"pool": request.pool + step})
        hint = f"{odds_of(state, waiting, step)}; leaves {left - step}"
        found.append(choice(label, me.id, amended, hint))
    return found


def their_roll(state: State, me: Member, waiting: Waiting) -> list[Choice]:
    """A crewmate is about to roll: help, step in or hold back."""
    name, obstacle = state.name(waiting.character), state.obstacle
    stay = f"Leave it to {name}" if me.alive else f"Leave {name} to it"
    hint = f"{dice_count(waiting.dice)}: {odds_of(state, waiting)}"
    cues = ("hold back", "stay back", "do nothing", "wait", "watch")
    holding = choice(stay, me.id, Help(give=False), hint, *cues)
    helping = [] if why_no_help(state, me, waiting) else [_helping(state, me, waiting)]
    stepping = []
    if obstacle and may_step_in(state, waiting):
        stepping = tries(state, me, obstacle, 2, f"Step in for {name}: ")
    found = [*helping, *stepping, holding] if helping else [holding, *stepping]
    return [*leaving(state, me.id), *found] if obstacle and obstacle.way_out else found


def _helping(state: State, me: Member, waiting: Waiting) -> Choice:
    name, turn = state.name(waiting.character), sum(m.rolls for m in state.crew.values())
    details = list(state.content.phrases.hauntings)
    if me.alive:
        suited = (
            attempts(state, me, state.obstacle, state.obstacle.routes[0]) if state.obstacle else []
        )
        ways = [state.content.approaches.get(attempt.approach) for attempt in suited[:4]]
        details = [way.help for way in ways if way and way.help]
    detail = filled(details[turn % len(details)] if details else "Help {name}", {"name": name})
    hint = f"one of your {me.pool} dice: {odds_of(state, waiting, 1)}"
    label = _led_by(f"Help {name}: ", detail) if details else detail
    return choice(label, me.id, Help(detail=detail), hint, "help", "give a die", "assist")
