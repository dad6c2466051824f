"""The filter that lines, views, cards and events all pass through on their way out."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass, replace
from typing import Any, TypeVar, cast

from pydantic import BaseModel

from narrator.core.aids import Card
from narrator.core.limits import Limits, StorySettings
from narrator.core.story import Line
from narrator.core.text import plain
from narrator.core.view import Choice, Panel, View
from narrator.english.limits import allows, kept, touches, trimmed, untouched
from narrator.english.sentences import split
from narrator.english.words import word_set

Shown = TypeVar("Shown")

_STORY = ("prose", "question")
_WORDS_ONLY = (*_STORY, "card", "said")  # these lose whole sentences; the rest keep their numbers
# Fields that the program acts on, and nobody reads.
_KEYS = word_set(
    """id type seat character helpers audience awaited awaiting speaker moves setter stance sort
    ground glyph required const"""
)
# Lists from which an item can simply go.
_LISTS = word_set("traits tags bullets panels lines cues fiction enum")


def screened(lines: Iterable[Line], limits: StorySettings) -> list[Line]:
    """New lines as plain text, within the limits."""
    new = (line for line in lines if not (line.graphic and limits.graphic == "mild"))
    plain_lines = (replace(line, text=plain(line.text)) for line in new)
    return within(
        (_with(x, kept(x.text, limits)) if x.kind in _STORY else x for x in plain_lines), limits
    )


def within(lines: Iterable[Line], limits: StorySettings) -> list[Line]:
    """Lines old or new, less what touches a limit and nothing else."""
    left, starts = [], False
    for line in lines:
        cut = untouched if line.kind in _WORDS_ONLY else trimmed
        shown = _with(line, cut(line.text, limits))
        if shown.spoken and touches(shown.spoken, limits):
            shown = replace(shown, spoken=trimmed(shown.spoken, limits))
        if shown.text:
            left.append(replace(shown, continues=False) if starts else shown)
        starts = not shown.text and (starts or not line.continues)
    return left


def _with(line: Line, text: str) -> Line:
    return line if text == line.text else replace(line, text=text, spoken=line.spoken and None)


def allows_card(card: Card, limits: StorySettings) -> bool:
    """Cards share their turns of phrase, so one that has a struck aside in it can be dealt."""
    topics = StorySettings(graphic=limits.graphic, avoid=limits.avoid)
    sentences = split(card.text)
    out = sum(len(sentence) for sentence in sentences if not allows(sentence, limits))
    opens = not sentences or allows(sentences[0], limits)
    return allows(f"{card.text} {card.question}", topics) and opens and out <= len(card.text) / 3


def filtered(shown: Shown, limits: StorySettings) -> Shown:
    """A view, sheet, card, event, text or JSON value, with every text in it within the limits."""
    if not (limits.avoid or (isinstance(limits, Limits) and limits.struck)):
        return shown
    return cast("Shown", _filtered(shown, limits))


def _filtered(value: Any, limits: StorySettings, name: str = "") -> Any:
    if name in _KEYS and not isinstance(value, dict):  # a schema may have a field of that name
        return value
    if isinstance(value, str):
        return untouched(value, limits) if name == "note" else trimmed(value, limits)
    if isinstance(value, tuple | list):
        items = [_filtered(x, limits) for x in value if not (name in _LISTS and _goes(x, limits))]
        return items if isinstance(value, list) else tuple(items)
    if isinstance(value, dict):
        return {key: _filtered(item, limits, key) for key, item in value.items()}
    if isinstance(value, BaseModel):
        return value.model_copy(update=_filtered(dict(value), limits))
    if isinstance(value, View):
        value = _without_needless_choices(value, limits)
    if is_dataclass(value) and not isinstance(value, type):
        parts = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
        return replace(value, **_filtered(parts, limits))
    return value


def _goes(item: Any, limits: StorySettings) -> bool:
    if isinstance(item, str):
        return touches(item, limits)
    if isinstance(item, Panel):
        return bool(item.lines) and all(touches(line, limits) for line in item.lines)
    name = item.get("name", "") if isinstance(item, dict) else getattr(item, "name", "")
    return touches(name, limits)


def _without_needless_choices(view: View, limits: StorySettings) -> View:
    """A choice that touches a limit goes if another does the same job. Else it is reworded."""
    squares = view.map.squares if view.map else ()
    ways = {square.choice for square in squares}
    out = [choice for choice in view.choices if touches(choice.label, limits)]

    def job(choice: Choice) -> list[str]:
        return [move.command.type for move in choice.moves]

    left: dict[int, Choice] = {}
    for number, choice in enumerate(view.choices, 1):
        if choice in out and choice.moves and number not in ways:
            spares = [c for c in view.choices if c not in out and job(c) == job(choice)]
            if spares and number == 1:  # the first choice is the one that leads onward
                left[view.choices.index(spares[0]) + 1] = spares[0]
            if spares:
                continue
        left[number] = choice
    numbers: dict[int | None, int] = {old: new for new, old in enumerate(left, 1)}
    renumbered = tuple(replace(square, choice=numbers.get(square.choice)) for square in squares)
    chart = view.map and replace(view.map, squares=renumbered)
    return replace(view, choices=tuple(left.values()), map=chart)
