"""A page as it stands now: named regions of HTML, drawn from one seat's own view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from narrator.core.moves import Cancel, Propose, Roll
from narrator.core.story import Line
from narrator.core.view import Map, Sheet, View
from narrator.web import builder, forms
from narrator.web.layout import PANELS, SURROUNDS
from narrator.web.lobby import Step
from narrator.web.renderer import draw, draw_kept
from narrator.web.room import Room, Visitor
from narrator.web.story_log import Paragraph, last_roll, open_question

LEAF = 25  # paragraphs in each region of the story, so that a new line resends only the last
LEAVES_ON_A_TV = 2


@dataclass(frozen=True)
class Frame:
    page: str
    title: str
    version: int
    regions: dict[str, Markup]
    game: str = ""  # the save's id


@dataclass(frozen=True)
class Button:
    """A choice without its moves, which never leave the program."""

    number: int
    label: str
    hint: str
    grave: bool
    settles_roll: bool
    spends_pool: bool  # as the pool's own row does


AWAY = Frame("away", "Narrator", 0, {})  # for a link whose game is not being played


def lobby_frame(step: Step, base: str, in_game: bool) -> Frame:
    page, title = ("shelf", "Your games") if step.shelf else ("set-up", "Set-up")
    region = draw(f"regions/{page}", step=step, base=base, in_game=in_game)
    return Frame(page, title, step.number, {page: region})


def game_frame(room: Room, visitor: Visitor, base: str) -> Frame:
    """`base` is the path of the link that asks."""
    session, page = room.session, visitor.page
    with session.table.lock:
        view, version, log = session.view(visitor.seat), session.version, room.log(visitor.seat)
        state, paragraphs = session.table.state, list(log.paragraphs)
        thinking = visitor.hosts and session.busy
        held = session.solo and session.busy  # until their scene has been told
        question = _question(view, paragraphs) if page != "table" and not held else None
        shown = {
            "page": page,
            "base": base,
            "game": session.game.title,
            "view": view,
            "version": version,
            "names": {figure.id: figure.name for figure in view.characters},
            "thinking": thinking,
            "held": held,
            "question": question,
            "buttons": [] if held else _buttons(view),
            "tips": () if held else room.tutor(visitor.seat).lessons(view),
            "last_roll": last_roll(paragraphs),
            "spoken": list(log.spoken),
            "hushed": log.hushed,
            "request": builder.own_request(view),
            "traits": () if held else builder.usable_traits(session, view),
            "rows": builder.rows(session, view),
            "physical": session.table.header.setup.options.get("physical-dice") == "yes",
            "terms": session.safety.filtered(session.game.views.guide(state, view.seat).terms),
            "hosts": visitor.hosts,
        } | (_for_the_host(room, visitor, view) if visitor.hosts else {})
    latest = -LEAVES_ON_A_TV if page == "table" else 0
    shown["leaves"] = leaves = dict(list(_leaves(paragraphs, view, question))[latest:])
    names = (*SURROUNDS, *(panel.name for panel in PANELS[page]))
    regions = {name: draw(f"regions/{name}", **shown) for name in names} | leaves
    who = view.sheet.name if view.sheet else page.capitalize()
    return Frame(page, f"{who} · {session.game.title}", version, regions, room.id)


def exhibit(shown: Map | Sheet | View) -> Markup:
    return draw("exhibit", kind=type(shown).__name__, shown=shown)


def _for_the_host(room: Room, visitor: Visitor, view: View) -> dict[str, object]:
    session, chronicle = room.session, room.session.table.chronicle
    shown: dict[str, object] = {
        "model": session.model_status,
        "may_undo": len(chronicle.turns) > 1,
        "may_leave": room.stop is not None,
        "may_change_model": room.change_model is not None,
    }
    if visitor.page == "narrator":
        aids = session.game.aids
        advice = session.safety.filtered(aids.advice(chronicle.state))
        shown |= {"card": session.card, "kinds": aids.card_kinds, "advice": advice}
        shown |= {"subject_of": forms.subject_of, "prepared": session.prepared}
        shown["forms"] = [form for form in forms.offered(session, view) if not form.about]
    return shown


def _question(view: View, paragraphs: Sequence[Paragraph]) -> Line | None:
    """What the choices answer. Those with no moves answer the program's own question."""
    if view.choices and not any(choice.moves for choice in view.choices):
        return next((p.lines[0] for p in reversed(paragraphs) if p.kind == "aside"), None)
    own_roll = view.proposal is not None and view.proposal.character == view.seat
    return None if view.over or own_roll else open_question(paragraphs)


def _leaves(
    paragraphs: Sequence[Paragraph], view: View, question: Line | None
) -> Iterator[tuple[str, Markup]]:
    """The open question is left out of the story, since it stands just under it."""
    names = view.speakers
    for start in range(0, len(paragraphs), LEAF):
        leaf = tuple(paragraphs[start : start + LEAF])
        asks = [p.number for p in leaf if question and any(line is question for line in p.lines)]
        asked = (asks[0], question) if asks else None
        yield f"leaf-{start // LEAF}", draw_kept("leaf", leaf=leaf, names=names, asked=asked)


def _buttons(view: View) -> list[Button]:
    own = builder.own_request(view)
    return [
        Button(
            number,
            choice.label,
            choice.hint,
            grave=not choice.then and any(move.command.grave for move in choice.moves),
            settles_roll=view.proposal is not None
            and any(isinstance(move.command, Roll | Cancel) for move in choice.moves),
            spends_pool=any(
                own and isinstance(move.command, Propose) and move.command.pool != own.pool
                for move in choice.moves
            ),
        )
        for number, choice in enumerate(view.choices, start=1)
    ]
