"""A game in progress, with dice that a test can load."""

from functools import cache

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.moves import Move, Propose, Refusal, Roll
from narrator.core.playout import play, run_on, settled
from narrator.core.setup import Setup
from narrator.core.story import Run


@cache
def villain_game():
    return load_game("recurring-villain")


class Loaded:
    """Throws by the number of sixes, the hero's and then the foe's. Other dice show 0."""

    def __init__(self, *sixes):
        self.sixes = list(sixes)

    def roll(self, key, count):
        sixes = self.sixes.pop(0)
        assert sixes <= count
        return (6,) * sixes + (0,) * (count - sixes)


class Playing:
    def __init__(self, mode="table", seed=1, game=None, **options):
        self.game = game or villain_game()
        options = {key.replace("_", "-"): value for key, value in options.items()}
        self.setup = settled(self.game, Setup(mode=mode, seed=seed, options=options))
        self.dice = Dice(seed)
        self.before = self.game.rules.start(self.setup)
        self.state, self.events = run_on(self.game.rules, self.before, self.dice)
        self.log = list(self.events)

    def __getitem__(self, who):
        return self.state.fighters[who]

    def set(self, who, **values):
        self.state = self.state.with_fighters(self[who].but(**values))

    def play(self, moves, dice=None):
        """The refusal, if there is one."""
        played = play(self.game.rules, self.state, moves, dice or self.dice)
        if isinstance(played, Refusal):
            return played
        self.before = self.state
        self.state, more = run_on(self.game.rules, played[0], self.dice)
        self.events = played[1] + more
        self.log += self.events
        return None

    def do(self, seat, *commands, dice=None):
        return self.play([Move(seat, command) for command in commands], dice)

    def contest(self, *sixes, hero="mara", **request):
        assert self.do(hero, Propose(**request), Roll(), dice=Loaded(*sixes)) is None
        return self.last("rolled")

    def last(self, kind):
        return [event for event in self.log if event.type == kind][-1]

    def view(self, seat=None):
        return self.game.views.view(self.state, seat or self.game.rules.host(self.state))

    def choose(self, number=1):
        assert self.play(self.view().choices[number - 1].moves) is None

    def lines(self, take=0):
        return self.game.story.lines(Run(self.before, self.events, take=take))

    def closing(self, take=0):
        return self.game.story.closing(Run(self.before, self.events, take=take))

    def turns(self, most=600):
        """Answers 1 until the game ends, stopping after each turn."""
        for _ in range(most):
            yield self
            if self.state.ending:
                return
            self.choose()
        raise AssertionError("The game did not end.")
