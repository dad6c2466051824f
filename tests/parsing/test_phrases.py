from dataclasses import replace

import pytest

from narrator.core.data import UserError
from narrator.core.vocabulary import Phrase
from narrator.parsing.grammar import completions
from narrator.parsing.reader import read
from narrator.parsing.results import Doubt, Spoken
from tests.parsing.crew import VOCABULARY


def phrase(kind, *sentences, **fixed):
    return Phrase(sentences=sentences, command={"type": kind, **fixed})


TABLE = replace(
    VOCABULARY,
    phrases=(
        phrase("note", "remember {text}"),
        phrase("mark", "{character} is {state} [[because] {text:note}]"),
        phrase("move", "[we] (go|head [to the]) {direction}"),
        phrase("foes", "{number:count} (crab|monster) at {difficulty}"),
        phrase("rest", "{characters:who} rest"),
        phrase("unlock", "{character:seat} unlocks {tag}"),
        phrase("fear", "remember they fear {text}"),
    ),
    lists={
        "state": {"soaked": "soaked", "cursed": "cursed"},
        "direction": {"north": "n", "north east": "ne"},
    },
)


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Okafor is cursed", {"type": "mark", "character": "okafor", "state": "cursed"}),
        ("um, OKAFRO's cursed!", {"type": "mark", "character": "okafor", "state": "cursed"}),
        (
            "Zoe is soaked: The Mast fell, twice",
            {"type": "mark", "character": "zoe", "state": "soaked", "note": "The Mast fell, twice"},
        ),
        ("ok, we head north, please", {"type": "move", "direction": "n"}),
        ("go north-east", {"type": "move", "direction": "ne"}),
        ("two crabs at a four", {"type": "foes", "count": 2, "difficulty": 4}),
        ("a monster at extreme", {"type": "foes", "count": 1, "difficulty": 5}),
        ("Zoe, Doc and Marten rest", {"type": "rest", "who": ["zoe", "okafor", "marten"]}),
        ("Zoe rests", {"type": "rest", "who": ["zoe"]}),
        ("remember they fear the dark", {"type": "fear", "text": "the dark"}),
    ],
)
def test_phrases(text, fields):
    assert read(text, TABLE) == (Spoken(None, fields),)


def test_the_seat_is_taken_out_of_the_fields():
    assert read("Okafor unlocks hail", TABLE) == (
        Spoken("okafor", {"type": "unlock", "tag": "Hail of Blows"}),
    )


@pytest.mark.parametrize(
    "text", ["", "Okafor is not cursed", "Okafor is cursed?", "we go north later", "remember"]
)
def test_other_lines_are_not_played(text):
    assert not isinstance(read(text, TABLE), tuple)


def test_a_doubtful_name_gets_a_question():
    doubt = read("Mar is cursed", TABLE)
    assert isinstance(doubt, Doubt)
    assert sorted(doubt.readings) == ["Marlowe is cursed", "Marten is cursed"]


@pytest.mark.parametrize("sentence", ["go (north", "go north]", "go {direction"])
def test_a_broken_sentence_is_named(sentence):
    with pytest.raises(UserError, match="brackets"):
        read("go north", replace(TABLE, phrases=(phrase("move", sentence),)))


def test_completion_offers_names_and_phrase_words_once_each():
    offered = completions(TABLE)
    assert {"Okafor", "Chain Armor", "Run", "challenging", "cursed", "unlocks"} <= set(offered)
    assert len({word.casefold() for word in offered}) == len(offered)
