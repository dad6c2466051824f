"""The tool calls in a reply, whether the server parsed them or left them in the text."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from narrator.llm.chunks import Reply
from narrator.llm.markup import without_thinking
from narrator.llm.model import Function, ToolCall

TOOL = "tool"  # the key that names the tool in a JSON answer
MOST_CALLS = 8


def read_calls(reply: Reply, tools: Sequence[Function]) -> tuple[ToolCall, ...]:
    """The native calls that are whole, or else those that were written as text."""
    nothing: Any = "" if reply.finish == "length" else {}
    native = tuple(
        ToolCall(call.name, arguments, call.signature)
        for call in reply.calls
        if (arguments := _object(call.arguments or nothing)) is not None
    )
    return (native or tuple(_written_calls(without_thinking(reply.text), tools)))[:MOST_CALLS]


def _written_calls(text: str, tools: Sequence[Function]) -> Iterator[ToolCall]:
    for name, inside in re.findall(r"<function=(\w+)>(\s*<parameter=.*?)</function>", text, re.S):
        pairs = re.findall(r"<parameter=(\w+)>\s*(.*?)\s*</parameter>", inside, re.S)
        yield ToolCall(name, {key: _value(value) for key, value in pairs})
    for before, found in written_objects(text):
        if call := _written_call(before, found, tools):
            yield call


def _written_call(before: str, found: dict[str, Any], tools: Sequence[Function]) -> ToolCall | None:
    if isinstance(found.get("function"), dict):
        found = found["function"]
    if {"description", "parameters"} <= found.keys():
        return None  # a weak model repeats the tools that it was shown
    name = found.get(TOOL) or found.get("name")
    for key in ("arguments", "parameters"):
        if isinstance(name, str) and (arguments := _object(found.get(key))) is not None:
            return ToolCall(name, arguments)
    if isinstance(found.get(TOOL), str):
        return ToolCall(found.pop(TOOL), found)
    # As in "<function=open>{...}", "open({...})" and "open[ARGS]{...}".
    named = re.search(r"(\w+)(?:>|\(|\[ARGS\])\s*$", before[-100:])
    if named and named[1] in (tool.name for tool in tools):
        return ToolCall(named[1], found)
    return None


def compact(fields: Mapping[str, Any]) -> str:
    return json.dumps(dict(fields), ensure_ascii=False, separators=(",", ":"))


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _object(arguments: Any) -> dict[str, Any] | None:
    value = _value(arguments) if isinstance(arguments, str) else arguments
    return value if isinstance(value, dict) else None


def written_objects(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each outermost JSON object, with the text that leads up to it."""
    position = 0
    while (start := text.find("{", position)) >= 0:
        try:
            found, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError):
            if re.match(r'\{\s*"', text[start:]):
                return  # broken off: an object inside it is not the answer
            position = start + 1
            continue
        yield text[position:start], found
        position = end
