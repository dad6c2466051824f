"""Who may do what, and when."""

from narrator.core import tabletop
from narrator.core.dice import Dice
from narrator.core.fiction import Record, Settle
from narrator.core.mistakes import nearest
from narrator.core.moves import Ask, Cancel, Command, Event, Move, Propose, Refusal, Roll, Say
from narrator.core.seats import NARRATOR
from narrator.core.tabletop import SetScene
from narrator.core.text import counted, plain
from narrator.games.recurring_villain.content import Content
from narrator.games.recurring_villain.director import leads as director
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import contests, fiction, odds, sheet, table
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules.contests import NO_SCENE
from narrator.games.recurring_villain.rules.scenes import scene_ended, with_aftermath
from narrator.games.recurring_villain.state import (
    LEAST_STAT,
    MOST_RANK,
    MOST_STAT,
    MOST_WOUNDS,
    Fighter,
    State,
)

Decision = list[Event] | Refusal
RANGES = {
    "offense": (LEAST_STAT, MOST_STAT),
    "defense": (LEAST_STAT, MOST_STAT),
    "wounds": (0, MOST_WOUNDS),
}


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
    return decision if isinstance(decision, Refusal) else with_aftermath(state, decision)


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
            return _buy(state, hero, command)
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
            return _open_scene(content, state, command)
        case c.Threaten() if hero is None:
            return _threaten(state, command)
    if hero or state.mode != "table":
        return Refusal("Only the narrator of a table can do that.")
    if isinstance(command, table.COMMANDS):
        return table.decide(content, state, command)
    return _overrule(state, command) if isinstance(command, c.Overrule) else _skip(state, command)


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


def _buy(state: State, hero: Fighter | None, command: c.Buy) -> Decision:
    if hero and command.who not in (None, hero.id):
        return Refusal("Each hero spends only their own points.")
    owners = [f for f in state.fighters.values() if f.trait(command.trait)]
    buyer = hero or state.fighters.get(command.who or (owners[0].id if len(owners) == 1 else ""))
    if buyer is None:
        return Refusal(
            "It is not clear who buys.", "Name a hero or a foe, and one of their traits."
        )
    if buyer.side == "hero" and not hero and state.mode == "solo":
        return Refusal("Each hero spends only their own points.")
    trait = buyer.trait(command.trait)
    if trait is None:
        known = nearest(command.trait, [trait.name for trait in buyer.traits])
        return Refusal(f'{buyer.name} has no trait called "{plain(command.trait)}".', known)
    most = sheet.ranks_affordable(buyer, trait, command.pay)
    if not 1 <= command.ranks <= most:
        return Refusal(
            f"{buyer.name} has {command.pay.title()} {buyer.stat(command.pay)} and {trait.name} "
            f"{trait.rank}; a stat stops at {LEAST_STAT} and a rank at {MOST_RANK}.",
            f"Buy up to {counted(most, 'rank')}." if most else "Try another trait or stat.",
        )
    return [e.Bought(who=buyer.id, trait=trait.name, pay=command.pay, ranks=command.ranks)]


def _threaten(state: State, command: c.Threaten) -> Decision:
    if not state.round:
        return NO_SCENE
    if sheet.heroes_attack(state.round):
        return Refusal(f"The heroes attack in round {state.round}.", 'Say "next round" to skip it.')
    foe = contests.foe_here(state, command.foe)
    if isinstance(foe, Refusal):
        return foe
    if foe.id in state.acted:
        return Refusal(f"There has been an attack by {foe.name} in this round.")
    if command.hero not in (standing := [hero.id for hero in state.standing]):
        return Refusal("No such hero is standing.", nearest(command.hero, standing))
    trait = contests.usable_trait(foe, command.trait, "attack") or odds.best_trait(foe, "attack")
    if isinstance(trait, Refusal):
        return trait
    return [e.Threatened(foe=foe.id, character=command.hero, trait=trait.name if trait else None)]


def _open_scene(content: Content, state: State, command: c.OpenScene) -> Decision:
    named = tabletop.titled(SetScene(title=command.title)) if command.title else None
    if isinstance(named, Refusal):
        return named
    if state.round and not (named and state.mode == "table"):
        hint = 'Say "end the scene" first.' if state.mode == "table" else "Beat the foes first."
        return Refusal("This scene is not over.", hint)
    leads = director.leads(content, state)
    if state.mode == "solo" and (command.villain, command.minions, named) != (None, None, None):
        return Refusal("The villain decides who is waiting there.", "Choose only the place.")
    places = leads if state.mode == "solo" else list(content.places_of(state.setup))
    if command.place is not None and command.place not in places:
        return Refusal("No lead goes there.", nearest(command.place, places))
    left = sum(sheet.may_return(minion) for minion in state.minions)
    if command.minions is not None and not 0 <= command.minions <= left:
        return Refusal(f"The villain has {counted(left, 'minion')} to send.")
    place = command.place or leads[0]
    foes = director.cast(state, place, command.villain, command.minions)
    if not foes:
        return Refusal("A scene needs a foe.", "Bring the villain or a minion.")
    opened = e.SceneOpened(place=place, foes=foes, title=named.title if named else "")
    return [scene_ended(state), opened] if state.round else [opened]


def _skip(state: State, command: Command) -> Decision:
    if not state.round:
        return NO_SCENE
    if isinstance(command, c.EndScene) or state.round >= sheet.MOST_ROUNDS:
        return [scene_ended(state)]
    return [e.RoundBegan(round=state.round + 1)]


def _overrule(state: State, command: c.Overrule) -> Decision:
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
