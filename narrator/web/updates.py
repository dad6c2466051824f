"""Tells open pages that they are out of date.

Nothing is queued: each page has one flag, and is drawn as things stand when it is next able to
receive. So a stalled page misses some steps, and costs nobody time or memory.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress


class Updates:
    def __init__(self) -> None:
        self._flags: dict[asyncio.Event, asyncio.AbstractEventLoop] = {}

    def announce(self) -> None:
        """From any thread. Never blocks."""
        for flag, loop in list(self._flags.items()):
            if not flag.is_set():
                with suppress(RuntimeError):  # the server has just stopped
                    loop.call_soon_threadsafe(flag.set)

    @contextmanager
    def watch(self) -> Iterator[asyncio.Event]:
        flag = asyncio.Event()
        self._flags[flag] = asyncio.get_running_loop()
        try:
            yield flag
        finally:
            del self._flags[flag]
