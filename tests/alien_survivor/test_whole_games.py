"""What holds at every moment of any game, whatever any seat tries."""

import json
from typing import Literal, get_args, get_origin

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from pydantic import ValidationError

from narrator.core.moves import Move, Refusal
from narrator.core.playout import play, simulate
from narrator.core.seats import NARRATOR, TABLE
from narrator.games.alien_survivor.rules.commands import Go, Overrule
from tests.alien_survivor.bench import Bench, game

CONTENT = Bench().state.content
PEOPLE = list(CONTENT.characters)
TRAITS = [name for sheet in CONTENT.characters.values() for name in sheet.traits]
TAGS = [
    g for s in CONTENT.characters.values() for t in s.traits.values() for g in t.tags + t.locked
]
FOES = [*CONTENT.foes, "alien-2", "serpent-2", *PEOPLE[:1]]
WORDS = {
    **dict.fromkeys(["character", "to", "of", "target", "carrier", "partner", "favour"], PEOPLE),
    "characters": [PEOPLE[:1], PEOPLE[1:3]],
    "trait": TRAITS,
    "tag": TAGS,
    "tags": [[tag] for tag in TAGS],
    "foe": FOES,
    "kind": [*CONTENT.kinds, "fear"],
    "piece": list(CONTENT.pieces)[::9],
    "condition": list(CONTENT.conditions),
    "stance": ["side", "direct", "talk", "dash", "far", "fight"],
    "direction": ["north", "east", "south", "west"],
    "difficulties": [[2], [5, 5], [9]],
    "faces": [[2], [1, 6], []],
}
JUNK = [-1, 0, 1, 2, 3, 5, 99, True, False, "{x}\x1b[2J", "I fear my kids", ""]


def any_command(chance):
    kind = chance.choice(list(game().rules.commands.values()))
    for _ in range(30):
        fields = {}
        for name, field in kind.model_fields.items():
            if name != "type" and (field.is_required() or chance.random() < 0.3):
                literal = get_origin(field.annotation) is Literal
                values = get_args(field.annotation) if literal else WORDS.get(name, JUNK)
                fields[name] = chance.choice(values if chance.random() < 0.9 else JUNK)
        try:
            return kind(**fields)
        except ValidationError:
            continue
    return Go()


class Watched(Bench):
    """Checks each move as it is played."""

    def attempt(self, move):
        before, frozen = self.state, repr(self.state)
        outcome = play(self.rules, before, [move], self.dice)
        assert repr(before) == frozen, "deciding changed the state"
        if isinstance(outcome, Refusal):
            assert outcome.reason
        else:
            self.play([move])

    def play(self, moves):
        before = self.state
        events = super().play(moves)
        overruled = any(isinstance(move.command, Overrule) for move in moves)
        for seat, was in before.crew.items():
            assert overruled or self[seat].health <= was.health
        assert all(0 <= m.pool <= 7 and m.health >= 0 for m in self.state.crew.values())
        return events

    def check_views(self):
        state = self.state
        for seat in (*state.crew, NARRATOR, TABLE):
            view = self.view(seat)
            shown = repr((view.sheet, view.choices, view.panels, view.characters, view.proposal))
            for owner, secret in CONTENT.secrets.items():
                if owner != seat and not (owner in state.crew and self[owner].revealed):
                    assert secret.text[:40] not in shown
                    assert secret.told[:40] not in shown
            if seat != "brace" and "cyborg" in state.hidden_facts:
                assert "Detonate" not in shown
            for choice in view.choices:
                outcome = play(self.rules, state, choice.moves, self.dice)
                assert not isinstance(outcome, Refusal), (seat, choice.label, outcome)
        assert self.view().choices or state.over
        self.game.views.vocabulary(state)

    def check_replay(self):
        state = self.rules.start(self.setup)
        for event in self.events:
            saved = json.loads(json.dumps(event.model_dump(mode="json")))
            state = self.rules.apply(state, self.rules.events[saved["type"]].model_validate(saved))
        assert state == self.state

    def finish(self):
        for _ in range(1500):
            if self.state.over:
                return
            self.play(self.view().choices[0].moves)
        raise AssertionError("Always choosing 1 did not end the game.")


class AnyGame(RuleBasedStateMachine):
    @initialize(
        mode=st.sampled_from(["solo", "solo", "table"]),
        seed=st.integers(0, 10**6),
        crew=st.lists(st.sampled_from(PEOPLE), min_size=2, max_size=6, unique=True),
        switches=st.fixed_dictionaries(
            {k: st.sampled_from(["yes", "no"]) for k in ("secrets", "pvp")}
        ),
    )
    def begin(self, mode, seed, crew, switches):
        self.bench = Watched(mode, seed, crew=",".join(crew), length="short", **switches)

    @rule(chance=st.randoms(use_true_random=True))
    def take_some_choices(self, chance):
        for _ in range(6):
            if choices := self.bench.view().choices:
                self.bench.play(chance.choice(choices).moves)

    @rule(chance=st.randoms(use_true_random=True))
    def try_anything_from_any_seat(self, chance):
        host = self.bench.rules.host(self.bench.state)
        for _ in range(15):
            seat = chance.choice([host, host, host, NARRATOR, TABLE, "nobody", *PEOPLE])
            self.bench.attempt(Move(seat, any_command(chance)))

    @invariant()
    def views_keep_secrets_and_offer_legal_moves(self):
        self.bench.check_views()

    def teardown(self):
        if not hasattr(self, "bench"):
            return
        if self.bench.state.solo:
            self.bench.finish()
        if self.bench.state.over:
            assert len(self.bench.state.living) == 1 or self.bench.state.terms.pvp
        self.bench.check_replay()


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=20, stateful_step_count=25)


@pytest.mark.parametrize("style", game().rules.styles)
def test_every_bot_finishes_with_one_survivor(style):
    for size in range(2, 7):
        setup = Bench("solo", size, crew=",".join(PEOPLE[:size]), length="short").setup
        result = simulate(game().rules, setup, style)
        assert len(result["survivors"]) == 1
        assert len(result["deaths"]) >= size - 1
        assert result == simulate(game().rules, setup, style)


def test_the_state_stops_growing():
    bench = Bench()
    for step in range(200):
        bench.do(Go(direction=("north", "south")[step % 2]))
    assert len(bench.state.squares) < 20
