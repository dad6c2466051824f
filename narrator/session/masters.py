"""A session's game master, its model, and their work in the background."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from narrator.core.game import Files
from narrator.gm.master import GameMaster
from narrator.gm.written import WrittenMaster
from narrator.llm.model import Model

if TYPE_CHECKING:
    from narrator.gm.model_master import ModelMaster

READY_POLL_SECONDS = 0.2


class Masters:
    def __init__(self, model: Model | None, prompts: Files, notify: Callable[[str], None]) -> None:
        self.written = WrittenMaster()
        self.model_master: ModelMaster | None = None
        self.closed = threading.Event()
        self._rehearsing = threading.Event()
        if model:
            from narrator.gm import model_master  # offline play need not load it

            self.model_master = model_master.ModelMaster(model, prompts, notify)

    @property
    def model(self) -> Model | None:
        return self.model_master.model if self.model_master else None

    @property
    def has_model(self) -> bool:
        return self.model is not None and self.model.ready

    @property
    def master(self) -> GameMaster:
        """The written one while the model is fetched or started, or rests after a failure."""
        return self.model_master if self.model_master and self.has_model else self.written

    @property
    def status(self) -> str:
        return self.model.status if self.model else "Written narration"

    def wait_for_model(self) -> bool:
        """False with no model, or once closed."""
        while self.model and not self.model.ready:
            if self.closed.wait(READY_POLL_SECONDS):
                return False
        return self.model is not None

    def warm_up(self, setting: str) -> None:
        if self.model_master and self.wait_for_model():
            self.model_master.warm(setting, self.closed)

    def rehearse(self, turn: Callable[[threading.Event], None]) -> None:
        """Run a likely turn in the background, so that its prose is ready if it is played."""
        self.drop_draft()
        self._rehearsing = threading.Event()
        threading.Thread(target=turn, args=(self._rehearsing,), daemon=True).start()

    def end_rehearsal(self) -> None:
        """What it has begun to write is kept for the real turn."""
        self._rehearsing.set()

    def drop_draft(self) -> None:
        self.end_rehearsal()
        if self.model_master:
            self.model_master.drafts.drop()

    def close(self) -> None:
        self.closed.set()
        self.drop_draft()
        if self.model:
            self.model.close()
