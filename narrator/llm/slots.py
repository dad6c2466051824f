"""The embedded server's slots: which holds which prompt, and their copies on disk.

Left to choose, the server passes over a slot that is still winding down a dropped request. It then
reads the whole prompt again in another, and pushes that one's prompt out.
"""

import contextlib
import hashlib
import secrets
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import Prefix

from narrator.llm.chunks import Reply
from narrator.llm.failures import Rejected

if TYPE_CHECKING:
    from narrator.llm.connection import Connection

PREFIX_END = "\ue000"  # stands in a prompt to be warmed, where the changing part would begin
HEAD_CHARACTERS = 120  # tell apart the jobs whose prefix was never warmed
STEP_TOKENS = 16  # of warming, which is the most that a real request waits for
LULL_SECONDS = 0.3  # the calls of one turn follow each other more closely than this
PATIENCE_SECONDS = 300
KEPT_BYTES = 10**9


@dataclass(slots=True)
class Slot:
    number: int
    text: str = ""  # of the prompt that it was last given
    read: int = 0  # tokens of that prompt


class Slots:
    def __init__(
        self, connection: "Connection", count: int, folder: Path, version: str, prefixes: set[str]
    ) -> None:
        """`version` names all that a saved prompt depends on besides its text.

        `prefixes` gathers those that were warmed, and outlives a server that is started again.
        """
        self._connection = connection
        self._folder = folder
        self._version = version
        self._slots = [Slot(number) for number in range(count)]  # the stalest comes first
        self._prefixes = prefixes
        self._lock = threading.Lock()
        self._requests = 0
        self._asked = threading.Event()  # a real request has run since warming last looked

    @contextlib.contextmanager
    def lease(
        self, body: Mapping[str, Any], reply: Reply, cancel: threading.Event
    ) -> Iterator[int]:
        """The slot for a real request, with its prefix in it if that was ever saved."""
        text = _text(body)
        with self._lock:
            self._requests += 1
            prefix = self._job(text) or text[:HEAD_CHARACTERS]
            slot, held = self._take(prefix)
            slot.text = text
        try:
            if not held:
                self._restore(slot, prefix, cancel)
            yield slot.number
        finally:
            with self._lock:
                slot.read = max(slot.read, reply.usage(0).prompt)
                self._requests -= 1
            self._asked.set()

    def warm(
        self, body: Mapping[str, Any], sent: Mapping[str, Any], cancel: threading.Event
    ) -> None:
        """Restore what stands before PREFIX_END, or else read it in steps and save it.

        `sent` is the body with what the host adds for the model's template.
        """
        prefix = _text(body).partition(PREFIX_END)[0].rstrip()
        with self._lock:
            job = self._job(prefix) or prefix
            self._prefixes.add(job)
        if job != prefix:
            self._read_ahead(job, prefix, self._tokens(sent, cancel), cancel)
            return
        tokens: list[int] = []
        while not cancel.is_set():
            saved = self._file(prefix).is_file()
            if not (saved or self._lull(cancel)):
                continue
            with self._lock:
                if saved and self._slots[0].text:
                    return  # no slot is free, and the job's first request will restore it
                slot, held = self._take(prefix)
            if saved:
                if held or self._restore(slot, prefix, cancel):
                    return
            elif not tokens:
                tokens = self._tokens(sent, cancel)
            elif self._step(slot, tokens, cancel):
                self._save(slot, prefix, cancel)
                return

    def _read_ahead(self, job: str, text: str, tokens: list[int], cancel: threading.Event) -> None:
        """Read on from a job's prefix. That holds the story of the moment, so it is not saved."""
        while not self._lull(cancel):
            if cancel.is_set():
                return
        with self._lock:
            slot, held = self._take(job)
            if slot.text.startswith(text):
                return
            # A low guess at the tokens that they share costs a few read twice.
            unread = len(text) - Prefix.similarity(slot.text, text)
            slot.text, slot.read = text, min(slot.read, max(len(tokens) - unread // 3, 0))
        if not held:
            self._restore(slot, job, cancel)
        while slot.text == text and not cancel.is_set():
            if self._lull(cancel) and self._step(slot, tokens, cancel):
                return

    def _lull(self, cancel: threading.Event) -> bool:
        """Whether real requests have left the server alone. If not, it waits a moment."""
        if not (self._requests or self._asked.is_set()):
            return True
        self._asked.clear()
        cancel.wait(LULL_SECONDS)
        return False

    def _job(self, text: str) -> str:
        return max(filter(text.startswith, self._prefixes), key=len, default="")

    def _take(self, prefix: str) -> tuple[Slot, bool]:
        held = [slot for slot in self._slots if slot.text.startswith(prefix)]
        slot = held[-1] if held else self._slots[0]
        if not held:
            slot.text, slot.read = prefix, 0
        self._slots.remove(slot)
        self._slots.append(slot)
        return slot, bool(held)

    def _tokens(self, body: Mapping[str, Any], cancel: threading.Event) -> list[int]:
        prompt = self._post("/apply-template", body, cancel).get("prompt", "")
        content = {"content": prompt.partition(PREFIX_END)[0], "add_special": True}
        return list(self._post("/tokenize", content, cancel).get("tokens", ()))

    def _step(self, slot: Slot, tokens: list[int], cancel: threading.Event) -> bool:
        """Read a little more. True once all is read."""
        part, text = tokens[: slot.read + STEP_TOKENS], slot.text
        self._post("/completion", {"prompt": part, "n_predict": 0, "id_slot": slot.number}, cancel)
        with self._lock:
            if cancel.is_set() or slot.text != text:
                return False
            slot.read = len(part)
        return part == tokens

    def _restore(self, slot: Slot, prefix: str, cancel: threading.Event) -> bool:
        file = self._file(prefix)
        if not file.is_file():
            return False
        with contextlib.suppress(OSError):
            try:
                done = self._act("restore", slot, file, cancel)
            except Rejected:
                file.unlink()  # damaged
                return False
            slot.read = done.get("n_restored", 0)
            file.touch()
        return True

    def _save(self, slot: Slot, prefix: str, cancel: threading.Event) -> None:
        """A full disk costs only the time to read the prefix again."""
        partial = self._folder / f"{secrets.token_hex(8)}.part"
        with contextlib.suppress(OSError, Rejected):
            try:
                if self._act("save", slot, partial, cancel) and slot.text.startswith(prefix):
                    partial.replace(self._file(prefix))
            finally:
                partial.unlink(missing_ok=True)
            total = 0
            for file in sorted(self._folder.iterdir(), key=lambda file: -file.stat().st_mtime):
                total += file.stat().st_size
                if total > KEPT_BYTES:
                    file.unlink()

    def _act(self, action: str, slot: Slot, file: Path, cancel: threading.Event) -> dict[str, Any]:
        return self._post(f"/slots/{slot.number}?action={action}", {"filename": file.name}, cancel)

    def _post(self, path: str, body: Mapping[str, Any], cancel: threading.Event) -> dict[str, Any]:
        return self._connection.post(path, body, PATIENCE_SECONDS, cancel)

    def _file(self, prefix: str) -> Path:
        key = hashlib.sha256(f"{self._version}\n{prefix}".encode()).hexdigest()
        return self._folder / f"{key[:32]}.bin"


def _text(body: Mapping[str, Any]) -> str:
    return "\n\n".join(message["content"] for message in body["messages"])
