"""Has a model write a passage, ahead of time if it can, and keeps what holds up."""

import re
import threading
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from narrator.core.game import Files
from narrator.core.limits import StorySettings
from narrator.core.story import Line, Passage
from narrator.english.words import word_set
from narrator.llm.model import Model
from narrator.storyteller.briefing import Briefer, has_written_speech, is_small, task_of
from narrator.storyteller.draft import Draft
from narrator.storyteller.editing import addressed, is_hard_question, rambles, trimmed
from narrator.storyteller.guard.guard import Guard
from narrator.storyteller.marking import flaw
from narrator.storyteller.patterns import Exercise
from narrator.storyteller.prompts import read_prompts

SPARE_SENTENCES = 4  # read beyond those wanted: a question, and some to be withheld

Order = tuple[Passage, StorySettings, int]


class Author:
    def __init__(self, model: Model, prompts: Files, notify: Callable[[str], None]) -> None:
        self.last_draft: Draft | None = None
        self._model = model
        self._prompts = read_prompts(prompts)
        self._notify = notify
        self._lock = threading.Lock()
        self._ahead: tuple[Order, Draft] | None = None

    @property
    def name(self) -> str:
        return self._model.name

    @cached_property
    def briefer(self) -> Briefer:
        """Made late: which model `local` stands for is known only once it runs."""
        return Briefer(self._prompts, small=is_small(self._model), embedded=self._model.embedded)

    def keeps_written(self, passage: Passage) -> bool:
        return self.briefer.assignment(passage).keeps_written

    def follows_written(self, passage: Passage) -> bool:
        """Whether the written text comes first, and so need not wait for the model."""
        task = task_of(passage)
        if self.briefer.patterns and passage.material:  # a gesture reads best after the words
            return self.keeps_written(passage) and (task == "answer" or has_written_speech(passage))
        return self.keeps_written(passage) and task != "action"

    def warm(self, cancel: threading.Event) -> None:
        if self._model.ready:
            for prefix in self.briefer.prefixes():
                self._model.warm(prefix, cancel=cancel)

    def write(
        self,
        passage: Passage,
        shown: Sequence[str],
        limits: StorySettings,
        cancel: threading.Event,
        take: int,
    ) -> Iterator[Line]:
        order = (passage, limits, take)
        ahead = self._exchange_ahead(None)
        if ahead and ahead[0] == order and not ahead[1].stop.is_set():
            draft: Draft | None = ahead[1]
        else:
            if ahead:
                ahead[1].stop.set()
            draft = self._begin(order, shown)
        self.last_draft = draft
        if draft:
            try:
                yield from self._kept(draft, order, shown, cancel)
            finally:
                draft.stop.set()

    def write_ahead(
        self, passage: Passage, shown: Sequence[str], limits: StorySettings, cancel: threading.Event
    ) -> None:
        order = (passage, limits, 0)
        draft = None if cancel.is_set() else self._begin(order, shown)
        if draft is None:
            return
        if older := self._exchange_ahead((order, draft)):
            older[1].stop.set()
        # Reading it through the guard has a second attempt made early, if one is needed.
        list(self._kept(draft, order, shown, cancel))
        with self._lock:
            if cancel.is_set() and self._ahead and self._ahead[1] is draft:
                draft.stop.set()

    def _exchange_ahead(self, new: tuple[Order, Draft] | None) -> tuple[Order, Draft] | None:
        with self._lock:
            old, self._ahead = self._ahead, new
            return old

    def _begin(self, order: Order, shown: Sequence[str]) -> Draft | None:
        if not self._model.ready:
            return None
        passage, limits, take = order
        briefer = self.briefer
        most = briefer.manner.sentences + (0 if briefer.small else SPARE_SENTENCES)
        return Draft(
            self._model, briefer.requests(passage, shown, limits, take), most, self._notify
        )

    def _kept(
        self, draft: Draft, order: Order, shown: Sequence[str], cancel: threading.Event
    ) -> Iterator[Line]:
        passage, limits, _ = order
        small, wanted = self.briefer.small, self.briefer.manner.sentences
        for attempt, request in enumerate(draft.requests):
            if request.exercise:
                for text in draft.read(attempt, cancel):
                    if not self.objection(text, request.exercise, passage, limits, shown):
                        yield Line("prose", text)
                        return
                continue
            guard = self._guard(passage, limits, shown)
            kept = 0
            for sentence in draft.read(attempt, cancel):
                text = self._edited(sentence, passage) if small else sentence
                if text.endswith("?"):
                    if not small and is_hard_question(text, passage) and not guard.objection(text):
                        yield Line("question", text)
                        return
                elif kept < wanted and not (small and rambles(text)) and not guard.objection(text):
                    kept += 1
                    yield Line("prose", text)
            if kept:
                return

    def objection(
        self,
        sentence: str,
        exercise: Exercise,
        passage: Passage,
        limits: StorySettings,
        shown: Sequence[str],
    ) -> str | None:
        """Why a sentence written to a pattern is withheld."""
        if not exercise.said_by:  # the game's own words, where speech is given the player's
            passage = replace(passage, background=(*passage.background, exercise.notes))
        guard = Guard(passage, limits, [self._prompts.style.setting, *shown], [passage.written])
        present = passage.material.get("present", ())
        banned = word_set(self._prompts.narration.pattern_bans).difference(present)
        return flaw(sentence, exercise, banned) or guard.objection(sentence)

    def _edited(self, sentence: str, passage: Passage) -> str:
        says_you = "{player}" not in self._prompts.style.whose and passage.facts.player
        return addressed(trimmed(sentence), passage.facts.player) if says_you else trimmed(sentence)

    def _guard(self, passage: Passage, limits: StorySettings, shown: Sequence[str]) -> Guard:
        examples = self.briefer.examples
        prompted = [example.reply for example in examples] + [self.briefer.manner.system]
        if self.keeps_written(passage):
            prompted.append(passage.written)
        extras = {
            name for example in examples for name in (example.player, example.speaker) if name
        }
        extras |= {re.split("[,.]", example.brief)[0].casefold() for example in examples}  # places
        known = [self._prompts.style.setting, *shown]
        facts = replace(passage.facts, absent=(*passage.facts.absent, *extras))
        return Guard(replace(passage, facts=facts), limits, known, prompted)
