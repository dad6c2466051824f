"""Mistakes in files that people edit, each with its key and its mend."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from difflib import get_close_matches
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from narrator.core.data import UserError
from narrator.core.game import Files
from narrator.core.setup import as_typed
from narrator.core.text import counted

Shape = TypeVar("Shape")
Key = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    key: Key  # starts with the file's stem: ("characters", "saito", "traits")
    mend: str
    of_shape: bool = False  # it is one whatever the other files hold

    def __str__(self) -> str:
        path = "".join(f"[{p + 1}]" if isinstance(p, int) else f".{p}" for p in self.key[1:])
        return f"{path.lstrip('.')}: {self.mend}" if path else self.mend


class ContentMistakes(UserError):
    def __init__(self, mistakes: Sequence[Mistake], message: str = "") -> None:
        super().__init__(message or "\n".join(f"{m.key[0]}.toml: {m}" for m in mistakes))
        self.mistakes = mistakes


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests what was meant."""
    by_lower = {name.lower(): name for name in known}
    if close := get_close_matches(word.lower(), by_lower, n=1):
        return f'Did you mean "{by_lower[close[0]]}"?'
    return f"Use one of: {', '.join(by_lower.values())}."


def validated(files: Files, stem: str, shape: type[Shape]) -> Shape:
    """One file as a `Data` class, or as a type such as `dict[str, Character]`."""
    adapter, written = TypeAdapter(shape), files.get(stem, {})
    try:
        return adapter.validate_python(written)
    except ValidationError as error:
        errors = error.errors()
        if (lowered := _in_lower_case(written, errors)) != written:
            return validated({stem: lowered}, stem, shape)
        schema = adapter.json_schema(by_alias=True)
        # A list also counts as too short once its faulty items are left out.
        parents = {e["loc"][:length] for e in errors for length in range(len(e["loc"]))}
        raise ContentMistakes(
            [
                Mistake((stem, *(p for p in e["loc"] if p != "[key]")), _mend(e, schema), True)
                for e in errors
                if not (e["type"] == "too_short" and e["loc"] in parents)
            ]
        ) from None


def _in_lower_case(written: Any, errors: Sequence[ErrorDetails]) -> Any:
    """A copy in which each value from a fixed list, such as "She", is spelt as the list has it."""
    copy = deepcopy(written)
    for error in errors:
        if error["type"] != "literal_error" or not isinstance(error["input"], str):
            continue
        *path, last = error["loc"]
        is_key, value = last == "[key]", error["input"].strip().lower()
        if f"'{value}'" not in error["ctx"]["expected"]:
            continue
        with suppress(LookupError, TypeError):  # a union adds steps that the file does not have
            parent = reduce(getitem, path[:-1] if is_key else path, copy)
            if is_key:
                parent[value] = parent.pop(error["input"])
            else:
                parent[last] = value
    return copy


def blanks(key: Key, value: Any) -> Iterator[Mistake]:
    """Empty text in a required key, in a list, or as the name of a table."""
    if isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            if field.is_required() and _is_blank(getattr(value, name)):
                yield Mistake((*key, name), "this is empty. Write something.", True)
            yield from blanks((*key, name), getattr(value, name))
    elif isinstance(value, dict):
        if any(map(_is_blank, value)):
            yield Mistake(key, "an entry has an empty name. Name it, or remove it.", True)
        for name, inner in value.items():
            yield from blanks((*key, name), inner)
    elif isinstance(value, tuple):
        if any(map(_is_blank, value)):
            yield Mistake(key, "an entry is empty. Write something there, or remove it.", True)
        for place, inner in enumerate(value):
            yield from blanks((*key, place), inner)


def _is_blank(value: object) -> bool:
    return isinstance(value, str) and not value.strip()


def namesakes(stem: str, names: Mapping[str, str]) -> Iterator[Mistake]:
    """Characters, by id, whom a typed name or id could not tell apart."""
    owners: dict[str, str] = {}
    for key, name in names.items():
        for where, word in (((stem, key, "name"), name), ((stem, key), key)):
            if (owner := owners.setdefault(as_typed(word), key)) != key:
                yield Mistake(where, f'"{word}" also names [{owner}]. Rename one of the two.', True)
                break


def _mend(error: ErrorDetails, schema: dict[str, Any]) -> str:
    match error["type"]:
        case "extra_forbidden":
            *parent, key = error["loc"]
            known = _keys_at(schema, parent, schema.get("$defs", {}))
            return f"unknown key. {nearest(str(key), known) if known else 'Remove it.'}"
        case "missing":
            return "this key is missing. Add it."
        case "tuple_type" | "list_type":
            return 'write a list, such as ["one", "two"].'
        case "dict_type" | "model_type":
            return "write a table of keys here."
        case "string_type":
            return 'write one text in quotation marks, such as "this".'
        case "int_type" | "int_parsing" | "int_from_float" | "finite_number":
            return "write a whole number, such as 3."
        case "float_type" | "float_parsing":
            return "write a number, such as 1.5."
        case "bool_type" | "bool_parsing":
            return "write true or false."
        case "too_short":
            return f"give this at least {counted(error['ctx']['min_length'], 'entry', 'entries')}."
        case "too_long":
            return f"give this at most {counted(error['ctx']['max_length'], 'entry', 'entries')}."
        case "string_too_short":
            return "this is empty or too short. Write something."
    message = error["msg"].removeprefix("Value error, ")
    message = re.sub("^(?:Input|String) should", "this should", message)
    return message if message.endswith((".", "?")) else f"{message}."


def _keys_at(node: Any, path: Sequence[str | int], definitions: dict[str, Any]) -> list[str]:
    if not isinstance(node, dict):
        return []
    if "$ref" in node:
        return _keys_at(definitions[node["$ref"].rpartition("/")[2]], path, definitions)
    if "anyOf" in node:
        return [key for option in node["anyOf"] for key in _keys_at(option, path, definitions)]
    fields = node.get("properties", {})
    if not path:
        return list(fields)
    inner = fields.get(path[0]) or node.get("items") or node.get("additionalProperties")
    return _keys_at(inner, path[1:], definitions)
