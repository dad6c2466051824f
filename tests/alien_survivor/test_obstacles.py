from narrator.core.moves import Help, Propose
from narrator.games.alien_survivor.rules import commands as do
from tests.alien_survivor.bench import Bench, one, solo_where, types


def failed_once():
    bench = Bench()
    bench.place("hostile-environment")
    bench.roll("saito", 2)
    return bench


def test_overcome():
    bench = Bench()
    bench.place("hostile-environment")
    assert one(bench.roll("saito", 3), "obstacle_ended").how == "passed"


def test_failure():
    bench = failed_once()
    assert bench["saito"].health == 10
    assert "pushed_through" in types(bench.roll("brace", 0))
    assert "pushing through" in bench.refused(Propose(), "saito")
    assert one(bench.condition("brace", "tapped"), "obstacle_ended").how == "pushed"


def test_push_through():
    bench = Bench()
    bench.place("obstacle", 4)
    assert "after a failed roll" in bench.refused(do.PushThrough())
    bench = failed_once()
    bench.do(do.PushThrough(), "brace")
    bench.choose("Saito is Hunted")
    assert bench.state.obstacle is None
    assert bench["saito"].condition("hunted")


def test_go_around():
    bench = failed_once()
    bench.do(do.GoAround(), "saito")
    assert "blocked" in bench.refused(do.Go(direction="north"))
    bench.do(do.Go(direction="south"))
    assert not bench["saito"].conditions


def test_impose_condition():
    bench = Bench()
    bench.condition("saito", "hunted", note="by smell")
    assert one(bench.condition("saito", "hunted", note="and by sight"), "condition_gained").again
    assert bench.view("saito").sheet.marks == ("Hunted: and by sight",)
    bench.do(Propose(trait="Strongback"), "saito")
    assert bench.state.waiting.dice == 2
    assert bench.refused(do.ImposeCondition(character="saito", condition="dead"))


def test_the_lost_give_and_take_no_help():
    bench = Bench()
    bench.condition("saito", "lost")
    for roller, helper in (("saito", "brace"), ("brace", "saito")):
        bench.do(Propose(), roller)
        assert "Saito is Lost" in bench.refused(Help(), helper)


def test_the_dead_can_help_the_lost():
    bench = Bench()
    bench.condition("saito", "lost")
    bench.health(brace=0)
    assert one(bench.roll("saito", 1, helpers=("brace",)), "rolled").helpers == ("brace",)


def test_astray():
    bench = Bench()
    bench.condition("saito", "lost", astray=True)
    opened = one(bench.do(do.Go(direction="north")), "scene_opened")
    assert opened.direction in ("south", "west")
    assert not bench["saito"].conditions


def test_cornered():
    bench = Bench()
    bench.condition("saito", "cornered")
    assert "cannot leave" in bench.refused(do.Go())


def test_rash_acts():
    bench = Bench()
    bench.condition("saito", "crazed")
    assert "rash_act_prompted" in types(bench.do(do.Go()))
    assert "rash_act_prompted" not in types(bench.do(do.Go()))


def test_tapped_tags():
    bench = Bench()
    bench.condition("costich", "tapped", note="no ammunition")
    shooting = Propose(trait="Ex-Colonial Marine", tags=("Shooting",))
    assert "no ammunition" in bench.refused(shooting, "costich")
    bench.do(Propose(trait="Ex-Colonial Marine", tags=("Body Armor",)), "costich")


def test_shake_off():
    bench = Bench()
    bench.condition("saito", "crazed")
    bench.do(do.ShakeOff(character="saito"), "brace")
    assert one(bench.roll("brace", 3), "rolled").difficulty == 3
    assert not bench["saito"].conditions
    assert "no condition" in bench.refused(do.ShakeOff(), "saito")


def test_tunnel_access():
    def at_tunnels(state):
        return state.obstacle and state.obstacle.kind == "tunnels" and state.fate == "playing"

    bench = solo_where(at_tunnels, as_="saito")
    assert "locked" in bench.refused(Propose(trait="Strongback"), "saito")
    bench.do(Propose(trait="Company Man", tags=("RFID Tag",)), "saito")
    bench.do(Propose(trait="Strongback", action="I lever the door off"), "saito")
