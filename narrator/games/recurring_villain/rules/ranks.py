"""Buying ranks."""

from narrator.core.mistakes import nearest
from narrator.core.moves import Event, Refusal
from narrator.core.text import counted, plain
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import events as e
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.state import (
    LEAST_STAT,
    MOST_RANK,
    Fighter,
    State,
)


def buy(state: State, hero: Fighter | None, command: c.Buy) -> list[Event] | Refusal:
    if hero and command.who not in (None, hero.id):
        return Refusal("Each hero spends only their own points.")
    if not command.trait:
        if not (state.waiting and state.waiting.trait):
            return Refusal("It is not clear which trait to raise.", "Name one.")
        command = command.model_copy(update={"trait": state.waiting.trait})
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
