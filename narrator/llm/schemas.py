"""JSON schemas in the narrow form that every server takes."""

from collections.abc import Mapping, Sequence
from typing import Any

from narrator.llm.model import Function


def offered(tools: Sequence[Function]) -> list[Function]:
    """The tools that have a legal value for each field that they need."""

    def possible(schema: Mapping[str, Any]) -> bool:
        fields = schema.get("properties", {})
        return all(
            fields.get(name, {}).get("enum", True) for name in schema.get("required", fields)
        )

    return [tool for tool in tools if possible(tool.parameters)]


def portable(schema: Mapping[str, Any]) -> dict[str, Any]:
    """No field allowed but those named, and no empty enum."""
    result = {key: value for key, value in schema.items() if key not in ("title", "default")}
    for key in ("properties", "$defs"):
        if key in result:
            result[key] = {name: portable(part) for name, part in result[key].items()}
    if "properties" in result:
        needed = result.get("required", ())
        fields = {n: part for n, part in result["properties"].items() if part.get("enum", True)}
        required = [name for name in fields if name in needed]
        result |= {"properties": fields, "required": required, "additionalProperties": False}
    if "anyOf" in result:
        result["anyOf"] = [portable(option) for option in result["anyOf"]]
    if "items" in result and result["items"].get("enum", True):
        result["items"] = portable(result["items"])
    elif "items" in result:
        result |= {"items": {"type": "string"}, "maxItems": 0}
    return result
