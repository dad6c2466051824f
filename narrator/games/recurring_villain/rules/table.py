"""What only a human narrator can do: their own scenes, minions and heroes."""

from narrator.core import tabletop
from narrator.core.fiction import Settled, find, of_kind
from narrator.core.mistakes import nearest
from narrator.core.moves import Command, Event, Refusal
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.setup import as_typed
from narrator.core.tabletop import Disclose, Narrate, SetScene
from narrator.core.text import listed, plain
from narrator.games.recurring_villain import setup
from narrator.games.recurring_villain.content import OWN, Content
from narrator.games.recurring_villain.director import leads
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import fiction, sheet
from narrator.games.recurring_villain.rules.contests import NO_SCENE
from narrator.games.recurring_villain.rules.scenes import scene_ended
from narrator.games.recurring_villain.state import (
    LEAST_STAT,
    MOST_RANK,
    MOST_STAT,
    MOST_WOUNDS,
    VILLAIN,
    Fighter,
    Side,
    State,
)

Decision = list[Event] | Refusal
MOST_FOES = 8
COMMANDS = (SetScene, Narrate, Disclose, c.Bring, c.ChangeFoe, c.AddHero, c.SpendEdge)
RANGES = {
    "offense": (LEAST_STAT, MOST_STAT),
    "defense": (LEAST_STAT, MOST_STAT),
    "wounds": (0, MOST_WOUNDS),
}


def decide(content: Content, state: State, command: Command) -> Decision:
    match command:
        case SetScene():
            return _set_scene(content, state, command)
        case Narrate():
            speaker = state.names.get(command.speaker, command.speaker)
            told = tabletop.narrated(command.model_copy(update={"speaker": speaker}))
            return told if isinstance(told, Refusal) else [told]
        case Disclose():
            return tabletop.disclosed(state.fiction, command)
        case c.Bring():
            return _bring(content, state, command)
        case c.ChangeFoe():
            return _change(state, command)
        case c.AddHero():
            return _add_hero(content, state, command)
    assert isinstance(command, c.SpendEdge)
    return _spend_edge(state, command)


def _set_scene(content: Content, state: State, command: SetScene) -> Decision:
    named = tabletop.titled(command)
    if isinstance(named, Refusal):
        return named
    begun = state.round > 1 or bool(state.acted)
    later = command.moves_on(state.scene, named=bool(state.title), begun=begun, busy=True)
    if state.round and not later:
        return [named]
    place = leads.leads(content, state)[0]
    opened = e.SceneOpened(place=place, foes=leads.cast(state, place), title=named.title)
    rest = named.model_copy(update={"title": ""})
    return [*[scene_ended(state)] * bool(state.round), opened, rest]


def _bring(content: Content, state: State, command: c.Bring) -> Decision:
    if not state.round:
        return NO_SCENE
    if len(state.foes) >= MOST_FOES:
        return Refusal(f"A scene holds at most {MOST_FOES} foes.")
    name = plain(command.name)
    away = [m for m in state.minions if not m.present and sheet.may_return(m)]
    known = state.fighters.get(command.who) or _called(state, name)
    known = known or (away[0] if away and not name else None)
    if known:
        if known.side == "hero" or known.present or known.out:
            return Refusal(f"{known.name} {'is out for good' if known.out else 'is here already'}.")
        return [e.Entered(who=known.id, note=plain(command.note))]
    if not name:
        return Refusal("The villain has no minion left to send.", "Name a new one.")
    plain_minion = next(iter(content.setups[OWN].minions), content.setups[OWN].villain)
    joined = _joined(content, state, name, "minion", plain_minion)
    return [joined, e.Entered(who=joined.who, note=plain(command.note))]


def _called(state: State, name: str) -> Fighter | None:
    return next((f for f in state.fighters.values() if as_typed(f.name) == as_typed(name)), None)


def _joined(content: Content, state: State, name: str, side: Side, key: str) -> e.Joined:
    written = (content.characters if side == "hero" else content.foes)[key]
    taken = {*state.fighters, *content.foes, NARRATOR, TABLE, ""}
    first = (
        setup.id_of(name.removeprefix("the ")) if key not in content.heroes_of(state.setup) else key
    )
    ids = (first, *(f"{first}-{number}" for number in range(2, len(taken) + 2)))
    return e.Joined(
        who=next(each for each in ids if each not in taken),
        name=name,
        side=side,
        sheet=key,
        attack=tuple(written.attack),
        defend=tuple(written.defend),
    )


def _add_hero(content: Content, state: State, command: c.AddHero) -> Decision:
    key = setup.ready_made(content, command.name)
    name = content.characters[key].name if key else plain(command.name)
    if not as_typed(name) or _called(state, name):
        return Refusal("Give the new hero a name of their own.")
    if len(state.heroes) >= setup.MOST_HEROES:
        return Refusal(f"A game has at most {setup.MOST_HEROES} heroes.")
    joined = _joined(content, state, name.title() if name.islower() else name, "hero", key or OWN)
    return [joined, *[e.Entered(who=joined.who)] * bool(state.round)]


def _change(state: State, command: c.ChangeFoe) -> Decision:
    foe = state.fighters.get(command.foe)
    if foe is None or foe.side == "hero":
        return Refusal("No foe has that name.")
    if command.gone and not foe.present:
        return Refusal(f"{foe.name} is not in this scene.")
    if command.gone:
        dies = command.gone == "dead" and foe.id != VILLAIN
        return [e.Left(who=foe.id, how="died" if dies else "fled")]
    name = plain(command.name)
    if not as_typed(command.name) or _called(state, name):
        return Refusal("Give it a name that nobody else has.")
    return [e.Renamed(who=foe.id, name=name)]


def _spend_edge(state: State, command: c.SpendEdge) -> Decision:
    held = [edge for edge in of_kind(state.fiction, "edge") if not edge.audience]
    edge = find(tuple(held), command.name) if command.name or len(held) != 1 else held[0]
    if edge is None:
        names = listed([edge.name for edge in held], "or")
        return Refusal(f"Say which edge: {names}." if held else "The heroes hold no edge.")
    if state.waiting and not state.waiting.ties:
        return fiction.use_edge(state, None, c.UseEdge(name=edge.name))
    return [Settled(kind="edge", name=edge.name)]


def overrule(state: State, command: c.Overrule) -> list[Event] | Refusal:
    who = state.fighters.get(command.who)
    if who is None:
        return Refusal("Nobody has that name.", nearest(command.who, state.fighters))
    trait = who.trait(command.what)
    what = trait.name if trait else command.what.lower()
    if not trait and what not in RANGES:
        known = [*RANGES, *(trait.name for trait in who.traits)]
        return Refusal(f"{who.name} has no such value.", nearest(command.what, known))
    least, most = RANGES.get(what, (0, MOST_RANK))
    was = trait.rank if trait else getattr(who, what)
    value = {"less": was - command.value, "more": was + command.value}.get(command.how)
    value = command.value if value is None else max(least, min(most, value))
    if command.value < 0 or not least <= value <= most:
        return Refusal(f"The range of {what.title()} is {least} to {most}.")
    return [e.Overruled(who=who.id, what=what, value=value)]
