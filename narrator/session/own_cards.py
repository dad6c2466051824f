"""Cards whose words are the narrator's or a model's. The rules judge their moves as any others."""

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import ValidationError

from narrator.core.aids import Card
from narrator.core.fiction import LONGEST_NAME, LONGEST_NOTE, Kind, Record
from narrator.core.limits import StorySettings
from narrator.core.moves import MAX_LINE, Move, Refusal
from narrator.core.seats import NARRATOR, TABLE
from narrator.core.tabletop import SetScene, sentence
from narrator.parsing.reader import read
from narrator.parsing.results import Spoken
from narrator.saves.table import Table

if TYPE_CHECKING:
    from narrator.gm.assistant.ideas import Inventor
    from narrator.gm.model_master import ModelMaster


def rulings_in(table: Table, text: str) -> list[Move]:
    """What the text says if it is a table line. Nothing that kills or reveals is taken from it."""
    steps = read(text, table.game.views.vocabulary(table.state))
    spoken = [s for s in steps if isinstance(s, Spoken)] if isinstance(steps, tuple) else []
    try:
        commands = [table.game.rules.commands[s.fields["type"]](**s.fields) for s in spoken]
    except ValidationError:
        return []
    whole = isinstance(steps, tuple) and len(spoken) == len(steps)
    if not whole or any(command.grave for command in commands):
        return []
    return [Move(s.seat or NARRATOR, command) for s, command in zip(spoken, commands, strict=True)]


def scene_moves(name: str, story: str, rulings: Sequence[Move]) -> tuple[Move, ...]:
    return (Move(NARRATOR, SetScene(title=name, text=story[:MAX_LINE], new=True)), *rulings)


def entry_moves(kind: Kind, name: str, note: str = "") -> tuple[Move, ...]:
    return (Move(NARRATOR, Record(kind=kind, name=name[:LONGEST_NAME], note=note[:LONGEST_NOTE])),)


def inventor(
    master: "ModelMaster", table: Table, limits: StorySettings, cancel: threading.Event
) -> "Inventor":
    from narrator.gm.assistant.ideas import Inventor

    setting = table.game.aids.setting(table.state)
    return Inventor(master.model, master.assistant, setting, limits, cancel)


def invented(
    master: "ModelMaster",
    table: Table,
    written: Card,
    words: str,
    limits: StorySettings,
    cancel: threading.Event,
) -> Card | None:
    """A model's card beside a written one. A scene or a person is whole. Others get a detail."""
    if written.kind not in ("obstacle", "person"):
        from narrator.gm.cards import addition

        added = addition(master, written, limits, cancel)
        return Card(written.kind, added, "") if added else None
    view, idea = table.game.views.view(table.state, TABLE), None
    aids, names = table.game.aids, {each.id: each.name for each in view.characters}
    has_details = "detail" in aids.card_kinds
    detail = (
        next(aids.cards("detail", "", len(written.text), table.state)).text if has_details else ""
    )
    with master.reporting():
        idea = inventor(master, table, limits, cancel).idea(
            written.kind == "person", words, detail, view.fiction, names
        )
    if idea is None:
        return None
    if written.kind == "person":
        moves = entry_moves("person", idea.name, idea.text)
        return Card("person", f"{idea.name}. {idea.text}", idea.question, (), moves)
    rulings = rulings_in(table, idea.terms) if idea.terms else []
    moves = scene_moves(idea.name, idea.text, rulings)
    if (idea.terms and not rulings) or isinstance(table.preview(moves), Refusal):
        return None
    text = f"{idea.name}. {idea.text} {sentence(idea.terms)}".strip()
    return Card("obstacle", text, idea.question, (), moves)
