import errno
import json
import os
from pathlib import Path
from random import Random

import pytest

from narrator.core.data import UserError
from narrator.saves.chronicle import Chronicle, replay
from narrator.saves.factory import resume_table
from narrator.saves.save_reader import read_save
from narrator.session.reply import HOST
from tests.playing import ALIEN, VILLAIN, opened, play_until, resumed


@pytest.fixture
def save(tmp_path):
    path = tmp_path / "a game.jsonl"
    session = opened(path=path)
    for _ in range(12):
        session.say(HOST, "1")
    session.close()
    return path


def refusal_for(path):
    """The message, after making sure that the failed load wrote nothing."""
    before = path.read_bytes()
    with pytest.raises(UserError) as caught:
        resume_table(path)
    assert path.read_bytes() == before
    return str(caught.value)


@pytest.mark.parametrize("game", [ALIEN, VILLAIN])
def test_resuming_after_every_turn_gives_the_live_state_and_choices(game, tmp_path):
    session = opened(game, path=tmp_path / "game.jsonl")
    live = {session.version: (session.table.state, session.view())}
    while not session.view().over:
        session.say(HOST, "1")
        live[session.version] = (session.table.state, session.view())
    saved = read_save(tmp_path / "game.jsonl")
    chronicle = Chronicle(session.game, saved.header.setup)
    for _, record in saved.records:
        chronicle.add(record)
        state, view = live[chronicle.version]
        assert chronicle.state == state
        assert session.game.views.view(chronicle.state, view.seat) == view
    assert replay(saved).game.views.view(replay(saved).state, view.seat) == view


def test_resuming_gives_a_recap_and_plays_nothing(save):
    before = save.read_bytes()
    reply = resumed(save).open()
    assert reply.lines
    assert reply.events == []
    assert save.read_bytes() == before


def test_a_waiting_roll_survives_a_resume(tmp_path):
    session = play_until(opened(path=tmp_path / "g"), lambda view: view.proposal)
    session.close()
    assert resumed(tmp_path / "g").view().proposal == session.view().proposal


def test_undo_is_a_retraction_that_survives_a_resume(save):
    session = resumed(save)
    view, before = session.view(), save.read_bytes()
    session.say(HOST, "1")
    session.say(HOST, "undo")
    session.close()
    assert save.read_bytes().startswith(before)
    assert resumed(save).view() == view


def test_a_torn_last_line_is_left_out_and_play_goes_on(save):
    whole = save.read_bytes()
    save.write_bytes(whole + b'{"record":"turn","events":[{"ty')
    table, notice = resume_table(save)
    table.close()
    assert "cut short" in notice
    session = resumed(save)
    session.say(HOST, "1")
    assert save.read_bytes().startswith(whole)
    assert not read_save(save).torn


@pytest.mark.parametrize(
    "resave",
    [
        lambda raw: raw.replace(b"\n", b"\r\n"),
        lambda raw: b"\xef\xbb\xbf" + raw,
        lambda raw: raw.rstrip(),
    ],
)
def test_a_save_that_went_through_an_editor_opens_and_grows(save, resave):
    version = replay(read_save(save)).version
    save.write_bytes(resave(save.read_bytes()))
    resumed(save).say(HOST, "1")
    assert replay(read_save(save)).version == version + 1


@pytest.mark.parametrize("junk", [b"{oops", b'{"record":"turn","events":[{"type":"nonesuch"}]}'])
def test_a_damaged_middle_line_is_named(save, junk):
    lines = save.read_bytes().split(b"\n")
    lines[4] = junk
    save.write_bytes(b"\n".join(lines))
    assert "Line 5" in refusal_for(save)


def test_a_save_from_a_newer_version_is_refused(save):
    save.write_bytes(save.read_bytes().replace(b'"format":', b'"format":9', 1))
    assert "newer Narrator" in refusal_for(save)


def test_some_other_file_is_not_taken_for_a_save(tmp_path):
    (tmp_path / "notes.txt").write_text("Buy milk\n")
    assert "not a Narrator save" in refusal_for(tmp_path / "notes.txt")


def test_a_save_cannot_be_open_twice(save):
    first = resumed(save)
    assert "open in another" in refusal_for(save)
    first.close()
    assert resumed(save).view() == first.view()


@pytest.mark.parametrize("edit", [lambda raw: raw[:-500], lambda raw: raw + b'{"record":"undo"}\n'])
def test_a_save_that_changes_during_play_is_not_written_over(save, edit):
    session = resumed(save)
    save.write_bytes(edited := edit(save.read_bytes()))
    assert "by something else" in session.say(HOST, "1").refusal
    assert save.read_bytes() == edited


def test_a_closed_game_no_longer_writes(save):
    session, before = resumed(save), save.read_bytes()
    session.close()
    assert "closed" in session.say(HOST, "1").refusal
    assert save.read_bytes() == before


def test_a_save_turned_into_utf16_says_so(save):
    save.write_bytes(save.read_text(encoding="utf-8").encode("utf-16"))
    assert "save it again as UTF-8" in refusal_for(save)


def test_a_save_over_the_limit_is_refused_unread(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(UserError, match="limit of 100 MB"):
        read_save(tmp_path / "huge")


def test_a_full_disk_refuses_the_turn_and_leaves_the_save_whole(save, monkeypatch):
    session = resumed(save)
    view, before = session.view(), save.read_bytes()

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        reply = session.say(HOST, "1")
    assert "No space left" in reply.refusal
    assert (reply.events, session.view(), save.read_bytes()) == ([], view, before)
    assert session.say(HOST, "1").refusal is None


def test_a_read_only_folder_is_named(tmp_path, monkeypatch):
    # The fault is injected, since the tests may run as root, whom no permission stops.
    def denied(*_, **__):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    opened()  # reads the content first
    monkeypatch.setattr(Path, "open", denied)
    with pytest.raises(UserError, match=r"Cannot write the save .*Permission denied"):
        opened(path=tmp_path / "game.jsonl")
    assert not (tmp_path / "game.jsonl").exists()


def _mutated(value, chance):
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value[key] = _mutated(value[key], chance)
        return value
    return chance.choice([None, -1, 10**12, "", "nobody", [], {}, True, [[]], 1.5])


def test_a_mangled_save_opens_or_is_refused_and_never_crashes(save):
    chance, lines, refused = Random(1), save.read_bytes().splitlines(), 0
    for _ in range(60):
        mangled, at = list(lines), chance.randrange(len(lines))
        if chance.random() < 0.3:
            cut = chance.randrange(len(mangled[at]))
            mangled[at] = mangled[at][:cut] + chance.randbytes(3) + mangled[at][cut + 3 :]
        else:
            mangled[at] = json.dumps(_mutated(json.loads(mangled[at]), chance)).encode()
        save.write_bytes(b"\n".join(mangled) + b"\n")
        try:
            replay(read_save(save))
        except UserError:
            refused += 1
    assert refused > 20
