from dataclasses import replace
from random import Random

import pytest

from narrator.core.moves import MAX_LINE
from narrator.core.vocabulary import Vocabulary
from narrator.language.doubts import Questions
from narrator.language.phrases import read_phrase
from narrator.language.requests import read_request
from narrator.language.results import Doubt, PlainRoll, SheetRequest
from narrator.language.wording import COMMON
from narrator.parsing.notation.meaning import MOST_DICE, MOST_SIDES
from tests.language.crew import VOCABULARY, sheet, waiting_roll
from tests.language.test_phrases import TABLE

SEATS = [roller.id for roller in VOCABULARY.rollers]
TERMS = {
    term.name
    for roller in VOCABULARY.rollers
    for trait in roller.traits
    for term in (trait.term, *trait.tags)
}
SLOTS = ["2 from the pool", "against a 4", "helps", "no,", "3d6", "roll", "crab", "attack", "easy"]
ODD = [
    "²",
    "٣",
    "½",
    "İ",
    "ß",
    "ﷺ",
    "\x1b[31m",
    "\ud800",
    "{0}",
    "'",
    "-",
    "?",
    ",",
    "9" * 60,
    "1.5",
]
PIECES = [SEATS, sorted(TERMS), SLOTS, sorted(COMMON), sorted(COMMON), ODD, ["0", "1", "2", "two"]]
LAST = sheet("okafor", "Shrewd", "Quick", pool=1, helpers=["zoe"])


def check(text, chance):
    context = {
        "speaker": chance.choice([None, "narrator", *SEATS]),
        "waiting": chance.choice([None, waiting_roll(LAST)]),
        "last": chance.choice([None, LAST]),
    }
    found = read_request(text, VOCABULARY, **context)
    if isinstance(found, SheetRequest):
        assert {found.character, *found.helpers} <= set(SEATS), text
        assert {found.propose.trait, *found.propose.tags} <= {None, *TERMS}, text
        assert len(set(found.propose.tags)) == len(found.propose.tags), text
        assert found.propose.pool >= 0, text
    elif isinstance(found, PlainRoll):
        assert 1 <= found.count <= MOST_DICE and 2 <= found.sides <= MOST_SIDES, text
    elif isinstance(found, Doubt):
        assert found.question.endswith(("?", ".")), text
    assert not isinstance(read_request(text, Vocabulary(()), **context), SheetRequest)
    read_phrase(text, TABLE)


@pytest.mark.parametrize("seed", range(3))
def test_any_jumble_gives_a_sound_result(seed):
    chance = Random(seed)
    for _ in range(700):
        pieces = [chance.choice(chance.choice(PIECES)) for _ in range(chance.randint(1, 9))]
        check(chance.choice([" ", " ", ", ", ""]).join(pieces), chance)


@pytest.mark.parametrize(
    "piece", ["9", "1 ", "zoe ", "zoe and ", "zoe, ", "run ", "no ", "ok ", "is ", "d6 ", "a", "ﷺ"]
)
def test_the_longest_line_of_one_thing_is_read(piece):
    for opening in ("", "Okafor fencing ", "roll a die ", "remember "):
        check((opening + piece * MAX_LINE)[:MAX_LINE], Random(0))


def test_every_legal_request_reads_back_from_its_own_sentence():
    chance = Random(1)
    for _ in range(300):
        roller = chance.choice(VOCABULARY.rollers)
        trait = chance.choice(roller.traits)
        tags = chance.sample([tag.name for tag in trait.tags], chance.randint(0, 2))
        others = [seat for seat in SEATS if seat != roller.id]
        request = sheet(
            roller.id,
            trait.term.name,
            *tags,
            pool=chance.randint(0, 7),
            difficulty=chance.choice([None, 2, 5]),
            foe=chance.choice([None, "crab-2", "kraken"]),
            stance=chance.choice([None, "defend"]),
        )
        request = replace(request, helpers=tuple(chance.sample(others, chance.randint(0, 3))))
        assert read_request(Questions(VOCABULARY).sentence(request), VOCABULARY) == request
