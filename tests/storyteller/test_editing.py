import pytest

from narrator.storyteller.editing import addressed, rambles, trimmed


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (
            "The shadow slides across the tram stop like a dark wave.",
            "The shadow slides across the tram stop.",
        ),
        ("Someone has left a tiny, flickering oil lamp.", "Someone has left an oil lamp."),
        ("Brace rubs his hands together, which are cold.", "Brace rubs his hands together."),
    ],
)
def test_a_sentence_loses_its_padding(written, kept):
    assert trimmed(written) == kept


@pytest.mark.parametrize(
    "sentence",
    [
        "The light from the street lamps is like a knife.",
        "The fire extinguisher in your hands is a heavy, cold, dented weight.",
    ],
)
def test_no_cut_leaves_a_sentence_hanging(sentence):
    assert trimmed(sentence) == sentence


@pytest.mark.parametrize(
    "sentence",
    [
        "Your crowbar snaps against the rusty hinge.",
        "The noise is like a swarm of bees.",
        'Brace rubs his eyes and says, "We are late."',
        "The fallen gate casts a dark.",
        "",
    ],
)
def test_a_small_model_adds_no_event_simile_or_speech(sentence):
    assert rambles(sentence)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("Brace glances at Saito's gloves.", "Brace glances at your gloves."),
        ("Brace glances at Saito and nods.", "Brace glances at you and nods."),
        ("Brace sighs, and Saito shrugs.", ""),
    ],
)
def test_the_player_is_you(written, kept):
    assert addressed(written, "Saito") == kept
