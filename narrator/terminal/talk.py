"""Hearing and speaking for one game. Whatever fails is reported, and typing goes on."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Self

from narrator.content.places import cache_folder
from narrator.core.data import UserError
from narrator.core.story import Line
from narrator.core.text import counted, plain
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.session.reply import HOST, Hush, Update
from narrator.session.session import Session
from narrator.speech.devices import Kind, find_device
from narrator.speech.extras import require
from narrator.speech.listen.keywords import is_x_card
from narrator.speech.model_files import Notify, whisper_folder
from narrator.speech.settings import SpeechSettings
from narrator.speech.speak.cast import Cast
from narrator.speech.speak.pronunciation import with_spoken_names

if TYPE_CHECKING:
    from narrator.speech.listen.attention import Attention
    from narrator.speech.listen.echo import Echo
    from narrator.speech.listen.listener import Listener
    from narrator.speech.match.options import Context
    from narrator.speech.speak.voice import Voice


def words_to_say(line: Line, *, solo: bool) -> str:
    """At a table the speaker is heard by all, so it says only what all may know."""
    if line.kind in ("card", "said") or (line.audience and not solo):
        return ""
    return plain(line.text if line.spoken is None else line.spoken)


def choices_aloud(view: View) -> str:
    labels = [choice.label.rstrip(".") for choice in view.choices]
    if labels == ["Yes", "No"]:
        return ""
    parts = [f"{number}: {label}." for number, label in enumerate(labels, 1)]
    if waiting := view.proposal:
        odds = (counted(waiting.dice, "die", "dice") + f", {waiting.odds}", waiting.warning)
        parts[:0] = [f"{part.rstrip('.')}." for part in odds if part]
    return " ".join(parts)


class Talk:
    """A context manager. `heard` gets each spoken line from another thread, and must not block."""

    def __init__(
        self,
        settings: SpeechSettings,
        source: Session | Vocabulary,
        *,
        listen: bool,
        speak: bool,
        heard: Callable[[str], None],
        notify: Notify,
    ) -> None:
        self._settings, self._source = settings, source
        self._session = source if isinstance(source, Session) else None
        self._solo = bool(self._session and self._session.solo)
        self._listen, self._speak = listen, speak
        self._heard, self._notify = heard, notify
        self._voice: Voice | None = None
        self._cast = Cast()
        self._attention: Attention | None = None
        self._listener: Listener | None = None
        self._starting = ""
        self._offered: object = None
        self._hushed = self._wants_choices = False
        self._opened = ExitStack()
        self._closing = threading.Lock()
        self._closed = False

    def __enter__(self) -> Self:
        try:
            require("faster_whisper", "safetensors", "threadpoolctl", "sounddevice")
        except UserError as error:
            self._notify(f"{error}. Until then, typing works.")
            return self
        from narrator.speech.listen.echo import Echo
        from narrator.speech.speak.voice import Voice

        echo = Echo()
        if self._speak and self._has("speaker"):
            self._voice = Voice(self._settings, self._notify, echo)
            self._opened.callback(self._voice.close)
            self._mention_better_voices()
        if self._listen and self._has("microphone"):
            self._starting = "getting ready to listen"
            threading.Thread(target=self._start_listening, args=(echo,), daemon=True).start()
        if self._session:
            self._opened.callback(self._session.subscribe(HOST, self._follow))
        return self

    def __exit__(self, *_: object) -> None:
        with self._closing:
            self._closed = True
        self._opened.close()

    @property
    def listening(self) -> bool:
        return self._listener is not None

    @property
    def status(self) -> str:
        return self._listener.status if self._listener else self._starting

    def toggle(self) -> None:
        """Push-to-talk: starts a recording, or ends it."""
        self.hush()
        if self._listener:
            self._listener.toggle()

    def say(self, line: Line) -> None:
        if self._voice and not self._hushed:
            self._speak_up(words_to_say(line, solo=self._solo), line.speaker)

    def hush(self) -> None:
        """Stop speaking, for the rest of this turn."""
        self._hushed = bool(self._session and self._session.busy)
        if self._voice:
            self._voice.stop()

    def finish(self) -> None:
        """Wait until everything has been said."""
        if self._voice:
            self._voice.finish()

    def _mention_better_voices(self) -> None:
        """Only the first time that this machine speaks."""
        from narrator.speech.speak.synthesisers import better_voices

        mark = cache_folder() / "voices-mentioned"
        if (advice := better_voices(self._settings)) and not mark.exists():
            self._notify(advice)
            with suppress(OSError):
                mark.parent.mkdir(parents=True, exist_ok=True)
                mark.touch()

    def _has(self, kind: Kind) -> bool:
        try:
            find_device(kind, getattr(self._settings, kind))
        except UserError as error:
            self._notify(f"{error.args[0].rstrip('.')}. Until then, typing works.")
            return False
        return True

    def _start_listening(self, echo: "Echo") -> None:
        from narrator.speech.listen.attention import Attention
        from narrator.speech.listen.ear import Ear
        from narrator.speech.listen.listener import Listener
        from narrator.speech.listen.whisper import Whisper

        try:
            ear = Ear(Whisper(whisper_folder(self._settings.whisper, self._notify)))
            self._attention = Attention(ear, echo, self._context, self._take, self._ask, self.hush)
            with self._closing:
                if self._closed:
                    return
                self._listener = Listener(self._settings, self._attention, echo, self._notify)
                self._opened.callback(self._listener.close)
            hands_free = f'Say "{self._settings.wake_word}" first, or press'
            how = hands_free if self._settings.wake_word else "Press"
            self._notify(f"Listening. {how} Enter on an empty line and talk.")
        except UserError as error:
            self._notify(f"{error} Typing still works.")
        finally:
            self._starting = ""

    def _context(self) -> "Context":
        from narrator.speech.match.options import Context

        wake_word = self._settings.wake_word
        if not self._session:
            return Context(self._vocabulary(), wake_word=wake_word)
        view = self._session.view()
        speaker = view.seat if self._solo else view.awaited
        return Context(self._vocabulary(), speaker, view.proposal, wake_word, self._solo)

    def _take(self, text: str) -> None:
        if self._voice:
            self._voice.stop()
        if not is_x_card(text):
            self._notify(f"Heard: {text}")
        elif self._session:  # who played it is not shown
            self.hush()
            self._session.interrupt()
        else:
            return
        self._wants_choices = text.lower().strip(" .?") in ("choices", "options")
        self._heard(text)

    def _ask(self, question: str) -> None:
        self._notify(question)
        if self._voice:
            self._voice.stop()
            self._speak_up(question)

    def _speak_up(self, words: str, speaker: str | None = None) -> None:
        if self._voice and words:
            vocabulary = self._vocabulary()
            part = self._cast.part(speaker, vocabulary) if speaker else None
            self._voice.say(with_spoken_names(words, vocabulary), part)

    def _vocabulary(self) -> Vocabulary:
        return self._source.vocabulary() if isinstance(self._source, Session) else self._source

    def _follow(self, update: Update) -> None:
        assert self._session
        if isinstance(update, Line):
            self.say(update)
        elif isinstance(update, Hush):
            self.hush()
        elif not self._session.busy:
            self._offer(self._session.view(), self._session.version)
            self._hushed = False

    def _offer(self, view: View, version: int) -> None:
        """A turn has been told. Someone who plays by ear needs to hear the choices."""
        asks = bool(view.choices) and not any(choice.moves for choice in view.choices)
        moved_on, self._offered = self._offered != (version, view.choices), (version, view.choices)
        if self._attention and moved_on:
            self._attention.forget()
            if asks:
                self._attention.expect_answer(time.monotonic())
        if self._listen and (asks or self._solo) and (moved_on or self._wants_choices):
            self.say(Line("question", choices_aloud(view)))
        self._wants_choices = False
