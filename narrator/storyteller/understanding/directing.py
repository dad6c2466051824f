"""The director's move, made by a model within the bounds of one tool."""

import json
from collections.abc import Callable
from dataclasses import replace
from threading import Event

from narrator.core.moves import Command, Refusal
from narrator.core.story import Tool
from narrator.llm.model import Example, Message, Model, ToolCall
from narrator.storyteller.understanding.prompts import Prompts, filled
from narrator.storyteller.understanding.tools import command, function, open_options

TRIES = 2
TEMPERATURE = 0.8  # the same brief should not always get the same move
MOST_TOKENS = 200
MOST_ECHOED = 300  # characters of a refused call
SHORTLIST = 3


class Directing:
    def __init__(self, model: Model, prompts: Prompts, allows: Callable[[str], bool]) -> None:
        self._model = model
        self._wording = prompts.common.directing
        self._own_words = filled(self._wording.own_words, game=prompts.lines.game.strip())
        self._allows = allows

    def direct(
        self, tool: Tool, attempt: Callable[[Command], Refusal | None], strong: bool, cancel: Event
    ) -> bool:
        tool = tool if strong else _shortlisted(tool)
        offered = function(tool)
        if not offered.parameters["properties"]:
            return False  # nothing to decide
        system = self._wording.system + (self._own_words if tool.free else "")
        messages: list[Message] = [
            {"role": "system", "content": system.strip()},
            {"role": "user", "content": " ".join(tool.brief) or offered.description},
        ]
        answer = ToolCall(offered.name, self._wording.example_answer)
        for _ in range(TRIES):
            calls = self._model.call(
                messages,
                [offered],
                cancel=cancel,
                examples=[] if strong else [Example(self._wording.example_brief, answer)],
                max_tokens=MOST_TOKENS,
                temperature=TEMPERATURE,
            )
            if cancel.is_set():
                break
            call = next((call for call in calls if call.name == offered.name), None)
            unusable = Refusal(self._wording.unusable)
            move = command(tool, call.arguments, self._allows) if call else unusable
            refusal = move if isinstance(move, Refusal) else attempt(move)
            if refusal is None:
                return True
            tried = json.dumps(dict(call.arguments) if call else {})[:MOST_ECHOED]
            again = filled(self._wording.refused, call=tried, reason=str(refusal))
            messages = [*messages, {"role": "user", "content": again}]
        return False


def _shortlisted(tool: Tool) -> Tool:
    """For a weak model, where every token is a wait: one short list, and no words of its own."""
    asked = next(iter(open_options(tool)), None)
    options = {
        name: values[: SHORTLIST if name == asked else 1]
        for name, values in tool.options.items()
        if name == asked or len(values) == 1 or tool.command.model_fields[name].is_required()
    }
    dropped = tuple(f"{value}:" for value in tool.options[asked][SHORTLIST:]) if asked else ()
    brief = tuple(line for line in tool.brief if not line.startswith(dropped))
    return replace(tool, options=options, free=(), brief=brief)
