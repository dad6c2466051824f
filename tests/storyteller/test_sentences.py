import pytest

from narrator.english.sentences import sentences

CASES = [
    ("Ice ticks. Steam rises!\nWho goes", ["Ice ticks.", "Steam rises!", "Who goes"]),
    ("Dr. Vesper waits... and waits.", ["Dr. Vesper waits... and waits."]),
    ("“Run! Now!” Saito says. Ice ticks.", ["“Run! Now!” Saito says.", "Ice ticks."]),
    ('Brace says, "Wait. Look." Ice ticks.', ['Brace says, "Wait. Look."', "Ice ticks."]),
    ("<think>The gate opens. Or not.</think>Ice ticks.", ["Ice ticks."]),
    ("Ice ticks. <tool_call>Open it. Then go.", ["Ice ticks."]),
    ("```json\nThe gate opens.\n```\nIce ticks.", ["Ice ticks."]),
    ("Ice *ticks* \x1b[2Jsoftly.", ["Ice ticks softly."]),
]


@pytest.mark.parametrize(("reply", "expected"), CASES)
def test_a_reply_is_cut_alike_whether_it_comes_whole_or_by_the_letter(reply, expected):
    assert list(sentences([reply])) == expected
    assert list(sentences(reply)) == expected


def test_a_sentence_is_given_before_the_reply_has_ended():
    def pieces():
        yield "Ice ticks. St"
        raise AssertionError("read too far")

    assert next(sentences(pieces())) == "Ice ticks."
