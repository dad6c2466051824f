"""Other foes in place of those that the players' limits rule out."""

from dataclasses import replace

from narrator.core.limits import StorySettings
from narrator.english.limits import touches
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.rules.events import Recast
from narrator.games.recurring_villain.state import VILLAIN, Fighter, Stance, State

_STANCES: tuple[Stance, ...] = ("attack", "defend")


def stand_ins(content: Content, state: State, limits: StorySettings) -> list[Recast]:
    topics = StorySettings(avoid=limits.avoid)
    villains = {setup.villain for setup in content.setups.values()}
    taken = {fighter.sheet for fighter in state.fighters.values()}
    free = [
        key
        for key, foe in content.foes.items()
        if key not in taken and not touches(" ".join((foe.name, *foe.aliases)), topics)
    ]
    events = []
    for fighter in (state.villain, *state.minions):
        names = " ".join((fighter.name, *content.sheet_of(fighter).aliases))
        alike = [key for key in free if (key in villains) == (fighter.id == VILLAIN)]
        if alike and touches(names, topics):
            free.remove(alike[0])
            events.append(_recast(content, fighter, alike[0]))
    return events


def _recast(content: Content, fighter: Fighter, key: str) -> Recast:
    sheet = content.foes[key]
    traits = tuple(name for stance in _STANCES for name in sheet.traits(stance))
    return Recast(who=fighter.id, sheet=key, name=sheet.name, traits=traits)


def recast(state: State, event: Recast) -> State:
    """The stand-in keeps every number, and each trait's rank by its place on the sheet."""
    old = state.fighters[event.who]
    renamed: dict[str | None, str] = dict(
        zip((t.name for t in old.traits), event.traits, strict=True)
    )
    new = old.but(
        id=VILLAIN if old.id == VILLAIN else event.sheet,
        sheet=event.sheet,
        name=event.name,
        traits=tuple(replace(trait, name=renamed[trait.name]) for trait in old.traits),
    )
    fighters = (new if fighter is old else fighter for fighter in state.fighters.values())
    threat, waiting = state.threat, state.waiting
    if threat and threat.foe == old.id:
        threat = replace(threat, foe=new.id, trait=renamed.get(threat.trait))
    if waiting and waiting.foe == old.id:
        waiting = replace(waiting, foe=new.id)
    return state.but(
        fighters={fighter.id: fighter for fighter in fighters},
        acted=tuple(new.id if who == old.id else who for who in state.acted),
        threat=threat,
        waiting=waiting,
    )
