"""JSON schemas in the narrow form that every server takes."""

import json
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


def portable(schema: Mapping[str, Any], *, all_required: bool = False) -> dict[str, Any]:
    """No field allowed but those named, and no empty enum."""

    def inner(part: Mapping[str, Any]) -> dict[str, Any]:
        return portable(part, all_required=all_required)

    result = {key: value for key, value in schema.items() if key not in ("title", "default")}
    for key in ("properties", "$defs"):
        if key in result:
            result[key] = {name: inner(part) for name, part in result[key].items()}
    if "properties" in result:
        needed = result["properties"] if all_required else result.get("required", ())
        fields = {n: part for n, part in result["properties"].items() if part.get("enum", True)}
        required = [name for name in fields if name in needed]
        result |= {"properties": fields, "required": required, "additionalProperties": False}
    if "anyOf" in result:
        result["anyOf"] = [inner(option) for option in result["anyOf"]]
    if "items" in result and result["items"].get("enum", True):
        result["items"] = inner(result["items"])
    elif "items" in result:
        result |= {"items": {"type": "string"}, "maxItems": 0}
    return result


def sketch(schema: Mapping[str, Any]) -> str:
    """The form of an answer, in far fewer tokens than its schema."""
    if "properties" in schema:
        fields = (f'"{name}":{sketch(inner)}' for name, inner in schema["properties"].items())
        return f"{{{','.join(fields)}}}"
    if "enum" in schema or "const" in schema:
        values = schema.get("enum") or [schema.get("const")]
        return "|".join(json.dumps(value, ensure_ascii=False) for value in values)
    if "anyOf" in schema:
        return "|".join(sketch(option) for option in schema["anyOf"])
    if "items" in schema:
        return "[]" if schema.get("maxItems") == 0 else f"[{sketch(schema['items'])},...]"
    return f"<{schema.get('description') or schema.get('type', 'value')}>"
