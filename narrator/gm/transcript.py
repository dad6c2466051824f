"""The story so far, folded from the save's lines into what a model reads."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from narrator.core.story import Line
from narrator.english.words import stems

_LEADS = {"said": "Player: ", "heading": "== ", "prose": "GM: ", "question": "GM: "}


@dataclass
class Exchange:
    """What the player said or chose, and the prose that answered it."""

    said: str = ""
    told: str = ""
    speaker: str | None = None
    modelled: bool = False


def exchanges(story: Sequence[Line]) -> list[Exchange]:
    found = [Exchange()]
    for line in story:
        if line.kind in ("said", "heading"):
            found.append(Exchange(line.text if line.kind == "said" else ""))
        elif line.kind == "prose" and (line.modelled or not found[-1].modelled):
            last = found[-1]
            last.told = f"{last.told if last.modelled == line.modelled else ''} {line.text}".strip()
            last.speaker, last.modelled = last.speaker or line.speaker, line.modelled
    return [exchange for exchange in found if exchange.told]


def this_scene(story: Sequence[Line]) -> Sequence[Line]:
    start = max((n for n, line in enumerate(story) if line.kind == "heading"), default=0)
    return story[start:]


def whole(story: Sequence[Line], most: int) -> str:
    """The last paragraphs that fit in so many characters."""
    paragraphs: list[str] = []
    for line in story:
        lead = "GM: " if line.modelled else _LEADS.get(line.kind)
        if lead and line.continues and paragraphs:
            paragraphs[-1] += f" {line.text}"
        elif lead:
            paragraphs.append(lead + line.text)
    kept: list[str] = []
    while paragraphs and (most := most - len(paragraphs[-1])) > 0:
        kept.append(paragraphs.pop())
    return "\n".join(reversed(kept))


def relevant(texts: Iterable[str], to: str, most: int) -> list[str]:
    """Those that share most words with it, in their own order. The later wins a tie."""
    wanted, numbered = stems(to), list(enumerate(dict.fromkeys(texts)))
    scored = [(len(stems(text) & wanted), n, text) for n, text in numbered]
    best = sorted((entry for entry in scored if entry[0]), reverse=True)[:most]
    return [text for _, _, text in sorted(best, key=lambda entry: entry[1])]
