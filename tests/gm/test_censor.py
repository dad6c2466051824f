import pytest

from narrator.core.limits import StorySettings
from narrator.core.situation import Situation, Speaker
from narrator.gm.censor import Censor, Facts

KNOWN = Situation(1, "", "", "", Speaker("saito", "Saito"), hidden=(("cyborg",),))
FACTS = Facts({"Health": 6, "Defense": 4}, ["Saito: 3 hits against 5."])


@pytest.mark.parametrize(
    ("aside", "shown"),
    [
        ("Pool dice stay spent.", True),
        ("You have six Health, after three hits.", True),
        ("You have 10 Health.", False),
        ("Your Health is now 3.", False),
        ("Your Defense is 9.", False),
        ("Your Defense is four, and you choose the trait.", True),
        ("Saito rolls six hits and takes 7 damage.", False),
        ("You decide to run.", False),
        ("The cyborg rolls more dice.", False),
    ],
)
def test_an_aside_may_name_the_rules_and_only_their_own_figures(aside, shown):
    assert (not Censor(KNOWN, StorySettings(), "", (), FACTS).objection(aside)) == shown


def test_a_quotation_may_end_inside_another():
    said = "\"It said: 'No more days.'\""
    assert not Censor(KNOWN, StorySettings(), "", ()).objection(said)
