"""The dice builder. Each tap amends the seat's own waiting roll; the rules say if it may."""

from dataclasses import dataclass
from typing import Literal

from narrator.core.data import Data
from narrator.core.moves import Move, Propose, Refusal
from narrator.core.phrasing import capital
from narrator.core.view import View
from narrator.core.vocabulary import Term
from narrator.session.session import Session


class Amend(Data):
    """Only the fields that are given change."""

    do: Literal["amend"]
    version: int
    trait: str | None = None
    tag: str | None = None  # of `trait`: added, or taken off again
    pool: int = 0
    difficulty: int | None = None
    foe: str | None = None
    stance: str | None = None

    def applied_to(self, view: View) -> Propose:
        request = own_request(view) or Propose()
        changes = self.model_dump(exclude_unset=True, exclude={"do", "version", "tag"})
        if "trait" in changes:
            tags = request.tags if self.trait == request.trait else ()
            others = tuple(tag for tag in tags if tag != self.tag)
            changes["tags"] = (*tags, self.tag) if self.tag and self.tag not in tags else others
        # A foe or a stance brings its own difficulty.
        if self.difficulty is not None:
            changes |= {"foe": None, "stance": None}
        elif self.foe or self.stance:
            changes["difficulty"] = None
        return request.model_copy(update=changes)


@dataclass(frozen=True)
class Row:
    """Alternatives for one field of the request."""

    field: str
    title: str
    labels: dict[str | int, str]  # by value
    chosen: str | int | None


def own_request(view: View) -> Propose | None:
    waiting = view.proposal
    return waiting.request if waiting and waiting.character == view.seat else None


def usable_traits(session: Session, view: View) -> tuple[str | None, ...]:
    """Those that the rules would take now. None stands for a roll with no trait."""
    between_rolls = session.solo and view.awaiting == "choice" and not view.proposal
    if view.sheet is None or view.over or between_rolls:
        return ()
    request = own_request(view) or Propose()
    names = (*(trait.name for trait in view.sheet.traits if not trait.barred), None)
    asked = {name: request.model_copy(update={"trait": name, "tags": ()}) for name in names}
    return tuple(n for n in names if (n and n == request.trait) or _taken(session, view, asked[n]))


def _taken(session: Session, view: View, request: Propose) -> bool:
    table, move = session.table, Move(view.seat, request)
    return not isinstance(session.game.rules.decide(table.state, move, table.dice), Refusal)


def rows(session: Session, view: View) -> list[Row]:
    """Only those in which there is something to choose."""
    request = own_request(view)
    if request is None or view.proposal is None or view.sheet is None:
        return []
    vocabulary = session.safety.filtered(session.vocabulary())
    pool: dict[str | int, str] = {dice: str(dice) for dice in range(view.sheet.pool + 1)}
    targets = {term.name for term in vocabulary.foes if term.usable}
    foes: dict[str | int, str] = {foe.id: foe.name for foe in view.foes if foe.id in targets}
    ways: dict[str | int, str] = {t.name: _label(t) for t in vocabulary.stances if t.usable}
    levels: dict[str | int, str] = {}
    for word, level in () if session.solo or foes else vocabulary.difficulties.items():
        levels.setdefault(level, f"{level} {word}")

    def row(field: str, title: str, labels: dict[str | int, str], chosen: str | int | None) -> Row:
        def taken(value: str | int) -> bool:
            amend = Amend.model_validate({"do": "amend", "version": 0, field: value})
            return value == chosen or _taken(session, view, amend.applied_to(view))

        return Row(field, title, {v: label for v, label in labels.items() if taken(v)}, chosen)

    found = (
        Row("pool", "Pool", pool, request.pool),
        row("foe", "Target", foes, request.foe),
        row("stance", "Stance", ways, request.stance),
        row("difficulty", "Difficulty", levels, view.proposal.difficulty),
    )
    return [each for each in found if len(each.labels) > 1]


def _label(stance: Term) -> str:
    return capital(next((alias for alias in stance.aliases if " " in alias), stance.name))
