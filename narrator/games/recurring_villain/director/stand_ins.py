"""Other foes in place of those that the players' limits rule out."""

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
