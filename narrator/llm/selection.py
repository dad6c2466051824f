"""Which model the embedded server runs, and whether the user agrees to its download."""

from collections.abc import Callable

from narrator.content.places import cache_folder
from narrator.core.data import UserError
from narrator.llm.model import ModelError
from narrator.llm.process import this_machine
from narrator.llm.settings import LOCAL
from narrator.llm.sources import Source, light_model, named, strong_model, suits_strong_model

READING_SPEED = 4.5  # tokens a second, or some 200 words a minute

# Stated here so that the hub hears nothing before the user has agreed.
STRONG = "Qwen3-4B (2.5 GB)"
LIGHT = "SmolLM2-1.7B (3.4 GB to download, 1.0 GB kept)"


def candidates(name: str) -> list[Source]:
    """What the name may stand for, the best first. No network is needed."""
    if name != LOCAL:
        return [named(name)]
    strong, light = strong_model(), light_model()
    speed = _speed(strong)
    return [light] if speed is not None and speed < READING_SPEED else [strong, light]


def choose(name: str, agree: Callable[[str], bool]) -> list[Source]:
    """The models to try in turn; none when the user declines."""
    sources = candidates(name)
    for number, source in enumerate(sources):
        if source.kept():
            return sources[number:]
    for number, source in enumerate(sources):
        if source.workshop.is_dir():  # agreed to before, and interrupted
            return sources[number:]
    machine = this_machine()
    if name != LOCAL:
        offer = _with_size(sources[0])
    elif len(sources) > 1 and suits_strong_model(machine):
        offer = f"{STRONG}, or if that cannot be had or is too slow, {LIGHT},"
    else:
        sources, offer = sources[-1:], LIGHT
    question = f"Download {offer} from Hugging Face into {cache_folder()}? You can play meanwhile."
    return sources if agree(question) else []


def on_trial(source: Source) -> bool:
    return _speed(source) is None


def note_speed(source: Source, speed: float) -> None:
    (source.folder / "speed").write_text(f"{speed:.1f}")


def _speed(source: Source) -> float | None:
    try:
        return float((source.folder / "speed").read_text())
    except (OSError, ValueError):
        return None


def _with_size(source: Source) -> str:
    from narrator.llm.downloads import plan, size_in_words
    from narrator.llm.hub import Unavailable

    try:
        return f"{source.name} ({size_in_words(sum(file.size for file in plan(source)))})"
    except Unavailable as error:
        mend = "For a service's model, give --base-url too."
        raise UserError(f"{source.repository} cannot be used: {error}. {mend}") from None
    except ModelError as error:
        raise ModelError(f"{source.name} is not here yet, and {error}") from None
