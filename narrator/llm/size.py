"""How large a model is, from its GGUF file or its name."""

import math
import mmap
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from narrator.llm.model import ModelError

LARGE_FROM = 6.5e9  # parameters; a "7B" model may have 6.7 billion

_IN_NAME = re.compile(r"(?<![\d.])(?:(\d+)x)?(\d+(?:[._]\d)?\d*)([bm])(?![a-z])", re.I)
_NUMBERS = dict(zip((0, 1, 2, 3, 4, 5, 6, 7, 10, 11, 12), "BbHhIif?Qqd", strict=True))
_STRING, _ARRAY = 8, 9


@dataclass(frozen=True, slots=True)
class Header:
    """What a GGUF file says about its model."""

    architecture: str
    parameters: int
    cache_bytes: int  # for each token of context


def is_large(setting: str, name: str, parameters: float | None = None) -> bool:
    """The user's setting, else the stated size, else the name's. An unknown model is large."""
    if setting != "auto":
        return setting == "large"
    parameters = parameters or _named_size(name)
    return parameters is None or parameters >= LARGE_FROM


def _named_size(name: str) -> float | None:
    sizes = [
        int(experts or 1) * float(count.replace("_", ".")) * (1e9 if unit in "bB" else 1e6)
        for experts, count, unit in _IN_NAME.findall(name)
    ]
    # The "1M" of a long context and the "M2" of a product line are not sizes.
    return max((size for size in sizes if size >= 1e8), default=None)


def read_header(path: Path) -> Header:
    """The `gguf` package takes ten seconds over this, as it builds the whole vocabulary."""
    try:
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as raw:
            return _header(_Reader(raw))
    except OSError as error:
        raise ModelError(f"its file cannot be read ({error.strerror})") from None
    except (struct.error, ValueError, KeyError, TypeError, OverflowError, RecursionError):
        raise ModelError(f"{path.name} is damaged") from None


class _Reader:
    def __init__(self, raw: mmap.mmap) -> None:
        self._raw = raw

    def numbers(self, form: str) -> tuple[Any, ...]:
        return struct.unpack(f"<{form}", self._raw.read(struct.calcsize(f"<{form}")))

    def value(self, kind: int) -> Any:
        if kind == _STRING:
            return self._raw.read(*struct.unpack("<Q", self._raw.read(8)))
        if kind == _ARRAY:
            kind, count = self.numbers("IQ")
            if kind in _NUMBERS:
                return self.numbers(f"{count}{_NUMBERS[kind]}")
            return [self.value(kind) for _ in range(count)]
        return self.numbers(_NUMBERS[kind])[0]


def _header(reader: _Reader) -> Header:
    _magic, _version, tensors, keys = reader.numbers("4sIQQ")
    fields = {
        reader.value(_STRING).decode(): reader.value(*reader.numbers("I")) for _ in range(keys)
    }
    parameters = 0
    for _ in range(tensors):
        reader.value(_STRING)
        *shape, _kind, _offset = reader.numbers(f"{reader.numbers('I')[0]}QIQ")
        parameters += math.prod(shape)
    architecture = fields["general.architecture"].decode()

    def number(key: str, default: int = 1) -> int:
        value = fields.get(f"{architecture}.{key}") or default
        return int(max(value) if isinstance(value, tuple) else value)  # some vary by layer

    heads = number("attention.head_count")
    width = number("attention.key_length", number("embedding_length") // heads)
    values = 2 * number("block_count") * number("attention.head_count_kv", heads) * width
    return Header(architecture, parameters * fields.get("split.count", 1), cache_bytes=2 * values)
