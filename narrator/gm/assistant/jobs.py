"""The shapes of the assistant's prompts, and one call of a job."""

import json
import re
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import Field

from narrator.core.data import Data
from narrator.core.game import Files
from narrator.core.mistakes import validated
from narrator.core.text import plain
from narrator.gm.drafts import inert
from narrator.gm.prompts import Examples, Job
from narrator.llm.model import Model


class Jobs(Data):
    """`assistant.toml`."""

    rewording: Job
    scene: Job
    person: Job
    line: Job
    drafting: Job


class Part(Data):
    """One kind of entry of a scenario."""

    task: str
    example: dict[str, str]  # its keys are the fields to write
    lists: tuple[str, ...] = ()  # the fields that hold several values, with ";" between
    each: tuple[dict[str, str], ...] = ({},)  # the fixed values of each entry to draft
    files: dict[str, str]  # by stem, TOML with a <field> for each value


class TableWords(Data):
    """A game's `table.toml`."""

    forms: tuple[str, ...] = Field(min_length=1)  # plain lines that the grammar reads
    examples: Examples
    terms: tuple[str, ...] = ()  # the forms of what a scene card puts in play
    scenes: Examples
    scenario: dict[str, Part]


@dataclass(frozen=True, slots=True)
class AssistantPrompts:
    jobs: Jobs
    game: TableWords

    @property
    def rewording(self) -> Job:
        return self.jobs.rewording.model_copy(update={"examples": self.game.examples})

    @property
    def scene(self) -> Job:
        return self.jobs.scene.model_copy(update={"examples": self.game.scenes})


def assistant_prompts(files: Files) -> AssistantPrompts:
    """Raises ContentMistakes."""
    return AssistantPrompts(
        validated(files, "assistant", Jobs), validated(files, "table", TableWords)
    )


def reply(
    model: Model, job: Job, values: Mapping[str, str], cancel: threading.Event, grammar: str = ""
) -> str:
    """Raises ModelError."""
    pieces = model.stream(
        inert(job.messages(values)),
        max_tokens=job.max_tokens,
        temperature=job.temperature,
        cancel=cancel,
        grammar=grammar,
    )
    text = "".join(pieces).strip()
    return "" if cancel.is_set() else text


def literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def labelled_grammar(labels: Sequence[str], rules: Mapping[str, str] | None = None) -> str:
    """GBNF for one line a label. `rules` holds the GBNF of any value that is not free text."""
    lines = (f"{literal(f'{label}: ')} {(rules or {}).get(label, 'value')}" for label in labels)
    return "root ::= " + ' "\\n" '.join(lines) + "\nvalue ::= [^\\n{}<>*\\[\\]]+"


def labelled(text: str, labels: Sequence[str]) -> dict[str, str]:
    """The value after each label that the text has, however a model has marked it up."""
    names = "|".join(map(re.escape, labels))
    parts = re.split(rf"(?i)(?:^|(?<=\s))[-*#\s]*({names})\**:\**", text)
    spelling = {label.casefold(): label for label in labels}
    found = zip(parts[1::2], parts[2::2], strict=True)
    values = {spelling[name.casefold()]: plain(value).strip("* ") for name, value in found}
    return {name: value for name, value in values.items() if value}
