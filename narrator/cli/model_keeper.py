"""A game's model: chosen at its start, opened, and changed in the middle."""

import os
from collections.abc import Callable

from narrator.cli.config import Config
from narrator.cli.game_start import Asker, Launch, agrees
from narrator.core.data import UserError
from narrator.core.game import Files
from narrator.llm.factory import open_model
from narrator.llm.model import Model
from narrator.llm.preference import Preference, load_preference, preference_file, save_preference
from narrator.llm.settings import LOCAL, OFFLINE, is_named
from narrator.saves.shelf import shelved
from narrator.session.session import Session

Tell = Callable[[str], None]


class ModelKeeper:
    def __init__(self, asked: Launch, config: Config, notify: Tell) -> None:
        """`notify` may be called from any thread."""
        self._solo = asked.mode == "solo"
        self._file = config.model
        self._notify = notify
        self._flagged = asked.model is not None
        self._named = is_named(config.model, os.environ, asked.model, asked.base_url)
        default = LOCAL if self._solo else OFFLINE
        self._settings = config.chosen_model(asked.model, asked.base_url, default)
        self._prompts: Files = {}

    def for_script(self, prompts: Files) -> Model | None:
        """A script agrees to a download by naming the model, and waits for it."""
        self._prompts = prompts
        return self._open(lambda _: self._flagged or self._settings.name != LOCAL, wait=True)

    def for_player(self, prompts: Files, asker: Asker) -> Model | None:
        self._prompts = prompts
        if self._settings.name != LOCAL:
            return self._open(lambda text: agrees(asker, text))
        from narrator.llm import selection

        undecided = self._solo and not self._named and load_preference() is None
        # Whoever has played on the included model before has made their choice.
        if undecided and not (selection.agreed(LOCAL) and len(list(shelved())) > 1):
            self._choose(asker, self._notify)
            return self._open(lambda _: True)
        selection.offer_successor(lambda text: agrees(asker, text))
        return self._open(lambda text: agrees(asker, text))

    def change(self, session: Session, asker: Asker, tell: Tell) -> None:
        if self._choose(asker, tell, session.model_status):
            session.use_model(None)  # first, as two models may not fit in memory
            session.use_model(self._open(lambda _: True))

    def _choose(self, asker: Asker, tell: Tell, current: str = "") -> bool:
        from narrator.cli.model_menu import ModelMenu

        preference = ModelMenu(asker, self._file, tell).ask(current)
        if preference:
            self._settings = preference.settings(self._file, os.environ)
            tell(self._remember(preference))
        return preference is not None

    def _remember(self, preference: Preference) -> str:
        if not self._solo:
            return "That holds until you leave. At a table, --model or the config file names one."
        try:
            save_preference(preference)
        except UserError as error:
            return f"{error} It holds until you leave."
        if self._named:
            return "That holds now, and whenever no flag, variable or config file names a model."
        key = f" Your key is in {preference_file()}, for you alone." if preference.api_key else ""
        return f'That is remembered; "change model" changes it.{key}'

    def _open(self, agree: Callable[[str], bool], wait: bool = False) -> Model | None:
        return open_model(
            self._settings, agree=agree, notify=self._notify, wait=wait, prompts=self._prompts
        )
