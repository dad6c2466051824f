"""A game's content and prompts, with a user's folder laid over them."""

from collections import ChainMap
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from narrator.content.folder import Folder, entries, toml_files
from narrator.content.migrations import (
    RETIRED_CONTENT,
    RETIRED_PROMPTS,
    RETIRED_STEMS,
    retired_in,
    without,
)
from narrator.content.overlay import Layers, overlaid
from narrator.content.text_files import data_folder
from narrator.core.data import UserError
from narrator.core.game import Files, Game
from narrator.core.mistakes import ContentMistakes
from narrator.games.catalog import GAMES, build_game, known_game

PLAIN = "_standalone"  # beside a game's files: what a scenario of its own has in their place


@dataclass(frozen=True)
class Content:
    game: Game
    files: Files
    own_prompts: Files  # kept apart, so that a save follows later built-in prompts
    retired: tuple[str, ...] = ()  # what the user's folder holds to no effect


def load_content(
    game_id: str,
    folder: Path | None = None,
    check_prompts: Callable[[Content], object] = lambda _: None,
) -> Content:
    """Raises ContentMistakes, with all that is wrong in the folder."""
    if folder is None:
        return _content(game_id, {})
    inner = next((p for p in entries(folder) if p.name.lower() == "prompts" and p.is_dir()), None)
    rules = _checked(game_id, folder, inner)
    content, parts = _content(game_id, rules.files), [rules]
    if inner:
        prompts = Folder(inner, [*_prompt_files(game_id), *RETIRED_STEMS])
        prompts.check(lambda own: check_prompts(replace(content, own_prompts=own)))
        content, parts = replace(content, own_prompts=prompts.files), [rules, prompts]
    if problems := [problem for part in parts for problem in part.problems]:
        if rules.problems and (other := _game_for(folder, inner, game_id)):
            problems.append(f"{folder} is sound as content for the other game: add --game {other}")
        raise ContentMistakes([m for part in parts for m in part.mistakes], "\n".join(problems))
    if not any(part.files for part in parts):
        raise UserError(f"{folder} holds no .toml file, and none in a prompts folder.")
    return replace(content, retired=retired_in(rules.files, content.own_prompts))


def load_files(game_id: str, folder: Path | None = None) -> Files:
    return load_content(game_id, folder).files


def load_game(game_id: str, folder: Path | None = None) -> Game:
    return load_content(game_id, folder).game


def saved_game(game_id: str, saved: Files) -> Game:
    """The game of a save. A file that its release did not have is today's."""
    built_in = Layers(_rule_files(game_id), {})
    files = without(saved, RETIRED_CONTENT)
    # What people may say is no part of what happened, so an old game learns today's phrases.
    files["phrases"] = overlaid(built_in["phrases"], files.get("phrases", {}))
    return build_game(game_id, ChainMap(files, built_in))  # type: ignore[arg-type]


def load_prompts(game_id: str, own: Files | None = None) -> Files:
    return Layers(_prompt_files(game_id), without(own or {}, RETIRED_PROMPTS))


def _content(game_id: str, own: Files) -> Content:
    story = {key.lower(): value for key, value in own.get("story", {}).items()}
    plain = _rule_files(game_id, PLAIN) if story.get("standalone") is True else {}
    files = Layers(_rule_files(game_id), without(own, RETIRED_CONTENT), plain)
    return Content(build_game(game_id, files), files, {})


def _checked(game_id: str, folder: Path, inner: Path | None) -> Folder:
    rules = Folder(folder, _rule_files(game_id), inner)
    rules.check(lambda own: _content(game_id, own).game.check() if own else None)
    return rules


def _game_for(folder: Path, inner: Path | None, tried: str) -> str | None:
    others = (game_id for game_id in GAMES if game_id != known_game(tried))
    return next((other for other in others if not _checked(other, folder, inner).problems), None)


def _rule_files(game_id: str, inner: str = "") -> dict[str, Path]:
    """The game's own files, and those that both games read, which have other stems."""
    root = data_folder("rules")
    folders = [root / known_game(game_id) / inner, *[root] * (not inner)]
    return {path.stem: path for each in folders if each.is_dir() for path in toml_files(each)}


def _prompt_files(game_id: str) -> dict[str, Path]:
    """The common prompts and the game's own, which have other stems."""
    root = data_folder("prompts")
    return {path.stem: path for path in toml_files(root) + toml_files(root / known_game(game_id))}
