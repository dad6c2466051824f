from narrator.core.limits import StorySettings
from narrator.core.situation import Situation, Speaker
from narrator.gm.censor import Censor


def test_an_aside_may_name_dice_but_no_secret():
    known = Situation(1, "", "", "", Speaker("saito", "Saito"), hidden=(("cyborg",),))
    censor = Censor(known, StorySettings(), "", ())
    assert not censor.objection("Pool dice stay spent.", outside=True)
    assert censor.objection("The cyborg rolls more dice.", outside=True)
