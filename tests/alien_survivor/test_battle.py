import pytest

from narrator.core.moves import Help, Propose
from narrator.games.alien_survivor.rules import commands as do
from tests.alien_survivor.bench import Bench, one, types


def levels(bench):
    return [foe.difficulty for foe in bench.state.obstacle.foes]


def test_the_guides_worked_battle():
    bench = Bench()
    bench.foes(5)
    bench.roll("saito", 3)
    assert (bench["saito"].health, levels(bench)) == (8, [2])
    bench = Bench()
    bench.foes(5)
    assert one(bench.roll("saito", 5), "obstacle_ended").how == "beaten"
    assert bench["saito"].health == 10


def test_battle_roll():
    bench = Bench()
    bench.foes(2, 4)
    bench.roll("saito", 6)
    assert levels(bench) == [0, 4], "extra hits do nothing"
    bench.roll("brace", 1, foe="alien-2")
    assert (bench["brace"].health, levels(bench)) == (7, [0, 3])
    assert "no such foe" in bench.refused(Propose(foe="turret"), "saito")


def test_a_stated_difficulty_picks_the_foe_or_is_a_roll_for_something_else():
    bench = Bench()
    bench.foes(5, 3)
    bench.roll("saito", 1, difficulty=3)
    assert levels(bench) == [5, 2]
    bench.roll("brace", 0, difficulty=4)
    assert (bench["brace"].health, levels(bench)) == (10, [5, 2])


def test_lethal():
    bench = Bench()
    bench.foes(4)
    for health, lethal in ((5, False), (4, True)):
        bench.health(saito=health)
        bench.do(Propose(), "saito")
        assert bench.view().proposal.lethal is lethal
    assert "can kill Saito" in bench.view().proposal.warning


def test_threaten():
    bench = Bench()
    bench.foes(3, 4)
    bench.do(do.Threaten(character="markham", foe="alien-2"))
    assert bench.view().awaited == "markham"
    assert one(bench.roll("markham", 0), "rolled").difficulty == 4


def test_stepping_in():
    bench = Bench()
    bench.foes(4)
    bench.do(do.Threaten(character="markham"))
    assert one(bench.roll("saito", 2), "stepped_in").instead_of == "markham"
    assert (bench["saito"].health, bench["markham"].health) == (8, 10)


def test_offer_way_out():
    bench = Bench()
    bench.foes(5)
    assert "after a roll" in bench.refused(do.OfferWayOut())
    bench.roll("saito", 1)
    assert "no way out" in bench.refused(do.Leave(), "saito")
    bench.do(do.OfferWayOut())
    assert one(bench.do(do.Leave(), "saito"), "obstacle_ended").how == "left"


def hunted_with_a_way_out():
    bench = Bench()
    bench.condition("saito", "hunted")
    bench.foes(5)
    bench.roll("brace", 1)
    bench.do(do.OfferWayOut())
    return bench


def test_leave():
    bench = hunted_with_a_way_out()
    assert "foe_followed" in types(bench.do(do.Leave(), "brace"))
    bench.do(do.Go())
    bench.foes(2, foe="militia")
    assert [(f.kind, f.difficulty) for f in bench.state.obstacle.foes] == [
        ("militia", 2),
        ("alien", 4),
    ]


def test_the_others_may_leave_the_hunted_to_fight_alone():
    bench = hunted_with_a_way_out()
    assert "Hunted cannot" in bench.refused(do.Leave(abandon=True), "saito")
    bench.do(do.Leave(abandon=True), "brace")
    assert "has left" in bench.refused(Propose(), "brace")
    bench.do(Propose(), "saito")
    assert "has left" in bench.refused(Help(), "brace")


def test_a_foe_stops_following_when_nobody_is_hunted():
    bench = hunted_with_a_way_out()
    bench.do(do.Leave(), "brace")
    bench.do(do.LiftCondition(character="saito", condition="hunted"))
    assert bench.state.pursuer is None


def test_turret():
    for route, damage in (("direct", 4), ("side", 1)):
        bench = Bench()
        bench.place("turret")
        bench.roll("saito", 1, stance=route)
        assert (bench["saito"].health, levels(bench)) == (10 - damage, [damage])
        assert bench.state.obstacle.routes == (route,)


def test_one_battle_roll():
    bench = Bench()
    bench.place("aliens-vs-militia")
    bench.roll("saito", 1, stance="dash")
    assert (bench["saito"].health, bench.state.obstacle) == (7, None)


def test_aliens_against_militia_may_be_fought_as_three_foes_at_three():
    bench = Bench()
    bench.place("aliens-vs-militia")
    bench.roll("saito", 3, action="I shoot the nearest")
    assert levels(bench) == [0, 3, 3]


def test_only_reasonable_militia_will_talk():
    bench = Bench()
    pieces = bench.state.content.pieces.items()
    militia = {p.reasonable: name for name, p in pieces if p.kind == "militia-battle"}
    bench.do(do.PlaceObstacle(kind="militia-battle", piece=militia[False]))
    assert "not open" in bench.refused(Propose(stance="talk"), "saito")
    bench.do(do.PlaceObstacle(kind="militia-battle", piece=militia[True]))
    assert "obstacle_failed" in types(bench.roll("saito", 0, action="I try to reason with them"))
    assert bench["saito"].health == 10


@pytest.mark.parametrize(
    ("kind", "least", "most"),
    [
        ("alien-battle", 3, 5),
        ("militia-battle", 2, 4),
        ("aliens-vs-militia", 3, 3),
        ("hostile-environment", 3, 3),
    ],
)
def test_the_guides_difficulties(kind, least, most):
    difficulty = Bench().state.content.kinds[kind].difficulty
    assert (difficulty.least, difficulty.most) == (least, most)


def test_new_difficulties():
    bench = Bench()
    for wrong in ({"difficulty": 1}, {"difficulty": 6}, {"count": 0}, {"count": 10**9}):
        assert bench.refused(do.AddFoes(foe="alien", **wrong))


def test_attack():
    assert "set-up" in Bench().refused(do.Attack(target="brace"), "saito")
    assert "another" in Bench(pvp="yes").refused(do.Attack(target="saito"), "saito")


def test_blows():
    bench = Bench(pvp="yes")
    bench.do(do.Attack(target="brace"), "saito")
    bench.roll("saito", 3)
    assert bench["brace"].health == 10, "both rolls land together"
    bench.roll("brace", 2)
    assert (bench["brace"].health, bench["saito"].health) == (7, 8)


def test_stand_down():
    bench = Bench(pvp="yes")
    bench.do(do.Attack(target="brace"), "saito")
    bench.roll("saito", 3)
    bench.do(do.StandDown(), "brace")
    assert (bench["brace"].health, bench["saito"].health, bench.state.duel) == (7, 10, None)


def test_a_final_duel_can_leave_no_survivor():
    bench = Bench(pvp="yes", crew="saito,johanesson")
    bench.health(saito=2, johanesson=2)
    bench.do(do.Attack(target="johanesson"), "saito")
    bench.roll("saito", 2)
    assert one(bench.roll("johanesson", 2), "game_ended").survivor is None
