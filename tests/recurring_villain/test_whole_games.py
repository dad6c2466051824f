"""Whole games, with hostile commands from every seat."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from narrator.core.fiction import Record
from narrator.core.moves import Cancel, Help, Propose, Refusal, Roll, Say
from narrator.core.playout import play, simulate
from narrator.games.recurring_villain.rules import commands as c
from tests.recurring_villain.playing import Playing

SEATS = ("mara", "quill", "narrator", "table", "villain", "nobody")
seats = st.sampled_from(SEATS)
names = st.sampled_from(("mara", "quill", "villain", "moths", "cuckoo", "constable", "{x}", ""))
traits = st.sampled_from(("Grapnel", "shadows", "Revolver", "Umbrella", "Pendulum", "Beak", "?"))
numbers = st.integers(-1, 8)
words = st.sampled_from(("", "I run", "{hero} \x1b[31m", "\x00"))


def maybe(strategy):
    return st.none() | strategy


commands = st.one_of(
    st.builds(
        Propose,
        trait=maybe(traits),
        foe=maybe(names),
        stance=maybe(st.sampled_from(("attack", "defend", "dance"))),
        action=words,
    ),
    st.builds(Propose, pool=numbers, difficulty=maybe(numbers)),
    st.builds(Roll, faces=maybe(st.lists(numbers, max_size=5).map(tuple)), hits=maybe(numbers)),
    st.sampled_from((Roll(), Cancel(), Help(), c.Resolve(), c.NextRound(), c.EndScene())),
    st.builds(Say, text=words, to=maybe(names)),
    st.builds(Record, kind=st.just("person"), name=words),
    st.builds(
        c.Buy,
        trait=traits,
        pay=st.sampled_from(("offense", "defense")),
        ranks=numbers,
        who=maybe(names),
    ),
    st.builds(c.Threaten, foe=names, hero=names, trait=maybe(traits)),
    st.builds(
        c.OpenScene,
        place=maybe(st.sampled_from(("opera", "clock", "tavern"))),
        villain=maybe(st.booleans()),
        minions=maybe(numbers),
    ),
    st.builds(
        c.Overrule,
        who=names,
        what=traits | st.sampled_from(("wounds", "Wounds", "offense", "defense")),
        value=numbers,
    ),
)


class HostileTable(RuleBasedStateMachine):
    game = None

    @initialize(
        mode=st.sampled_from(("solo", "table")),
        seed=st.integers(0, 10**6),
        crew=st.sampled_from(("mara", "mara,quill")),
        variant=st.sampled_from(("printed", "quick")),
        physical=st.sampled_from(("no", "yes")),
    )
    def begin(self, mode, seed, crew, variant, physical):
        self.game = Playing(mode, seed, crew=crew, variant=variant, physical_dice=physical)

    @rule(attempts=st.lists(st.tuples(seats, commands), min_size=1, max_size=8))
    def anyone_tries_anything(self, attempts):
        for seat, command in attempts:
            before = repr(self.game.state)
            if refusal := self.game.do(seat, command):
                assert refusal.reason
                assert repr(self.game.state) == before
            else:
                assert seat in ("mara", "quill", "narrator")
                self.everything_can_be_shown()

    @rule(picks=st.lists(st.integers(0, 9), min_size=1, max_size=5))
    def the_host_chooses(self, picks):
        for pick in picks:
            if choices := self.game.view().choices:
                self.game.choose(pick % len(choices) + 1)

    @invariant()
    def values_stay_in_range(self):
        for fighter in self.game.state.fighters.values():
            assert 1 <= fighter.offense <= 6 and 1 <= fighter.defense <= 6
            assert 0 <= fighter.wounds <= 7
            assert all(0 <= trait.rank <= 6 for trait in fighter.traits)
        assert 0 <= self.game.state.round <= 12

    @invariant()
    def some_move_is_legal_and_so_is_every_one_offered(self):
        game = self.game
        assert game.view().choices or game.state.ending
        for seat in SEATS:
            for choice in game.view(seat).choices:
                played = play(game.game.rules, game.state, choice.moves, game.dice)
                assert not isinstance(played, Refusal), choice.label
                assert seat == "narrator" or {move.seat for move in choice.moves} == {seat}

    def everything_can_be_shown(self):
        game, state = self.game.game, self.game.state
        assert all(line.text for line in self.game.lines())
        assert all(line.text for line in self.game.closing())
        assert game.story.recap(state, "mara")
        assert game.story.situation(state).now
        assert next(game.aids.cards(None, "", 1, state)).text
        assert game.aids.advice(state) or state.ending

    def teardown(self):
        if self.game is None:
            return
        for _ in self.game.turns():
            self.values_stay_in_range()
        rules = self.game.game.rules
        replayed = rules.start(self.game.setup)
        for event in self.game.log:
            saved = event.model_dump_json()
            replayed = rules.apply(replayed, rules.events[event.type].model_validate_json(saved))
        assert replayed == self.game.state


TestHostileTable = HostileTable.TestCase
TestHostileTable.settings = settings(max_examples=30, stateful_step_count=20)


@pytest.mark.parametrize("variant", ["printed", "quick"])
@pytest.mark.parametrize("style", ["sensible", "minions-first", "thrifty"])
def test_bots_finish(variant, style):
    game = Playing("solo", variant=variant)
    assert simulate(game.game.rules, game.setup, style)["over"]


def test_as_printed_a_hero_who_never_buys_cannot_win():
    game = Playing("solo")
    assert simulate(game.game.rules, game.setup, "thrifty")["ending"] == "defeat"


def test_resolving_a_round_spends_none_of_a_players_points():
    game = Playing(crew="mara,quill,tilly")
    game.do("narrator", c.Resolve())
    assert [e.character for e in game.events if e.type == "rolled"] == ["mara", "quill", "tilly"]
    assert (game.state.round, [hero.ranks for hero in game.state.heroes]) == (2, [0, 0, 0])


def test_the_player_takes_over_a_companion():
    game = Playing("solo", crew="mara,quill")
    game.set("mara", wounds=7, present=False)
    assert game.view().seat == "quill"
