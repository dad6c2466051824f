import pytest

from narrator.core.limits import Limits, StorySettings
from narrator.english.limits import allows


@pytest.mark.parametrize(
    ("text", "levels"),
    [
        ("The wall is cold.", {"mild", "standard", "full"}),
        ("Her sleeve is bloody.", {"standard", "full"}),
        ("He is bleeding.", {"standard", "full"}),
        ("Its guts spill over the rails.", {"full"}),
        ("A severed hand lies in the snow.", {"full"}),
    ],
)
def test_each_graphic_level_shows_more(text, levels):
    allowed = {g for g in ("mild", "standard", "full") if allows(text, StorySettings(graphic=g))}
    assert allowed == levels


@pytest.mark.parametrize(
    ("topic", "out", "allowed"),
    [
        ("spiders", "A spider drops.", "A spire leans."),
        ("Spider", "Spiderwebs fill the vent.", "Dust fills the vent."),
        ("spiders", "Something arachnid waits.", "Something waits."),
        ("harm to children", "A child's shoe lies there.", "It does no harm."),
        ("drowning", "He nearly drowned.", "He nearly fell."),
        ("knives", "A knife glints.", "A key glints."),
        ("needles and rats", "A syringe rolls by.", "The rate of fire drops."),
        ("no mould, please", "The bread is mouldy.", "Please hurry."),
    ],
)
def test_an_avoided_topic_is_out_in_any_form(topic, out, allowed):
    limits = StorySettings(avoid=(topic,))
    assert not allows(out, limits)
    assert allows(allowed, limits)


def test_what_got_the_x_card_stays_out_and_the_rest_of_the_story_goes_on():
    crossed = "Maggots boil out of the mattress beside Saito."
    limits = Limits(struck=(crossed,))
    assert not allows(crossed, limits)
    assert not allows("A single maggot curls on the sill.", limits)
    assert not allows("The mattress seems to boil.", limits)
    assert allows("Saito, do you take the stairs?", limits)


def test_an_empty_topic_keeps_nothing_out():
    assert allows("The wall is cold.", StorySettings(avoid=("", " ", "the")))
