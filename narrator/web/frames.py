"""A page as it stands now: named regions of HTML, drawn from one seat's own view."""

from collections.abc import Sequence
from dataclasses import dataclass

from markupsafe import Markup

from narrator.core.moves import Cancel, Help, Roll
from narrator.core.view import Choice, Map, Sheet, View
from narrator.web import builder
from narrator.web.lobby import Step
from narrator.web.renderer import draw
from narrator.web.room import Page, Room, Visitor
from narrator.web.story_log import last_roll

SHARED = ("status", "map", "crew", "foes", "waiting", "story", "notes")
REGIONS: dict[Page, tuple[str, ...]] = {
    "table": (*SHARED, "dice"),
    "player": (*SHARED, "dice", "choices", "sheet", "builder"),
    "solo": (*SHARED, "choices", "sheet", "builder", "tools"),
    "narrator": (*SHARED, "choices", "card", "advice", "tools"),
}


@dataclass(frozen=True)
class Frame:
    page: str
    title: str
    version: int
    regions: dict[str, Markup]


@dataclass(frozen=True)
class Button:
    """A choice without its moves, which never leave the program."""

    number: int
    label: str
    hint: str
    grave: bool
    settles_roll: bool


def lobby_frame(step: Step) -> Frame:
    page, title = ("shelf", "Your games") if step.shelf else ("set-up", "Set-up")
    return Frame(page, title, step.number, {page: draw(f"regions/{page}", step=step)})


AWAY = Frame("away", "Narrator", 0, {})  # for a link whose game is not being played


def game_frame(room: Room, visitor: Visitor) -> Frame:
    session = room.session
    with session.table.lock:
        view, version, state = session.view(visitor.seat), session.version, session.table.state
        paragraphs = room.log(visitor.seat).paragraphs()
        request = builder.own_request(view)
        vocabulary = session.vocabulary() if request or visitor.hosts else None
    narrates = visitor.page == "narrator"
    shown = {
        "page": visitor.page,
        "game": session.game.title,
        "view": view,
        "version": version,
        "names": {figure.id: figure.name for figure in view.characters},
        "buttons": _buttons(view.choices, waiting=view.proposal is not None),
        "paragraphs": paragraphs,
        "last_roll": last_roll(paragraphs),
        "request": request,
        "rows": builder.rows(view, vocabulary, session.solo) if vocabulary else [],
        "physical": session.table.header.setup.options.get("physical-dice") == "yes",
        "corrections": room.corrections.offered(view, vocabulary)
        if narrates and vocabulary
        else {},
    }
    if visitor.hosts:
        shown |= {"invitable": room.invitable(visitor), "vocabulary": vocabulary}
        shown |= {"busy": session.busy, "model": session.model_status}
    if narrates:
        aids = session.game.aids
        shown |= {"card": session.card, "kinds": aids.card_kinds, "advice": aids.advice(state)}
    regions = {name: draw(f"regions/{name}", **shown) for name in REGIONS[visitor.page]}
    who = view.sheet.name if view.sheet else visitor.page.capitalize()
    return Frame(visitor.page, f"{who} · {session.game.title}", version, regions)


def exhibit(shown: Map | Sheet | View) -> Markup:
    return draw("exhibit", kind=type(shown).__name__, shown=shown)


def _buttons(choices: Sequence[Choice], waiting: bool) -> list[Button]:
    return [
        Button(
            number,
            choice.label,
            choice.hint,
            grave=any(move.command.grave for move in choice.moves),
            settles_roll=waiting
            and any(isinstance(move.command, Roll | Cancel | Help) for move in choice.moves),
        )
        for number, choice in enumerate(choices, start=1)
    ]
