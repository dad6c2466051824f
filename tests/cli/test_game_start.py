"""Starting again loses no game, and set-up asks what to keep out."""

import os
from dataclasses import replace

import pytest

from narrator.cli.config import Config
from narrator.cli.game_start import Launch, take_table
from narrator.content.places import saves_folder
from narrator.core.setup import Back
from tests.playing import VILLAIN, opened, resumed

TABLE = Launch("table", {"crew": "Brace,costich"}, None, None, None, None, None, None, None)


class Person:
    """Gives the default wherever no answer is listed."""

    def __init__(self, **answers):
        self.answers = {key: list(given) for key, given in answers.items()}
        self.asked = []

    def ask(self, question):
        self.asked.append(question.key)
        answer = (self.answers.get(question.key) or [question.default]).pop(0)
        if answer is Back:
            raise Back
        return answer

    def refuse(self, reason):
        raise AssertionError(reason)


def seated(asked, person, notices=None):
    table = take_table(asked, Config(), person, (notices if notices is not None else []).append)
    table.close()
    return table


def test_the_same_command_offers_the_unfinished_game_whose_links_then_hold():
    first = seated(TABLE, Person())
    assert seated(TABLE, Person()).header.id == first.header.id
    assert seated(TABLE, Person(resume=["new"])).header.id != first.header.id


def test_another_crew_is_another_game():
    seated(TABLE, Person())
    person = Person()
    seated(replace(TABLE, options={"crew": "saito,markham"}), person)
    assert "resume" not in person.asked


def test_a_script_is_told_of_the_unfinished_game_and_asked_nothing():
    first, notices = seated(TABLE, None), []
    assert seated(TABLE, None, notices).header.id != first.header.id
    assert first.save.path.stem in notices[0]


def test_an_unfinished_game_is_offered_however_many_saves_are_newer():
    old = seated(TABLE, Person())
    os.utime(old.save.path, (1, 1))
    for number in range(6):
        opened(VILLAIN, path=saves_folder() / f"solo-{number}.jsonl").close()
        opened(VILLAIN, "table", path=saves_folder() / f"table-{number}.jsonl").close()
    assert seated(TABLE, Person()).header.id == old.header.id
    paging = Person(resume=["older", str(old.save.path)])
    assert seated(replace(TABLE, options={}), paging).header.id == old.header.id


@pytest.mark.parametrize(
    ("answer", "limits"),
    [
        ("", {}),
        ("no thanks", {}),
        ("None", {}),
        ("spiders and drowning", {"avoid": ["spiders", "drowning"]}),
        ("Keep it mild, no needles please", {"graphic": "mild", "avoid": ["needles"]}),
    ],
)
def test_set_up_asks_once_what_to_keep_out_and_the_save_keeps_it(answer, limits):
    person = Person(limits=[answer])
    table = seated(TABLE, person)
    assert person.asked.count("limits") == 1
    assert resumed(table.save.path).table.chronicle.limits == limits


def test_one_can_go_back_from_the_limits():
    person = Person(limits=[Back, ""])
    seated(TABLE, person)
    assert person.asked[-4:] == ["secrets", "limits", "secrets", "limits"]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX file modes")
def test_only_its_owner_can_read_a_save_old_or_new():
    path = seated(TABLE, Person()).save.path
    assert (path.stat().st_mode & 0o077, path.parent.stat().st_mode & 0o077) == (0, 0)
    path.chmod(0o644)
    resumed(path).close()
    assert path.stat().st_mode & 0o077 == 0
