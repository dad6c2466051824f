"""Talk, the ledger of fiction, and the edges that ideas earn."""

from narrator.core import fiction
from narrator.core.fiction import Record, Settle
from narrator.core.moves import Ask, Asked, Event, Idea, Propose, Refusal, Say
from narrator.core.seats import NARRATOR, Seat
from narrator.core.text import plain
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import contests
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.state import Fighter, State

Decision = list[Event] | Refusal


def words(state: State, seat: Seat, command: Say | Ask) -> Decision:
    if not (text := plain(command.text)):
        return Refusal("There are no words in that.")
    if isinstance(command, Ask):
        return [Asked(character=seat, text=text, outside=command.outside)]
    to = plain(command.to) if command.to else None
    return [e.Said(character=seat, text=text, to=to, deed=command.deed)]


def ledger(state: State, seat: Seat, command: Record | Settle, place: str) -> Decision:
    """In solo play the narrator keeps nothing from the player."""
    author = state.player.id if state.mode == "solo" else seat
    if isinstance(command, Settle):
        return fiction.settle(state.fiction, author, command, state.scene)
    if command.kind == "edge" and author != NARRATOR:
        return Refusal("An edge has to be earned.", "Prepare something between scenes.")
    return fiction.record(state.fiction, author, command, state.scene, place)


def attempt(state: State, hero: Fighter, command: c.Attempt) -> Decision:
    request = Propose(
        trait=command.trait or None,
        foe=command.foe or None,
        action=command.action,
        idea=Idea(aim=command.aim, edge=command.edge),
    )
    return contests.propose(state, hero, request)


def may_scheme(state: State) -> bool:
    room = len(fiction.of_kind(state.fiction, "edge")) < fiction.MOST_EDGES
    return state.mode == "solo" and not state.round and not state.improvised and room


def scheme(state: State, hero: Fighter, command: c.Scheme, place: str) -> Decision:
    """Every roll of this game is opposed, so what is prepared in peace needs none."""
    if not may_scheme(state):
        return Refusal("One thing can be prepared between two scenes, and three held.")
    edge = Record(kind="edge", name=command.goal)
    earned = fiction.record(state.fiction, hero.id, edge, state.scene, place)
    if isinstance(earned, Refusal):
        return earned
    deed = e.Said(character=hero.id, text=plain(command.action), to=None, deed=True)
    return [deed, *earned, e.Improvised()]


def use_edge(state: State, hero: Fighter | None, command: c.UseEdge) -> Decision:
    contest = state.waiting
    if contest is None or (hero and hero.id != contest.hero):
        return Refusal("No roll of yours is waiting.", "Attack or defend first.")
    request = Propose(
        stance=contest.stance,
        trait=contest.trait,
        foe=contest.foe,
        action=contest.action,
        idea=Idea(aim=contest.aim, edge=command.name),
    )
    return contests.propose(state, state.fighters[contest.hero], request)
