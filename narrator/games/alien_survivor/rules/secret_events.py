"""Secrets and the Dirty Truth, as they come out."""

from typing import Literal

from narrator.games.alien_survivor.rules.changes import (
    Change,
    Personal,
    with_member,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.state import (
    State,
)

Telling = Literal["told", "dying", "pressed", "head", "blast", "ending"]


class SecretDealt(Personal):
    """For its owner alone."""

    type: Literal["secret_dealt"] = "secret_dealt"


class SecretRevealed(Personal):
    type: Literal["secret_revealed"] = "secret_revealed"
    text: str
    how: Telling

    def fold(self, state: State) -> State:
        state = with_member(state, self.character, revealed=True, secret_die=self.how == "told")
        facts = state.content.secrets[self.character].facts
        return replace(state, public_facts=state.public_facts.union(facts))


class TruthRevealed(Change):
    type: Literal["truth_revealed"] = "truth_revealed"
    stage: str
    text: str

    def fold(self, state: State) -> State:
        return replace(
            state,
            truths=(*state.truths, self.stage),
            truth_in=state.scene.number,
            public_facts=state.public_facts.union(state.content.truth[self.stage].facts),
        )
