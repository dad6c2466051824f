"""A game's tool as a model sees it, and a model's call as a command."""

from collections.abc import Callable, Mapping
from typing import Any, get_origin

from pydantic import ValidationError

from narrator.core.moves import Command, Refusal
from narrator.core.story import Tool
from narrator.core.text import listed, plain
from narrator.llm.model import Function

JSON_TYPES = {bool: "boolean", int: "integer", str: "string"}


def name_of(tool: Tool) -> str:
    return str(tool.command.model_fields["type"].default)


def function(tool: Tool, description: str = "") -> Function:
    """A field with one legal value is not asked for."""
    declared = tool.command.model_json_schema()["properties"]
    fields: dict[str, Any] = {}
    for name, values in open_options(tool).items():
        one = {"type": JSON_TYPES[type(values[0])] if values else "string", "enum": list(values)}
        fields[name] = {"type": "array", "items": one} if _is_list(tool, name) else one
    fields |= {name: {"type": "string"} for name in tool.free}
    for name, field in fields.items():
        field |= {k: v for k, v in declared[name].items() if k in ("description", "maxItems")}
    return Function(
        name_of(tool),
        plain(description or tool.command.__doc__ or ""),
        {
            "type": "object",
            "properties": fields,
            "required": list(fields),
            "additionalProperties": False,
        },
    )


def command(
    tool: Tool, arguments: Mapping[str, Any], allows: Callable[[str], bool]
) -> Command | Refusal:
    """Only what was offered is taken from the call. Words that may not be shown are dropped."""
    fields: dict[str, Any] = {name: values[0] for name, values in tool.options.items() if values}
    for name, values in open_options(tool).items():
        given = arguments.get(name)
        several = _is_list(tool, name)
        items = given if several and isinstance(given, list) else [given]
        by_spelling = {str(value).casefold(): value for value in values}
        chosen = [by_spelling.get(str(item).strip().casefold()) for item in items]
        if None in chosen:
            return Refusal(f'"{name}" must be {listed([str(v) for v in values], "or")}.')
        fields[name] = tuple(chosen) if several else chosen[0]
    for name in tool.free:
        if isinstance(given := arguments.get(name), str) and plain(given) and allows(plain(given)):
            fields[name] = plain(given)
    try:
        return tool.command.model_validate({**fields, **tool.fixed})
    except ValidationError as error:
        problem = error.errors()[0]
        return Refusal(f"{' '.join(map(str, problem['loc']))}: {problem['msg']}.")


def open_options(tool: Tool) -> dict[str, tuple[str | int, ...]]:
    return {
        name: values
        for name, values in tool.options.items()
        if len(values) != 1 or _is_list(tool, name)
    }


def _is_list(tool: Tool, name: str) -> bool:
    return get_origin(tool.command.model_fields[name].annotation) is tuple
