"""A human narrator has the last word on any value, and the log says so."""

from narrator.core.seats import Seat
from narrator.games.alien_survivor.content_shapes import Range
from narrator.games.alien_survivor.rules import events as ev
from narrator.games.alien_survivor.rules.approaches import foe_at_hand
from narrator.games.alien_survivor.rules.commands import Overrule
from narrator.games.alien_survivor.rules.obstacles import ended
from narrator.games.alien_survivor.rules.refusals import Events, Refused, in_play, the_obstacle
from narrator.games.alien_survivor.rules.roll_setup import HARDEST
from narrator.games.alien_survivor.rules.sheets import locked_tags
from narrator.games.alien_survivor.state import FULL_POOL, State


def overrule(state: State, _: Seat, command: Overrule) -> Events:
    if command.what == "difficulty":
        return _difficulty(state, command)
    if command.what == "scene":
        was = state.scene.number
        value = _new_value(command, was, Range(least=1, most=1000))
        return [ev.Overruled(what="scene", was=was, value=value)]
    if not command.character:
        raise Refused(f"Say whose {command.what}.")
    member = in_play(state, command.character)
    was, most = {
        "health": (member.health, state.content.characters[member.id].health),
        "pool": (member.pool, FULL_POOL),
        "advances": (member.advances, len(locked_tags(state, member))),
    }[command.what]
    value = _new_value(command, was, Range(least=0, most=most))
    return [ev.Overruled(what=command.what, was=was, value=value, character=member.id)]


def _new_value(command: Overrule, was: int, allowed: Range) -> int:
    if command.value < 0 or (command.how == "set" and command.value not in allowed):
        raise Refused(f"That value runs from {allowed.least} to {allowed.most}.")
    changed = {"set": command.value, "less": was - command.value, "more": was + command.value}
    if (value := allowed.nearest(changed[command.how])) == was:
        raise Refused(f"It is {was} already.")
    return value


def _difficulty(state: State, command: Overrule) -> Events:
    obstacle = the_obstacle(state)
    if not command.foe and state.route(obstacle).test != "battle":
        value = _new_value(command, obstacle.difficulty, Range(least=1, most=HARDEST))
        return [ev.Overruled(what="difficulty", was=obstacle.difficulty, value=value)]
    named = (foe for foe in obstacle.foes if foe.id == command.foe)
    if not (foe := next(named, None) if command.foe else foe_at_hand(obstacle)):
        raise Refused("There is no such foe here.")
    value = _new_value(command, foe.difficulty, Range(least=0, most=HARDEST))
    events: Events = [ev.Overruled(what="difficulty", was=foe.difficulty, value=value, foe=foe.id)]
    if not value and obstacle.standing == [foe]:
        events.append(ended(obstacle, "beaten"))
    return events
