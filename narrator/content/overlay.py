"""A user's folder of TOML, laid over the built-in one."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from narrator.content.reading import read_toml
from narrator.core.game import Files

REPLACE = "replace"


def overlaid(base: Any, layer: Any) -> Any:
    """Tables merge and lists grow, unless a table says `replace = true`."""
    if isinstance(layer, dict):
        own = dict(layer)
        if own.pop(REPLACE, False) is True or not isinstance(base, dict):
            base = {}
        spelling = {key.casefold(): key for key in base}
        merged = dict(base)
        for written, value in own.items():
            key = spelling.get(written.casefold(), written)
            merged[key] = overlaid(merged.get(key), value)
        return merged
    if isinstance(layer, list) and isinstance(base, list):
        return base + [item for item in layer if item not in base]
    return layer


class Layers(Mapping[str, Mapping[str, Any]]):
    """Parsed files by stem, each read when first asked for."""

    def __init__(self, built_in: Mapping[str, Path], own: Files) -> None:
        self._built_in = built_in
        self._own = own
        self._read: dict[str, Mapping[str, Any]] = {}

    def __getitem__(self, stem: str) -> Mapping[str, Any]:
        if stem not in self._read:
            content = read_toml(self._built_in[stem])
            if stem in self._own:
                content = overlaid(content, self._own[stem])
            self._read[stem] = content
        return self._read[stem]

    def __iter__(self) -> Iterator[str]:
        return iter(self._built_in)

    def __len__(self) -> int:
        return len(self._built_in)
