"""Scenes, people and lines of speech that a model writes for a narrator."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass

from narrator.core.fiction import Entry, Fiction, described
from narrator.core.limits import StorySettings
from narrator.core.text import plain
from narrator.english.sentences import split
from narrator.english.words import stems
from narrator.gm.assistant.jobs import AssistantPrompts, labelled, labelled_grammar, reply
from narrator.gm.assistant.line_forms import form_rules
from narrator.gm.censor import objection
from narrator.llm.model import Model

LABELS = ("Name", "Text", "Question")
TERMS = "Terms"
FEW, MANY = 2, 12  # entries that a small and a large model are told of


@dataclass(frozen=True, slots=True)
class Idea:
    name: str
    text: str
    question: str
    terms: str = ""  # a table line that puts its foes or its obstacle in play


@dataclass(frozen=True)
class Inventor:
    """Each method gives nothing if the model's words do not hold up, and may raise ModelError."""

    model: Model
    prompts: AssistantPrompts
    setting: str
    limits: StorySettings
    cancel: threading.Event

    def idea(
        self, person: bool, words: str, detail: str, fiction: Fiction, names: Mapping[str, str]
    ) -> Idea | None:
        forms = () if person else self.prompts.game.terms
        labels = (*LABELS, *[TERMS] * bool(forms))
        grammar = f"{labelled_grammar(labels, {TERMS: 'form'})}\n{form_rules(forms, {})}"
        values = {
            "setting": self.setting,
            "description": detail,
            "fiction": " ".join(f"{described(e, names)}." for e in self._bearing(fiction, words)),
            "choices": " | ".join(forms) * (not self.model.embedded),
            "words": words or "anything",
        }
        job = self.prompts.jobs.person if person else self.prompts.scene
        found = labelled(reply(self.model, job, values, self.cancel, grammar), labels)
        texts = [found.get(label, "") for label in LABELS]
        if len(found) < len(labels) or any(objection(text, (), self.limits) for text in texts):
            return None
        return Idea(texts[0].strip('". '), texts[1], texts[2], found.get(TERMS, ""))

    def line(self, speaker: Entry, topic: str, place: str) -> str:
        values = {
            "setting": self.setting,
            "speaker": ", ".join(filter(None, (speaker.name, speaker.note, speaker.standing))),
            "wants": speaker.wants,
            "place": place,
            "words": topic or "whatever is on their mind",
        }
        job = self.prompts.jobs.line
        said = plain(reply(self.model, job, values, self.cancel)).removeprefix(f"{speaker.name}:")
        said = " ".join(split(said.strip(' "“”'))[: job.sentences])
        return "" if objection(said, (), self.limits) else said

    def _bearing(self, fiction: Fiction, words: str) -> list[Entry]:
        """Those that the words name, then open threads, then the latest. Never a private one."""
        public = [entry for entry in reversed(fiction) if not entry.audience]
        ranked = sorted(public, key=lambda e: (not stems(e.name) & stems(words), not e.is_thread))
        return ranked[: MANY if self.model.large else FEW]
