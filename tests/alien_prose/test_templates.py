import pytest

from narrator.english.quotations import quoted
from narrator.games.alien_survivor.prose.templates import (
    Cast,
    Person,
    addressed,
    fault,
    fill,
    mild,
    parts,
)

LINE = "{Who} tr[ies|y] {their} luck, and {they} [is|are] sure of {themself}."


@pytest.mark.parametrize(
    ("pronoun", "told"),
    [
        ("she", "Vega tries her luck, and she is sure of herself."),
        ("they", "Vega tries their luck, and they are sure of themself."),
        ("you", "You try your luck, and you are sure of yourself."),
    ],
)
def test_verbs_and_pronouns_agree(pronoun, told):
    assert fill(LINE, Cast(Person("Vega", pronoun))) == told


def test_a_verb_follows_the_second_person_once_they_are_named():
    cast = Cast(Person("Vega", "she"), Person("Saito", "you"))
    assert fill("{Who} call[s], and {other} come[s].", cast) == "Vega calls, and you come."


def test_a_players_words_are_never_read_as_a_template():
    words = "{who} [is|are] <<here>>"
    assert list(parts(fill("{words}", Cast(words=words)))) == [(words, False)]


def test_gore_can_be_left_out():
    assert mild(fill("It bites. <<Blood.>> It lets go.", Cast())) == "It bites. It lets go."


def test_speech_names_its_speaker_after_the_first_sentence():
    assert quoted("Down. Mine.", "Vega", 0) == "“Down,” says Vega. “Mine.”"
    assert quoted("Why?", "Vega", 1) == "“Why?” Vega asks."


def test_a_question_is_put_to_someone_by_name():
    assert addressed("Do you run?", Cast(Person("Vega"))) == "Vega, do you run?"


@pytest.mark.parametrize(
    ("template", "mend"),
    [("{whos} hand", '"whose"'), ("{who runs", "no partner"), ("<<Blood.", "both")],
)
def test_a_faulty_template_gets_its_mend(template, mend):
    assert mend in fault(template)
