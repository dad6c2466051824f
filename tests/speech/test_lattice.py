"""Mishearings of the kind that Whisper makes, mended without any sound."""

import pytest

from narrator.speech.listen import ear
from narrator.speech.match.options import Context
from narrator.speech.match.transcription import Transcript
from tests.speech.sheets import fresh_sheets, table_vocabulary


@pytest.fixture
def hear(whisper, monkeypatch):
    class Clip:
        def __init__(self, _, texts):
            self.read = lambda hint: Transcript(texts[0], -0.3)
            self.ways_to_read = lambda hint, only=(): [Transcript(texts[1], -0.3)]
            self.slowed = lambda: self

    monkeypatch.setattr(ear, "speech_in", lambda text: text)
    monkeypatch.setattr(ear, "pieces", lambda text, _: iter([text]))
    monkeypatch.setattr(ear, "Clip", Clip)

    def hear(text, speaker=None, vocabulary=None, again=None):
        context = Context(vocabulary or fresh_sheets().vocabulary, speaker)
        return ear.Ear(whisper).hear((text, again or text), context)

    return hear


def request(text):
    return fresh_sheets().roll(text, dry_run=True).request


@pytest.mark.parametrize(
    ("heard", "meant"),
    [
        ("hostage marine shooting to from my pull", "Costich marine shooting, two pool"),
        ("rower mechanic tool kit difficulty for", "Braugher mechanic toolkit, difficulty four"),
        ("Sado strong back rip and heave", "Saito strongback grip heave"),
        ("Joe Hineson target fleet, Barkham helps", "Johanesson target flee, Markham helps"),
        ("race pilot with help from Saito and bra", "Brace pilot, Saito and Braugher help"),
        ("Saito uses braug plus heath", "Saito brawl heave"),
        ("Costich keen difficulty free pool for", "Costich keen, difficulty three, four pool"),
        ("Markham cunning codes no wait eaves drop", "Markham cunning eavesdrop"),
        ("a philosopher wool for Costich please, big picture", "Costich philosopher big picture"),
        ("role a D 20", "roll a d20"),
        ("Costich, calm, I don't want to use any pool dice", "Costich calm"),
        ("Costich marine shooting, two for my pool", "Costich marine shooting, two pool"),
    ],
)
def test_character_trait_and_tags_are_matched_together(hear, heard, meant):
    mended = hear(heard)
    assert not mended.question
    assert request(mended.text) == request(meant) is not None


@pytest.mark.parametrize(
    "text",
    [
        "Markham cunning sneak",
        "Brace pilot shooting",
        "Costich keen, don't roll yet",
        "Saito, brawl, do not roll",
    ],
)
def test_what_is_illegal_or_held_back_is_not_mended_into_a_roll(hear, text):
    assert request(hear(text).text) is None


@pytest.mark.parametrize(
    ("first", "slowly", "meant"),
    [
        ("Brace, mechanic, toolkit", "Braugher, mechanic, toolkit", "Braugher toolkit"),
        (
            "Markham rolls corporate operative and he goes to Sado with one pool die",
            "Markham rolls corporate operative and negotiator with one pool die",
            "Markham negotiator, one pool",
        ),
        (
            "Saito, strongback, brawl, sorry I menteed",
            "Saito, strongback, brawl, sorry I meant heave",
            "Saito heave",
        ),
    ],
)
def test_a_suspect_hearing_is_not_the_last(hear, first, slowly, meant):
    assert request(hear(first, again=slowly).text) == request(meant) is not None


def test_a_misheard_correction_is_not_lost(hear):
    mended = hear("Costich marine 1 from the pool sorry to against a 4")
    assert request(mended.text) == request("Costich marine, two pool, against 4")


@pytest.mark.parametrize(
    "text",
    [
        "Costich marine and flurbigan",
        "Brace brainy informed, difficulty",
        "Saito heave, blargen helps",
        "Saito heave, race gives him a",
        "Costich marine shooting, difficulty to ray",
        "Markham technocrat plus two four",
        "No way is Braugher staying here. Tricky, escape, blargen dice",
        "Saito with the power loader, blargen is backing him up",
        "Brace pilot, and flurbigan applies",
        "Roll 66",
        "A four Costich, marine, shooting",
        "Braugher, tricky, escape, difficulty four, sorry",
        "Johanesson, victim, tough, he needs flurbigan",
    ],
)
def test_a_lost_word_is_never_rolled_past(hear, text):
    heard = hear(text)
    assert heard.question or request(heard.text) is None


@pytest.mark.parametrize(
    "text",
    [
        "I leave the door open for the others.",
        "What is behind the gate?",
        "I drip water on the floor to see where it runs.",
        "We should go north before it gets dark.",
        "I need to find a place to rest.",
    ],
)
def test_free_speech_is_left_alone(hear, text):
    assert hear(text, "saito") == ear.Heard(text)


def test_names_are_mended_in_free_speech(hear):
    assert (
        hear("I ask Costitch about the hostage.", "saito").text
        == "I ask Costich about the hostage."
    )


def test_a_narrators_ruling_is_mended(hear):
    table = table_vocabulary()
    assert hear("Bra is hunted", vocabulary=table).text == "Braugher is hunted"
    assert hear("to alien's at for", vocabulary=table).text == "two aliens at four"
