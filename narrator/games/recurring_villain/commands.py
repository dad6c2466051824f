"""What players and the narrator can ask for, besides the commands that every game has."""

from typing import ClassVar, Literal

from narrator.core.moves import Cancel, Command, Note, Propose, Roll, Say
from narrator.games.recurring_villain.state import Stat


class Buy(Command):
    """Spend Offense or Defense on ranks of a trait. The narrator may name who buys."""

    type: Literal["buy"] = "buy"
    trait: str
    pay: Stat = "defense"
    ranks: int = 1
    who: str | None = None


class Threaten(Command):
    """Declare a foe's attack on a hero, in place of any that waits. The best trait by default."""

    type: Literal["threaten"] = "threaten"
    foe: str
    hero: str
    trait: str | None = None


class Resolve(Command):
    """Roll the rest of this round with the best traits to hand. No player's points are spent."""

    type: Literal["resolve"] = "resolve"


class OpenScene(Command):
    """Begin the next scene. The program chooses whatever is left out."""

    type: Literal["open_scene"] = "open_scene"
    place: str | None = None
    villain: bool | None = None
    minions: int | None = None


class NextRound(Command):
    """Skip the attacks that are left in this round."""

    type: Literal["next_round"] = "next_round"


class EndScene(Command):
    """End the scene with foes still standing."""

    type: Literal["end_scene"] = "end_scene"


class Overrule(Command):
    """Set a value by the narrator's word. `what` is offense, defense, wounds or a trait's name."""

    type: Literal["overrule"] = "overrule"
    grave: ClassVar[bool] = True
    who: str
    what: str
    value: int


COMMANDS: tuple[type[Command], ...] = (
    *(Propose, Roll, Cancel, Say, Note),
    *(Buy, Threaten, Resolve, OpenScene, NextRound, EndScene, Overrule),
)
