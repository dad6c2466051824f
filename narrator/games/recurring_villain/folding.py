"""Events folded into the state."""

from dataclasses import replace

from narrator.core import fiction
from narrator.core.fiction import Recorded, Settled
from narrator.core.moves import Event
from narrator.core.tabletop import Narrated
from narrator.games.recurring_villain.director.stand_ins import recast
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import (
    MOST_WOUNDS,
    Contest,
    Fighter,
    Grudge,
    State,
    Threat,
    Trait,
)


def apply(state: State, event: Event) -> State:
    kinds = (tallied_as(state, event), *_traits_shown(event))
    state = state.but(tally={**state.tally, **{k: state.tally.get(k, 0) + 1 for k in kinds}})
    if changed := _changed_fighter(state, event):
        return _drop_orphans(state.with_fighters(changed))
    if isinstance(event, Recorded | Settled):
        return state.but(fiction=fiction.apply(state.fiction, event))
    return _narrators_own(state, event) or _fight(state, event)


def _narrators_own(state: State, event: Event) -> State | None:
    match event:
        case Narrated():
            return state.but(title=event.title or state.title)
        case e.Joined():
            attack = (Trait(name, "attack") for name in event.attack)
            traits = (*attack, *(Trait(name, "defend") for name in event.defend))
            return state.with_fighters(
                Fighter(event.who, event.sheet, event.name, event.side, traits)
            )
        case e.Entered():
            who = state.fighters[event.who]
            here = who.but(present=True, meetings=who.meetings + 1, last_scene=state.scene)
            return state.with_fighters(here.but(scene_wounds=0))
        case e.Renamed():
            return state.with_fighters(state.fighters[event.who].but(name=event.name))
    return None


def _fight(state: State, event: Event) -> State:
    match event:
        case e.SceneOpened():
            return _open_scene(state, event)
        case e.Recast():
            return recast(state, event)
        case e.RoundBegan():
            return _round(state, event.round)
        case e.Threatened():
            return state.but(threat=Threat(event.foe, event.character, event.trait), waiting=None)
        case e.Proposed():
            contest = Contest(
                event.character, event.stance, event.trait, event.foe, event.action, edge=event.edge
            )
            return state.but(waiting=contest)
        case e.Cancelled():
            return state.but(waiting=None)
        case e.Resolving():
            return state.but(resolving=True)
        case e.Tied() if state.waiting:
            return state.but(waiting=replace(state.waiting, ties=state.waiting.ties + 1))
        case e.Rolled():
            return _rolled(state, event)
        case e.SceneEnded():
            rested = (_rested(f, f.id in event.healed) for f in state.fighters.values())
            return _round(state, 0).but(improvised=False).with_fighters(*rested)
        case e.GameEnded():
            return _round(state, 0).but(ending=event.ending)
        case e.Improvised():
            return state.but(improvised=True)
    return state


def tallied_as(state: State, event: Event) -> str:
    """Like events are counted together, so that each can be told in new words."""
    match event:
        case e.Rolled():
            return f"{event.stance}_{event.outcome}"
        case e.Wounded() | e.Left() | e.Bought():
            return f"{state.fighters[event.who].side}_{event.type}"
    return event.type


def _traits_shown(event: Event) -> list[str]:
    """A defense is only seen at work when it holds."""
    if isinstance(event, e.Threatened):
        return [f"{event.foe}/{event.trait}"]
    if not isinstance(event, e.Rolled):
        return []
    own, foe = f"{event.character}/{event.trait}", f"{event.opposed.foe}/{event.opposed.trait}"
    if event.stance == "attack":
        return [own, foe] if event.outcome == "miss" else [own]
    return [own] if event.outcome == "miss" else []


def _changed_fighter(state: State, event: Event) -> Fighter | None:
    if not isinstance(event, e.Grew | e.Bought | e.Wounded | e.Left | e.Overruled):
        return None
    who = state.fighters[event.who]
    match event:
        case e.Grew():
            return who.but(**{event.stat: event.value})
        case e.Bought():
            return sheet.buy_ranks(who, event.trait, event.pay, event.ranks)
        case e.Wounded():
            grudge = Grudge(event.by, event.trait, state.title or state.place)
            return who.but(wounds=who.wounds + 1, scene_wounds=who.scene_wounds + 1, grudge=grudge)
        case e.Left():
            return who.but(present=False, cloned=who.cloned or event.how == "died")
    if event.what == "wounds":
        taken = max(0, who.scene_wounds + event.value - who.wounds) if who.present else 0
        back = who.side == "hero" and state.round > 0 and event.value < MOST_WOUNDS
        return who.but(wounds=event.value, scene_wounds=taken, present=who.present or back)
    if event.what in sheet.STAT_OF.values():
        return who.but(**{event.what: event.value})
    return who.with_trait(event.what, rank=event.value)


def _drop_orphans(state: State) -> State:
    """An overruled Wound can remove one side of a roll that waits."""
    for name, pending in (("threat", state.threat), ("waiting", state.waiting)):
        if pending and not all(state.fighters[who].present for who in (pending.hero, pending.foe)):
            state = state.but(**{name: None})
    return state


def _round(state: State, number: int) -> State:
    return state.but(round=number, acted=(), threat=None, waiting=None, resolving=False)


def _open_scene(state: State, event: e.SceneOpened) -> State:
    scene, state = state.scene + 1, state.but(improvised=False, title=event.title)
    entering = [*state.standing, *(state.fighters[foe] for foe in event.foes)]
    return _round(state.but(scene=scene, visited=(*state.visited, event.place)), 1).with_fighters(
        *(f.but(present=True, meetings=f.meetings + 1, last_scene=scene) for f in entering)
    )


def _rolled(state: State, event: e.Rolled) -> State:
    hero, foe = state.fighters[event.character], state.fighters[event.opposed.foe]
    attacker = hero if event.stance == "attack" else foe
    return state.but(acted=(*state.acted, attacker.id), threat=None, waiting=None).with_fighters(
        hero.with_trait(event.trait, used=True), foe.with_trait(event.opposed.trait, used=True)
    )


def _rested(fighter: Fighter, healed: bool) -> Fighter:
    traits = tuple(replace(trait, used=False) for trait in fighter.traits)
    return fighter.but(wounds=fighter.wounds - healed, scene_wounds=0, present=False, traits=traits)
