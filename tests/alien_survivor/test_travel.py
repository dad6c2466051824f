from itertools import pairwise, product
from statistics import median

import pytest

from narrator.core.moves import Roll
from narrator.core.seats import NARRATOR, TABLE
from narrator.games.alien_survivor.director.squares import kind_for
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.travel import landing
from narrator.games.alien_survivor.rules.zone import distance, draw_zone
from tests.alien_survivor.bench import Bench, one, types


def walked_to(ground):
    for seed in range(50):
        bench = Bench(seed=seed)
        while not bench.state.aboard:
            bench.do(do.Go())
            if bench.state.scene.ground == ground:
                return bench
    raise AssertionError(ground)


@pytest.mark.parametrize("moves", [6, 10, 22, 30])
def test_draw_zone(moves):
    for seed in range(60):
        zone = draw_zone(seed, moves)
        grounds = [zone.ground((x, y)) for x in range(zone.width) for y in range(zone.height)]
        assert distance(zone.compound, zone.starport) == moves
        assert zone.lab[0] > zone.compound[0]
        assert zone.lab[1] < zone.compound[1]
        assert {"compound", "lab", "ship", "thoroughfare", "streets"} <= set(grounds)
        assert "warren" in grounds or moves < 10


def test_go():
    bench = Bench()
    x, y = bench.state.spot
    bench.do(do.Go(direction="west"))
    assert (bench.state.spot, bench.state.scene.number) == ((x - 1, y), 2)
    assert "wall" in bench.refused(do.Go(direction="west"))
    assert "1 at a time" in bench.refused(do.Go(direction="east", squares=2))
    assert one(bench.do(do.Go(direction="east")), "scene_opened").revisit


def test_a_player_cannot_walk_away_from_an_obstacle():
    bench = Bench()
    bench.foes(3)
    assert bench.refused(do.Go(), "saito")
    bench.place("obstacle")
    assert bench.refused(do.Go(), "saito")


def test_a_square_never_changes_once_filled():
    for seed in range(6):
        bench, kinds = Bench("solo", seed, length="short"), {}
        while not bench.state.over:
            bench.play(bench.rules.bot(bench.state, "random"))
            for spot, square in bench.state.squares.items():
                assert square.kind is None or kinds.setdefault(spot, square.kind) == square.kind


def test_rest_areas_show():
    bench = Bench()
    while not (seen := [e for e in bench.do(do.Go()) if getattr(e, "kind", "") == "rest"]):
        assert bench.state.scene.number < 7
    assert distance(seen[0].spot, bench.state.spot) == 1


def test_thoroughfares_show():
    bench = walked_to("thoroughfare")
    zone, seen = bench.state.terms.zone, [e for e in bench.events if e.type == "square_sighted"]
    ahead = [sight.spot for sight in seen if sight.by == "thoroughfare"]
    assert max(distance(spot, bench.state.spot) for spot in ahead) == 2
    assert {zone.ground(spot) for spot in ahead} == {"thoroughfare"}


def test_scout():
    bench = Bench()
    bench.do(do.Scout(direction="south"), "saito")
    assert "square_sighted" not in types(bench.roll("saito", 1))
    assert bench["saito"].health == 9
    assert "already" in bench.refused(do.Scout(), "saito")


def test_scouting_can_fail_without_a_map():
    bench = Bench(map="no")
    bench.do(do.Scout(), "saito")
    assert one(bench.roll("saito", 1), "obstacle_ended").how == "failed"


def test_scouted():
    bench = Bench()
    bench.do(do.Scout(direction="south"), "saito")
    sight = one(bench.roll("saito", 2), "square_sighted")
    assert bench.state.squares[sight.spot].kind == sight.kind
    assert (bench.state.obstacle, bench.state.scene.number) == (None, 1)


def test_scouting_difficulty():
    assert one(walked_to("warren").do(do.Scout()), "obstacle_placed").difficulty == 3


@pytest.mark.parametrize(
    ("ground", "condition", "difficulty"),
    [("warren", "hunted", 2), ("warren", "crazed", 3), ("streets", "hunted", 3)],
)
def test_hiding_in_the_warren(ground, condition, difficulty):
    bench = walked_to(ground)
    bench.condition("saito", condition)
    assert one(bench.do(do.ShakeOff(), "saito"), "obstacle_placed").difficulty == difficulty


def test_ambushes_are_likeliest_on_thoroughfares_and_rarest_in_the_warren():
    state = Bench().state
    zone = state.terms.zone
    spots = {zone.ground(spot): spot for spot in product(range(zone.width), range(zone.height))}
    ambushes = [
        [kind_for(state, spots[ground], scene) for scene in range(300)].count("militia-battle")
        for ground in ("warren", "streets", "thoroughfare")
    ]
    assert ambushes == sorted(ambushes)


def test_rest_next_door():
    grounds, gaps = [], []
    for seed in range(12):
        bench, scenes = Bench(seed=seed), [0]
        while not bench.state.aboard:
            for event in bench.do(do.Go()):
                if event.type == "square_sighted" and event.kind == "rest":
                    grounds.append(bench.state.terms.zone.ground(event.spot))
                    scenes.append(bench.state.scene.number + 1)
        gaps += [later - earlier for earlier, later in pairwise(scenes)]
    assert min(gaps) == 5
    assert median(gaps) <= 6
    assert grounds.count("thoroughfare") < len(grounds) / 5


def test_drive():
    bench = Bench()
    x, y = bench.state.spot
    bench.place("drive")
    bench.roll("brace", 4)
    assert bench.refused(do.Go(direction="east", squares=5))
    bench.do(do.Go(direction="east", squares=3))
    assert (bench.state.spot, bench.state.scene.number) == ((x + 3, y), 2)
    assert bench.state.scene.leap is None


@pytest.mark.parametrize(("route", "difficulty", "squares"), [("near", 3, 2), ("far", 4, 3)])
def test_tunnels(route, difficulty, squares):
    bench = Bench()
    start = bench.state.spot
    bench.place("tunnels")
    assert one(bench.roll("markham", 4, stance=route), "rolled").difficulty == difficulty
    assert bench.refused(do.Go(squares=1))
    bench.do(do.Go())
    assert distance(start, bench.state.spot) == squares


def test_landing():
    zone = draw_zone(1, 10)
    assert landing(zone, zone.compound, "north", 99) == zone.starport
    assert landing(zone, zone.compound, "west", 3) == (0, zone.compound[1])


def test_board():
    bench = walked_to("ship")
    assert bench.state.aboard
    assert "no rest" in bench.refused(do.Refresh())
    bench.foes(5)
    bench.roll("saito", 1)
    for running in (do.OfferWayOut(), do.Leave(), do.Go()):
        assert "no way out" in bench.refused(running)


def test_only_aliens_are_fought_aboard():
    kinds = Bench().state.content.kinds.values()
    assert {side for kind in kinds if kind.weights.get("ship") for side in kind.sides} == {"alien"}


def test_scene_without_a_map():
    bench = Bench(map="no")
    bench.place("obstacle")
    bench.place("obstacle")
    bench.do(do.NextScene())
    assert (bench.state.scene.number, bench.view().map) == (3, None)
    assert bench.refused(Roll())


def test_only_the_narrator_sees_the_whole_map():
    bench = Bench()
    for seat, labels in ((TABLE, set()), ("saito", set()), (NARRATOR, {"R&D lab"})):
        squares = bench.view(seat).map.squares
        assert {square.label for square in squares} & {"R&D lab"} == labels
        assert all(square.seen for square in squares) is (seat == NARRATOR)
    assert "not the original" in bench.view().map.title
