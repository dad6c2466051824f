"""The forms of a human narrator."""

from collections.abc import Iterator

from narrator.core.forms import Blank, Form, numbers, one_of
from narrator.core.phrasing import capital
from narrator.games.recurring_villain.rules import commands as c
from narrator.games.recurring_villain.rules import sheet
from narrator.games.recurring_villain.setup import MOST_HEROES
from narrator.games.recurring_villain.state import MOST_RANK, Fighter, State


def forms(state: State) -> Iterator[Form]:
    if state.ending:
        return
    if state.round:
        foes = (state.villain, *state.minions)
        away = {f.id: capital(f.name) for f in foes if not (f.present or f.out)}
        if away:
            yield Form("Bring a foe", c.Bring, blanks=(one_of("who", "Who", away),))
        name = Blank("name", "What it is", example="a giant eel", needed=True)
        yield Form("New minion", c.Bring, blanks=(name, Blank("note", "What it is like")))
    if len(state.heroes) < MOST_HEROES:
        yield Form("Add a hero", c.AddHero, blanks=(Blank("name", "Name", needed=True),))
    for foe in state.foes:
        yield from _on_foe(state, foe)
    for fighter in (*state.standing, *state.foes):
        traits = {t.name: f"{t.name} ({t.stance}, rank {t.rank})" for t in fighter.traits}
        pay = one_of("pay", "Pay with", {"defense": "Defense", "offense": "Offense"})
        who = {"who": fighter.id}
        yield Form("Buy a rank", c.Buy, who, (one_of("trait", "Trait", traits), pay), fighter.id)
        rank = (one_of("what", "Trait", traits), numbers("value", "Rank", 0, MOST_RANK, 1))
        yield Form("Set a rank", c.Overrule, who, rank, fighter.id)


def _on_foe(state: State, foe: Fighter) -> Iterator[Form]:
    which = {"foe": foe.id}
    if not sheet.heroes_attack(state.round) and foe.id not in state.acted:
        whom = one_of("hero", "Whom", {hero.id: hero.name for hero in state.standing})
        traits = {trait.name: trait.name for trait in foe.ready("attack")}
        trait = one_of("trait", "With", {"": "Its best trait"} | traits)
        yield Form("Attack someone", c.Threaten, which, (whom, trait), foe.id)
    yield Form("Rename", c.ChangeFoe, which, (Blank("name", "New name", needed=True),), foe.id)
    yield Form("Flees", c.ChangeFoe, which | {"gone": "fled"}, about=foe.id)
    if foe.side == "minion":
        yield Form("Is destroyed", c.ChangeFoe, which | {"gone": "dead"}, about=foe.id)
