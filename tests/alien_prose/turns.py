"""Whole games, played by picking choices, with all that the story says of each turn."""

from dataclasses import dataclass
from functools import cache
from random import Random

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.moves import Ask, Move, Say
from narrator.core.playout import play_own, run_on
from narrator.core.setup import Setup
from narrator.core.story import Run

GAME = load_game("alien-survivor")
SEATS = ("brace", "braugher", "costich", "markham", "saito", "johanesson")


@dataclass
class Turn:
    before: object
    events: list
    after: object
    lines: list
    closing: list
    earlier: tuple = ()

    def run(self, take=0):
        return Run(self.before, self.events, self.earlier, take)

    @property
    def public(self):
        return [line.text for line in (*self.lines, *self.closing) if not line.audience]


def started(seed=1, mode="solo", game=GAME, **options):
    return game.rules.start(game.rules.settle(Setup(mode=mode, seed=seed, options=options)))


# What led to each state that these helpers have made, as a save would know it.
HISTORY = {}


def turn(state, moves=(), game=GAME):
    dice = Dice(state.terms.seed)
    after, events = play_own(game.rules, state, moves, dice)
    after, more = run_on(game.rules, after, dice)
    events += more
    earlier = HISTORY.get(id(state), (state, ()))[1]
    HISTORY[id(after)] = after, (*earlier, *events)
    run = Run(state, events, earlier)
    return Turn(state, events, after, game.story.lines(run), game.story.closing(run), earlier)


def act(state, command, seat=None):
    return turn(state, [Move(seat or state.player, command)])


def answer(state, question):
    return " ".join(line.text for line in act(state, Ask(text=question)).lines)


def saying(state, text):
    """With what the written game master remembers of it."""
    said = GAME.story.read_into(state, state.player, Say(text=text))
    return turn(state, [Move(state.player, command) for command in said]).after


def played(state, wander=0.0, game=GAME):
    """`wander` is how often a choice other than the first is taken."""
    chance, turns = Random(state.terms.seed), [turn(state, game=game)]
    while not (state := turns[-1].after).over:
        choices = game.views.view(state, game.rules.host(state)).choices
        choice = chance.choice(choices) if chance.random() < wander else choices[0]
        turns.append(turn(state, choice.moves, game))
    return turns


@cache
def whole_game(seed):
    """Standard games from every seat; the odd seeds wander, and some allow PvP."""
    options = {"as": SEATS[seed % len(SEATS)], "length": "standard"}
    if seed % 4 == 3:
        options["pvp"] = "yes"
    return played(started(seed, **options), wander=0.25 * (seed % 2))
