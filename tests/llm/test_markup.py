import pytest
from hypothesis import given
from hypothesis import strategies as st

from narrator.llm.markup import Sieve

CASES = [
    ("<think>The secret is out.</think>Rain.", "Rain."),
    ("Rain. <THINKING>never closed", "Rain. "),
    ('A<tool_call>{"name": "x"}</tool_call>B', "AB"),
    ('A {"name": "heal", "arguments": {"note": "a } and \\" inside"}}B', "A B"),
    ('A [{"name": "heal"}]B', "A B"),
    ('A [TOOL_CALLS]heal[ARGS]{"by": 1} more', "A "),
    ('A```json\n{"a": 1}\n```B', "AB"),
    ("<|channel|>analysis<|message|>Hm<|end|><|channel|>final<|message|>Fog.<|end|>", "Fog."),
    ('Fog. {"name": "cut of', "Fog. "),
    ("Oxygen <5% [static] `ok` > none <", "Oxygen <5% [static] `ok` > none <"),
]


def sifted(pieces):
    sieve = Sieve()
    return "".join(sieve.feed(piece) for piece in pieces) + sieve.finish()


@pytest.mark.parametrize(("text", "prose"), CASES)
def test_only_prose_passes_however_it_is_cut(text, prose):
    assert sifted(text) == prose
    for cut in range(len(text)):
        assert sifted([text[:cut], text[cut:]]) == prose


@given(st.lists(st.text(st.characters(exclude_characters="<[{`"))))
def test_plain_prose_is_not_held_back(pieces):
    sieve = Sieve()
    assert [sieve.feed(piece) for piece in pieces] == pieces
