"""What a page may ask for. None of it names who acts: the link does."""

from functools import cache
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from narrator.core.data import Data, UserError
from narrator.core.moves import MAX_LINE, Roll
from narrator.session.reply import Reply
from narrator.session.session import Session
from narrator.web.builder import Amend
from narrator.web.room import Visitor


class Action(Data):
    version: int  # of the game, or of the question, that the page was showing


class Type(Action):
    do: Literal["say"]
    text: str


class Choose(Action):
    do: Literal["choose"]
    number: int


class Enter(Action):
    """What physical dice showed, as it was typed."""

    do: Literal["enter"]
    faces: str = Field("", max_length=MAX_LINE)
    hits: str = Field("", pattern=r"^[0-9]{0,3}$")

    def roll(self) -> Roll:
        faces = tuple(int(mark) for mark in self.faces if mark.isdecimal())
        if bool(faces) == bool(self.hits):
            raise UserError("Give either the faces or the number of hits.")
        return Roll(faces=faces) if faces else Roll(hits=int(self.hits))


class Deal(Action):
    do: Literal["deal"]
    kind: str = ""
    steer: str = ""


class XCard(Action):
    do: Literal["x-card"]


class Skip(Action):
    do: Literal["skip"]


class Invite(Action):
    do: Literal["invite"]
    seat: str


class Answer(Action):
    do: Literal["answer"]
    picked: tuple[int, ...] = ()
    text: str = Field("", max_length=MAX_LINE)


class Return(Action):
    """To the question before."""

    do: Literal["back"]


class Leave(Action):
    """The game or its set-up, for the shelf."""

    do: Literal["leave"]


class Begin(Action):
    do: Literal["begin"]
    game: str
    mode: Literal["solo", "table"]


class OnSave(Action):
    do: Literal["resume", "delete"]
    name: str


class ChangeModel(Action):
    do: Literal["model"]


Play = Type | Choose | Amend | Enter | Deal | XCard | Skip
Hosting = Answer | Return | Leave | Begin | OnSave | ChangeModel
Asked = Play | Hosting | Invite


@cache
def _reader() -> TypeAdapter[Asked]:
    return TypeAdapter(Annotated[Asked, Field(discriminator="do")])


def read_action(body: bytes) -> Asked | None:
    try:
        return _reader().validate_json(body)
    except ValidationError:
        return None


def perform(session: Session, visitor: Visitor, action: Play) -> Reply:
    """Returns when the turn has been told, which can take as long as the model does."""
    seat, version = visitor.seat, action.version
    match action:
        case Type():
            return session.say(seat, action.text, version=version)
        case Choose():
            return session.choose(seat, action.number, version=version)
        case Amend():
            return session.act(seat, action.applied_to(session.view(seat)), version=version)
        case Enter():
            return session.act(seat, action.roll(), version=version)
        case XCard():
            return session.say(seat, "x-card")
        case Deal() if visitor.page == "narrator":
            return session.say(seat, f"card {action.kind} {action.steer}")
        case Skip() if visitor.hosts:
            session.interrupt()
            return Reply()
    raise UserError("This seat cannot do that.")
