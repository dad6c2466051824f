import json
import signal
import subprocess
import sys

import pytest

from narrator.core.data import UserError
from narrator.core.setup import Option, Question
from narrator.web.lobby import Lobby, Step
from tests.playing import run
from tests.web.clients import CREW, Stream, fetch, post


def test_json_gives_the_links_and_shares_its_game_with_them(program):
    process = program("table", "--crew", CREW, "--json", stdin=subprocess.PIPE)
    links = json.loads(process.stdout.readline())["links"]
    assert list(links) == ["table", "narrator", *CREW.split(",")]
    phone = Stream(links["saito"]).read()
    post(links["saito"], "amend", phone.version, trait="Strongback")
    print("roll", file=process.stdin, flush=True)
    assert "rolled" in [event["type"] for event in json.loads(process.stdout.readline())["events"]]
    phone.until(lambda page: "Strongback" in page.regions["dice"])
    process.stdin.close()
    assert process.wait(30) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C cannot be sent to one process there.")
def test_with_no_input_it_serves_until_ctrl_c(program):
    process = program("--as", "saito", "--length", "short")
    link = process.stdout.readline().split()[-1]
    page = Stream(link).until(lambda page: page.regions["choices"])
    post(link, "say", page.version, text="roll 3d6")
    assert any("roll 3d6" in line for line in process.stdout)
    assert fetch(link).status == 200
    while process.poll() is None:  # one that comes during a turn only skips its narration
        process.send_signal(signal.SIGINT)
        if any("Saved in" in line for line in process.stdout):
            break
    assert process.wait(30) == 0


def test_the_model_menu_opens_in_the_page_and_goes_back_to_the_game(program):
    link = program("--as", "saito", "--length", "short").stdout.readline().split()[-1]
    page = Stream(link).until(lambda page: page.regions["choices"])
    version = page.version
    post(link, "model", version)
    assert "Ollama" in page.until(lambda page: page.page == "set-up").regions["set-up"]
    assert post(link, "back", page.version).json()["refusal"] is None
    assert page.until(lambda page: page.page == "solo").version == version


def test_a_table_prints_only_the_narrator_s_link(program):
    flags = ("--crew", CREW, "--length", "short", "--secrets", "--no-map")
    process = program("table", *flags, stdin=subprocess.PIPE)
    printed, _ = process.communicate("quit\n", timeout=30)
    assert printed.count("http://") == 1


def test_lan_needs_web():
    done = run("table", "--lan")
    assert done.returncode == 1
    assert "--web" in done.stderr


def test_set_up_takes_only_what_was_offered_and_only_once():
    lobby = Lobby(lambda: None)
    lobby.step = Step(1, Question("as", "Who?", "a", (Option("a", "A"), Option("b", "B"))))
    for picked in ([], [2], [-1], [0, 1]):
        with pytest.raises(UserError, match="Pick from the list"):
            lobby.answer(1, picked, "c")
    lobby.answer(1, [1], "")
    with pytest.raises(UserError, match="already"):
        lobby.answer(1, [1], "")
