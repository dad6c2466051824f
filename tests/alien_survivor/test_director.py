import pytest

from narrator.core.fiction import Record
from narrator.core.moves import Help, Move, Propose, Refusal, Roll, Say
from narrator.core.playout import play, play_own, settled, simulate
from narrator.core.seats import NARRATOR
from narrator.core.setup import Setup
from narrator.games.alien_survivor.director.pacing import death_due, draw_schedule
from narrator.games.alien_survivor.rules import commands as do
from tests.alien_survivor.bench import Bench, game, one, solo_where, types


def moments(seed, style="steady", **options):
    """Every state of a solo game, with the move that the program makes in it."""
    bench = Bench("solo", seed, **options)
    rules, state = bench.rules, bench.state
    while not state.over:
        move = rules.automatic(state)
        yield state, move
        state, _ = play_own(rules, state, [move] if move else rules.bot(state, style), bench.dice)


def planned(kind, seeds=range(8)):
    return [
        (state, move.command)
        for seed in seeds
        for state, move in moments(seed, length="short")
        if move and isinstance(move.command, kind)
    ]


def decided(state, command, seat=NARRATOR):
    return play(game().rules, state, [Move(seat, command)], Bench().dice)


@pytest.mark.parametrize("style", ["steady", "resourceful"])
@pytest.mark.parametrize(
    ("length", "scenes", "earliest"), [("short", range(10, 17), 7), ("standard", range(20, 31), 12)]
)
def test_a_sample_of_games_keeps_the_pace(style, length, scenes, earliest):
    setups = (Setup(mode="solo", seed=seed, options={"length": length}) for seed in range(10))
    played = [simulate(game().rules, settled(game(), setup), style) for setup in setups]
    assert sum(one["scenes"] in scenes and one["deaths"][0] >= earliest for one in played) >= 9


def test_schemes_do_not_lengthen_a_short_game():
    setups = [Setup(mode="solo", seed=seed, options={"length": "short"}) for seed in range(30)]
    steady, scheming = (
        sum(simulate(game().rules, settled(game(), setup), style)["rolls"] for setup in setups)
        for style in ("steady", "resourceful")
    )
    assert scheming < 1.1 * steady


def test_draw_schedule():
    pace = Bench().state.pace
    schedules = {draw_schedule(seed, pace, 5) for seed in range(100)}
    assert len(schedules) > 20
    assert all(len(s) == 4 and sorted(set(s)) == list(s) for s in schedules)


def test_staging():
    for state, plan in planned(do.PlaceObstacle):
        kind = state.content.kinds[plan.kind]
        assert all(level in kind.difficulty for level in plan.difficulties)
        assert not kind.sides or len(plan.difficulties) in kind.foes
        assert plan.piece not in state.pieces_used
        assert not kind.sides or kind.sides[0] != "alien" or plan.foe in state.terms.species


def test_threat():
    for state, plan in planned(do.Threaten):
        healths = [member.health for member in state.living]
        health = state.crew[plan.character].health
        if death_due(state):
            assert health == min(healths)
        elif plan.why == "strongest":
            assert health == max(healths)


def test_way_out_due():
    offers = planned(do.OfferWayOut)
    assert offers
    assert not any(death_due(s) or s.aboard or not s.obstacle.rolls for s, _ in offers)


def test_recalled_by():
    def recalled(seed):
        bench = Bench("solo", seed, as_="saito")
        bench.do(Record(kind="fact", sort="fear", name="I'm terrified of fire"))
        bench.until(lambda state: state.over or state.scene.number > 12, "steady")
        return sum(getattr(e, "recalls", "") == "I'm terrified of fire" for e in bench.events)

    counts = [recalled(seed) for seed in range(8)]
    assert max(counts) == 1
    assert sum(counts) >= 6


def test_within_budget():
    state, plan = next(p for p in planned(do.PlaceObstacle, [1]) if p[1].kind == "alien-battle")
    for change in ({"kind": "rest"}, {"difficulties": (5,) * 8}):
        assert isinstance(decided(state, plan.model_copy(update=change)), Refusal)
    words = {"place": "Wet\x1b[31m snow", "scene": "It {who}.", "foe": "turret"}
    placed = one(decided(state, plan.model_copy(update=words))[1], "obstacle_placed")
    assert (placed.own.place, placed.own.scene, placed.foes[0].kind) == (
        "Wet snow",
        "It (who).",
        plan.foe,
    )


def test_health_faces_and_pools_are_beyond_every_tool():
    bench = Bench("solo", as_="saito", physical_dice="yes")
    offered = {name for t in bench.rules.tools(bench.state) for name in (*t.options, *t.free)}
    assert offered.isdisjoint({"pool", "faces", "hits", "difficulties"})
    bench.do(Propose(trait="Strongback"), "saito")
    for command in (
        Propose(trait="Strongback", pool=1),
        Roll(),
        Roll(hits=2),
        do.Overrule(what="health", character="saito", value=1),
        do.AddFoes(foe="alien"),
        do.EndObstacle(),
        do.Threaten(character="brace"),
        do.ImposeCondition(character="saito", condition="lost"),
        do.Go(),
    ):
        assert bench.refused(command)


def test_the_player_neither_sets_the_difficulty_nor_commands_the_crew():
    bench = Bench("solo", as_="saito")
    assert "The difficulty here" in bench.refused(Propose(difficulty=1), "saito")
    for command in (Propose(pool=7), do.RevealSecret(), do.Go()):
        assert "Brace decides" in bench.refused(command, "brace")


def crewmate_threatened():
    def reached(state):
        rolling = state.waiting and state.waiting.character != state.player
        return rolling and state.obstacle.threat and not state.obstacle.way_out

    return solo_where(reached, as_="saito")


def test_player_has_a_say():
    bench = crewmate_threatened()
    view = bench.view()
    assert (view.awaiting, view.proposal) == ("choice", None)
    assert [choice.label.split()[0] for choice in view.choices] == ["Help", "Step", "Step", "Leave"]
    assert "Help, step in" in bench.refused(Roll(), "saito")
    assert "saito" in next(e for e in bench.choose("Help") if e.type == "rolled").helpers


def test_free_words_step_in_for_a_threatened_crewmate():
    bench = crewmate_threatened()
    crewmate = bench.state.waiting.character
    bench.do(Propose(trait="Strongback", action="I tackle it"), "saito")
    assert bench.do(Roll(), "saito")[0].instead_of == crewmate


def test_nobody_spends_the_players_pool():
    for state, move in moments(2, "first", length="short"):
        assert not move or move.seat != state.player


def test_crewmate_helps():
    answers = set()
    for seed in range(12):
        bench = Bench("solo", seed, as_="saito")
        bench.do(Propose(), "saito")
        if "markham" not in bench.state.waiting.answered:
            first = types(bench.do(Help(), "markham"))
            assert types(bench.do(Help(), "markham")) in (first, []), "asking again gains nothing"
            answers.add(first[0])
    assert answers == {"helped", "held_back"}


def test_ask_help():
    bench = Bench("solo", as_="saito")
    bench.do(Propose(), "saito")
    while any(choice.label == "Ask for help" for choice in bench.view().choices):
        assert all(event.why for event in bench.choose("Ask for help"))
    assert len(bench.state.waiting.answered) == 4


def test_hand_over():
    def at_a_hurdle(state):
        return state.obstacle and state.obstacle.kind == "obstacle" and state.fate == "playing"

    bench = solo_where(at_a_hurdle, as_="saito")
    bench.do(do.HandOver(to="brace"), "saito")
    assert "brace" in [e.character for e in bench.events[-6:] if e.type == "proposed"]


def test_crewmates_never_choose_the_route_and_sooner_or_later_tell_their_secrets():
    told = 0
    for seed in range(4):
        for state, move in moments(seed):
            assert not (move and isinstance(move.command, do.Go))
            told += bool(move and isinstance(move.command, do.RevealSecret) and not state.dying)
    assert told >= 4


def test_nothing_is_done_before_the_first_scene():
    bench = Bench("solo")
    state = bench.rules.start(bench.setup)
    assert "not begun" in str(decided(state, Say(text="Hello"), state.player))
