"""Changes of mind within a request: which part a "no" takes back."""

from collections.abc import Sequence
from dataclasses import replace

from narrator.parsing.chart import IDLE, Match
from narrator.parsing.line import Line, Value
from narrator.parsing.patterns import Slot
from narrator.parsing.results import Unclear

_REPLACED = ("who", "term", "help", "pool", "difficulty", "foe", "stance", "number")
_NUMBERED = {"pool": "number", "difficulty": "difficulty", "entered": "hits", "number": "number"}


def revised(matches: Sequence[Match], line: Line) -> list[Match]:
    """The parts that stand. One that replaces something earlier is marked `corrects`."""
    parts: list[Match] = []
    corrects = adds = corrected = False
    for match in matches:
        if match.kind == "correction":
            corrects, adds, corrected = True, False, True
        elif match.kind == "instead":
            _check_replaces(parts, match, line, corrected)
            parts[-1] = _marked(parts[-1], corrects=True, instead=True)
        elif match.kind in IDLE:
            adds = adds or (corrects and line.words[match.start] in ("and", "plus", "also"))
        elif match.kind == "not_who":
            _without_person(parts, match)
            corrects = False
        elif match.kind == "not_number":
            _without_number(parts, match, line)
            corrects = False
        else:
            corrects = (corrects or bool(match.get("changes"))) and not (adds or match.get("adds"))
            _append(parts, _marked(match, corrects=corrects, adds=adds or match.get("adds")), line)
            corrects = adds = False
    last = next((m for m in reversed(matches) if m.kind not in IDLE), None)
    if last and last.kind == "deed" and not last.slot("character"):
        last = next((m for m in reversed(matches) if m.kind not in (*IDLE, "deed")), None)
    if last and last.kind == "correction":
        words = line.said(last.start, last.end)
        raise Unclear(f'"{words}" takes something back.', line.span(last.start, last.end), "")
    return _with_lists_joined(parts, line)


def _check_replaces(parts: list[Match], instead: Match, line: Line, corrected: bool) -> None:
    kind = parts[-1].kind if parts else ""
    amends = line.context.waiting or line.context.last
    earlier = any(part.kind == kind and kind != "term" for part in parts[:-1])
    if kind not in _REPLACED or not (amends or earlier or corrected):
        raise Unclear("Instead of what?", line.span(instead.start, instead.end), "")


def _marked(match: Match, **marks: object) -> Match:
    return replace(match, fixed={**match.fixed, **marks})


def _append(parts: list[Match], match: Match, line: Line) -> None:
    before = parts[-1] if parts else None
    if before and match.get("corrects"):
        if match.kind == "number" and before.kind in _NUMBERED:
            number = match.slot("number")
            assert number
            filled = ((Slot("number", _NUMBERED[before.kind]), number),)
            parts[-1] = replace(before, filled=filled, end=match.end)
            return
        if match.kind == "who" and before.kind == "help" and (person := match.slot("character")):
            match = _helper(match, person)
        if match.kind == "who" and any(part.kind == "who" for part in parts):
            match = _marked(match, starts_over=True)
        if before.kind == match.kind != "term" or (
            before.kind == "number" and match.kind in _NUMBERED
        ):
            # What it replaced was its own last word, so the rest of the request is untouched.
            match = _marked(match, corrects=parts.pop().get("corrects") or match.kind != "help")
    if match.kind == "number" and match.get("corrects"):
        number = match.slot("number")
        if number and line.word(number.start - 1) == "a":  # "make it a four"
            filled = ((Slot("number", "difficulty"), number),)
            match = replace(match, kind="difficulty", filled=filled)
    parts.append(match)


def _helper(match: Match, person: Value) -> Match:
    helpers = Value(person.start, person.end, 0, items=(person,))
    return replace(match, kind="help", filled=((Slot("characters", "characters"), helpers),))


def _without_person(parts: list[Match], match: Match) -> None:
    """ "Not Brace" takes back a roller or a helper."""
    person = match.slot("character")
    assert person
    parts[:] = [
        part
        for part in parts
        if not (
            part.kind == "who"
            and (who := part.slot("character"))
            and who.names.keys() & person.names
        )
    ]
    parts.append(_marked(_helper(match, person), withdrawn=True, bars=True))


def _without_number(parts: list[Match], match: Match, line: Line) -> None:
    """ "Four, not three" changes nothing. Any other "not three" is not understood."""
    before = parts[-1] if parts else None
    if (
        not before
        or before.kind not in _NUMBERED
        or before.get(_NUMBERED[before.kind]) == match.get("number")
    ):
        words = line.said(match.start, match.end)
        raise Unclear(f'I cannot place "{words}".', line.span(match.start, match.end), "")
    parts[-1] = _marked(before, corrects=True)


def _with_lists_joined(parts: list[Match], line: Line) -> list[Match]:
    """In "Costich, marine, Brace, Saito and Markham help", Brace is a helper too.

    So is Saito in "Costich, marine, help: Brace, Saito".
    """
    for at in range(len(parts) - 2, -1, -1):
        part, helpers = parts[at], parts[at + 1].slot("characters")
        listed = helpers and helpers.start == parts[at + 1].start == part.end + 1
        in_list = listed and helpers and (len(helpers.items) > 1 or parts[at + 1].get("listed"))
        named = any(each.kind in ("who", "deed") and each.slot("character") for each in parts[:at])
        named = named or any(each.slot("roller") for each in parts[at:])
        if part.kind == "who" and in_list and named and (person := part.slot("character")):
            parts[at] = _marked(_helper(part, person), listed=True)
    for at in range(2, len(parts)):
        part, before, person = parts[at], parts[at - 1], parts[at].slot("character")
        if part.kind != "who" or person is None or part.get("corrects"):
            continue
        helps = before.kind == "help" and before.slot("characters") and not before.get("withdrawn")
        rollers = {
            name for each in parts[:at] if (who := each.slot("character")) for name in who.names
        }
        rolls = any(each.kind in ("term", "roll") for each in parts[at + 1 : at + 2])
        if helps and rollers and not rolls and rollers.isdisjoint(person.names):
            parts[at] = _helper(part, person)
    return parts
