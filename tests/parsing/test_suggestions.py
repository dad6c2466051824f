from dataclasses import replace

import pytest

from narrator.content.loader import load_files
from narrator.core.moves import Propose
from narrator.core.view import Proposal, Tag, Trait
from narrator.core.vocabulary import Roller, Term, TraitTerm, Vocabulary
from narrator.parsing.description import Description
from narrator.parsing.intents import read_line
from narrator.parsing.skills import skills
from narrator.parsing.suggestions import fits
from tests.parsing.scenes import BLOCKED, VOCABULARY


def proposed(text, view=BLOCKED, vocabulary=VOCABULARY):
    return read_line(text, view, vocabulary).propose


@pytest.mark.parametrize(
    ("text", "trait"),
    [
        ("I take a shot", "Archer"),
        ("I go sneaking by", "Burglar"),
        ("I sneek by", "Burglar"),
        ("I lie about who we are", "Talker"),
        ("I lie low", "Burglar"),
        ("I don't shoot, I hide", "Burglar"),
        ("I hide while it looks for the archer", "Burglar"),
    ],
)
def test_a_fitting_trait_comes_first(text, trait):
    assert proposed(text).trait == trait


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        ("I shoot", ()),
        ("I shoot an arrow", ("Longbow",)),
        ("I aim my bow", ("Dead Eye", "Longbow")),
        ("I shoot without aiming", ()),
        ("I shoot a barrage", ()),
        ("I shoot quickly, quick as I can", ("Quick Draw",)),
        ("I aim my bow, quick, and run", ("Dead Eye", "Longbow")),
    ],
)
def test_a_tag_needs_support_in_the_description(text, tags):
    assert proposed(text).tags == tags


def test_a_longer_phrase_of_the_same_skill_leaves_a_tag_its_word():
    mover = TraitTerm(Term("Mover", cues=("forcing",)), (Term("Heft", cues=("shove",)),))
    assert fits(Description.of("I shove the crates aside"), [mover])[0].tags == ("Heft",)


def test_what_the_sheet_bars_is_not_proposed():
    def barring(*traits):
        return replace(BLOCKED, sheet=replace(BLOCKED.sheet, traits=traits))

    no_arrows = barring(Trait("Archer", (Tag("Longbow", barred="no arrows"),)))
    assert proposed("I aim my bow", no_arrows).tags == ("Dead Eye",)
    assert proposed("I aim my bow", barring(Trait("Archer", barred="used"))).trait != "Archer"


def test_with_no_cue_the_games_own_first_offer_stands_with_no_tags():
    roll = proposed("I do the usual")
    assert (roll.trait, roll.tags) == ("Burglar", ())


@pytest.mark.parametrize(
    ("text", "trait", "tags"),
    [
        ("I shoot the troll", "Sniper", ()),
        ("I bandage its paw", "Field Medic", ()),
        ("I juggle three torches", "Juggler of Renown", ("Flaming Torch",)),
    ],
)
def test_traits_with_no_cues_work_from_their_names(text, trait, tags):
    traits = (
        TraitTerm(Term("Sniper")),
        TraitTerm(Term("Field Medic")),
        TraitTerm(Term("Juggler of Renown"), (Term("Flaming Torch"),)),
    )
    roll = proposed(text, vocabulary=Vocabulary((Roller("wren", Term("Wren"), traits),)))
    assert (roll.trait, roll.tags) == (trait, tags)


def test_words_with_no_cue_leave_a_waiting_roll_as_it_is():
    request = Propose(trait="Archer", tags=("Longbow",), pool=2)
    waiting = Proposal("wren", request, (), 5, 3, "", "", "")
    view = replace(BLOCKED, awaiting="confirm", proposal=waiting)
    assert proposed("um", view) is None
    roll = proposed("I do it to the wolf", view)
    assert (roll.trait, roll.tags, roll.pool, roll.foe) == ("Archer", ("Longbow",), 2, "wolf-1")
    assert proposed("I hide instead", view).trait == "Burglar"


@pytest.mark.parametrize(
    ("text", "foe"),
    [
        ("I shoot the wolf", "wolf-1"),
        ("I shoot the brute", "troll-1"),
        ("I shoot the weakest", "wolf-1"),
        ("I shoot the wolf, not the troll", "wolf-1"),
        ("I shoot", None),
    ],
)
def test_which_foe_is_meant(text, foe):
    assert proposed(text).foe == foe


def test_every_trait_and_tag_of_alien_survivor_has_cues():
    files = load_files("alien-survivor")
    traits = {n: t for sheet in files["characters"].values() for n, t in sheet["traits"].items()}
    assert set(files["cues"]["traits"]) == set(traits)
    assert set(files["cues"]["tags"]) == {
        tag for trait in traits.values() for tag in (*trait["tags"], *trait["locked"])
    }
    assert all(set(cues) & set(skills()) for cues in files["cues"]["traits"].values())


def test_a_noun_does_not_pass_for_a_cue_that_is_a_verb():
    assert Description.of("I fire twice at it").has("fire at")
    assert not Description.of("I swing the fire axe at it").has("fire at")
