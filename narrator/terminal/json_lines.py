"""`--json`: one object at the start, then one for each line read."""

import json
import threading
from collections.abc import Mapping
from typing import Any

from narrator.core.fiction import Entry
from narrator.core.view import View
from narrator.session.dice_requests import proposal_json
from narrator.session.reply import HOST, Reply
from narrator.session.session import Session
from narrator.session.x_card import names_x_card
from narrator.terminal.plain_text import exhibit_text


def _entry_json(entry: Entry) -> dict[str, str]:
    return entry.model_dump(include={"kind", "name", "note", "holder", "sort"})


def _paragraphs(reply: Reply) -> list[dict[str, Any]]:
    found: list[dict[str, Any]] = []
    for line in reply.lines:
        if line.continues and found:
            found[-1]["text"] += f" {line.text}"
            found[-1]["speaker"] = found[-1]["speaker"] or line.speaker
        elif line.kind != "refusal":
            found.append({"text": line.text, "by": line.by, "speaker": line.speaker})
    shown = exhibit_text(reply.exhibit) if reply.exhibit else []
    shown += [reply.secret.secret] if reply.secret else []
    return found + [{"text": text, "by": "rules", "speaker": None} for text in shown]


def turn_json(reply: Reply, view: View) -> dict[str, Any]:
    paragraphs = _paragraphs(reply)
    waiting = view.proposal
    return {
        "narration": "\n".join(paragraph["text"] for paragraph in paragraphs),
        "lines": paragraphs,
        "narrated_by": reply.narrated_by,
        "refusal": reply.refusal,
        "awaiting": view.awaiting,
        "choices": [choice.label for choice in view.choices],
        "proposal": waiting
        and proposal_json(waiting)
        | {"odds": waiting.odds, "stakes": waiting.stakes, "warning": waiting.warning},
        "events": [event.model_dump(mode="json", exclude={"audience"}) for event in reply.events],
        "state": view.summary | {"fiction": [_entry_json(entry) for entry in view.fiction]},
    }


class JsonLines:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._answering = threading.Lock()  # the microphone has a thread of its own

    def open(self, extra: Mapping[str, Any]) -> None:
        with self._answering:
            self._print(self._session.open(wait_for_model=True), extra)

    def hear(self, text: str) -> None:
        if names_x_card(text):  # it must not wait for the narration that it is to stop
            self._session.interrupt()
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
