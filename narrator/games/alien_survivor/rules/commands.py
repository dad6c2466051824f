"""Everything that a seat can ask for, beside the common commands of the core."""

from typing import Any, ClassVar, Literal

from pydantic import Field, field_validator

from narrator.core.data import Data
from narrator.core.moves import MAX_LINE, Command
from narrator.core.seats import Seat
from narrator.games.alien_survivor.rules.events import Why
from narrator.games.alien_survivor.rules.zone import Direction


class Way(Data):
    approach: str
    label: str = Field(max_length=90, description="An order to the player, in under 12 words.")


class PlaceObstacle(Command):
    """Set the obstacle or the rest area of this square."""

    type: Literal["place_obstacle"] = "place_obstacle"
    kind: str
    piece: str | None = None
    foe: str | None = None
    difficulties: tuple[int, ...] = ()  # one for each foe, or the hurdle's
    keeps_foes: bool = False  # in a battle, its foes join in; anything else has to wait
    # Words of the narrator's own. They take the place of the set-piece's.
    place: str = Field("", max_length=60, description="A heading of two to five words.")
    scene: str = Field("", max_length=900, description="Three to five sentences, read as they are.")
    question: str = Field("", max_length=240, description="One hard question that forces a choice.")
    name: str = Field("", max_length=60, description='What stands in the way: "the jammed gate".')
    foe_names: tuple[str, ...] = Field(
        (), max_length=8, description='One for each foe, with no article: "limping gunman", "Teo".'
    )
    ways: tuple[Way, ...] = Field((), max_length=8, description="Four or five ways to go at it.")
    recalls: str = Field("", description="The open thread that this scene brings back.")

    @field_validator("difficulties", mode="before")
    @classmethod
    def _one_number(cls, given: Any) -> Any:
        return (given,) if isinstance(given, int) else given


class AddFoes(Command):
    """Bring foes into the battle, or start one with them."""

    type: Literal["add_foes"] = "add_foes"
    foe: str
    count: int = 1
    difficulty: int = 3
    name: str = Field("", max_length=60)
    note: str = Field("", max_length=200)


class Threaten(Command):
    """Say whom a foe goes for."""

    type: Literal["threaten"] = "threaten"
    character: Seat
    foe: str | None = None
    why: Why = "named"


class OfferWayOut(Command):
    """Let the crew leave this battle unfinished."""

    type: Literal["offer_way_out"] = "offer_way_out"


class EndObstacle(Command):
    """Call it a close call and move on."""

    type: Literal["end_obstacle"] = "end_obstacle"


class ImposeCondition(Command):
    """Choose the condition that a failure costs, with a few words on what it means here."""

    type: Literal["impose_condition"] = "impose_condition"
    character: Seat
    condition: str
    note: str = Field("", max_length=80)
    astray: bool = False


class LiftCondition(Command):
    """A fix in the story ends a condition."""

    type: Literal["lift_condition"] = "lift_condition"
    character: Seat
    condition: str


class CreditBullet(Command):
    """A character has brought one of their bullet points into play."""

    type: Literal["credit_bullet"] = "credit_bullet"
    character: Seat
    bullet: str | int | None = None  # its text, or its number from 1; else the first unused


class RevealTruth(Command):
    """Let the crew find out one more stage of the truth."""

    type: Literal["reveal_truth"] = "reveal_truth"


class NextScene(Command):
    """Open the game, or move on where there is no map."""

    type: Literal["next_scene"] = "next_scene"


class Board(Command):
    """With no map: the crew reaches the ship."""

    type: Literal["board"] = "board"


class Overrule(Command):
    """A human narrator changes a value."""

    type: Literal["overrule"] = "overrule"
    grave: ClassVar[bool] = True
    what: Literal["health", "pool", "advances", "difficulty", "scene"]
    value: int
    how: Literal["set", "less", "more"] = "set"
    character: Seat | None = None
    foe: str | None = None


class Go(Command):
    """Move on the map."""

    type: Literal["go"] = "go"
    direction: Direction | None = None  # none: toward the starport
    squares: int | None = None  # none: as far as a vehicle or a tunnel allows


class Scout(Command):
    """Try to see what the next square holds."""

    type: Literal["scout"] = "scout"
    direction: Direction | None = None


class ShakeOff(Command):
    """Take on a condition as an obstacle."""

    type: Literal["shake_off"] = "shake_off"
    condition: str | None = None
    character: Seat | None = None  # another's, as when talking them down


class PushThrough(Command):
    """After a failure, get past at the price of a condition."""

    type: Literal["push_through"] = "push_through"


class GoAround(Command):
    """Give up on an obstacle and find another way."""

    type: Literal["go_around"] = "go_around"


class Leave(Command):
    """Take the way out of a battle."""

    type: Literal["leave"] = "leave"
    abandon: bool = False  # leave the Hunted behind, so that the foe does not follow


class AskHelp(Command):
    """Ask the crew for dice."""

    type: Literal["ask_help"] = "ask_help"
    of: Seat | None = None


class HandOver(Command):
    """Ask a crewmate to take the obstacle on."""

    type: Literal["hand_over"] = "hand_over"
    to: Seat
    text: str = Field("", max_length=MAX_LINE)  # the player's own words


class Favour(Command):
    """The player asks a crewmate for something that needs no dice. The rules say if they agree.

    A secret is never a favour: it has to be pressed for.
    """

    type: Literal["favour"] = "favour"
    to: Seat
    text: str = Field(max_length=MAX_LINE)
    lead: bool = Field(False, description="They are asked to walk in front.")
    thing: str = Field("", max_length=80, description="What they are asked to hand over.")
    offer: str = Field("", max_length=160, description="What the player promises in return.")


class Ruling(Command):
    """What the three kinds of ruling on an idea share."""

    action: str = Field("", max_length=MAX_LINE)
    trait: str = ""
    tags: tuple[str, ...] = Field(
        (), description="Of that trait, and only those the words support."
    )
    approach: str = ""  # stands in for the trait and tags, as in a listed choice
    pool: int = 0  # only ever the player's own word


class Attempt(Ruling):
    """Set up the player's roll against what stands in the way. They see it, then roll."""

    type: Literal["attempt"] = "attempt"
    aim: str = Field("", description="What the player wants. To surrender is to give oneself up.")
    foe: str = ""
    route: str | None = None
    goal: str = Field(
        "",
        max_length=80,
        description="To take: the thing. To talk down, capture, surrender: a name.",
    )
    edge: str = Field(
        "",
        max_length=160,
        description="An edge held, or a thing already in the scene that is cleverly used.",
    )


class Scheme(Ruling):
    """Set up a roll for an ambitious deed, such as a trap, a disguise or a false lead."""

    type: Literal["scheme"] = "scheme"
    goal: str = Field(max_length=80, description='The edge that it earns: "a rigged fuel drum".')
    difficulty: int = 3
    bears: str = Field("", max_length=60, description="What the edge bears on. Omit for anything.")
    risk: str = Field("", description="The condition that a failure brings.")


class Press(Ruling):
    """Set up a roll to make a crewmate give up their secret. Only for hard, direct pressure."""

    type: Literal["press"] = "press"
    character: Seat


class UseEdge(Command):
    """Put an edge to use in the waiting roll. With no name, take it out again."""

    type: Literal["use_edge"] = "use_edge"
    name: str = Field("", max_length=160)


class AddSecretDie(Command):
    """Add the die that a revealed secret earned to the waiting roll."""

    type: Literal["add_secret_die"] = "add_secret_die"


class Refresh(Command):
    """Play a refreshment scene."""

    type: Literal["refresh"] = "refresh"
    partner: Seat | None = None
    characters: tuple[Seat, ...] = ()  # none: everyone who can join
    flashback: bool = False


class Confide(Command):
    """In a refreshment scene, talk about one of your bullet points, or draw out a crewmate's."""

    type: Literal["confide"] = "confide"
    bullet: int | None = None  # your own, counted from 0; none: ask about theirs


class Unlock(Command):
    """Spend an advance on a locked tag."""

    type: Literal["unlock"] = "unlock"
    tag: str


class RevealSecret(Command):
    """Tell everyone your secret."""

    type: Literal["reveal_secret"] = "reveal_secret"
    grave: ClassVar[bool] = True
    gravity: ClassVar[str] = "That reveals your secret to the whole crew."
    favour: Seat | None = None  # while dying: the implicated character who advances


class Die(Command):
    """Die with nothing more to say."""

    type: Literal["die"] = "die"
    grave: ClassVar[bool] = True


class LeaveHead(Command):
    """A dying cyborg leaves its head, and one trait, to a carrier."""

    type: Literal["leave_head"] = "leave_head"
    grave: ClassVar[bool] = True
    carrier: Seat
    trait: str


class Detonate(Command):
    """A dying cyborg blows up."""

    type: Literal["detonate"] = "detonate"
    grave: ClassVar[bool] = True


class AnswerReserve(Command):
    """Take the reserve character in, or go on without."""

    type: Literal["answer_reserve"] = "answer_reserve"
    join: bool = True
    damage: int | None = None


class ChooseFate(Command):
    """The solo player's choice after dying."""

    type: Literal["choose_fate"] = "choose_fate"
    fate: Literal["playing", "ghost", "watching"]
    character: Seat | None = None  # whom to play: a crewmate, or the reserve


class Attack(Command):
    """Turn on another character."""

    type: Literal["attack"] = "attack"
    grave: ClassVar[bool] = True
    gravity: ClassVar[str] = "That starts a fight with a crewmate."
    target: Seat


class StandDown(Command):
    """Call off your attack, or take one without striking back."""

    type: Literal["stand_down"] = "stand_down"
    grave: ClassVar[bool] = True
