"""The offer to go on with a game that was left unfinished."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

from narrator.core.setup import Mode, Option, Question
from narrator.saves.shelf import Shelved, shelved

AT_A_TIME = 5
NEW, OLDER = "new", "older"


def unfinished(mode: Mode, game: str | None) -> Iterator[Shelved]:
    """Newest first, however many finished games have come since."""
    return (s for s in shelved() if s.mode == mode and not s.over and game in (None, s.game))


def pick_unfinished(saves: Iterable[Shelved], ask: Callable[[Question], str]) -> Path | None:
    """None for a new game."""
    rest = iter(saves)
    page = list(islice(rest, AT_A_TIME))
    while page:
        older = list(islice(rest, AT_A_TIME))
        options = (
            *map(_option, page),
            Option(NEW, "New game"),
            *([Option(OLDER, "Older games")] if older else []),
        )
        answer = ask(Question("resume", "Welcome back.", options[0].value, options))
        if answer != OLDER:
            return None if answer == NEW else Path(answer)
        page = older
    return None


def _option(save: Shelved) -> Option:
    pitch = ", ".join(filter(None, (save.status, f"{save.played:%d %b %H:%M}")))
    return Option(str(save.path), f"Resume {save.path.stem}", pitch)
