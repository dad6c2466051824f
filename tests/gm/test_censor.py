import pytest

from narrator.core.limits import StorySettings
from narrator.core.situation import Situation, Speaker
from narrator.gm.censor import Censor

KNOWN = Situation(1, "", "", "", Speaker("saito", "Saito"), hidden=(("cyborg",),))
FACTS = ["Health 6 of 10", "Pool 7 of 7", "Saito: 3 hits against 5."]


@pytest.mark.parametrize(
    ("aside", "shown"),
    [
        ("Pool dice stay spent.", True),
        ("You have six Health, after three hits.", True),
        ("You have 7 Health.", False),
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
