"""A user's folder of TOML, laid over the built-in one."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from narrator.content.text_files import read_toml
from narrator.core.game import Files

REPLACE = "replace"


def overlaid(base: Any, layer: Any, grow: bool = True) -> Any:
    """Tables merge, unless one says `replace = true`. Lists grow, or else are replaced."""
    if isinstance(layer, dict):
        own = dict(layer)
        if own.pop(REPLACE, False) is True or not isinstance(base, dict):
            base = {}
        spelling = {key.casefold(): key for key in base}
        merged = dict(base)
        for written, value in own.items():
            key = spelling.get(written.casefold(), written)
            merged[key] = overlaid(merged.get(key), value, grow)
        return merged
    if grow and isinstance(layer, list) and isinstance(base, list):
        return base + [item for item in layer if item not in base]
    return layer


class Layers(Mapping[str, Mapping[str, Any]]):
    """Parsed files by stem, each read when first asked for.

    `plain` files lie between the other two, and take the built-in setting out of a scenario.
    """

    def __init__(
        self, built_in: Mapping[str, Path], own: Files, plain: Mapping[str, Path] | None = None
    ) -> None:
        self._built_in = built_in
        self._plain = plain or {}
        self._own = own
        self._read: dict[str, Mapping[str, Any]] = {}

    def __getitem__(self, stem: str) -> Mapping[str, Any]:
        if stem not in self._read:
            self._read[stem] = self._merged(stem)
        return self._read[stem]

    def _merged(self, stem: str) -> Any:
        own = self._own.get(stem)
        plain = read_toml(self._plain[stem]) if stem in self._plain else {}
        if plain.pop(REPLACE, False):
            # Nothing built in is left to replace, and plain text only fills what is not written.
            written = {key: value for key, value in (own or {}).items() if key != REPLACE}
            return overlaid(plain, written, grow=False)
        content = read_toml(self._built_in[stem])
        content = overlaid(content, plain, grow=False) if plain else content
        return content if own is None else overlaid(content, own)

    def __iter__(self) -> Iterator[str]:
        return iter(self._built_in)

    def __len__(self) -> int:
        return len(self._built_in)
