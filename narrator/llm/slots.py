"""Which of the embedded server's slots holds which prompt.

Left to choose, the server passes over a slot that is still winding down a dropped request. It then
reads the whole prompt again in another, and pushes that one's prompt out.
"""

import threading

from narrator.llm.engine import SLOTS

HEAD_CHARACTERS = 60  # enough to tell the jobs apart; the end of an instruction varies within one


class Slots:
    def __init__(self) -> None:
        self._held: dict[str, int] = {}  # the least lately used comes first
        self._lock = threading.Lock()

    def holding(self, message: str) -> int:
        """The slot for prompts that begin with this message."""
        head = message[:HEAD_CHARACTERS]
        with self._lock:
            if head in self._held:
                slot = self._held.pop(head)
            elif len(self._held) < SLOTS:
                slot = len(self._held)
            else:
                slot = self._held.pop(next(iter(self._held)))
            self._held[head] = slot
            return slot
