"""Where typed lines come from. The plain kind is for screen readers and pipes."""

import io
import queue
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Protocol

from narrator.core.moves import MAX_LINE

POLL_SECONDS = 0.03


class Keyboard(Protocol):
    echoes: bool  # leaves the typed line on the screen by itself

    def read(self, woken: Callable[[], bool]) -> str | None:
        """A line, or None as soon as `woken`. Raises EOFError and KeyboardInterrupt."""

    def read_secret(self) -> str:
        """A line that is neither shown nor kept in the history."""

    def watching(self) -> AbstractContextManager[object]:
        """Held while a turn is told, when `typed_meanwhile` takes the place of `read`."""

    def typed_meanwhile(self) -> str | None:
        """A line finished during the turn. Raises KeyboardInterrupt for Ctrl-C."""


def input_lines() -> Iterator[str]:
    """Standard input by line. An overlong line comes cut, but still too long to be taken."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while line := sys.stdin.readline(MAX_LINE + 3):
        rest = line
        while rest and not rest.endswith("\n") and len(line) > MAX_LINE + 2:
            rest = sys.stdin.readline(1 << 16)
        yield line.rstrip("\r\n")


@contextmanager
def _unechoed() -> Iterator[None]:
    """`getpass` is of no use here, as another thread is already reading the line."""
    if sys.platform == "win32":
        import ctypes

        kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        console = ctypes.c_void_p(kernel.GetStdHandle(-10))  # standard input
        kernel.GetConsoleMode(console, ctypes.byref(mode))
        kernel.SetConsoleMode(console, mode.value & ~4)  # ENABLE_ECHO_INPUT
        try:
            yield
        finally:
            kernel.SetConsoleMode(console, mode.value)
        return
    import termios

    usual = termios.tcgetattr(sys.stdin)
    termios.tcsetattr(
        sys.stdin, termios.TCSANOW, [*usual[:3], usual[3] & ~termios.ECHO, *usual[4:]]
    )
    try:
        yield
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSANOW, usual)


class PlainKeyboard:
    def __init__(self) -> None:
        self.echoes = sys.stdin.isatty()
        self._lines: queue.Queue[str | None] = queue.Queue(maxsize=1)
        threading.Thread(target=self._pump, daemon=True).start()

    def read(self, woken: Callable[[], bool]) -> str | None:
        if self.echoes:
            print("> ", end="", flush=True)
        while not woken():
            try:
                line = self._lines.get(timeout=POLL_SECONDS)
            except queue.Empty:
                continue
            if line is None:
                self._lines.put(None)
                raise EOFError
            return line
        return None

    def read_secret(self) -> str:
        if not self.echoes:
            return self.read(lambda: False) or ""
        with _unechoed():
            line = self.read(lambda: False)
        print()
        return line or ""

    def watching(self) -> AbstractContextManager[object]:
        return nullcontext()

    def typed_meanwhile(self) -> str | None:
        # Lines from a pipe were written before the turn began, so they wait for its end.
        if not self.echoes or self._lines.empty() or self._lines.queue[0] is None:
            return None
        return self._lines.get()

    def _pump(self) -> None:
        for line in input_lines():
            self._lines.put(line)
        self._lines.put(None)
