"""Opening a scene, and what follows by itself: flight, death, the next round and the end."""

from narrator.core import tabletop
from narrator.core.mistakes import nearest
from narrator.core.moves import Command, Event, Refusal
from narrator.core.tabletop import SetScene
from narrator.core.text import counted
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.director import leads
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.rules.contests import NO_SCENE
from narrator.games.recurring_villain.rules.events import apply
from narrator.games.recurring_villain.state import (
    State,
)


def with_aftermath(state: State, events: list[Event]) -> list[Event]:
    if state.mode == "dice":
        return events
    for event in events:
        state = apply(state, event)
    following = _next(state)
    return events + with_aftermath(state, [following]) if following else events


def scene_ended(state: State) -> e.SceneEnded:
    healed = (f.id for f in state.fighters.values() if sheet.heals(f, state.scene))
    return e.SceneEnded(healed=tuple(healed))


def _next(state: State) -> Event | None:
    if state.ending:
        return None
    for fighter in (f for f in state.fighters.values() if f.present):
        if sheet.villain_flees(fighter):
            return e.Left(who=fighter.id, how="fled")
        if sheet.minion_dies(fighter):
            return e.Left(who=fighter.id, how="died")
        if fighter.out:
            return e.Left(who=fighter.id, how="out")
    if ending := sheet.game_ends(state):
        return e.GameEnded(ending=ending)
    if not state.round:
        return None
    if sheet.scene_ends(state):
        return scene_ended(state)
    return None if sheet.yet_to_attack(state) else e.RoundBegan(round=state.round + 1)


def open_scene(content: Content, state: State, command: c.OpenScene) -> list[Event] | Refusal:
    named = tabletop.titled(SetScene(title=command.title)) if command.title else None
    if isinstance(named, Refusal):
        return named
    if state.round and not (named and state.mode == "table"):
        hint = 'Say "end the scene" first.' if state.mode == "table" else "Beat the foes first."
        return Refusal("This scene is not over.", hint)
    open_ways = leads.leads(content, state)
    if state.mode == "solo" and (command.villain, command.minions, named) != (None, None, None):
        return Refusal("The villain decides who is waiting there.", "Choose only the place.")
    places = open_ways if state.mode == "solo" else list(content.places_of(state.setup))
    if command.place is not None and command.place not in places:
        return Refusal("No lead goes there.", nearest(command.place, places))
    left = sum(sheet.may_return(minion) for minion in state.minions)
    if command.minions is not None and not 0 <= command.minions <= left:
        return Refusal(f"The villain has {counted(left, 'minion')} to send.")
    place = command.place or open_ways[0]
    foes = leads.cast(state, place, command.villain, command.minions)
    if not foes:
        return Refusal("A scene needs a foe.", "Bring the villain or a minion.")
    opened = e.SceneOpened(place=place, foes=foes, title=named.title if named else "")
    return [scene_ended(state), opened] if state.round else [opened]


def skip(state: State, command: Command) -> list[Event] | Refusal:
    if not state.round:
        return NO_SCENE
    if isinstance(command, c.EndScene) or state.round >= sheet.MOST_ROUNDS:
        return [scene_ended(state)]
    return [e.RoundBegan(round=state.round + 1)]
