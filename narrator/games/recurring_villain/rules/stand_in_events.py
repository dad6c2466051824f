"""A foe gives way to another."""

from dataclasses import replace
from typing import Literal

from narrator.games.recurring_villain.rules.changes import Change
from narrator.games.recurring_villain.state import (
    VILLAIN,
    State,
)


class Recast(Change):
    """Another foe stands in for one that the players' limits rule out."""

    type: Literal["recast"] = "recast"
    who: str
    sheet: str
    name: str
    traits: tuple[str, ...]

    def fold(self, state: State) -> State:
        """The stand-in keeps every number, and each trait's rank by its place on the sheet."""
        old = state.fighters[self.who]
        renamed: dict[str | None, str] = dict(
            zip((t.name for t in old.traits), self.traits, strict=True)
        )
        new = old.but(
            id=VILLAIN if old.id == VILLAIN else self.sheet,
            sheet=self.sheet,
            name=self.name,
            traits=tuple(replace(trait, name=renamed[trait.name]) for trait in old.traits),
        )
        fighters = (new if fighter is old else fighter for fighter in state.fighters.values())
        threat, waiting = state.threat, state.waiting
        if threat and threat.foe == old.id:
            threat = replace(threat, foe=new.id, trait=renamed.get(threat.trait))
        if waiting and waiting.foe == old.id:
            waiting = replace(waiting, foe=new.id)
        return state.but(
            fighters={fighter.id: fighter for fighter in fighters},
            acted=tuple(new.id if who == old.id else who for who in state.acted),
            threat=threat,
            waiting=waiting,
        )
