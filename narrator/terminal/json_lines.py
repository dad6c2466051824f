"""`--json`: one object at the start, then one for each line read."""

import json
import threading
from collections.abc import Mapping
from typing import Any

from narrator.core.view import View
from narrator.session.reply import HOST, Reply
from narrator.session.rolling import proposal_json
from narrator.session.session import Session
from narrator.terminal.wording import exhibit_text


def turn_json(reply: Reply, view: View) -> dict[str, Any]:
    paragraphs: list[str] = []
    for line in reply.lines:
        if line.continues and paragraphs:
            paragraphs[-1] += f" {line.text}"
        elif line.kind != "refusal":
            paragraphs.append(line.text)
    paragraphs += exhibit_text(reply.exhibit) if reply.exhibit else []
    paragraphs += [reply.secret.secret] if reply.secret else []
    waiting = view.proposal
    return {
        "narration": "\n".join(paragraphs),
        "narrated_by": reply.narrated_by,
        "refusal": reply.refusal,
        "awaiting": view.awaiting,
        "choices": [choice.label for choice in view.choices],
        "proposal": waiting
        and proposal_json(waiting)
        | {"odds": waiting.odds, "stakes": waiting.stakes, "warning": waiting.warning},
        "events": [event.model_dump(mode="json", exclude={"audience"}) for event in reply.events],
        "state": view.summary,
    }


class JsonLines:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._answering = threading.Lock()  # the microphone has a thread of its own

    def open(self, extra: Mapping[str, Any]) -> None:
        with self._answering:
            self._print(self._session.open(wait_for_model=True), extra)

    def hear(self, text: str) -> None:
        threading.Thread(target=self.answer, args=(text, True), daemon=True).start()

    def answer(self, text: str, heard: bool = False) -> None:
        with self._answering:
            if text.strip().lower() in ("quit", "exit"):
                self._print(Reply(refusal="The game is saved. Close the input to leave."), {})
            else:
                self._print(self._session.say(HOST, text, heard=heard), {})

    def _print(self, reply: Reply, extra: Mapping[str, Any]) -> None:
        view = self._session.view()
        print(json.dumps(turn_json(reply, view) | dict(extra)), flush=True)
