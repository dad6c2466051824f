"""A game on the test bench, with dice that show what a test needs."""

from functools import cache

from narrator.content.loader import load_game
from narrator.core.dice import Dice
from narrator.core.moves import Help, Move, Propose, Refusal, Roll
from narrator.core.playout import play, play_own, run_on, settled
from narrator.core.seats import NARRATOR
from narrator.core.setup import Setup
from narrator.games.alien_survivor.rules import commands as do

CREW = "brace,braugher,costich,markham,saito"


@cache
def game():
    return load_game("alien-survivor")


class Bench:
    """A table by default, where a test is the narrator and enters the hits."""

    def __init__(self, mode="table", seed=1, of=None, **options):
        self.game, self.dice = of or game(), Dice(seed)
        self.rules = self.game.rules
        options = {key.strip("_").replace("_", "-"): value for key, value in options.items()}
        options = {"crew": CREW} | options if mode == "table" else options
        self.setup = settled(self.game, Setup(mode=mode, seed=seed, options=options))
        self.state, self.events = run_on(self.rules, self.rules.start(self.setup), self.dice)

    def __getitem__(self, seat):
        return self.state.crew[seat]

    def play(self, moves):
        self.state, events = play_own(self.rules, self.state, moves, self.dice)
        self.state, more = run_on(self.rules, self.state, self.dice)
        self.events += events + more
        return events + more

    def do(self, command, seat=NARRATOR):
        return self.play([Move(seat, command)])

    def refused(self, command, seat=NARRATOR):
        refusal = play(self.rules, self.state, [Move(seat, command)], self.dice)
        assert isinstance(refusal, Refusal)
        return str(refusal)

    def roll(self, seat, hits, helpers=(), **request):
        """With enough of the pool for those hits, which is given back."""
        pool = self[seat].pool
        self.do(Propose(**{"pool": max(0, hits - 1)} | request), seat)
        for helper in helpers:
            self.do(Help(), helper)
        events = self.do(Roll(hits=hits), seat)
        if (
            self[seat].pool != pool
            and "pool" not in request
            and not (self.state.over or self.state.dying or self.state.duel)
        ):
            self.play([Move(NARRATOR, do.Overrule(what="pool", character=seat, value=pool))])
        return events

    def foes(self, *difficulties, foe="alien"):
        for difficulty in difficulties:
            self.do(do.AddFoes(foe=foe, difficulty=difficulty))

    def place(self, kind, *difficulties):
        return self.do(do.PlaceObstacle(kind=kind, difficulties=difficulties))

    def health(self, **values):
        for seat, value in values.items():
            self.do(do.Overrule(what="health", character=seat, value=value))

    def condition(self, seat, condition, **more):
        return self.do(do.ImposeCondition(character=seat, condition=condition, **more))

    def view(self, seat=None):
        return self.game.views.view(self.state, seat or self.rules.host(self.state))

    def choose(self, words):
        return self.play(next(c for c in self.view().choices if words in c.label).moves)

    def until(self, reached, style="first"):
        while not reached(self.state):
            assert not self.state.over, "The game never got there."
            self.play(self.rules.bot(self.state, style))
        return self


def solo_where(reached, style="first", **options):
    """The first seeded game that gets there."""
    for seed in range(200):
        bench = Bench("solo", seed, **options)
        if not bench.until(lambda state: state.over or reached(state), style).state.over:
            return bench
    raise AssertionError("No game got there.")


def types(events):
    return [event.type for event in events]


def one(events, kind):
    [found] = [event for event in events if event.type == kind]
    return found
