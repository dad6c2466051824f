"""What a page may ask for. None of it names who acts: the link does."""

from dataclasses import replace
from functools import cache
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter, ValidationError

from narrator.core.data import Data, UserError
from narrator.core.moves import MAX_LINE, Command, Roll
from narrator.core.seats import NARRATOR
from narrator.core.view import View
from narrator.session.reply import Reply
from narrator.session.session import Session
from narrator.web import forms
from narrator.web.builder import Amend
from narrator.web.room import Visitor


class Action(Data):
    version: int  # of the game, or of the question, that the page was showing


class Type(Action):
    do: Literal["say"]
    text: str


class Choose(Action):
    do: Literal["choose"]
    number: int = Field(ge=1)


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


class Adjust(Action):
    """A tap on a meter's plus or minus. It counts from the value now, so quick taps add up."""

    do: Literal["adjust"]
    figure: str
    meter: str
    by: Literal[-1, 1]

    def command(self, view: View) -> Command:
        for figure in (*view.characters, *view.foes):
            for meter in figure.meters:
                if (figure.id, meter.label) == (self.figure, self.meter) and meter.setter:
                    return meter.setter.model_copy(update={"value": meter.value + self.by})
        raise UserError("That cannot be changed from here now.")


class Deal(Action):
    do: Literal["deal"]
    kind: str = ""
    steer: str = ""


class Accept(Action):
    do: Literal["accept"]
    but: str = ""


class Consult(Action):
    do: Literal["consult"]
    about: Literal["oracle", "pick one of", "pick someone", "name", "prep", "line for"]
    detail: str = ""  # the odds, or who speaks
    text: str = ""


class OpenForms(Action):
    do: Literal["forms"]
    about: str = ""
    title: str = ""


class Rule(Action):
    """A form of the narrator's, filled in. It holds whatever has happened since it was opened."""

    do: Literal["rule"]
    about: str
    title: str
    given: dict[str, str] = Field(default_factory=dict)


class XCard(Action):
    do: Literal["x-card"]


class Skip(Action):
    do: Literal["skip"]


class Invite(Action):
    do: Literal["invite"]
    seat: str | None = None  # None lists the seats


class ShowSheet(Action):
    do: Literal["sheet"]
    figure: str


class AskHelp(Action):
    do: Literal["help"]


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


Play = (
    Type
    | Choose
    | Amend
    | Enter
    | Adjust
    | ShowSheet
    | XCard
    | Skip
    | Deal
    | Accept
    | Consult
    | Rule
)
Look = Invite | AskHelp | OpenForms
Hosting = Answer | Return | Leave | Begin | OnSave | ChangeModel
Asked = Play | Look | Hosting


@cache
def _reader() -> TypeAdapter[Asked]:
    return TypeAdapter(Annotated[Asked, Field(discriminator="do")])


def read_action(body: bytes) -> Asked | None:
    try:
        action = _reader().validate_json(body)
    except ValidationError:
        return None
    word = action.text.strip(" /.!").lower() if isinstance(action, Type) else ""
    if word in ("help", "?"):
        return AskHelp(do="help", version=action.version)
    return Leave(do="leave", version=action.version) if word in ("quit", "exit") else action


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
        case Adjust():
            return session.act(seat, action.command(session.view(seat)))
        case ShowSheet():
            sheet = session.view(action.figure).sheet if visitor.hosts else None
            if sheet:
                return Reply(exhibit=replace(sheet, secret=""))
        case XCard():
            return session.say(seat, "x-card")
        case Deal() | Accept() | Consult() | Rule() if visitor.page == "narrator":
            return _narrate(session, action)
        case Skip() if visitor.hosts:
            session.interrupt()
            return Reply()
    raise UserError("This seat cannot do that.")


def _narrate(session: Session, action: Deal | Accept | Consult | Rule) -> Reply:
    match action:
        case Deal():
            return session.say(NARRATOR, f"card {action.kind} {action.steer}")
        case Accept():
            line = f"accept, but {action.but}" if action.but.strip() else "accept"
            return session.say(NARRATOR, line, version=action.version)
        case Consult():
            return session.say(NARRATOR, f"{action.about} {action.detail} {action.text}")
    move = forms.move_for(session, action.about, action.title, action.given)
    return session.act(move.seat, move.command)
