from narrator.core.fiction import Record
from narrator.core.moves import Propose, Say
from narrator.games.alien_survivor.rules import commands as do
from narrator.games.alien_survivor.rules.refresh import may_refresh
from tests.alien_survivor.bench import Bench, one, solo_where, types


def resting():
    return solo_where(lambda state: may_refresh(state) and state.fate == "playing", as_="braugher")


def test_refresh():
    bench = Bench()
    bench.condition("saito", "tapped")
    for seat in ("saito", "brace", "markham"):
        bench.roll(seat, 0, pool=5)
    assert "no rest area" in bench.refused(do.Refresh(), "saito")
    assert "at least two" in bench.refused(do.Refresh(characters=("saito", "saito")))
    bench.do(do.Refresh(characters=("saito", "brace"), flashback=True))
    assert [bench[seat].pool for seat in ("saito", "brace", "markham")] == [7, 7, 2]
    assert bench["saito"].condition("tapped")


def test_a_rest_area_refreshes_once_even_on_coming_back():
    bench = Bench()
    bench.do(do.Refresh())
    assert "gives one" in bench.refused(do.Refresh())
    bench.do(do.Go(direction="north"))
    bench.do(do.Go(direction="south"))
    assert "gives one" in bench.refused(do.Refresh())


def test_credit_bullet():
    bench = Bench()
    assert bench.do(do.CreditBullet(character="braugher", bullet="his kids"))[0].bullet == 1
    assert "this scene" in bench.refused(do.CreditBullet(character="braugher", bullet=1))
    bench.do(do.CreditBullet(character="saito"))


def test_unused_bullets():
    bench = Bench()
    for bullet in (1, 2, 3):
        bench.do(do.CreditBullet(character="saito", bullet=bullet))
        bench.do(do.Go())
        if bullet < 3:
            assert "no unused" in bench.refused(do.CreditBullet(character="saito", bullet=1))
    bench.do(do.CreditBullet(character="saito", bullet=1))
    assert bench["saito"].advances == 4


def test_unlock():
    bench = Bench()
    assert "no advance" in bench.refused(do.Unlock(tag="Crush"), "saito")
    bench.do(do.CreditBullet(character="saito"))
    assert "not one of" in bench.refused(do.Unlock(tag="Heave"), "saito")
    bench.do(do.Unlock(tag="crush"), "saito")
    bench.do(Propose(trait="Strongback", tags=("Crush",)), "saito")
    assert (bench.state.waiting.dice, bench["saito"].advances) == (3, 0)


def test_say():
    bench = resting()
    events = bench.do(Say(text="Costich, I keep thinking about my kids."), "braugher")
    assert types(events)[:4] == ["refreshed", "said", "answered", "advance_earned"]
    assert (events[2].character, events[3].bullet) == ("costich", 1)
    events = bench.do(Say(text="Are you still married?"), "braugher")
    assert (one(events, "answered").character, one(events, "answered").bullet) == ("costich", 2)
    assert bench["costich"].unlocked


def test_confide():
    bench = resting()
    bench.choose("Sit down with Saito")
    bench.choose("Get Saito talking")
    assert bench["saito"].bullets_used == (0,)
    bench.choose("Tell Saito about the divorce")
    bench.choose("Unlock Knife")
    assert bench["braugher"].unlocked == (("Tricky", "Knife"),)
    assert bench.refused(do.Confide(bullet=0), "braugher")


def test_deed():
    bench = resting()
    events = bench.do(Propose(trait="Tricky", action="I pick up a wrench"), "braugher")
    assert types(events) == ["said"]
    assert bench.state.waiting is None


def test_the_dead_pick_nothing_up():
    bench = solo_where(lambda state: not state.crew[state.player].alive and not state.over)
    assert "dead" in bench.refused(Record(kind="thing", name="a rifle", holder=bench.state.player))


def test_overrule():
    bench = Bench()
    bench.health(saito=3)
    event = bench.do(do.Overrule(what="health", character="saito", value=9, how="more"))[0]
    assert (event.type, event.was, event.value) == ("overruled", 3, 10)
    assert "0 to 7" in bench.refused(do.Overrule(what="pool", character="saito", value=8))
    assert "Only the narrator" in bench.refused(do.Overrule(what="scene", value=3), "saito")
    bench.foes(4)
    assert "obstacle_ended" in types(bench.do(do.Overrule(what="difficulty", value=0)))
