"""Mistakes in the prose that its shapes cannot catch: placeholders, and ids that name nothing."""

from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel

from narrator.core.mistakes import Key, Mistake, nearest
from narrator.games.alien_survivor.content import Content
from narrator.games.alien_survivor.prose.shapes import Prose
from narrator.games.alien_survivor.prose.templates import fault
from narrator.games.alien_survivor.rules.ideas import AIMS

# What [anyone] and [any_foe] must hold, as all others fall back on them.
_VOICE_NEEDS = ("manner", "death", "escape", "mourns", "bullets")
_FOE_NEEDS = ("arrives", "weakened", "beaten", "grazes", "wounds", "mauls", "kills")
_BUILT_IN_TOPICS = (
    "question",
    "other",
    "cold",
    "confided",
    "revealed",
    "advice",
    "crewmate",
    "unhurt",
)


def texts(key: Key, value: Any) -> Iterator[tuple[Key, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, BaseModel | dict):
        for name, inner in dict(value).items():
            yield from texts((*key, name), inner)
    elif isinstance(value, tuple):
        for place, inner in enumerate(value):
            yield from texts((*key, place), inner)


def bad_templates(key: Key, value: Any) -> Iterator[Mistake]:
    for where, text in texts(key, value):
        if mend := fault(text):
            yield Mistake(where, mend)


def dangling(key: Key, used: Iterable[str], known: Collection[str], what: str) -> Iterator[Mistake]:
    for name in used:
        if name not in known:
            yield Mistake((*key, name), f"there is no such {what}. {nearest(name, known)}")


def misspelt(
    key: Key, used: Collection[str], known: Collection[str], what: str
) -> Iterator[Mistake]:
    """A new setting leaves built-in prose with no owner, which is harmless. A near miss is not."""
    wanting = [name for name in known if name not in used]
    slips = [
        name for name in used if name not in known and get_close_matches(name, wanting, 1, 0.7)
    ]
    return dangling(key, slips, wanting, what)


def prose_mistakes(prose: Prose, content: Content) -> Iterator[Mistake]:
    telling = prose.telling
    files = {
        "telling": telling,
        "story": prose.setting,
        "voices": prose.voices,
        "bestiary": prose.bestiary,
        "attempts": prose.attempts,
        "ideas": prose.ideas,
    }
    for stem, written in files.items():
        yield from bad_templates((stem,), written)
    for piece_id, piece in content.pieces.items():
        for name in ("scene", "question", "passed", "failed"):
            yield from bad_templates(("obstacles", piece_id, name), getattr(piece, name))
    yield from misspelt(("voices",), prose.voices, content.characters, "character")
    yield from misspelt(("bestiary",), prose.bestiary, content.foes, "foe")
    yield from misspelt(
        ("story", "finds"), prose.setting.finds, content.truth, "stage of the truth"
    )
    yield from misspelt(("telling", "cleared"), telling.cleared, content.conditions, "condition")
    for name, attempt in prose.attempts.items():
        key = ("attempts", name, "approaches")
        yield from misspelt(key, attempt.approaches, content.approaches, "approach")
    yield from dangling(("ideas", "aims"), prose.ideas.aims, AIMS, "aim")
    topics = (*telling.topics, *_BUILT_IN_TOPICS)
    for seat, voice in prose.voices.items():
        yield from dangling(("voices", seat, "replies"), voice.replies, topics, "topic")
    yield from _missing_fallbacks(prose)


def _missing_fallbacks(prose: Prose) -> Iterator[Mistake]:
    anyone, any_foe = prose.telling.anyone, prose.telling.any_foe
    held: dict[Key, object] = {
        **{("anyone", name): getattr(anyone, name) for name in _VOICE_NEEDS},
        **{("any_foe", name): getattr(any_foe, name) for name in _FOE_NEEDS},
        ("anyone", "replies", "other"): anyone.replies.get("other"),
        ("anyone", "bullets", 0, "scenes"): anyone.bullet(0).scenes,
    }
    for key, value in held.items():
        if not value:
            yield Mistake(("telling", *key), "others fall back on this key. Add it.")
