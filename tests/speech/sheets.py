from functools import cache

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.playout import run_on
from narrator.core.setup import Setup
from narrator.session.dice_requests import FreshSheets


@cache
def fresh_sheets():
    game = load_game("alien-survivor")
    return FreshSheets(game, game.rules.settle(Setup(mode="dice", seed=1)))


def table_vocabulary():
    game = load_game("alien-survivor")
    setup = game.rules.settle(Setup(mode="table", seed=1, options={"crew": "brace,braugher"}))
    return game.views.vocabulary(run_on(game.rules, game.rules.start(setup), Dice(1))[0])
