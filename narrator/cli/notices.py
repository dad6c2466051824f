"""Says once which keys of an earlier release have no effect."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from narrator.content.places import saves_folder


def no_effect(retired: Sequence[str]) -> str:
    return f"These have no effect now, and the rest plays as before: {'; '.join(retired)}."


def tell_retired_once(retired: Sequence[str], notify: Callable[[str], None]) -> None:
    record = saves_folder().parent / "retired-keys.txt"
    told: list[str] = []
    with suppress(OSError):
        told = record.read_text(encoding="utf-8", errors="replace").splitlines()
    if new := [each for each in retired if each not in told]:
        notify(no_effect(new))
        with suppress(OSError):  # it is then said again next time
            record.parent.mkdir(parents=True, exist_ok=True)
            record.write_text("\n".join([*told, *new]), encoding="utf-8")
