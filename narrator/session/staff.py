"""The reader and the teller of a session, and their work in the background."""

import threading
from collections.abc import Callable

from narrator.core.game import Files
from narrator.core.story import Passage
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.llm.model import Model
from narrator.storyteller.teller import Teller
from narrator.storyteller.understanding.reader import Reader

READY_POLL_SECONDS = 0.2


class Staff:
    """Both work without the model until it has read their prompts, so nobody waits for that."""

    def __init__(self, model: Model | None, prompts: Files, notify: Callable[[str], None]) -> None:
        self.model = model
        self._prompts = prompts
        self._notify = notify
        self.may_show: Callable[[str], bool] = lambda _: False  # a model's words in a tool call
        self._closed = threading.Event()
        self._drafting = threading.Event()
        self._draft_of: Passage | None = None
        self.warm = model is None or not model.embedded
        self.teller, self.reader = self._hire(model if self.warm else None)

    @property
    def has_model(self) -> bool:
        return self.model is not None and self.warm and self.model.ready

    @property
    def status(self) -> str:
        if self.model is None:
            return "Written narration"
        if self.model.ready and not self.warm:
            return f"{self.model.name} is reading its notes; written narration until then"
        return self.model.status

    def warm_up(self, view: View, vocabulary: Vocabulary, narrates: bool) -> None:
        if self.warm or self.model is None:
            return
        while not self.model.ready:
            if self._closed.wait(READY_POLL_SECONDS):
                return
        teller, reader = self._hire(self.model)
        teller.warm(self._closed)
        if narrates:
            reader.warm(view, vocabulary, self._closed)
        self.teller, self.reader, self.warm = teller, reader, True

    def draft(self, passage: Passage, write: Callable[[threading.Event], None]) -> None:
        if passage == self._draft_of:
            return
        self.drop_draft()
        self._drafting, self._draft_of = threading.Event(), passage
        threading.Thread(target=write, args=(self._drafting,), daemon=True).start()

    def drop_draft(self) -> None:
        self._drafting.set()
        self._draft_of = None

    def close(self) -> None:
        self._closed.set()
        self.drop_draft()
        if self.model:
            self.model.close()

    def _hire(self, model: Model | None) -> tuple[Teller, Reader]:
        reader = Reader(model, self._prompts, self._notify, lambda text: self.may_show(text))
        return Teller(model, self._prompts, self._notify), reader
