"""The commands as a script uses them: shared flags, odd streams, several at once."""

import json
import os
import subprocess

import pytest

from tests.playing import NARRATOR_COMMAND, objects, opened, run

SHARED = ("--model", "offline", "--seed", "1", "--crew", "brace,saito", "--no-secrets", "--plain")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and limits")


@pytest.fixture
def save(tmp_path):
    opened(path=tmp_path / "game.jsonl").close()
    return tmp_path / "game.jsonl"


def test_the_commands_that_print_text_also_print_json(save, tmp_path):
    assert "SAITO" in objects("sheet", *SHARED)[0]["text"]
    assert objects("export", save, *SHARED)[0]["text"].startswith("# Alien Survivor")
    (tmp_path / "foes.toml").write_text("[serpent]\nnmae = 1")
    done = run("check", "--rules", tmp_path, "--json", *SHARED)
    answer = json.loads(done.stdout)
    assert (done.returncode, answer["sound"], len(answer["mistakes"])) == (1, False, 1)


def test_a_listed_save_is_resumed_by_its_name(tmp_path):
    started = objects(*SHARED, typed="1\n" * 4)[-1]
    again = run("--model", "offline", "--json", "--save", "alien-survivor-1", cwd=tmp_path)
    assert json.loads(again.stdout)["state"] == started["state"]
    assert objects("saves", "--game", "recurring-villain") == []


def test_a_tilde_is_expanded_where_no_shell_did(save, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(save.parent))
    assert "keeps the set-up" in run("--model=offline", "--seed=9", "--save=~/game.jsonl").stdout


def test_an_export_is_utf8_in_any_locale(save, monkeypatch):
    save.write_bytes(save.read_bytes().replace(b"Port Hellas", "Łódź".encode()))
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    assert "Łódź" in run("export", save).stdout


def test_edited_limits_are_named(save):
    save.write_bytes(save.read_bytes() + b'{"record":"limits","settings":{"graphic":"lots"}}\n')
    done = run("--model", "offline", "--save", save)
    assert (done.returncode, '"limits" line is damaged' in done.stderr) == (1, True)


@posix
def test_a_closed_pipe_is_left_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    command = [*NARRATOR_COMMAND, "saves"]
    done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (1, b"")


@posix
def test_closed_streams_are_no_crash():
    done = run("roll", "-", preexec_fn=lambda: os.closerange(0, 2))
    assert (done.returncode, done.stderr) == (0, "")


@posix
def test_a_really_full_disk_refuses_turns_and_keeps_those_shown(save):
    import resource

    most = save.stat().st_size + 6000
    done = run(
        *("--model", "offline", "--json", "--save", save),
        typed="1\n" * 40,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
    )
    last = json.loads(done.stdout.splitlines()[-1])
    assert "Cannot write the save" in last["refusal"]
    assert save.read_bytes().endswith(b"}\n")
    assert objects("--model", "offline", "--save", save)[0]["state"] == last["state"]
