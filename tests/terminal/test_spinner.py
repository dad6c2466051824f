import io

import pytest
from rich.console import Console

from narrator.terminal import spinner


class Tty(io.StringIO):
    def isatty(self):
        return True


def spun(file, plain_mode, column, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(spinner, "SHOWN_AFTER", 0)
    monkeypatch.setattr(spinner, "SAID_AFTER", 0)
    shown = spinner.Spinner(Console(file=file, width=40, color_system=None), plain_mode)
    for _ in range(3):
        shown.spin(column)
    shown.stop()
    return file.getvalue()


@pytest.mark.parametrize("column", [0, 20, 38])
def test_it_stays_on_its_line_and_is_wiped(column, monkeypatch):
    text = spun(Tty(), False, column, monkeypatch).split("\x1b[K")[0]
    words = text.rstrip("\b")
    assert 0 < len(words) == text.count("\b") < 40 - column


def test_a_screen_reader_is_told_once_and_a_pipe_never(monkeypatch):
    assert spun(Tty(), True, 0, monkeypatch).lower().split("\n") == [f"{spinner.WORDS}.", ""]
    assert spun(io.StringIO(), False, 0, monkeypatch) == ""
