"""A game's content and prompts, with a user's folder laid over them."""

from dataclasses import dataclass
from pathlib import Path

from narrator.content.overlay import Layers, read_folder, toml_files
from narrator.content.reading import data_folder
from narrator.core.data import UserError
from narrator.core.game import Files, Game
from narrator.games.catalog import build_game, known_game


@dataclass(frozen=True)
class Content:
    game: Game
    files: Files
    own_prompts: Files  # kept apart, so that a save follows later built-in prompts


def load_content(game_id: str, folder: Path | None = None) -> Content:
    built_in = toml_files(data_folder("rules") / known_game(game_id))
    own = read_folder(folder, built_in) if folder else {}
    has_prompts = folder and (folder / "prompts").is_dir()
    prompts = (
        read_folder(folder / "prompts", _prompt_files(game_id)) if folder and has_prompts else {}
    )
    if folder and not (own or prompts):
        raise UserError(f"{folder} holds no .toml file, and none in a prompts folder.")
    files = Layers(built_in, own)
    game = build_game(game_id, files)
    if folder:
        game.check()
    return Content(game, files, prompts)


def load_files(game_id: str, folder: Path | None = None) -> Files:
    return load_content(game_id, folder).files


def load_game(game_id: str, folder: Path | None = None) -> Game:
    return load_content(game_id, folder).game


def load_prompts(game_id: str, own: Files | None = None) -> Files:
    return Layers(_prompt_files(game_id), own or {})


def _prompt_files(game_id: str) -> dict[str, Path]:
    """The common prompts and the game's own, which have other stems."""
    root = data_folder("prompts")
    return toml_files(root) | toml_files(root / known_game(game_id))
