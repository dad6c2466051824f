"""Which model the embedded server runs, and whether the user agrees to its download."""

from collections.abc import Callable, Sequence

from narrator.content.places import cache_folder
from narrator.core.data import UserError
from narrator.llm.model import ModelError
from narrator.llm.pace import proved_slow
from narrator.llm.process import Machine, free_memory, this_machine
from narrator.llm.settings import LOCAL
from narrator.llm.sources import Source, former_model, light_model, named, strong_model

# Stated here so that the hub hears nothing before the user has agreed.
STRONG = "Qwen3-4B (2.5 GB)"
LIGHT = "SmolLM3-3B (1.9 GB, or 6.2 GB if it has to be converted)"
STRONG_MEMORY, LIGHT_MEMORY = 4.5e9, 3.5e9  # bytes that must be free


def candidates(name: str) -> list[Source]:
    """What the name may stand for, the best first. No network is needed."""
    strong, light, former = strong_model(), light_model(), former_model()
    if name != LOCAL:
        source = named(name)
        return [light if source == light.otherwise else source]
    lighter = [light, former] if former.kept() else [light]
    cramped = free_memory() < STRONG_MEMORY and any(source.kept() for source in lighter)
    return lighter if cramped or proved_slow(strong) else [strong, *lighter]


def agreed(name: str) -> list[Source]:
    """The models to try in turn, from the best one that is here or on its way."""
    sources = candidates(name)
    best = next((n for n, s in enumerate(sources) if s.kept() or s.begun()), len(sources))
    return sources[best:]


def suited() -> list[Source]:
    """What to download for this machine. Raises ModelError where llama.cpp cannot run."""
    strong = strong_model()
    fits = _suits_strong_model(this_machine()) and not proved_slow(strong)
    return [strong, light_model()] if fits else [light_model()]


def described(sources: Sequence[Source]) -> str:
    """`suited` in words, with the size of the download."""
    return f"{STRONG}, or if that cannot be had or is too slow, {LIGHT}" if sources[1:] else LIGHT


def memory_warning() -> str:
    free = free_memory()
    lack = f"It needs {LIGHT_MEMORY / 1e9} GB of memory, and {free / 1e9:.1f} GB is free now."
    return lack if free < LIGHT_MEMORY else ""


def choose(name: str, agree: Callable[[str], bool]) -> list[Source]:
    """The models to try in turn; none when the user declines."""
    if sources := agreed(name):
        return sources
    if name == LOCAL:
        offer = described(sources := suited())
    else:
        this_machine()
        sources = candidates(name)
        offer = _with_size(sources[0])
    question = f"Download {offer} from Hugging Face into {cache_folder()}? You can play meanwhile."
    return sources if agree(question) else []


def offer_successor(agree: Callable[[str], bool]) -> None:
    """Ask those who play on SmolLM2-1.7B, once, whether to fetch the model that replaces it."""
    former = former_model()
    offered = former.folder / "offered"
    if agreed(LOCAL) != [former] or offered.exists():
        return
    wanted = agree(
        f"{LIGHT} follows your ideas far better than {former.name}, which you have, at about half "
        "the speed. Download it? You can play meanwhile, and will not be asked again."
    )
    try:
        if wanted:
            light_model().workshop.mkdir(parents=True, exist_ok=True)
        offered.touch()
    except OSError:
        pass  # a cache that cannot be written could not take the model either


def _suits_strong_model(machine: Machine) -> bool:
    """A guess that saves a download. Its real speed is tried once it is here."""
    quick = machine.accelerated or machine.processors >= 6
    return quick and machine.free_memory >= STRONG_MEMORY


def _with_size(source: Source) -> str:
    from narrator.llm.downloads import plan, size_in_words
    from narrator.llm.hub import Unavailable

    try:
        _, files = plan(source)
        return f"{source.name} ({size_in_words(sum(file.size for file in files))})"
    except Unavailable as error:
        mend = "For a service's model, give --base-url too."
        raise UserError(f"{source.repository} cannot be used: {error}. {mend}") from None
    except ModelError as error:
        raise ModelError(f"{source.name} is not here yet, and {error}") from None
