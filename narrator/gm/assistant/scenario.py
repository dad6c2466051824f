"""A scenario drafted from one sentence, an entry at a time, and mended until it is sound."""

import re
import threading
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from narrator.core.mistakes import Mistake
from narrator.core.setup import as_typed
from narrator.gm.assistant.jobs import (
    AssistantPrompts,
    Part,
    labelled,
    labelled_grammar,
    literal,
    reply,
)
from narrator.llm.model import Model

REPAIRS = 3
_QUOTED = re.compile(r'^"([^"]*)"$')
Check = Callable[[Mapping[str, str]], Sequence[Mistake]]


@dataclass
class Entry:
    part: Part
    given: Mapping[str, str]
    number: int
    values: dict[str, str] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return next(iter(self.values.values()), "")

    @property
    def id(self) -> str:
        return self.given.get("id") or f"{as_typed(self.name)[:20]}-{self.number}".lstrip("-")

    def toml(self, stem: str) -> str:
        def value(gap: re.Match[str]) -> str:
            name, _, place = gap[1].partition(".")
            text = self.id if name == "id" else {**self.given, **self.values}.get(name, "")
            if name not in self.part.lists:
                return literal(text)
            items = list(filter(None, map(str.strip, text.split(";" if ";" in text else ","))))
            if place:  # one of them, counted from 1
                return literal("".join(items[int(place) - 1 : int(place)]))
            return f"[{', '.join(map(literal, items))}]"

        return re.sub(r"<([\w. ]+)>", value, self.part.files[stem].strip())


class Drafter:
    """`progress` is told the name of each entry as it is written. Raises ModelError."""

    def __init__(
        self, model: Model, prompts: AssistantPrompts, idea: str, progress: Callable[[str], object]
    ) -> None:
        self._model, self._job, self._idea = model, prompts.jobs.drafting, idea
        self._progress = progress
        wanted = [
            (part, {"setting": idea, **given})
            for part in prompts.game.scenario.values()
            for given in part.each
        ]
        self._entries = [Entry(part, given, n) for n, (part, given) in enumerate(wanted, 1)]

    def draft(self, check: Check) -> tuple[dict[str, str], Sequence[Mistake]]:
        """The files by stem, and the mistakes that could not be mended."""
        for entry in self._entries:
            self._write(entry, "")
        mistakes = check(self._texts())
        for _ in range(REPAIRS):
            faulty = [(entry, self._faults(entry, mistakes)) for entry in self._entries]
            if not any(faults for _, faults in faulty):
                break
            for entry, faults in faulty:
                if faults:
                    self._write(entry, faults)
            mistakes = check(self._texts())
        return self._texts(), mistakes

    def _write(self, entry: Entry, faults: str) -> None:
        part, labels = entry.part, list(entry.part.example)
        others = [e.name for e in self._entries if e.part is part and e is not entry and e.name]
        example = "\n".join(f"{label}: {text}" for label, text in part.example.items())
        values = {
            "task": part.task,
            "passage": example,
            "setting": self._idea,
            "earlier": ", ".join(others),
            "words": entry.given.get("hint", ""),
            "doubt": faults,
        }
        text = reply(self._model, self._job, values, threading.Event(), labelled_grammar(labels))
        found = labelled(text, labels)
        entry.values = {label: _QUOTED.sub(r"\1", found.get(label, "")) for label in labels}
        self._progress(f"{'Mended' if faults else 'Drafted'}: {entry.name or 'nothing'}")

    def _faults(self, entry: Entry, mistakes: Sequence[Mistake]) -> str:
        def owns(mistake: Mistake) -> bool:
            stem, *key = mistake.key
            alone = sum(stem in other.part.files for other in self._entries) == 1
            return stem in entry.part.files and (alone or entry.id in key)

        missing = [f"{label} is missing." for label, text in entry.values.items() if not text]
        for stem in entry.part.files:
            try:
                tomllib.loads(entry.toml(stem))
            except tomllib.TOMLDecodeError:
                missing.append("Each value must differ from the others, and each list be complete.")
        return " ".join(missing or [str(mistake) for mistake in mistakes if owns(mistake)])

    def _texts(self) -> dict[str, str]:
        texts: dict[str, list[str]] = {}
        for entry in self._entries:
            for stem in entry.part.files:
                texts.setdefault(stem, ["# Drafted by a model."]).append(entry.toml(stem))
        return {stem: "\n\n".join(parts) + "\n" for stem, parts in texts.items()}
