"""A word that means something is never passed over, and no line breaks the reader."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from narrator.core.moves import MAX_LINE
from narrator.english.tokens import bare
from narrator.parsing.grammar import builtin, words
from narrator.parsing.patterns import Either, Slot, parse
from narrator.parsing.reader import read, read_whole
from narrator.parsing.requests import worded
from narrator.parsing.results import Context, Doubt, SheetRequest
from narrator.session.reply import HOST
from tests.playing import opened

REQUESTS = [
    "Costich, marine, two from the pool, Brace helps, against a four",
    "saito strongback heave +1 vs 3",
    "roll Brainy for Brace with Informed",
    "Markham swings the chair at the second alien, cunning, codes",
    "Saito is going to try to lift the beam, strongback, heave, difficulty 3",
    "The lights go out, Costich rolls keen and perceptive, one pool die",
    "Braugher, mechanic, no, tricky, agile",
    "ready Saito, brawl",
    "Saito attacks Markham with strongback, brawl, 3 pool",
]
COMMANDS = [
    "Brace is lost and Markham is hunted",
    "Saito takes 2 damage",
    "set Saito's pool to 5",
    "the second alien goes for Markham",
    "two aliens at four",
    "we go north",
    "Brace advances and unlocks Serene",
]
AMENDMENTS = ["add two from my pool", "drop shooting", "Saito helps", "I got three hits", "roll it"]
MEANINGFUL = [
    *("not", "never", "without", "instead", "unless", "maybe", "tomorrow", "yesterday", "twice"),
    *("double", "half", "all", "everyone", "advantage", "secret", "extra", "reroll", "cancel"),
    *("six", "7", "third", "Johanesson", "extreme", "pool", "helps", "rolled", "if"),
]
RESTATES = re.compile(r"(\d|one|two) (extra|pool)|no, .*instead|for Markham instead")
UNKNOWN = ["flamethrower", "blindfolded", "poison"]


@cache
def table():
    crew = "brace,braugher,costich,markham,saito,johanesson"
    session = opened(mode="table", crew=crew, pvp="yes")
    session.say(HOST, "two aliens at four")
    session.say(HOST, "ready Costich, marine, shooting, one from the pool, Brace helps")
    return session.vocabulary(), session.view().proposal


def meaning(text, waits=False):
    """What a line would do, leaving aside the words of a deed. None if it would do nothing."""
    vocabulary, waiting = table()
    steps = read_whole(text, vocabulary, Context(waiting=waiting if waits else None))
    if not steps:
        return None
    return [
        replace(step, propose=step.propose.model_copy(update={"action": ""}))
        if isinstance(step, SheetRequest)
        else step
        for step in steps
    ]


def unnoticed(line, extras, waits=False):
    old, pieces = meaning(line, waits), line.split()
    assert old
    longer = (
        " ".join([*pieces[:at], word, *pieces[at:]])
        for word in extras
        if set(bare(word)).isdisjoint(bare(line))
        for at in range(len(pieces) + 1)
    )
    return [text for text in longer if not RESTATES.search(text) and meaning(text, waits) == old]


@pytest.mark.parametrize("line", [*REQUESTS, *COMMANDS, *AMENDMENTS])
def test_an_added_word_never_leaves_the_old_reading(line):
    waits = line in AMENDMENTS
    described = (
        any(getattr(getattr(s, "propose", 0), "action", 0) for s in read(line, table()[0]) or ())
        if not waits
        else False
    )
    assert unnoticed(line, [*MEANINGFUL, *([] if described else UNKNOWN)], waits) == []


def sampled(piece, chance):
    """Words that a sentence allows. A slot that is not listed here ends the attempt."""
    fills = {
        "character": ["Saito", "Costich"],
        "characters": ["Brace and Saito"],
        "number": ["two", "3"],
        "difficulty": ["four"],
        "foe": ["the second alien"],
        "pause": [":"],
    }
    if isinstance(piece, Either):
        return " ".join(sampled(each, chance) for each in chance.choice(piece.options))
    if isinstance(piece, Slot):
        return chance.choice(fills.get(piece.list) or list(table()[0].lists[piece.list]))
    return piece


def test_a_negation_added_to_any_of_the_games_sentences_is_noticed():
    chance, tried = random.Random(1), 0
    for sentence in (each for phrase in table()[0].phrases for each in phrase.sentences):
        try:
            line = " ".join(sampled(parse(sentence, builtin().rules), chance).split())
        except (KeyError, IndexError):
            continue
        if meaning(line):
            tried += 1
            assert unnoticed(line, ["not"]) == []
    assert tried > 40


PIECES = ["Saito", "Bra", "marine", "heave", "quick", "2", "four", ",", "?", ":", "second", "{x}"]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.data(), st.booleans(), st.booleans())
def test_any_line_is_read_and_its_readings_lead_somewhere(data, waits, solo):
    vocabulary, waiting = table()
    piece = st.sampled_from(PIECES) | st.sampled_from(sorted(words(vocabulary)))
    text = data.draw(st.text(max_size=30) | st.lists(piece, max_size=9).map(" ".join))
    context = Context("saito" if solo else None, waiting if waits else None, solo=solo)
    found = read(text, vocabulary, context)
    for reading in found.readings if isinstance(found, Doubt) else ():
        assert read(reading, vocabulary, context) is not None


@pytest.mark.parametrize("line", REQUESTS[:-1])
def test_a_request_put_into_words_reads_back(line):
    (request,) = meaning(line)
    assert meaning(worded(request, table()[0])) == [request]


@pytest.mark.parametrize("piece", ["Saito and ", "2 ", "the ", "no, ", "Saito runs and ", "9", "a"])
def test_the_longest_lines_are_read(piece):
    assert meaning((piece * MAX_LINE)[:MAX_LINE]) is None
