"""The director's move, made by a model within the bounds of one tool."""

import json
from collections.abc import Callable
from dataclasses import replace
from threading import Event

from narrator.core.moves import Command, Refusal
from narrator.core.story import Tool
from narrator.models.model import Message, Model
from narrator.storyteller.understanding.prompts import Prompts, filled
from narrator.storyteller.understanding.tools import command, function

TRIES = 2
TEMPERATURE = 0.8  # the same brief should not always get the same move
MOST_TOKENS = 200
MOST_ECHOED = 300  # characters of a refused call


class Directing:
    def __init__(self, model: Model, prompts: Prompts, allows: Callable[[str], bool]) -> None:
        self._model = model
        self._wording = prompts.common.directing
        self._game = prompts.lines.game.strip()
        self._allows = allows

    def direct(
        self, tool: Tool, attempt: Callable[[Command], Refusal | None], writes: bool, cancel: Event
    ) -> bool:
        """Only a model that `writes` is asked for words of its own."""
        tool = tool if writes else replace(tool, free=())
        offered = function(tool)
        if not offered.parameters["properties"]:
            return False  # nothing to decide
        system = self._wording.system
        if tool.free:
            system += filled(self._wording.own_words, game=self._game)
        messages: list[Message] = [
            {"role": "system", "content": system.strip()},
            {"role": "user", "content": " ".join(tool.brief) or offered.description},
        ]
        for _ in range(TRIES):
            calls = self._model.call(
                messages, [offered], cancel=cancel, max_tokens=MOST_TOKENS, temperature=TEMPERATURE
            )
            if cancel.is_set():
                break
            call = next((call for call in calls if call.name == offered.name), None)
            given = Refusal(self._wording.unusable)
            move = command(tool, call.arguments, self._allows) if call else given
            refusal = move if isinstance(move, Refusal) else attempt(move)
            if refusal is None:
                return True
            tried = json.dumps(dict(call.arguments) if call else {})[:MOST_ECHOED]
            again = filled(self._wording.refused, call=tried, reason=str(refusal))
            messages = [*messages, {"role": "user", "content": again}]
        return False
