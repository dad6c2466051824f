"""Reads a save. Reading never writes, so a failed load cannot harm the file."""

import json
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from narrator.core.data import UserError
from narrator.saves.records import FORMAT, Header, Record, TaggedRecord

MAX_SAVE_BYTES = 100_000_000


@dataclass(frozen=True)
class Saved:
    path: Path
    header: Header
    records: list[tuple[int, Record]]  # with their line numbers
    whole_bytes: int  # where the last whole record ends
    size: int

    @property
    def torn(self) -> bool:
        return self.whole_bytes < self.size


def damaged(path: Path, line: int) -> UserError:
    mend = f" To go on from just before it, copy the lines above line {line} into a new file."
    return UserError(
        f"Line {line} of {path} is damaged, or is from a newer Narrator, so the save was not "
        f"opened and nothing was changed.{mend if line > 1 else ''}"
    )


def read_save(path: Path) -> Saved:
    raw = _read_bytes(path)
    if raw.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UserError(f"{path} is in UTF-16. If it is a save, save it again as UTF-8.")
    first, *rest = raw.split(b"\n")
    header = _header(path, first.removeprefix(BOM_UTF8))
    adapter: TypeAdapter[Record] = TypeAdapter(TaggedRecord)
    records = []
    for number, line in enumerate(rest, start=2):
        if not line.strip():
            continue
        try:
            records.append((number, adapter.validate_json(line)))
        except ValueError:
            # Only a last line with no line end can be a write that was cut short.
            if number <= len(rest):
                raise damaged(path, number) from None
            return Saved(path, header, records, len(raw) - len(line), len(raw))
    return Saved(path, header, records, len(raw), len(raw))


def _read_bytes(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_SAVE_BYTES:
            raise UserError(f"{path} is over the limit of {MAX_SAVE_BYTES // 10**6} MB for a save.")
        with path.open("rb") as file:
            return file.read(MAX_SAVE_BYTES)
    except OSError as error:
        raise UserError(f"Cannot read the save {path}: {error.strerror}.") from None


def _header(path: Path, line: bytes) -> Header:
    fields: Any = None
    try:
        fields = json.loads(line)
        if fields["record"] == "header" and fields["format"] > FORMAT:
            raise UserError(
                f"{path} was saved by a newer Narrator (format {fields['format']}; this one reads "
                f"up to {FORMAT}). Update Narrator to open it. Nothing was changed."
            )
        return Header.model_validate(fields)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UserError(
            f"{path} is not a Narrator save, or its first line is damaged. Nothing was changed."
        ) from None
