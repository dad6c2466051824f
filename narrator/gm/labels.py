"""A small model's reading of a line: a label and a word or two, from those that could be right."""

import json
from collections.abc import Iterator, Mapping, Sequence

from narrator.core.situation import Situation
from narrator.core.tools import Tool
from narrator.english.address import called, clauses
from narrator.english.quotations import has_speech
from narrator.english.words import COMMON, stems, words
from narrator.gm.briefs import SMALL_WORDS
from narrator.gm.drafts import Drafts, request
from narrator.gm.master import Context
from narrator.gm.prompts import Label, Labels, Prompts
from narrator.parsing.intents import Kind

NOTHING = "none"
PEOPLE = ("to", "character", "target")  # slots that name someone
TRAVEL = "travel"  # stands for a listed choice, which the words must pick
_THINGS = ("edge", "thing")  # slots that name something in the line's own words
LONGEST_PHRASE = 3  # words after an article
_ARTICLES = ("the", "a", "an", "that", "this", "my", "his", "her", "their", "some")
_WORDS = """words ::= word (" " word){0,4}
word ::= [A-Za-z0-9'-]{1,14}"""


def read_label(
    drafts: Drafts,
    prompts: Prompts,
    every: Labels,
    line: str,
    kind: Kind,
    tools: Mapping[str, Tool],
    context: Context,
) -> tuple[Label, dict[str, str]] | None:
    """The label and what fills its slots. `kind` is the written reader's. Raises ModelError."""
    situation = context.situation
    facts = {*_facts(line, situation), *["question"] * (kind == "question" or "?" in line)}
    labels = {
        name: label
        for name, label in every.labels.items()
        if (label.before or label.tool) in (*tools, TRAVEL) and facts.issuperset(label.needs)
    }
    if kind == "ooc":
        labels = {name: each for name, each in labels.items() if each.tool == "aside"}
    elif _awaits_a_reply(line, facts, situation):
        labels = {name: each for name, each in labels.items() if set(each.slots) & set(PEOPLE)}
    grammar = _grammar(labels, tools, line, situation)
    asked = request(prompts.reading_job(every), {"words": line[:SMALL_WORDS]}, grammar)
    name, *slots = (part.strip(" .") for part in drafts.answer(asked, context.cancel).split(","))
    if (label := labels.get(name.lower())) is None:
        return None
    return label, {
        key: text
        for key, text in zip(label.slots, slots, strict=False)
        if text != NOTHING and (key not in _THINGS or stems(text) <= stems(line))
    }


def crew_named(line: str, situation: Situation) -> list[str]:
    said = set(words(line))
    return [each.name for each in situation.cast if each.crew and said & set(words(each.name))]


def _awaits_a_reply(line: str, facts: set[str], situation: Situation) -> bool:
    """A question to someone by name, or in a lull, speech to them that comes with a gesture."""
    named = "crewmate" in facts or called(line, [each.name for each in situation.cast])
    asks = "?" in line and "unaddressed" not in facts
    return bool(named and (asks or (has_speech(line) and not situation.danger)))


def _facts(line: str, situation: Situation) -> Iterator[str]:
    """What a label may need to be true of the line."""
    yield "fight" if situation.fight else "no fight"
    if crew_named(line, situation):
        yield "crewmate"
    if "?" not in line:
        yield "statement"
    if not called(line, [each.name for each in situation.cast]) and not {"you", "your"} & {
        *words(line)
    }:
        yield "unaddressed"
    said = {word.partition("'")[0] for word in words(line)}
    if said & {"i", "me", "my"}:
        yield "self"
    elif not said & {"we", "us"}:
        yield "other"


def _phrases(line: str) -> Iterator[str]:
    """Runs of the line's own words that could name a person or a thing."""
    for clause in clauses(line[:SMALL_WORDS]):
        said = clause.split()
        for start in (n for n, word in enumerate(said) if word.lower() in _ARTICLES):
            for end in range(start + 1, min(len(said), start + 1 + LONGEST_PHRASE)):
                if said[end].lower() in COMMON:
                    break
                yield " ".join([said[start].lower(), *said[start + 1 : end + 1]])


def _grammar(
    labels: Mapping[str, Label], tools: Mapping[str, Tool], line: str, situation: Situation
) -> str:
    """In GBNF, so that the embedded server can give only a legal answer."""
    phrases, crew = list(_phrases(line)), crew_named(line, situation)

    def slot(label: Label, field: str) -> str:
        listed = tools[label.tool].options.get(field) if label.tool in tools else None
        if field in PEOPLE:
            return _either([*crew, NOTHING] if listed else [*crew, *phrases, NOTHING])
        if field in _THINGS:
            return _either([*phrases, NOTHING])
        return (
            _either([str(value) for value in listed if value not in label.never])
            if listed
            else "words"
        )

    forms = (
        ' ", " '.join([json.dumps(name), *(slot(label, field) for field in label.slots)])
        for name, label in labels.items()
    )
    return f"root ::= {' | '.join(forms)}\n{_WORDS}"


def _either(values: Sequence[str]) -> str:
    return (
        f"({' | '.join(json.dumps(value, ensure_ascii=False) for value in dict.fromkeys(values))})"
    )
