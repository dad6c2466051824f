"""Brings a model into the cache, once, however many programs want it."""

import re
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from narrator.llm import hub
from narrator.llm.model import ModelError
from narrator.llm.sources import GGUF, TEMPLATE, Source

WEIGHTS = re.compile(r"model(?:-\d+-of-\d+)?\.safetensors")
DESCRIPTIONS = ("config.json", "tokenizer.json")
CONVERTED_SHARE = 0.55  # of the weights' size, at most
QUANTIZATIONS = ("q4_k_m", "q4_0", "q4_k", "q4", "q5", "q6", "q8")  # best for a laptop first

# Called with a line of status all along. It may raise in order to stop the work.
Report = Callable[[str], None]


def plan(source: Source) -> tuple[Source, list[hub.RemoteFile]]:
    """Where the model can be had, and the files to download."""
    try:
        names = [source.file] if source.file else _chosen(hub.file_names(source.repository))
        return source, [hub.locate(source.repository, name) for name in names]
    except hub.Unavailable:
        if source.otherwise is None:
            raise
        return plan(source.otherwise)


def fetch(source: Source, report: Report) -> Path:
    try:
        source.folder.mkdir(parents=True, exist_ok=True)
        lock = FileLock(source.folder / "lock")
        while True:
            try:
                with lock.acquire(timeout=0.5):
                    return source.kept() or _fetch_alone(source, report)
            except Timeout:
                report(f"Waiting for another program that is fetching {source.name}")
    except OSError as error:
        cause = error.strerror or "the disk may be full"
        raise ModelError(f"cannot write to {source.folder} ({cause})") from None


def size_in_words(size: float) -> str:
    return f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 1):.0f} MB"


def _chosen(names: Sequence[str]) -> Sequence[str]:
    whole = [n for n in names if n.endswith(GGUF) and not re.search(r"mmproj|-of-\d+\.gguf", n)]
    for wanted in (*QUANTIZATIONS, ""):
        if fitting := [name for name in whole if wanted in name.lower()]:
            return [min(fitting, key=len)]
    weights = sorted(filter(WEIGHTS.fullmatch, names))
    if weights and set(DESCRIPTIONS) <= set(names):
        return [*DESCRIPTIONS, *({TEMPLATE} & set(names)), *weights]
    raise hub.Unavailable("its repository holds no model in a single GGUF file")


def _fetch_alone(wanted: Source, report: Report) -> Path:
    source, files = plan(wanted)
    workshop = source.workshop
    workshop.mkdir(parents=True, exist_ok=True)
    converted = workshop / "converted.part"
    converted.unlink(missing_ok=True)
    converting = bool(WEIGHTS.fullmatch(files[-1].name))
    total = sum(file.size for file in files)

    def missing() -> int:
        return sum(file.missing(workshop) for file in files)

    def downloading() -> None:
        share = 1 - missing() / max(total, 1)
        report(f"Downloading {source.name}: {share:.0%} of {size_in_words(total)}")

    needed = missing() + (total * CONVERTED_SHARE if converting else 0)
    if needed > (free := shutil.disk_usage(workshop).free):
        raise ModelError(
            f"it needs {size_in_words(needed)} in {source.folder}, and {size_in_words(free)} "
            "is free (NARRATOR_CACHE names another folder)"
        )
    for file in files:
        if WEIGHTS.fullmatch(file.name):
            _check(workshop)
        hub.download(file, workshop, downloading)
    name = files[0].name
    if converting:
        from narrator.llm.conversion import convert

        name = convert(
            workshop, converted, lambda share: report(f"Converting {source.name}: {share:.0%}")
        )
    hub.settle(converted if converting else workshop / name, source.folder / name)
    for unfinished in (workshop, wanted.workshop):
        shutil.rmtree(unfinished, ignore_errors=True)
    return source.folder / name


def _check(workshop: Path) -> None:
    from narrator.llm.conversion import check_convertible

    try:
        check_convertible(workshop)
    except ModelError:
        shutil.rmtree(workshop)
        raise
