"""A user's folder of TOML: what it holds, and every mistake in it at once."""

import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from datetime import date, time
from pathlib import Path
from typing import Any

from narrator.content.overlay import REPLACE
from narrator.content.text_files import read_text, read_toml
from narrator.core.data import UserError
from narrator.core.game import Files
from narrator.core.mistakes import ContentMistakes, Key, Mistake, nearest
from narrator.core.text import plain

MAX_FOLDER_FILES = 200
MAX_DEPTH = 20
MAX_NUMBER = 10**9


def entries(folder: Path) -> list[Path]:
    """Names that start with a dot are an editor's or a system's own; `_` is the user's way out."""
    try:
        return sorted(path for path in folder.iterdir() if path.name[0] not in "._")
    except NotADirectoryError:
        raise UserError(f"{folder} is a file. Name the folder that holds it.") from None
    except OSError as error:
        raise UserError(f"Cannot read the folder {folder}: {error.strerror}.") from None


def toml_files(folder: Path) -> list[Path]:
    found = [path for path in entries(folder) if path.suffix.lower() == ".toml"]
    if len(found) > MAX_FOLDER_FILES:
        raise UserError(f"{folder} holds more than the limit of {MAX_FOLDER_FILES} TOML files.")
    return found


class Folder:
    """`files` holds what could be read, by stem. `problems` has a line for each mistake."""

    def __init__(self, path: Path, stems: Collection[str], inner: Path | None = None) -> None:
        self.files: dict[str, dict[str, Any]] = {}
        self.problems: list[str] = []
        self.mistakes: list[Mistake] = []
        self._path = path
        self._paths: dict[str, Path] = {}
        for file in toml_files(path):
            self._read(file, stems)
        for entry in entries(path):
            if entry != inner and (mend := _overlooked(entry)):
                self.problems.append(f"{entry}: {mend}")

    def check(self, check: Callable[[Files], object]) -> None:
        """A check stops at the first faulty files, so set those aside and run it on the rest."""
        rest = dict(self.files)
        while True:
            try:
                check(rest)
            except ContentMistakes as error:
                found = error.mistakes
            else:
                return
            aside = self._paths.keys() - rest.keys()
            words = self._words_in(aside)
            for mistake in found:
                if not aside or (mistake.key[0] in rest and not _may_follow(mistake, words)):
                    self._note(mistake)
            blamed = {mistake.key[0] for mistake in found}
            if not blamed & rest.keys():
                return
            rest = {stem: file for stem, file in rest.items() if stem not in blamed}

    def _read(self, file: Path, stems: Collection[str]) -> None:
        stem = file.stem.lower()
        if stem not in stems:
            hint = nearest(stem, stems)
            hint = re.sub(r'"\?$', '.toml"?', hint)
            self.problems.append(f"{file}: this game reads no such file. {hint}")
        elif stem in self._paths:
            self.problems.append(f"{file}: {self._paths[stem].name} is here too. Join the two.")
        else:
            self._paths[stem] = file
            known = len(self.problems)
            try:
                content = self._storable(read_toml(file), (stem,))
            except UserError as error:
                self.problems.append(str(error))
            if len(self.problems) == known:
                self.files[stem] = content

    def _storable(self, value: Any, key: Key) -> Any:
        """Content goes into saves and onto terminals, which cannot take all that TOML can hold."""
        if len(key) > MAX_DEPTH:
            self._note(Mistake(key[:2], "this is nested too deeply. Remove it."))
        elif isinstance(value, dict):
            table = {
                REPLACE if name.lower() == REPLACE else plain(name): self._storable(v, (*key, name))
                for name, v in value.items()
            }
            self._note_twins(value, key)
            if not isinstance(table.get(REPLACE, False), bool):
                self._note(Mistake((*key, REPLACE), "write true or false, without quotes."))
            return table
        elif isinstance(value, list):
            return [self._storable(item, (*key, at)) for at, item in enumerate(value)]
        elif isinstance(value, str):
            return value if value.isprintable() else plain(value)
        elif isinstance(value, date | time):
            self._note(Mistake(key, "this reads as a date or time. Put it in quotation marks."))
        elif abs(value) > MAX_NUMBER or math.isnan(value):
            self._note(Mistake(key, f"write a number no larger than {MAX_NUMBER:,}."))
        return value

    def _note_twins(self, names: Collection[str], key: Key) -> None:
        """Keys are matched whatever their case, so one of two such would be lost."""
        first: dict[str, str] = {}
        for name in names:
            if (twin := first.setdefault(plain(name).casefold(), name)) != name:
                self._note(Mistake((*key, name), f'"{twin}" is here too. Join the two.'))

    def _note(self, mistake: Mistake) -> None:
        stem = str(mistake.key[0])
        if stem in self._paths:
            line = f"{self._paths[stem]}: {mistake}"
        else:
            line = f"{self._path / stem}.toml (built in; add one to change it): {mistake}"
        if line not in self.problems:
            self.mistakes.append(mistake)
            self.problems.append(line)

    def _words_in(self, stems: Collection[str]) -> set[str]:
        words: set[str] = set()
        for stem in stems:
            with suppress(UserError):
                words.update(re.findall(r"[\w-]+", read_text(self._paths[stem]).lower()))
        return words


def _may_follow(mistake: Mistake, words: set[str]) -> bool:
    """Whether it may be about an id that only a file which was set aside defines."""
    quoted = re.search(r'"([^"]+)"', mistake.mend.partition("Did you mean")[0])
    name = quoted[1] if quoted else str(mistake.key[-1])
    return not mistake.of_shape and "placeholder" not in mistake.mend and name.lower() in words


def _overlooked(entry: Path) -> str:
    """The mend for something that was meant as content, and would silently be left out."""
    if entry.name.lower().endswith(".toml.txt"):
        return f"this is not read. Rename it to {entry.stem}."
    with suppress(UserError):
        if toml_files(entry):
            return (
                "files in this folder are not read. Move them up one folder, "
                f"or rename it to _{entry.name} to keep it aside."
            )
    return ""
