"""A match of one of a game's phrases, as commands."""

from collections.abc import Collection
from typing import Any

from narrator.core.text import listed
from narrator.parsing.chart import Match
from narrator.parsing.line import Line, Value
from narrator.parsing.patterns import ARTICLES, PAUSE
from narrator.parsing.results import Spoken, Unclear
from narrator.parsing.values import PLURAL_LISTS

THEN = "then."
UNUSED = "_"  # the field of a slot whose words are dropped
SAID = "{said}"  # as a fixed value, all the words of the phrase
_FREE = ("name", "proper", "words", "text")


def subject_of(match: Match) -> Value | None:
    """Whoever a command opens with. It has no words if they were left out."""
    slot, value = match.filled[0] if match.filled else (PAUSE, None)
    opens = value and value.start == match.start and slot.list in ("character", "anyone")
    return value if opens else None


def commands(match: Match, line: Line, carried: str | None) -> list[Spoken]:
    """`carried` is the subject of the command before."""
    phrase, subject = match.phrase, subject_of(match)
    assert phrase
    whole = line.said(match.start, match.end)
    fields: dict[str, Any] = {k: whole if v == SAID else v for k, v in phrase.command.items()}
    fields |= {THEN + name: value for name, value in (phrase.then or {}).items()}
    people = {
        named.value
        for _, value in match.filled
        for named in value.names
        if named.kind == "character"
    } | {carried or line.context.speaker}
    said: dict[str, list[Any]] = {}
    each, plural = phrase.each, set()
    for slot, value in match.filled:
        if value is subject and value.start == value.end:
            if carried is None and slot.field not in ("seat", UNUSED):
                names = (f"{roller.term.name} " for roller in line.vocabulary.rollers)
                place = line.tokens[match.start].start
                raise Unclear("Who is that about?", (place, place), *names)
            said[slot.field] = [carried]
        elif slot != PAUSE and slot.field != UNUSED:
            items = value.items or (value,)
            said.setdefault(slot.field, []).extend(meaning(item, line, people) for item in items)
            if value.items and slot.list not in PLURAL_LISTS:
                each = slot.field
            if value.items:
                plural.add(slot.field)
    said.pop(UNUSED, None)
    free = (*_FREE, *line.vocabulary.classes)
    for name in {slot.field for slot, _ in match.filled if slot.list in free} & said.keys():
        parts = [value for slot, value in match.filled if slot.field == name]
        said[name] = [_joined(parts, line, phrase.articles)]
    for name, values in said.items():
        if isinstance(fixed := fields.get(name), list):
            fields[name] = [*fixed, *values]
        else:
            fields[name] = values if len(values) > 1 or name in plural else values[0]
    if phrase.with_roll and not fields.get("seat"):
        fields["seat"] = carried or (line.context.waiting and line.context.waiting.character)
    several = isinstance(fields.get(each), list)
    sets = [fields | {each: one} for one in fields[each]] if several else [fields]
    return [command for given in sets for command in _split(given, phrase.sure)]


def _joined(values: list[Value], line: Line, articles: bool) -> str:
    """Free words in several slots of one field. Neighbours keep what stands between them."""
    start = values[0].start
    spans = [(start - (articles and line.word(start - 1) in ARTICLES), values[0].end)]
    for value in values[1:]:
        near = value.start - spans[-1][1] < 2
        spans.append((spans.pop()[0] if near else value.start, value.end))
    return ", ".join(line.said(*span) for span in spans)


def _split(fields: dict[str, Any], sure: bool) -> list[Spoken]:
    first = {name: value for name, value in fields.items() if not name.startswith(THEN)}
    second = {name.removeprefix(THEN): fields[name] for name in fields if name not in first}
    seat = first.pop("seat", None)
    then = [Spoken(second.pop("seat", seat), second, sure)] if second else []
    return [Spoken(seat, first, sure), *then]


def meaning(value: Value, line: Line, people: Collection[str | None] = ()) -> Any:
    """The one thing that a slot's words stand for. A tag is first looked for on `people`."""
    if not value.names:
        return value.plain
    names = {n: fit for n, fit in value.names.items() if n.owner in people} or value.names
    closest = min((fit, not named.usable and named.kind == "foe") for named, fit in names.items())
    options: list[tuple[str, Any]] = []
    for named, fit in names.items():
        entries = line.vocabulary.lists.get(named.kind)
        meant = (
            entries.get(named.value, named.value) if entries and not named.owner else named.value
        )
        is_closest = (fit, not named.usable and named.kind == "foe") == closest
        if is_closest and all(meant != other for _, other in options):
            options.append((named.written, meant))
    if len(options) > 1:
        raise which(value, line, [written for written, _ in options])
    return options[0][1]


def which(value: Value, line: Line, names: list[str]) -> Unclear:
    question = f'By "{line.said(value.start, value.end)}", do you mean {listed(names, "or")}?'
    return Unclear(question, line.span(value.start, value.end), *names)
