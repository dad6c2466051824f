"""Text and TOML files, however an editor saved them."""

import json
import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from narrator.core.data import UserError

MAX_FILE_BYTES = 2_000_000
BACKSLASHES = "Put a path with backslashes in 'single quotation marks'."


def data_folder(name: str) -> Path:
    """`rules` or `prompts`: an installed package carries them; a checkout has them beside it."""
    package = Path(__file__).parent.parent
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        cause = (
            "it is a folder, not a file" if isinstance(error, IsADirectoryError) else error.strerror
        )
        raise UserError(f"Cannot read {path}: {cause}.") from None
    if len(raw) > MAX_FILE_BYTES:
        raise UserError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 10**6} MB.")
    try:
        text = raw.decode(json.detect_encoding(raw))
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise UserError(f"{path}, line {line}: this is not UTF-8. Save it as UTF-8.") from None
    if "\0" in text:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n"))


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UserError(f"{path} is not valid TOML: {error}.{_toml_mend(text, error)}") from None
    except ValueError:
        raise UserError(f"{path} holds a number with thousands of digits. Shorten it.") from None
    except RecursionError:
        raise UserError(f"{path} is nested too deeply.") from None


def _toml_mend(text: str, error: tomllib.TOMLDecodeError) -> str:
    place = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    if "\N{NO-BREAK SPACE}" in line:
        return " That line holds a no-break space, as pasted text can. Type its spaces again."
    if line.startswith("```"):
        return " Delete the lines of backticks."
    if "\\" in line:
        return f" {BACKSLASHES}"
    if re.search(r"[=,\[] *[“”„‘’]", line):
        return ' Use straight quotation marks, as in "this".'
    if "Invalid value" in str(error):
        return ' Put text in "quotation marks", and write true and false in lower case.'
    if "twice" in str(error) or "overwrite" in str(error):
        return " Write each key and each table once."
    if "Expected ']'" in str(error) or "Expected '='" in str(error):
        return ' Write key = value, and put a key with spaces or accents in "quotation marks".'
    return ""
