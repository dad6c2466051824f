"""The model that was picked for solo play, in a file that only its user can read."""

import json
import tempfile
from collections.abc import Mapping
from pathlib import Path

from pydantic import SecretStr

from narrator.content.places import config_file
from narrator.content.text_files import read_toml
from narrator.core.data import Data, UserError
from narrator.core.mistakes import ContentMistakes, validated
from narrator.llm.settings import LOCAL, ModelSettings, checked_key, choose_model

HEADING = "# Written by Narrator's model menu. A model named in config.toml beats this one.\n"


class Preference(Data):
    name: str = LOCAL
    base_url: str = ""
    api_key: SecretStr = SecretStr("")

    def settings(self, file: ModelSettings, environment: Mapping[str, str]) -> ModelSettings:
        """With no key of its own, it takes one that the config file or environment has for it."""
        chosen = choose_model(file, environment, name=self.name, base_url=self.base_url)
        if key := checked_key(self.api_key.get_secret_value()):
            return chosen.model_copy(update={"api_key": SecretStr(key)})
        return chosen


def preference_file() -> Path:
    """Apart from the config file, whose model would also slow down `improv` and `table`."""
    return config_file().with_name("model.toml")


def load_preference() -> Preference | None:
    path = preference_file()
    if not path.exists():
        return None
    try:
        return validated({"model": read_toml(path)}, "model", Preference)
    except ContentMistakes as error:
        raise UserError(f"{path}: {error.mistakes[0]} Delete the file to choose afresh.") from None


def save_preference(preference: Preference) -> None:
    fields = preference.model_dump() | {"api_key": preference.api_key.get_secret_value()}
    lines = [f"{key} = {json.dumps(text, ensure_ascii=False)}\n" for key, text in fields.items()]
    path = preference_file()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.touch(mode=0o600)
            draft.write_text(HEADING + "".join(lines), encoding="utf-8")
            draft.replace(path)
    except OSError as error:
        raise UserError(f"The choice cannot be saved in {path}: {error.strerror}.") from None
