"""The questions by which a player picks a model. Only the address that they pick is contacted."""

import os
import re
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from urllib.parse import urlsplit

from pydantic import SecretStr

from narrator.cli.game_start import Asker
from narrator.core.data import UserError
from narrator.core.setup import Back, Option, Question
from narrator.core.text import plain
from narrator.llm import selection
from narrator.llm.doctor import try_service
from narrator.llm.failures import KeyRefused, Unreachable
from narrator.llm.model import ModelError
from narrator.llm.preference import Preference
from narrator.llm.service import Service
from narrator.llm.settings import ANTHROPIC_URL, LOCAL, OFFLINE, OPENAI_URL, ModelSettings
from narrator.llm.size import is_large

OWN_SERVERS = {"Ollama": "http://localhost:11434/v1", "LM Studio": "http://localhost:1234/v1"}
HOSTED = {
    "OpenAI": OPENAI_URL,
    "OpenRouter": "https://openrouter.ai/api/v1",
    "Anthropic": ANTHROPIC_URL,
    "Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "Mistral": "https://api.mistral.ai/v1",
}
KEEP, SERVICE, OTHER = "keep", "hosted", "other"
MOST_LISTED = 15

OWN_PITCH = "A model that you already run. From about 7B, it invents places and dangers too."
HOSTED_PITCH = "The best story, at once. It needs a key, costs money, and sees what you type."
NONE_PITCH = "The whole game in written text. Your own words are understood only roughly."
INCLUDED_PITCH = (
    "Free and private. It answers your ideas briefly, often gets a detail wrong, and with no "
    "GPU can take ten seconds or more over a line."
)


class ModelMenu:
    def __init__(self, asker: Asker, file: ModelSettings, tell: Callable[[str], None]) -> None:
        self._asker = asker
        self._file = file
        self._tell = tell

    def ask(self, current: str = "") -> Preference | None:
        """A model that has been tried, or None to keep the one in `current` use."""
        question = self._first_question(current)
        while (kind := self._asker.ask(question)) != KEEP:
            if kind in (LOCAL, OFFLINE):
                return Preference(name=kind)
            try:
                return self._from_server(kind)
            except Back:
                pass
            except (ModelError, UserError) as error:
                self._asker.refuse(str(error))
        return None

    def _first_question(self, current: str) -> Question:
        text = "Which model should narrate?"
        options = [Option(KEEP, "Keep it as it is", current)] if current else []
        try:
            options.append(Option(LOCAL, "The included model", _included_pitch()))
        except ModelError as error:
            text += f" The included one cannot run here: {error}."
        options += [Option(name, name, OWN_PITCH) for name in OWN_SERVERS]
        options.append(Option(SERVICE, "A hosted service", HOSTED_PITCH))
        options.append(Option(OFFLINE, "No model", NONE_PITCH))
        # Enter alone must never contact a server that was not asked for.
        default = options[0].value if options[0].value in (KEEP, LOCAL) else OFFLINE
        return Question("model", text, default, tuple(options))

    def _from_server(self, kind: str) -> Preference:
        server = Preference(name="", base_url=self._address(kind))
        if server.base_url in HOSTED.values():
            server = self._with_key(server)
        name = ""
        while True:
            try:
                name = name or self._name(self._names(server))
                choice = server.model_copy(update={"name": name})
                self._tell(f"Trying {name}. A model that has to be loaded can take a minute.")
                self._tell(try_service(self._settings(choice)))
                return choice
            except KeyRefused as refusal:
                if self._settings(server).api_key:
                    self._asker.refuse(refusal.cause)
                server = self._with_key(server)
            except Unreachable:
                raise
            except ModelError as error:
                self._asker.refuse(str(error))
                name = ""

    def _address(self, kind: str) -> str:
        if kind == SERVICE:
            options = [Option(name, name, urlsplit(url).netloc) for name, url in HOSTED.items()]
            options.append(Option(OTHER, "Another address", "Any OpenAI-compatible server"))
            kind = self._put(Question("service", "Which service?", OTHER, tuple(options)))
        if kind in HOSTED:
            return HOSTED[kind]
        text = f"Where is {kind}?" if kind in OWN_SERVERS else "What is its address (base URL)?"
        if not (typed := self._put(Question("address", text, OWN_SERVERS.get(kind, "")))):
            raise Back
        if "://" not in typed:
            typed = f"{'http' if re.search(r':[0-9]+(/|$)', typed) else 'https'}://{typed}"
        return typed if "/" in typed.partition("://")[2].rstrip("/") else f"{typed.rstrip('/')}/v1"

    def _with_key(self, server: Preference) -> Preference:
        bare = Preference(name="", base_url=server.base_url)
        has_one = bool(self._settings(bare).api_key)
        text = f"Paste your API key for {urlsplit(server.base_url).netloc}."
        text += " Leave it empty to use the one that is already set." if has_one else ""
        key = self._put(Question("key", text, "", secret=True))
        if not (key or has_one):
            raise Back
        return bare.model_copy(update={"api_key": SecretStr(key)})

    def _names(self, server: Preference) -> list[str]:
        with closing(Service(self._settings(server))) as service:
            try:
                return service.chat_models(threading.Event())
            except (KeyRefused, Unreachable):
                raise
            except ModelError as error:  # some servers chat, but keep no list
                self._asker.refuse(f"Its models cannot be listed. {error}")
                return []

    def _name(self, names: list[str]) -> str:
        if not names:
            text = "It lists no model that can chat. Name one, if it has one all the same."
            if name := self._put(Question("name", text, "")):
                return name
            raise Back
        shown = names
        while len(shown) > MOST_LISTED:
            text = f"It has {len(names)} models. Type part of a name, or nothing to see them all."
            part = self._put(Question("search", text, "")).lower()
            if found := [name for name in names if all(w in name.lower() for w in part.split())]:
                shown = found
                break
            self._asker.refuse(f'No model has "{part}" in its name.')
        options = tuple(Option(name, plain(name), _size_pitch(name)) for name in shown)
        return self._put(Question("name", "Which of its models?", shown[0], options))

    def _put(self, question: Question) -> str:
        return self._asker.ask(replace(question, back=True)).strip()

    def _settings(self, preference: Preference) -> ModelSettings:
        return preference.settings(self._file, os.environ)


def _included_pitch() -> str:
    if sources := selection.agreed(LOCAL):
        where = "already here" if sources[0].kept() else "partly downloaded"
        return f"{sources[0].name}, {where}. {INCLUDED_PITCH}"
    download = f"Downloads {selection.described(selection.suited())} from Hugging Face as you play."
    return " ".join(filter(None, (download, INCLUDED_PITCH, selection.memory_warning())))


def _size_pitch(name: str) -> str:
    return "" if is_large("auto", name) else "Small: it answers you, in written scenes"
