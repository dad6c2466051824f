"""JSON schemas in the narrow form that every server takes."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from narrator.llm.model import Function


def offered(tools: Sequence[Function]) -> list[Function]:
    """A tool with no legal value for a field cannot be called, and servers reject an empty enum."""
    return [
        tool
        for tool in tools
        if all(field.get("enum", True) for field in tool.parameters.get("properties", {}).values())
    ]


def strict(schema: Mapping[str, Any]) -> dict[str, Any]:
    """Every field required and no other allowed."""
    result = {key: value for key, value in schema.items() if key not in ("title", "default")}
    for key in ("properties", "$defs"):
        if key in result:
            result[key] = {name: strict(inner) for name, inner in result[key].items()}
    if "properties" in result:
        result |= {"required": list(result["properties"]), "additionalProperties": False}
    if "anyOf" in result:
        result["anyOf"] = [strict(option) for option in result["anyOf"]]
    if "items" in result and result["items"].get("enum", True):
        result["items"] = strict(result["items"])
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
