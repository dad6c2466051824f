"""Free text in, a reading out: a model's opinion is weighed against the words' own signs."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from threading import Event

from narrator.core.game import Files
from narrator.core.moves import Command, Refusal
from narrator.core.story import Tool
from narrator.core.view import View
from narrator.core.vocabulary import Vocabulary
from narrator.language.kinds import Reading, read_as, read_line
from narrator.language.signs import Kind, read_words, weigh_kinds
from narrator.language.suggestions import fits, usable_traits
from narrator.llm.model import Model, ModelError
from narrator.storyteller.understanding.directing import Directing
from narrator.storyteller.understanding.full import Full
from narrator.storyteller.understanding.prompts import Prompts, read_prompts
from narrator.storyteller.understanding.quick import Quick

# What a model's vote for a kind is worth, on the scale of language/signs.toml.
WEAK_VOTE = 1.0
STRONG_VOTE = 8.0


class Reader:
    """`allows` says whether words of a model's own may be shown to the players."""

    def __init__(
        self,
        model: Model | None,
        prompts: Files,
        notify: Callable[[str], None],
        allows: Callable[[str], bool] = lambda _: False,
    ) -> None:
        self._helped = _Helped(model, read_prompts(prompts), allows) if model else None
        self._notify = notify

    def read(
        self, text: str, view: View, vocabulary: Vocabulary, tools: Sequence[Tool], cancel: Event
    ) -> Reading:
        """At most one call, and none when it could not change the reading."""
        if self._helped and self._helped.model.ready:
            try:
                return self._helped.read(text, view, vocabulary, tools, cancel)
            except ModelError as error:
                self._notify(str(error))
        return read_line(text, view, vocabulary)

    def direct(
        self, tool: Tool, attempt: Callable[[Command], Refusal | None], cancel: Event
    ) -> bool:
        """False leaves the move to the program. A refused call gets one retry, with the reason."""
        if self._helped and self._helped.model.ready:
            try:
                strong = self._helped.is_strong(cancel)
                return self._helped.directing.direct(tool, attempt, strong, cancel)
            except ModelError as error:
                self._notify(str(error))
        return False

    def warm(self, view: View, vocabulary: Vocabulary, cancel: Event) -> None:
        read_line("", view, vocabulary)  # compiles the signs
        with contextlib.suppress(ModelError):  # a real request meets it again, and reports it
            if self._helped and self._helped.model.ready and not self._helped.is_strong(cancel):
                self._helped.quick.warm(cancel)


class _Helped:
    def __init__(self, model: Model, prompts: Prompts, allows: Callable[[str], bool]) -> None:
        self.model = model
        self.quick = Quick(model, prompts)
        self.full = Full(model, prompts, allows)
        self.directing = Directing(model, prompts, allows)

    def is_strong(self, cancel: Event) -> bool:
        return self.model.way(cancel) == "native"

    def read(
        self, text: str, view: View, vocabulary: Vocabulary, tools: Sequence[Tool], cancel: Event
    ) -> Reading:
        words = read_words(text, view, vocabulary)
        weights = weigh_kinds(words, view, vocabulary)
        own = read_as(_heaviest(weights), text, words, view, vocabulary)
        if own.choice:
            return own
        if self.is_strong(cancel):
            opinion = self.full.ask(text, view, vocabulary, tools, cancel)
            if (theirs := opinion.reading) is None:
                return replace(own, extras=opinion.extras)
            kind = _heaviest(weights, theirs.kind, STRONG_VOTE)
            reading = read_as(kind, text, words, view, vocabulary)
            reading = _merged(reading, theirs) if kind == theirs.kind else reading
            # A claim earns nothing: no note of the rocket launcher, no credit for a bullet point.
            return replace(reading, extras=() if kind == "overreach" else opinion.extras)

        doubted = [kind for kind in weights if weights[own.kind] - weights[kind] < WEAK_VOTE]
        # One cue word is a better guide to the trait than a weak model is.
        cued = any(fit.score for fit in fits(words, usable_traits(view, vocabulary)))
        wants_trait = own.kind == "attempt" and own.propose and not (cued or view.proposal)
        if len(doubted) == 1 and not wants_trait:
            return own
        if (answer := self.quick.ask(text, doubted, cancel)) is None:
            return own
        kind, way = answer
        return read_as(kind, text, words, view, vocabulary, way)


def _heaviest(weights: Mapping[Kind, float], vote: Kind | None = None, worth: float = 0) -> Kind:
    return max(weights, key=lambda kind: weights[kind] + (worth if kind == vote else 0))


def _merged(own: Reading, theirs: Reading) -> Reading:
    if theirs.choice:
        return theirs
    if own.propose and theirs.propose:
        roll = theirs.propose
        chosen = {"trait": roll.trait, "tags": roll.tags, "foe": roll.foe or own.propose.foe}
        return replace(own, propose=own.propose.model_copy(update=chosen))
    return replace(own, to=theirs.to or own.to)
