"""A game master's ruling on the player's words, turned into the roll that waits."""

from narrator.core.moves import Idea, Propose
from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules import ideas
from narrator.games.alien_survivor.rules.approaches import TAGS_GRANTED, fit_of
from narrator.games.alien_survivor.rules.refusals import Events, Refused, living, the_roll
from narrator.games.alien_survivor.rules.roll_setup import propose
from narrator.games.alien_survivor.rules.sheets import as_printed, traits_of
from narrator.games.alien_survivor.state import State


def attempt(state: State, seat: Seat, command: do.Attempt) -> Events:
    if not (state.obstacle or state.duel):
        raise Refused("Nothing stands in the way.", "It is a deed, or a scheme.")
    idea = Idea(aim=command.aim, goal=command.goal, edge=command.edge)
    request = _request(state, seat, command, idea)
    aimed = {"foe": command.foe or None, "stance": command.route}
    return propose(state, seat, request.model_copy(update=aimed))


def scheme(state: State, seat: Seat, command: do.Scheme) -> Events:
    terms = command.model_dump(include={"goal", "difficulty", "risk", "bears"})
    return propose(state, seat, _request(state, seat, command, Idea(aim=ideas.PREPARE, **terms)))


def press(state: State, seat: Seat, command: do.Press) -> Events:
    idea = Idea(aim=ideas.PRESS, goal=command.character)
    return propose(state, seat, _request(state, seat, command, idea))


def use_edge(state: State, seat: Seat, command: do.UseEdge) -> Events:
    waiting = the_roll(state)
    if seat in state.crew and seat != waiting.character:
        raise Refused(f"That roll is {state.name(waiting.character)}'s.")
    idea = waiting.request.idea or Idea()
    if idea.aim in (ideas.PREPARE, ideas.PRESS):
        raise Refused("An edge lowers a foe or a hurdle.")
    changed = {"idea": idea.model_copy(update={"edge": command.name})}
    return propose(state, waiting.character, waiting.request.model_copy(update=changed))


def _request(state: State, seat: Seat, ruling: do.Ruling, idea: Idea) -> Propose:
    """Tags are granted as a listed choice's are, so a generous model lengthens no game."""
    member = living(state, seat)
    traits = traits_of(state, member)
    trait = as_printed(ruling.trait, traits) if ruling.trait else None
    usable = [
        tag for tag in dict.fromkeys(ruling.tags) if traits.get(trait or "", {}).get(tag) == ""
    ]
    won = [tag for tag in usable if (trait, tag) in member.unlocked][:1]
    tags = (*[tag for tag in usable if tag not in won][:TAGS_GRANTED], *won)
    fit = fit_of(state, member, ruling.approach)
    if fit and (trait is None or len(fit[1]) > len(tags)):
        trait, tags = fit
    return Propose(trait=trait, tags=tags, pool=ruling.pool, action=ruling.action, idea=idea)
