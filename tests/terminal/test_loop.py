"""The real line editor and screen, fed keys through a pipe."""

import threading
from contextlib import contextmanager

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from narrator.core.setup import Option, Question
from narrator.core.story import Line
from narrator.terminal.asker import TerminalAsker
from narrator.terminal.editor import Editor
from narrator.terminal.loop import Terminal
from narrator.terminal.screen import Screen
from tests.gm.scenes import game
from tests.llm.scripted_server import Stalls
from tests.playing import opened, play_until


@contextmanager
def keyboard():
    with create_pipe_input() as pipe, create_app_session(pipe, DummyOutput()):
        yield pipe, Editor()


def test_tab_completes_a_word():
    with keyboard() as (pipe, editor):
        editor.words = lambda: ["Strongback", "undo"]
        pipe.send_text("stro\t\r")
        assert editor.read(lambda: False) == "Strongback"


def test_a_half_typed_line_survives_news_from_elsewhere():
    with keyboard() as (pipe, editor):
        pipe.send_text("I ru")
        assert editor.read(lambda: editor._session.default_buffer.text == "I ru") is None
        pipe.send_text("n\r")
        assert editor.read(lambda: False) == "I run"


def test_a_question_is_asked_again_until_the_answer_is_on_the_list(capsys):
    question = Question("as", "Who?", "a", (Option("a", "Brace"), Option("b", "Braugher")))
    with keyboard() as (pipe, editor):
        pipe.send_text("bra\rbrau\r")
        assert TerminalAsker(Screen(False), editor).ask(question) == "b"
    assert '"bra" is not on the list' in capsys.readouterr().out


def test_ctrl_c_skips_the_narration_and_the_roll_stands(capsys):
    with game("large") as (server, session), keyboard() as (pipe, editor):
        play_until(session, lambda view: view.proposal)
        server.then, version = Stalls(), session.version

        def type_keys():
            pipe.send_text("roll\r")
            while session.version == version:
                server.closing.wait(0.01)
            server.stalling.wait(30)
            pipe.send_text("\x03")
            while session.busy:
                server.closing.wait(0.01)
            pipe.send_text("quit\r")

        session.open = lambda: session.say("@host", "status")
        threading.Thread(target=type_keys, daemon=True).start()
        Terminal(session, Screen(False), editor).run()
    assert server.stalling.is_set()
    assert any(event.type == "rolled" for event in session.table.chronicle.turns[-1].events)
    assert "against" in capsys.readouterr().out


def test_markup_and_escapes_stay_text(capsys):
    Screen(False).line(Line("prose", "[red]x[/red] :smile: \x1b]0;title\x07\x1b[2J<b>y</b>"))
    assert capsys.readouterr().out == "[red]x[/red] :smile: <b>y</b>"


def test_streamed_sentences_wrap_as_one_paragraph(capsys):
    screen, sentence = Screen(False), "Meltwater ticks against a shutter."
    for number in range(5):
        screen.line(Line("prose", sentence, continues=number > 0))
    shown = capsys.readouterr().out
    assert shown.replace("\n", " ") == " ".join([sentence] * 5)
    assert 70 < max(map(len, shown.splitlines())) < 80


def test_plain_mode_wipes_a_terminal_too(capsys, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    Screen(True).clear()
    assert "\x1b[2J" in capsys.readouterr().out


def test_a_notice_ends_its_line_before_the_next_prompt(capsys):
    session = opened()
    with keyboard() as (pipe, editor):
        terminal = Terminal(session, Screen(False), editor)
        terminal._prompt()
        session.notify("The model is ready.")
        pipe.send_text("quit\r")
        terminal._step()
    assert capsys.readouterr().out.endswith("The model is ready.\n")


@pytest.mark.parametrize(("term", "wipes"), [("xterm", True), ("dumb", False)])
def test_a_secret_is_said_to_be_wiped_only_when_it_is(capsys, monkeypatch, term, wipes):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", term)
    session = opened(mode="table", crew="brace,saito", secrets="yes")
    with keyboard() as (pipe, editor):
        pipe.send_text("\r\r")
        Terminal(session, Screen(True), editor)._hand_over(session.view("saito").sheet)
    before, after = capsys.readouterr().out.split(session.view("saito").sheet.secret)
    assert ("\x1b[2J" in after, "to wipe it" in after) == (wipes, wipes)
    assert ("cannot be wiped" in before) != wipes
