"""A small made-up game, to show that the reading knows no real one."""

from dataclasses import replace
from typing import ClassVar, Literal

from narrator.core.moves import Command, Move, Propose, Roll
from narrator.core.view import Choice, Figure, Meter, Sheet, View
from narrator.core.vocabulary import Roller, Term, TraitTerm, Vocabulary


class Step(Command):
    type: Literal["step"] = "step"


class Confess(Command):
    type: Literal["confess"] = "confess"
    grave: ClassVar[bool] = True


ARCHER = TraitTerm(
    Term("Archer", cues=("shooting",)),
    (
        Term("Longbow", cues=("bow", "arrow")),
        Term("Dead Eye", cues=("aim",)),
        Term("Quick Draw", cues=("quick",)),
        Term("Fleet", cues=("quick", "run")),
        Term("Volley", cues=("barrage",), usable=False),
    ),
)
BURGLAR = TraitTerm(
    Term("Burglar", cues=("sneaking", "hiding", "burgling")), (Term("Soft Step", cues=("tiptoe",)),)
)
TALKER = TraitTerm(Term("Talker", cues=("persuading", "deceiving")))
VOCABULARY = Vocabulary(
    (
        Roller("wren", Term("Wren"), (ARCHER, BURGLAR, TALKER)),
        Roller("odo", Term("Odo"), ()),
        Roller("dash", Term("Dash"), ()),
    ),
    foes=(Term("troll-1", ("troll", "brute")), Term("wolf-1", ("wolf", "dog"))),
)
SECRET = "Wren sold the map to the duke."


def choice(label, *cues, command=None):
    return Choice(label, (Move("wren", command or Step()),), cues=cues)


CLEAR = View(
    seat="wren",
    scene=2,
    place="The ford",
    awaiting="choice",
    characters=tuple(Figure(r.id, r.term.name, ()) for r in VOCABULARY.rollers),
    choices=(
        choice("Go north, into the pines", "north"),
        choice("Go east, along the river", "east"),
        choice("Rest here with Odo", "rest"),
        choice("Reveal your secret", "secret", "confess", command=Confess()),
    ),
    sheet=Sheet("wren", "Wren", "Scout", (Meter("Vigour", 5, 5),), (), pool=7, secret=SECRET),
)
BLOCKED = replace(
    CLEAR,
    awaiting="action",
    foes=(
        Figure("troll-1", "Troll", (Meter("Difficulty", 5, 5),)),
        Figure("wolf-1", "Wolf", (Meter("Difficulty", 2, 5),)),
    ),
    choices=(
        choice("Slip past the troll", command=Propose(trait="Burglar")),
        choice("Let Odo take it", "odo"),
        choice("Fall back north", "north"),
        choice("Reveal your secret", "secret", "confess", command=Confess()),
        choice("Roll the dice", "roll", command=Roll()),
    ),
)
