"""What a narrator says besides rulings: requests for a meta command, and story beside a ruling."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

from narrator.content.text_files import read_toml
from narrator.core.phrasebook import Phrasebook
from narrator.core.vocabulary import Phrase, Vocabulary
from narrator.english.names import Fit
from narrator.english.tokens import PAUSES, tokens
from narrator.parsing.line import Line
from narrator.parsing.reader import read, read_phrase
from narrator.parsing.results import Context, Spoken
from narrator.parsing.values import any_values

_JOINTS = ("and", "so", "then")
_PRONOUN = re.compile(r"\b(?:he|she|him|her|it)(['’]s)?\b", re.IGNORECASE)
_MOST_CUTS = 6
_LEAST_STORY = 3  # words; fewer are a remark


@cache
def _requests() -> tuple[Phrase, ...]:
    book = Phrasebook(**read_toml(Path(__file__).with_name("assistant.toml")))
    return tuple(book.expanded.values())


def meta_command_in(text: str, vocabulary: Vocabulary) -> str:
    """The plain line of the meta command that is asked for, if any."""
    asked = read_phrase(text, _requests(), vocabulary)
    if asked is None:
        return ""
    fields = asked.fields
    who = f"{fields['who']}:" if "who" in fields else ""
    return " ".join(filter(None, (fields["type"], who, fields.get("text"))))


def names_a_trait(text: str, vocabulary: Vocabulary, context: Context) -> bool:
    """Of a character who is named, and usable now. So the line is likely to be about a roll."""
    line = Line(text, vocabulary, context)
    people = frozenset().union(*line.people.values())
    return any(
        fit == Fit.EXACT and named.usable and named.owner in people
        for at in range(len(line.words))
        for value in any_values(line, "term", at)
        for named, fit in value.names.items()
    )


def beside_story(text: str, vocabulary: Vocabulary, context: Context) -> Iterator[list[Spoken]]:
    """Ways to read the line as rulings with story before or after, the least story first.

    The story becomes a passage. If it might itself be a ruling, the reading is not `sure`.
    """
    line = Line(text, vocabulary, context)
    cuts = [
        at
        for at, word in enumerate(line.words)
        if 0 < at < len(line.words) - 1 and (word in PAUSES or word in _JOINTS)
    ][:_MOST_CUTS]
    if "?" in line.words:
        return
    whole = len(line.words)
    splits = [((0, at), (at + 1, whole)) for at in cuts]
    splits += [((at + 1, whole), (0, at)) for at in reversed(cuts)]
    for story, ruling in sorted(splits, key=lambda split: split[0][1] - split[0][0]):
        named = {seat for at, seats in line.people.items() if at in range(*story) for seat in seats}
        subject = next(iter(named)) if len(named) == 1 and story[0] == 0 else None
        if any(_is_ruling_word(line, at) for at in range(*story)):
            continue
        foes = {
            line.said(v.start, v.end)
            for at in range(*story)
            for v in any_values(line, "foe", at)[-1:]
        }
        steps = _rulings(line, ruling, subject, max(foes, key=len) if foes and not named else "")
        if steps:
            told = line.said(*story).strip(" ,;:-–—")
            sure = vocabulary.classes.get("effect", frozenset()).isdisjoint(
                line.words[slice(*story)]
            )
            sure &= not any(
                any_values(line, "item", at) or any_values(line, "edge", at) for at in range(*story)
            )
            # "... and so does Costich" carries the ruling on.
            sure &= story[0] == 0 or not named
            is_story = story[1] - story[0] >= _LEAST_STORY and sure
            passage = [Spoken(None, {"type": "narrate", "text": told})] * is_story
            steps = [replace(step, sure=step.sure and sure) for step in steps]
            yield [*passage, *steps] if story[0] == 0 else [*steps, *passage]


def _rulings(line: Line, place: tuple[int, int], subject: str | None, foe: str) -> list[Spoken]:
    """The one character or foe that the story names is "he", or the subject that was left out."""
    said, context = line.said(*place), line.context
    tries = (
        [_PRONOUN.sub(lambda word: foe + " is" * bool(word[1]), said), f"{foe} {said}"]
        if foe
        else [said]
    )
    if subject:
        context = replace(context, named=(subject,))
        tries.append(f"{line.rollers[subject].term.name} {said}")
    for each in tries:
        steps = read(each, line.vocabulary, context)
        if isinstance(steps, tuple) and len(tokens(said)) > 1:
            spoken = [step for step in steps if isinstance(step, Spoken)]
            if len(spoken) == len(steps):
                return spoken
    return []


def _is_ruling_word(line: Line, at: int) -> bool:
    """Story has no number, condition, direction or roll. Leaving one out would do half a line."""
    lists = (name for name in ("condition", "direction") if name in line.vocabulary.lists)
    numbered = line.words[at].isdecimal() and line.words[at] != "1"
    if line.words[at] in ("pool", "roll", "rolls") or (
        at and line.words[at - 1] in PAUSES and line.is_own_term(at)
    ):
        return True
    return numbered or any(any_values(line, name, at) for name in lists)
