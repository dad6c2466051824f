"""A file of phrases that share some runs of words."""

import re
from functools import cached_property
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from narrator.core.data import Data
from narrator.core.vocabulary import Guess, Phrase


def _split(written: Any) -> Any:
    return written.split() if isinstance(written, str) else written


class Phrasebook(Data):
    words: dict[str, Annotated[frozenset[str], BeforeValidator(_split)]] = Field(
        default_factory=dict
    )
    guesses: dict[str, Guess] = Field(default_factory=dict)
    rules: dict[str, str] = Field(default_factory=dict)  # each stands for <its-name>
    phrases: dict[str, Phrase] = Field(default_factory=dict)

    @cached_property
    def expanded(self) -> dict[str, Phrase]:
        """A rule may use those above it. Any other name is left for the grammar's own."""
        rules: dict[str, str] = {}

        def filled(text: str) -> str:
            return re.sub(r"<([\w-]+)>", lambda name: rules.get(name[1], name[0]), text)

        for name, text in self.rules.items():
            rules[name] = f"({filled(text)})"
        return {
            name: phrase.model_copy(update={"sentences": tuple(map(filled, phrase.sentences))})
            for name, phrase in self.phrases.items()
        }
