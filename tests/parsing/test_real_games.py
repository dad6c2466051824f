"""Whatever is read from a line, each game's rules must accept."""

import pytest

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.moves import Move, Refusal
from narrator.core.playout import play, play_own, run_on
from narrator.core.setup import Setup
from narrator.games.catalog import GAMES
from narrator.parsing.intents import read_line

LINES = (
    "I shoot the second one",
    "I hide behind a crate and keep still",
    "I kill it and we all fly home",
    "let's get moving",
    "I hold back",
)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_reading_in_a_whole_game_is_legal(game_id):
    game, dice = load_game(game_id), Dice(3)
    rules = game.rules
    state, _ = run_on(rules, rules.start(rules.settle(Setup(mode="solo", seed=3))), dice)
    played = 0
    while rules.result(state) is None:
        view = game.views.view(state, rules.host(state))
        text = LINES[played % len(LINES)]
        reading = read_line(text, view, game.views.vocabulary(state))
        moves = view.choices[reading.choice - 1].moves if reading.choice else ()
        moves = [Move(view.seat, reading.propose)] if reading.propose else moves
        assert not isinstance(result := play(rules, state, moves, dice), Refusal), (text, result)
        state, _ = play_own(rules, state, view.choices[0].moves, dice)
        state, _ = run_on(rules, state, dice)
        played += 1
    assert played > len(LINES)
