"""What a crewmate was asked, and what they answered."""

from typing import Literal

from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.changes import (
    Personal,
    with_obstacle,
)
from narrator.games.alien_survivor.rules.copies import replace
from narrator.games.alien_survivor.rules.roll_events import Motive
from narrator.games.alien_survivor.state import (
    State,
)


class HandedOver(Personal):
    """`character` asked `to` to take the obstacle on."""

    type: Literal["handed_over"] = "handed_over"
    to: Seat
    agreed: bool
    why: Motive
    text: str = ""

    def fold(self, state: State) -> State:
        if self.agreed:
            state = with_obstacle(state, facing=self.to)
        return with_obstacle(state, asked=True)


class FavourAsked(Personal):
    """`character` asked `to` for something that needs no dice."""

    type: Literal["favour_asked"] = "favour_asked"
    to: Seat
    text: str
    lead: bool  # to walk in front
    agreed: bool
    why: Motive

    def fold(self, state: State) -> State:
        return replace(state, point=self.to) if self.lead and self.agreed else state
