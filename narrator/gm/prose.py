"""A passage in a model's words, as far as they pass the checks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from narrator.core.story import Line, Passage
from narrator.english.quotations import quoted
from narrator.english.words import straight, words
from narrator.gm import briefs
from narrator.gm.censor import Censor, tells
from narrator.gm.drafts import YES_OR_NO, Drafts, Request, request
from narrator.gm.master import Context
from narrator.gm.prompts import Prompts, filled

TRIES = 2
LEAST_ECHOED = 3  # words
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+")


class Writer:
    def __init__(self, drafts: Drafts, prompts: Prompts) -> None:
        self.withheld: list[tuple[str, str]] = []  # the latest texts kept back, each with why
        self._drafts = drafts
        self._prompts = prompts

    def lines(self, passage: Passage, context: Context) -> Iterator[Line]:
        """Nothing if no try holds up. Raises ModelError."""
        for attempt in range(TRIES):
            asked = self._request(passage, replace(context, take=context.take + attempt))
            sentences = self._checked(asked, passage, context)
            if passage.doubts:  # a false success must not be shown even in part
                whole = list(sentences)
                sentences = iter(() if self._untrue(" ".join(whole), passage, context) else whole)
            told = False
            for line in self._as_lines(sentences, passage, context, asked.speech):
                told = True
                yield line
            if told or context.cancel.is_set():
                return

    def _request(self, passage: Passage, context: Context) -> Request:
        prompts = self._prompts
        if self._drafts.model.large:
            values = briefs.large_values(context, prompts, passage)
            values["task"] = filled(prompts.large.tasks[passage.kind], values)
            return request(prompts.large.telling, values)
        job = prompts.small_job(passage.kind)
        assert job
        # Each further try runs a little hotter, which also makes it another request.
        job = job.model_copy(update={"temperature": job.temperature + 0.1 * min(context.take, 4)})
        values = briefs.small_values(passage, context, prompts)
        return request(job, values, speech=passage.kind in ("talk", "memory"))

    def _checked(self, asked: Request, passage: Passage, context: Context) -> Iterator[str]:
        """A passage stops at a sentence that fails, since the rest may lean on it."""
        earlier = [line.text for line in context.story if line.kind == "prose"]
        earlier += [
            message["content"] for message in asked.messages if message["role"] == "assistant"
        ]
        # Someone whose death is being told may still have last words.
        news = " ".join(passage.result)
        dead = tuple(name for name in context.situation.dead if name not in news)
        facts = briefs.facts_for(passage, context) if passage.kind == "aside" else None
        situation = replace(context.situation, dead=dead)
        censor = Censor(situation, context.limits, passage.words, earlier, facts)
        for sentence in self._drafts.sentences(asked, context.cancel, context.ahead):
            shown = f'"{sentence}"' if asked.speech else sentence
            if reason := sentence and (
                censor.objection(shown) or _copied(sentence, asked, passage)
            ):
                self._note(sentence, reason, context)
                if reason in ("repeat", "echo"):
                    continue
                return
            yield sentence

    def _untrue(self, text: str, passage: Passage, context: Context) -> bool:
        for doubt, true in passage.doubts if text.strip() else ():
            asked = request(self._prompts.small.check, {"passage": text, "doubt": doubt}, YES_OR_NO)
            verdict = self._drafts.answer(asked, context.cancel, context.ahead)
            if words(verdict)[:1] != ["yes" if true else "no"]:
                self._note(text, f"{doubt} {verdict}", context)
                return True
        return False

    def _note(self, text: str, reason: str, context: Context) -> None:
        if not context.ahead:
            self.withheld = [*self.withheld[-19:], (text, reason)]

    def _as_lines(
        self, sentences: Iterator[str], passage: Passage, context: Context, speech: bool
    ) -> Iterator[Line]:
        situation = context.situation
        speaker = (
            briefs.speaker_of(situation, passage.speaker)
            if passage.speaker or passage.kind == "talk"
            else None
        )
        if speech and speaker:
            sentences = _in_quotes(filter(None, sentences), speaker.name)
        starts = True
        for sentence in sentences:
            if sentence:
                # What the player's accomplice knows stays off a shared screen and the export.
                private = passage.kind == "aside" or bool(tells(sentence, situation.own))
                yield Line(
                    "aside" if passage.kind == "aside" else "prose",
                    sentence,
                    audience=(situation.player.id,) if private else (),
                    continues=not starts,
                    speaker=speaker.id if speaker and '"' in straight(sentence) else None,
                    modelled=True,
                )
            starts = not sentence


def _copied(sentence: str, asked: Request, passage: Passage) -> str:
    """A small model that has no reply says the player's words back, or borrows from an example."""
    said = words(sentence)
    if (
        asked.speech
        and len(said) >= LEAST_ECHOED
        and " ".join(said) in " ".join(words(passage.words))
    ):
        return "echo"
    system, *examples, form = (message["content"] for message in asked.messages)
    strangers = set(_NAME.findall(" ".join(examples))) - set(re.findall(r"\w+", f"{system} {form}"))
    return "a name from an example" * bool(strangers & set(re.findall(r"\w+", sentence)))


def _in_quotes(sentences: Iterator[str], name: str) -> Iterator[str]:
    """The first sentence is shown at once, with its speaker, and the rest together."""
    if first := next(sentences, ""):
        yield quoted(first, name)
    if rest := " ".join(sentences):
        yield f"“{rest}”"
