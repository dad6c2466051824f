"""A game's content and prompts, with a user's folder laid over them."""

from pathlib import Path

from narrator.content.overlay import Layers, toml_files
from narrator.content.reading import data_folder
from narrator.core.data import UserError
from narrator.core.game import Files, Game
from narrator.games.catalog import build_game, known_game


def load_files(game_id: str, folder: Path | None = None) -> Files:
    own = toml_files(folder) if folder else {}
    if folder and not own and not _own_prompts(folder):
        raise UserError(f"{folder} holds no .toml file, and none in a prompts folder.")
    return Layers(toml_files(data_folder("rules") / known_game(game_id)), own)


def load_prompts(game_id: str, folder: Path | None = None) -> Files:
    """The common prompts and the game's own, which have other stems."""
    root = data_folder("prompts")
    return Layers(toml_files(root) | toml_files(root / known_game(game_id)), _own_prompts(folder))


def load_game(game_id: str, folder: Path | None = None) -> Game:
    game = build_game(game_id, load_files(game_id, folder))
    if folder:
        game.check()
    return game


def _own_prompts(folder: Path | None) -> dict[str, Path]:
    return toml_files(folder / "prompts") if folder and (folder / "prompts").is_dir() else {}
