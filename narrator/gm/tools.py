"""A game's tool as a model sees it, and a model's call as a move."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from narrator.core.moves import Move, Refusal
from narrator.core.text import listed, plain
from narrator.core.tools import Tool
from narrator.llm.model import Function

# These stand in for other fields, where a small model names one word and not a trait and tags.
SHORTHANDS = ("approach",)


def function(tool: Tool) -> Function:
    schema = tool.command.model_json_schema()
    asked = [name for name in schema["properties"] if name in (*tool.options, *tool.free)]
    fields = {
        name: _field(schema["properties"][name], name, tool, schema.get("$defs", {}))
        for name in asked
        if name not in SHORTHANDS
    }
    required = [name for name in fields if name in (*schema.get("required", ()), *tool.needed)]
    about = " ".join([tool.about or tool.command.__doc__ or "", *tool.brief * bool(tool.words)])
    parameters = {"type": "object", "properties": fields, "required": required}
    return Function(tool.name, plain(about), parameters)


def _field(
    declared: dict[str, Any], path: str, tool: Tool, shapes: dict[str, Any]
) -> dict[str, Any]:
    """In the narrow form that every server takes: no references, unions or defaults."""
    described = {key: declared[key] for key in ("description",) if key in declared}
    declared = next(iter(declared.get("anyOf", ())), declared)
    if "$ref" in declared:
        inner = shapes[declared["$ref"].rpartition("/")[2]]["properties"]
        fields = {
            name: _field(each, f"{path}.{name}", tool, shapes) for name, each in inner.items()
        }
        return {"type": "object", "properties": fields, "required": list(fields)}
    if declared.get("type") == "array":
        return {"type": "array", "items": _field(declared["items"], path, tool, shapes)} | described
    values = {"enum": list(tool.options[path])} if tool.options.get(path) else {}
    return {"type": declared.get("type", "string")} | values | described


def move(tool: Tool, arguments: Mapping[str, Any], line: str = "") -> Move | Refusal:
    """Only what was offered is taken from the call."""
    fields = {name: arguments[name] for name in tool.free if arguments.get(name) not in (None, "")}
    for name, values in tool.options.items():
        if (given := arguments.get(name)) in (None, ""):
            continue
        spellings = {str(value).casefold(): value for value in values}
        items = given if isinstance(given, list) else [given]
        chosen = [spellings.get(str(item).strip().casefold()) for item in items]
        if None in chosen:
            return Refusal(f'"{name}" must be {listed([str(value) for value in values], "or")}.')
        fields[name] = chosen if isinstance(given, list) else chosen[0]
    words = {tool.words: line} if tool.words else {}
    try:
        return Move(tool.seat, tool.command.model_validate({**fields, **words, **tool.fixed}))
    except ValidationError as error:
        problem = error.errors()[0]
        return Refusal(f"{' '.join(map(str, problem['loc']))}: {problem['msg']}.")


def own_words(tool: Tool, arguments: Mapping[str, Any]) -> list[str]:
    """The texts of a call that the model wrote, and that a player may be shown."""

    def texts(value: Any) -> list[str]:
        if isinstance(value, dict):
            return texts(list(value.values()))
        if isinstance(value, list):
            return [text for item in value for text in texts(item)]
        return [value] if isinstance(value, str) else []

    return texts([arguments.get(name) for name in tool.free])
