"""The games by id."""

from importlib import import_module

from narrator.core.data import UserError
from narrator.core.game import Files, Game
from narrator.core.mistakes import nearest

PITCHES = {
    "alien-survivor": "A crew runs for the last ship off a frozen colony. Only one gets out alive.",
    "recurring-villain": "A pulp duel with a villain who gets away, and comes back stronger.",
}
GAMES = tuple(PITCHES)
DEFAULT_GAME = GAMES[0]


def known_game(name: str) -> str:
    game_id = name.strip().lower().replace("_", "-").replace(" ", "-")
    if game_id not in GAMES:
        raise UserError(f'There is no game called "{name}". {nearest(game_id, GAMES)}')
    return game_id


def build_game(game_id: str, files: Files) -> Game:
    module = import_module(f"narrator.games.{known_game(game_id).replace('-', '_')}.game")
    game: Game = module.build(files)
    return game
