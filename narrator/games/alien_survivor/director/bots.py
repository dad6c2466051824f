"""Bots in the solo player's seat."""

from collections.abc import Sequence
from dataclasses import dataclass

from narrator.core.fiction import of_kind
from narrator.core.moves import Command, Help, Move, Propose, Roll
from narrator.games.alien_survivor.director.crewmates import last_act, may_step_in
from narrator.games.alien_survivor.director.pacing import WORN_DOWN
from narrator.games.alien_survivor.director.tactics import gathered, handiest
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.advancement import may_advance, unused_bullets
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.battle import hurts, lethal
from narrator.games.alien_survivor.rules.chance import whim
from narrator.games.alien_survivor.rules.refresh import may_refresh
from narrator.games.alien_survivor.rules.roll_setup import why_no_help
from narrator.games.alien_survivor.rules.secrets import keeps_a_secret
from narrator.games.alien_survivor.rules.sheets import locked_tags
from narrator.games.alien_survivor.rules.travel import cornered, open_ways
from narrator.games.alien_survivor.state import Member, Obstacle, State, Waiting
from narrator.games.alien_survivor.views.solo_choices import solo_choices
from narrator.games.alien_survivor.views.travel_choices import rest_ahead


@dataclass(frozen=True, slots=True)
class Style:
    helps: float  # the chance of giving a die
    steps_in: float  # the chance of taking a blow that cannot kill them
    dies_for_others: bool = False
    passes_the_risk: bool = False
    seeks_edges: bool = False


TEMPERS = {
    "steady": Style(helps=0.35, steps_in=0.1),
    "selfish": Style(helps=0, steps_in=0, passes_the_risk=True),
    "selfless": Style(helps=1, steps_in=0.3, dies_for_others=True),
    "resourceful": Style(helps=0.35, steps_in=0.1, seeks_edges=True),
}
STYLES = (*TEMPERS, "first", "random")


def bot(state: State, style: str) -> Sequence[Move]:
    """`first` always takes choice 1, and `random` any choice."""
    assert state.player
    chance = whim(state.terms.seed, "bot", state.clock)
    if style in TEMPERS:
        return [
            Move(state.player, _command(state, state.crew[state.player], TEMPERS[style], chance))
        ]
    choices = solo_choices(state)
    return choices[int(chance * len(choices)) if style == "random" else 0].moves


def _command(state: State, me: Member, style: Style, chance: float) -> Command:
    if me.dying:
        return last_act(state, me)
    if state.fate == "undecided":
        return do.ChooseFate(fate="ghost")
    if state.reserve_offered:
        return do.AnswerReserve()
    if me.advances:
        locked = locked_tags(state, me)
        return do.Unlock(tag=locked[int(chance * len(locked))][1])
    if state.obstacle and state.obstacle.way_out:
        return do.Leave()
    if style.seeks_edges and (edge := _for_an_edge(state, me)):
        return edge
    if state.waiting and state.waiting.character == me.id:
        return _my_roll(state, me, state.waiting)
    if state.waiting:
        return _their_roll(state, me, state.waiting, style, chance)
    if state.obstacle:
        return _my_obstacle(state, me, state.obstacle, style)
    return _moving_on(state, me, chance)


def _for_an_edge(state: State, me: Member) -> Command | None:
    """The easiest scheme in every lull, and an edge in every roll that can take one."""
    waiting = state.waiting
    if not (waiting or state.obstacle) and me.alive and ideas.may_prepare(state):
        name = f"plan {state.scene.number}"
        return do.Scheme(goal=name, difficulty=ideas.SCHEME_DIFFICULTY.least, approach="trick")
    if not waiting or waiting.character != me.id or not waiting.at_obstacle:
        return None
    if waiting.request.idea or (waiting.difficulty or 0) < 2:
        return None
    held = [edge.name for edge in of_kind(state.fiction, "edge")]
    names = held if ideas.IMPROVISE in state.scene.ideas else ["the scenery"]
    return do.UseEdge(name=names[0]) if names else None


def _my_roll(state: State, me: Member, waiting: Waiting) -> Command:
    if lethal(state, waiting) and keeps_a_secret(state, me):
        return do.RevealSecret()
    return Roll()


def _their_roll(state: State, me: Member, waiting: Waiting, style: Style, chance: float) -> Command:
    if state.obstacle and may_step_in(state, waiting):
        bearable = me.health > (waiting.difficulty or 0)
        saves_a_life = style.dies_for_others and lethal(state, waiting)
        if saves_a_life or (bearable and chance < style.steps_in):
            return gathered(state, me, state.obstacle)
    wants_to = 1 - chance <= style.helps and (hurts(waiting) or style.dies_for_others)
    return Help(give=wants_to and not why_no_help(state, me, waiting))


def _my_obstacle(state: State, me: Member, obstacle: Obstacle, style: Style) -> Command:
    risky = state.route(obstacle).test in ("battle", "dash")
    if obstacle.failures:
        return do.PushThrough()
    if obstacle.toward and (me.health <= obstacle.difficulty or style.passes_the_risk):
        return do.GoAround()
    others = [m for m in state.living if m.id != me.id and not m.separated]
    if style.passes_the_risk and others and not obstacle.asked and not obstacle.abandoned:
        return do.HandOver(to=handiest(state, obstacle, others).id)
    request = gathered(state, me, obstacle)
    if risky and style.dies_for_others:
        return request.model_copy(update={"pool": 0})
    if style.passes_the_risk:
        return request.model_copy(
            update={"pool": _pool_to_live(state, me, obstacle, request) if risky else 0}
        )
    return request


def _pool_to_live(state: State, me: Member, obstacle: Obstacle, request: Propose) -> int:
    """The weakest dies first, so the dice are kept for blows that would leave them weak."""
    foe = foe_at_hand(obstacle)
    danger = foe.difficulty if foe else obstacle.difficulty
    short = max(0, 2 * danger - len(request.tags))
    return min(me.pool, short) if me.health - danger < WORN_DOWN - 1 else 0


def _moving_on(state: State, me: Member, chance: float) -> Command:
    if stuck := cornered(state):
        return do.ShakeOff(character=stuck.id)
    if may_refresh(state):
        return do.Refresh()
    if state.scene.partner and may_advance(state, me):
        return do.Confide(bullet=unused_bullets(state, me)[0])
    if me.conditions and me.id not in state.scene.tried and chance < 0.3:
        return do.ShakeOff()
    if state.aboard or not state.terms.zone:
        return do.Go()
    ways = open_ways(state)
    onward = [way for way in ways if way in state.terms.zone.onward(state.spot)]
    restful = [way for way in onward if rest_ahead(state, way)]
    wandering = onward[-1] if onward and chance > 0.8 else ways[0]
    return do.Go(direction=restful[0] if restful else wandering)
