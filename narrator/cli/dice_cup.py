"""`narrator roll`: requests from arguments, input, sound files or the microphone."""

import json
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from narrator.core.data import UserError
from narrator.core.game import Game
from narrator.core.moves import Refusal
from narrator.core.setup import Setup
from narrator.session.character_names import character_named
from narrator.session.dice_requests import FreshSheets, declined
from narrator.speech.settings import SpeechSettings
from narrator.terminal.keyboard import input_lines
from narrator.terminal.printout import roll_text, to_stderr

if TYPE_CHECKING:
    from narrator.terminal.talk import Talk


class DiceCup:
    def __init__(
        self,
        game: Game,
        setup: Setup,
        player: str | None,
        dry_run: bool,
        as_json: bool,
        plain: bool,
    ) -> None:
        self._sheets = FreshSheets(game, setup)
        if player:
            self._sheets.speaker = character_named(self._sheets.vocabulary, player)
        self._dry_run, self._json, self._plain = dry_run, as_json, plain
        self._talk: Talk | None = None
        self._rolling = threading.Lock()  # the microphone has a thread of its own

    def serve(
        self, words: list[str], speech: SpeechSettings, *, audio: bool, listen: bool, speak: bool
    ) -> int:
        """The exit code: 1 when a person's one request rolled nothing."""
        if not (words or listen):
            raise UserError(
                "Name a sound file." if audio else 'Say what to roll: narrator roll "3d6+1"'
            )
        with ExitStack() as stack:
            if listen or speak:
                self._talk = stack.enter_context(self._open_talk(speech, listen, speak))
            understood = [self._answer(request) for request in self._requests(words, speech, audio)]
            if self._talk:
                self._talk.finish()
        return int(understood == [False] and not (self._json or listen or words == ["-"]))

    def _requests(
        self, words: list[str], speech: SpeechSettings, audio: bool
    ) -> Iterable[str | Refusal]:
        if audio and words:
            from narrator.speech.listen.recordings import hear_files

            yield from hear_files(
                [Path(word) for word in words],
                self._sheets.vocabulary,
                speech,
                to_stderr,
                self._sheets.speaker,
            )
        elif words and words != ["-"]:
            yield " ".join(words)
        else:
            for line in input_lines():
                if self._talk and self._talk.listening and not line.strip():
                    self._talk.toggle()
                else:
                    yield line

    def _answer(self, request: str | Refusal) -> bool:
        with self._rolling:
            outcome = (
                declined(request)
                if isinstance(request, Refusal)
                else self._sheets.roll(request, self._dry_run)
            )
            if self._json:
                print(json.dumps(outcome.as_json()), flush=True)
            for line in outcome.lines:
                if not self._json:
                    print(roll_text(line, self._plain), flush=True)
                if self._talk:
                    self._talk.say(line)
            return outcome.request is not None

    def _open_talk(self, speech: SpeechSettings, listen: bool, speak: bool) -> "Talk":
        from narrator.terminal.talk import Talk

        def heard(text: str) -> None:
            self._answer(text)

        return Talk(
            speech,
            self._sheets.vocabulary,
            listen=listen,
            speak=speak,
            heard=heard,
            notify=to_stderr,
        )
