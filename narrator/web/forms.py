"""The narrator's forms: the game's own, and those for the fiction that every game keeps."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from markupsafe import Markup
from pydantic import ValidationError

from narrator.core.data import UserError
from narrator.core.fiction import Entry, Record, Settle
from narrator.core.forms import Blank, Form, one_of
from narrator.core.moves import Move
from narrator.core.seats import NARRATOR
from narrator.core.tabletop import Disclose, Narrate, SetScene
from narrator.core.view import View
from narrator.session.session import Session
from narrator.web.renderer import draw

GONE = "That can no longer be done. Look again."
WHO_KNOWS = one_of("private", "Who knows", {"": "Everyone", "yes": "Only you"})
SORTS = {"": "A fact", "promise": "A promise", "hope": "A hope", "fear": "A fear"}
STRIKES = {"person": "Is gone", "thing": "Is spent or lost", "fact": "Is settled", "edge": "Drop"}


def offered(session: Session, view: View) -> list[Form]:
    if view.over:
        return []
    own = session.game.views.forms(session.table.state)
    about_entries = (form for entry in view.fiction for form in _on_entry(session, view, entry))
    # The game's own come and go, so they stand last, where they move no other button.
    return [*_of_the_story(view), *_of_the_ledger(view), *own, *about_entries]


def subject_of(entry: Entry) -> str:
    return f"{entry.kind}:{entry.name}"


def dialog(session: Session, about: str, title: str) -> Markup:
    """One general form, by its title, or all that belong to a figure or an entry."""
    with session.table.lock:
        view = session.view(NARRATOR)
        found = [f for f in offered(session, view) if f.about == about and title in ("", f.title)]
        figure = next((f for f in (*view.characters, *view.foes) if f.id == about), None)
        sheet = figure and (figure.sheet or session.view(about).sheet)
    if not (found or sheet):
        raise UserError(GONE)
    return draw(
        "forms",
        heading=title or (figure.name if figure else about.partition(":")[2]),
        forms=session.safety.filtered(found),
        sheet=sheet and replace(sheet, secret=""),
        about=about,
        voiced=about.startswith("person:") and session.has_model,
    )


def move_for(session: Session, about: str, title: str, given: Mapping[str, str]) -> Move:
    """Only a form's own blanks can be filled, so a page can give no other command."""
    with session.table.lock:
        known = offered(session, session.view(NARRATOR))
    form = next((form for form in known if (form.about, form.title) == (about, title)), None)
    if form is None:
        raise UserError(GONE)
    filled = {b.name: text for b in form.blanks if (text := given.get(b.name, "").strip())}
    try:
        return Move(form.seat, form.command.model_validate({**form.fixed, **filled}))
    except ValidationError as error:
        problem = error.errors()[0]
        label = next((b.label for b in form.blanks if b.name in problem["loc"]), form.title)
        raise UserError(f"{label}: {problem['msg']}.") from None


def _names(view: View) -> dict[str, str]:
    people = {entry.name: entry.name for entry in view.fiction if entry.kind == "person"}
    return {figure.id: figure.name for figure in view.characters} | people


def _of_the_story(view: View) -> Iterator[Form]:
    title = Blank("title", "Where", example="The flooded chapel", needed=True)
    which = one_of("new", "Which scene", {"": "This one", "yes": "A new one"})
    yield Form("Scene", SetScene, blanks=(title, Blank("text", "What it is like"), which))
    speaker = one_of("speaker", "Whose words", {"": "Yours, as narrator"} | _names(view))
    yield Form("Tell", Narrate, blanks=(Blank("text", "What is told", needed=True), speaker))


def _of_the_ledger(view: View) -> Iterator[Form]:
    name, note = Blank("name", "Name", needed=True), Blank("note", "A line about it")
    holders = {"": "Nobody"} | _names(view)
    person = (name, Blank("note", "A line about them"), Blank("wants", "They want"), WHO_KNOWS)
    yield Form("Person", Record, {"kind": "person"}, person)
    thing = (name, note, one_of("holder", "Who has it", holders), WHO_KNOWS)
    yield Form("Thing", Record, {"kind": "thing"}, thing)
    fact = (Blank("name", "In a sentence", needed=True), one_of("sort", "It is", SORTS))
    about = one_of("holder", "About", holders)
    yield Form("Note", Record, {"kind": "fact"}, (*fact, about, WHO_KNOWS))
    edge = Blank("name", "What was prepared or learned", example="a rigged door", needed=True)
    yield Form("Edge", Record, {"kind": "edge"}, (edge,))


def _on_entry(session: Session, view: View, entry: Entry) -> Iterator[Form]:
    about, which = subject_of(entry), {"kind": entry.kind, "name": entry.name}
    if entry.audience:
        yield Form("Let everyone know", Disclose, {"name": entry.name}, about=about)
    elif entry.kind == "edge":
        spend = session.game.rules.commands["spend_edge"]
        yield Form("Spend", spend, {"name": entry.name}, about=about)
    if entry.kind == "person":
        words = (Blank("text", "Their words", needed=True),)
        yield Form("Says", Narrate, {"speaker": entry.name}, words, about)
    if entry.kind == "thing":
        yield Form("Hand over", Record, which, (one_of("holder", "To", _names(view)),), about)
    name = Blank("name", "Name", default=entry.name, needed=True)
    note = Blank("note", "A line about it", default=entry.note)
    yield Form("Correct", Record, {"kind": entry.kind, "was": entry.name}, (name, note), about)
    yield Form(STRIKES[entry.kind], Settle, which, about=about)
