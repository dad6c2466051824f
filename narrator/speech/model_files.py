"""Whisper models and Piper voices, fetched on first use."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from narrator.content.places import cache_folder
from narrator.core.data import UserError
from narrator.core.mistakes import nearest
from narrator.llm.model import ModelError

Notify = Callable[[str], None]

SIZES = ("tiny", "tiny.en", "base", "base.en", "small", "small.en", "medium", "medium.en")
_READY_MADE = ("config.json", "tokenizer.json", "vocabulary.txt", "model.bin")
_PIPER_NAME = re.compile(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)")


def is_fetched(choice: str) -> bool:
    sizes = (choice, choice.removesuffix(".en"))
    return choice not in SIZES or any((cache_folder() / f"whisper-{s}").is_dir() for s in sizes)


def whisper_folder(choice: str, notify: Notify) -> Path:
    """The CTranslate2 model for a size, or the user's own folder."""
    if choice not in SIZES:
        return _own_folder(choice)

    def build(whole: Path, scratch: Path) -> None:
        from narrator.speech.listen.whisper_weights import SOURCE_FILES, convert

        try:
            for file in _download(f"Systran/faster-whisper-{choice}", _READY_MADE, scratch, notify):
                file.replace(whole / file.name)
        except ModelError:
            files = _download(f"openai/whisper-{choice}", SOURCE_FILES, scratch, notify)
            notify(f"Converting Whisper {choice}, once.")
            convert(files[0].parent, whole)

    try:
        return _cached(f"whisper-{choice}", build)
    except UserError as error:
        if not choice.endswith(".en"):
            raise
        # It hears English nearly as well, and may be on the disk already.
        any_language = choice.removesuffix(".en")
        notify(f"{error} Trying Whisper {any_language} in its place.")
        return whisper_folder(any_language, notify)


def piper_voice(choice: str, notify: Notify) -> Path:
    """The .onnx file for a name such as en_US-john-medium, or the user's own file."""
    if (own := Path(choice).expanduser()).is_file():
        return own
    if not (name := _PIPER_NAME.fullmatch(choice)):
        raise UserError(f'"{choice}" is no file, and no Piper voice such as en_US-john-medium.')
    locale, language, speaker, quality = name.groups()
    stem = f"{language}/{locale}/{speaker}/{quality}/{choice}"

    def build(whole: Path, scratch: Path) -> None:
        names = (f"{stem}.onnx.json", f"{stem}.onnx")
        for file in _download("rhasspy/piper-voices", names, scratch, notify):
            file.replace(whole / file.name)

    return _cached(f"piper-{choice}", build) / f"{choice}.onnx"


def _own_folder(choice: str) -> Path:
    folder = Path(choice).expanduser()
    if not folder.is_dir():
        raise UserError(
            f'speech.whisper: "{choice}" is no folder or size. {nearest(choice, SIZES)}'
        )
    for name in ("model.bin", "tokenizer.json"):
        if not (folder / name).is_file():
            raise UserError(f"{folder} has no {name}. It should hold a faster-whisper model.")
    return folder


def _cached(name: str, build: Callable[[Path, Path], None]) -> Path:
    """A folder takes its final name only once it is whole."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    scratch = folder.with_name(f"{name}.partial")
    whole = scratch / "whole"
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.is_dir():
                shutil.rmtree(whole, ignore_errors=True)
                whole.mkdir(parents=True)
                build(whole, scratch)
                whole.rename(folder)
                shutil.rmtree(scratch, ignore_errors=True)
    except ModelError as error:
        raise UserError(f"Could not download {name}: {error}.") from None
    except OSError as error:
        raise UserError(f"Could not store {name} in {folder.parent}: {error}") from None
    return folder


def _download(repository: str, names: Sequence[str], scratch: Path, notify: Notify) -> list[Path]:
    from narrator.llm import hub

    folder = scratch / repository.replace("/", "--")
    folder.mkdir(exist_ok=True)
    files = [hub.locate(repository, name) for name in names]
    size, told = sum(file.size for file in files), -1

    def progress() -> None:
        nonlocal told
        percent = 20 * (5 * (size - sum(file.missing(folder) for file in files)) // size)
        if percent > told:
            told = percent
            notify(f"Downloading {repository}: {percent}% of {size // 10**6} MB")

    for file in files:
        hub.download(file, folder, progress)
    return [folder / file.name for file in files]
