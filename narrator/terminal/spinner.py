"""Shows that the narrator is at work, after the last word and without breaking its paragraph."""

import time

from rich.console import Console
from rich.text import Text

WORDS = "the narrator is thinking"
SHOWN_AFTER, SAID_AFTER = 0.5, 3  # seconds with nothing new; a screen reader is told later
FRAME_SECONDS = 0.4


class Spinner:
    def __init__(self, console: Console, plain_mode: bool) -> None:
        self._console = console
        self._plain = plain_mode or console.is_dumb_terminal
        self._since = 0.0
        self._shown = ""

    def spin(self, column: int) -> None:
        """Call it again and again during a wait. `column` is where the cursor stands."""
        self._since = self._since or time.monotonic()
        waited = time.monotonic() - self._since
        if waited < (SAID_AFTER if self._plain else SHOWN_AFTER) or not self._console.file.isatty():
            return
        if self._plain:
            if not (self._shown or column):
                self._shown = f"{WORDS.capitalize()}."
                self._console.print(self._shown)
            return
        dots = "." * (1 + int(waited / FRAME_SECONDS) % 3)
        room = self._console.width - column - 1  # a line that wrapped could not be wiped
        text = f"  {WORDS}{dots}" if room >= len(WORDS) + 5 else f" {dots}"[: max(room, 0)]
        if text != self._shown:
            self._wipe()
            self._shown = text
            self._console.print(Text(text, "dim italic"), end="", soft_wrap=True)

    def stop(self) -> None:
        self._wipe()
        self._since = 0

    def _wipe(self) -> None:
        if self._shown and not self._plain:
            self._console.file.write("\b" * len(self._shown) + "\x1b[K")
            self._console.file.flush()
        self._shown = ""
