"""A small game that exists only here: the grammar must need nothing but its vocabulary."""

from narrator.core.moves import Propose
from narrator.core.view import Proposal
from narrator.core.vocabulary import Roller, Term, TraitTerm, Vocabulary
from narrator.parsing.results import SheetRequest


def trait(name, *tags):
    """A tag in brackets is locked."""
    terms = (Term(tag.strip("[]"), usable=not tag.startswith("[")) for tag in tags)
    return TraitTerm(Term(name), tuple(terms))


VOCABULARY = Vocabulary(
    rollers=(
        Roller(
            "okafor",
            Term("Okafor", ("Doc",)),
            (
                trait("Ex-Harbor Guard", "Fencing", "Chain Armor", "Tough", "[Hail of Blows]"),
                trait("Shrewd", "Spot Cheat", "Quick", "Tough"),
            ),
            pool=5,
        ),
        Roller(
            "marlowe",
            Term("Marlowe"),
            (trait("Cutpurse", "Run", "Grab", "Quick"), trait("Rigger", "Climb", "Knots")),
        ),
        Roller("marten", Term("Marten"), (trait("Target", "Flee", "Hide", "Run", "Quick"),)),
        Roller("zoe", Term("Zoë"), (trait("Navigator", "Star Charts", "[Climb]"),)),
    ),
    foes=(
        Term("crab-1", ("crab", "first crab", "crab 1")),
        Term("crab-2", ("crab", "second crab", "crab 2")),
        Term("kraken"),
    ),
    stances=(Term("attack", ("attacks",)), Term("defend", ("defends",))),
    difficulties={"easy": 2, "difficult": 3, "challenging": 4, "extreme": 5},
)
GUARD = "Ex-Harbor Guard"


def sheet(character, trait=None, *tags, helpers=(), entered=None, amends=False, **fields):
    propose = Propose(trait=trait, tags=tags, **fields)
    return SheetRequest(character, propose, tuple(helpers), entered, amends)


def waiting_roll(request, dice=5):
    return Proposal(request.character, request.propose, request.helpers, dice, None, "", "", "")
