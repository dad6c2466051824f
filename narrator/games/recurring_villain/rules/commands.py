"""What players and the narrator can ask for, besides the commands that every game has."""

from typing import ClassVar, Literal

from pydantic import Field

from narrator.core.fiction import Record, Settle
from narrator.core.moves import MAX_LINE, Ask, Cancel, Command, Propose, Roll, Say
from narrator.core.tabletop import Disclose, Narrate, SetScene
from narrator.core.text import counted
from narrator.games.recurring_villain.state import Stat


class Buy(Command):
    """Spend Offense or Defense on ranks of a trait. The narrator may name who buys."""

    type: Literal["buy"] = "buy"
    trait: str = ""  # none: that of the waiting roll
    pay: Stat = "defense"
    ranks: int = 1
    who: str | None = None

    @property
    def price(self) -> str:
        ranks = counted(self.ranks, "rank")
        return f"That trades {self.ranks} {self.pay.title()} for {ranks} of {self.trait}."


class Attempt(Command):
    """Set up the player's roll, to attack or to defend as the round requires.

    Nobody leaves while a foe stands, so flight or surrender is a try to outwit it or talk it down.
    """

    type: Literal["attempt"] = "attempt"
    action: str = Field("", max_length=MAX_LINE)
    trait: str = ""
    foe: str = ""
    aim: str = Field("", description="Of an attack: what the words are after.")
    edge: str = Field(
        "",
        max_length=160,
        description="An edge held, or a thing already in the scene that is cleverly used.",
    )


class Scheme(Command):
    """The player prepares something between scenes. It earns an edge: one die for a later roll."""

    type: Literal["scheme"] = "scheme"
    action: str = Field("", max_length=MAX_LINE)
    goal: str = Field(max_length=80, description='The edge that it earns: "a forged invitation".')


class UseEdge(Command):
    """Put an edge to use in the waiting roll. With no name, take it out again."""

    type: Literal["use_edge"] = "use_edge"
    name: str = Field("", max_length=160)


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
    title: str = Field("", max_length=200)  # a human narrator's own place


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
    how: Literal["set", "less", "more"] = "set"


class Bring(Command):
    """Bring a foe into this scene: one of the story's, or a new minion with a name of its own."""

    type: Literal["bring"] = "bring"
    who: str = ""
    name: str = Field("", max_length=60)
    note: str = Field("", max_length=400)


class ChangeFoe(Command):
    """Rename a foe, or take it out of the scene."""

    type: Literal["change_foe"] = "change_foe"
    foe: str
    name: str = Field("", max_length=60)
    gone: Literal["", "dead", "fled"] = ""


class AddHero(Command):
    """Let another hero join: a ready-made one, or one with the plain traits."""

    type: Literal["add_hero"] = "add_hero"
    name: str = Field(max_length=60)


class SpendEdge(Command):
    """Use an edge: one more die in the waiting roll, or else just strike it out."""

    type: Literal["spend_edge"] = "spend_edge"
    name: str = Field("", max_length=160)  # none: the only one held


COMMANDS: tuple[type[Command], ...] = (
    *(Propose, Roll, Cancel, Say, Ask, Record, Settle),
    *(Attempt, Scheme, UseEdge),
    *(Buy, Threaten, Resolve, OpenScene, NextRound, EndScene, Overrule),
    *(SetScene, Narrate, Disclose, Bring, ChangeFoe, AddHero, SpendEdge),
)
