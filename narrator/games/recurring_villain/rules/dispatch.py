"""Who may do what, and when."""

from narrator.core.dice import Dice
from narrator.core.fiction import Record, Settle
from narrator.core.moves import Ask, Cancel, Command, Event, Move, Propose, Refusal, Roll, Say
from narrator.core.seats import NARRATOR
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import contests, fiction, ranks, scenes, table
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules.contests import NO_SCENE
from narrator.games.recurring_villain.state import (
    MOST_WOUNDS,
    Fighter,
    State,
)

Decision = list[Event] | Refusal


def decide(content: Content, state: State, move: Move, dice: Dice) -> Decision:
    if state.ending:
        return Refusal("The game is over.")
    hero = next((hero for hero in state.heroes if hero.id == move.seat), None)
    if hero is None and move.seat != NARRATOR:
        return Refusal("Only a hero or the narrator can act.")
    command = move.command
    place = content.place(state).name if state.place else ""
    if isinstance(command, Say | Ask):
        return fiction.words(state, move.seat, command)
    if isinstance(command, Record | Settle):
        return fiction.ledger(state, move.seat, command, place)
    if hero and hero.out:
        return Refusal(f"{hero.name} is out, at {MOST_WOUNDS} Wounds.")
    tied = state.waiting and state.waiting.ties
    if tied and isinstance(command, Propose | Cancel | c.Threaten | c.Attempt | c.UseEdge):
        return Refusal("The roll is tied and must be finished.", "Roll again.")
    if hero and isinstance(command, c.Attempt):
        return fiction.attempt(state, hero, command)
    if hero and isinstance(command, c.Scheme):
        return fiction.scheme(state, hero, command, place)
    if isinstance(command, c.UseEdge):
        return fiction.use_edge(state, hero, command)
    decision = _command(content, state, hero, command, dice)
    return decision if isinstance(decision, Refusal) else scenes.with_aftermath(state, decision)


def _command(
    content: Content, state: State, hero: Fighter | None, command: Command, dice: Dice
) -> Decision:
    match command:
        case Propose() if hero:
            return contests.propose(state, hero, command)
        case Propose() | c.Attempt() | c.Scheme():
            return Refusal("A hero makes the roll.", "Say who.")
        case Roll() | Cancel():
            return _waiting_roll(state, hero, command, dice)
        case c.Buy():
            return ranks.buy(state, hero, command)
        case _ if not isinstance(command, c.COMMANDS):
            return Refusal(
                "This game has no such move: each hero rolls alone.", "Attack or defend."
            )
        case _ if state.mode == "dice":
            return Refusal("That needs a game in progress.")
        case c.Resolve():
            if hero and state.mode == "table" and len(state.standing) > 1:
                return Refusal("The narrator resolves a round for the whole table.")
            return [e.Resolving()] if state.round else NO_SCENE
        case c.OpenScene() if hero is None or state.mode == "solo":
            return scenes.open_scene(content, state, command)
        case c.Threaten() if hero is None:
            return contests.threaten(state, command)
    if hero or state.mode != "table":
        return Refusal("Only the narrator of a table can do that.")
    if isinstance(command, table.COMMANDS):
        return table.decide(content, state, command)
    return (
        table.overrule(state, command)
        if isinstance(command, c.Overrule)
        else scenes.skip(state, command)
    )


def _waiting_roll(
    state: State, hero: Fighter | None, command: Roll | Cancel, dice: Dice
) -> Decision:
    contest = state.waiting
    if contest is None:
        return Refusal("No roll is waiting.", "Attack or defend first.")
    if hero and hero.id != contest.hero:
        return Refusal(f"That roll is {state.fighters[contest.hero].name}'s.")
    if isinstance(command, Cancel):
        return [e.Cancelled()]
    return contests.roll(state, contest, command, dice)
