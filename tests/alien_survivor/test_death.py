import pytest

from narrator.core.moves import Help, Propose, Roll
from narrator.games.alien_survivor.rules import commands as do
from tests.alien_survivor.bench import Bench, one, solo_where, types


def dying(seat, **options):
    bench = Bench(secrets="yes", **options)
    bench.health(**{seat: 0})
    return bench


def test_aftermath():
    bench = Bench(crew="saito,brace")
    bench.health(saito=2)
    bench.foes(5)
    events = bench.roll("saito", 2, pool=3)
    assert types(events) == ["rolled", "foe_hit", "hurt", "died", "reserve_offered"]
    assert bench.state.obstacle.foes[0].difficulty == 3, "the fatal roll weakens the foe too"
    assert "Johanesson" in bench.refused(do.Go())
    assert one(bench.do(do.AnswerReserve(join=False)), "game_ended").survivor == "brace"


def test_the_dead_refresh_and_may_give_a_die():
    bench = Bench()
    bench.roll("saito", 0, pool=7)
    bench.health(saito=0)
    assert "dead" in bench.refused(Propose(), "saito")
    bench.roll("brace", 3, helpers=("saito",))
    assert (bench["saito"].pool, bench["saito"].haunted) == (6, {"brace": 1})


def test_sole_survivor():
    bench = Bench(crew="saito,johanesson", secrets="yes")
    bench.foes(5, 5)
    bench.health(johanesson=0)
    events = bench.do(do.Die(), "johanesson")
    assert [event.how for event in events if event.type == "secret_revealed"] == ["ending"] * 2
    assert bench.view().summary["survivor"] == "saito"
    assert "over" in bench.refused(Propose(), "saito")


def test_answer_reserve():
    bench = Bench()
    assert "early death" in bench.refused(do.AnswerReserve())
    bench.health(saito=0)
    assert "3 to 5" in bench.refused(do.AnswerReserve(damage=1))
    bench.do(do.AnswerReserve())
    assert 5 <= bench["johanesson"].health <= 7
    bench.health(brace=0)
    assert types(bench.events).count("reserve_offered") == 1


def test_a_late_death_calls_up_no_reserve():
    bench = Bench()
    bench.do(do.Overrule(what="scene", value=12))
    bench.health(saito=0)
    assert not bench.state.reserve_offered


def test_reveal_secret():
    assert "without secrets" in Bench().refused(do.RevealSecret(), "saito")
    bench = Bench(secrets="yes")
    assert types(bench.do(do.RevealSecret(), "saito")) == ["secret_revealed", "advance_earned"]
    assert "no secret left" in bench.refused(do.RevealSecret(), "saito")
    assert "bribe" not in bench.state.hidden_facts
    assert "cargo" in bench.state.hidden_facts


def test_add_secret_die():
    bench = Bench(secrets="yes")
    bench.do(do.RevealSecret(), "saito")
    bench.do(Propose(), "saito")
    bench.do(do.AddSecretDie(), "saito")
    assert one(bench.do(Roll()), "rolled").dice == 2
    bench.do(Propose(), "saito")
    assert bench.refused(do.AddSecretDie(), "saito")


def test_secret_advance():
    bench = Bench(secrets="yes")
    bench.do(do.CreditBullet(character="saito"))
    bench.do(do.RevealSecret(), "saito")
    assert bench["saito"].advances == 1
    bench.do(do.Go())
    assert bench["saito"].advances == 2


@pytest.mark.parametrize(
    ("seat", "named"),
    [
        ("braugher", {"saito", "markham"}),
        ("costich", {"markham"}),
        ("markham", {"saito"}),
        ("saito", {"markham", "braugher"}),
        ("johanesson", {"markham", "brace"}),
        ("brace", set()),
    ],
)
def test_revealed_while_dying(seat, named):
    crew = "brace,braugher,costich,markham,saito,johanesson"
    for other in set(crew.split(",")) - {seat}:
        bench = dying(seat, crew=crew)
        if other in named:
            events = bench.do(do.RevealSecret(favour=other), seat)
            assert types(events) == ["secret_revealed", "advance_earned", "died"]
            assert bench[other].advances == 1
        else:
            assert bench.refused(do.RevealSecret(favour=other), seat)


def test_a_secret_advances_nobody_outside_the_crew():
    bench = dying("costich", crew="costich,saito,brace")
    assert "advance_earned" not in types(bench.do(do.RevealSecret(), "costich"))


def test_knowers():
    content = Bench().state.content
    assert content.knowers("bribe") == {"braugher", "markham", "saito"}
    assert content.knowers("cyborg") == {"brace", "johanesson"}


def test_leave_head():
    bench = dying("brace")
    events = bench.do(do.LeaveHead(carrier="saito", trait="pilot"), "brace")
    assert one(events, "secret_revealed").how == "head"
    bench.do(Propose(trait="Pilot", tags=("Evasion",)), "saito")
    assert bench.refused(Propose(trait="Pilot", tags=("Maneuvering",)), "saito")
    assert bench.refused(Propose(trait="Brainy"), "saito")


def test_detonate():
    bench = Bench(secrets="yes")
    bench.health(saito=2, brace=0)
    assert one(bench.do(do.Detonate(), "brace"), "secret_revealed").how == "blast"
    assert [member.health for member in bench.state.crew.values()] == [0, 8, 8, 8, 0]
    assert "cannot" in bench.refused(do.Detonate(), "saito")
    assert "dying" in bench.refused(Help(), "markham")


@pytest.mark.parametrize(("pvp", "survivor"), [("no", "johanesson"), ("yes", None)])
def test_the_blast_spares_one_without_pvp(pvp, survivor):
    bench = Bench(secrets="yes", pvp=pvp, crew="brace,saito,johanesson")
    bench.health(saito=1, johanesson=2, brace=0)
    bench.do(do.Detonate(), "brace")
    while bench.state.dying:
        bench.do(do.Die(), bench.state.dying.id)
    assert one(bench.events, "game_ended").survivor == survivor


def test_the_narrator_cannot_tell_a_dying_cyborg_by_its_choices():
    def offered(seat):
        return [choice.label.replace(seat.title(), "") for choice in dying(seat).view().choices]

    assert offered("brace") == offered("saito")
    assert "Self-destruct" in [choice.label for choice in dying("brace").view("brace").choices]


def test_reveal_truth():
    bench = Bench(secrets="yes")
    stages = [bench.do(do.RevealTruth())[0].stage for _ in bench.state.content.truth]
    assert stages == list(bench.state.content.truth)
    assert "makers" not in bench.state.hidden_facts
    assert "whole truth" in bench.refused(do.RevealTruth())


def test_choose_fate():
    def just_dead():
        return solo_where(lambda s: s.fate == "undecided" and len(s.living) > 2, as_="saito")

    ghost, heir, watcher = just_dead(), just_dead(), just_dead()
    ghost.choose("ghost")
    assert (ghost.state.player, ghost.state.over) == ("saito", False)
    crewmate = heir.state.living[0].id
    events = heir.choose(f"Play on as {crewmate.title()}")
    assert heir.rules.host(heir.state) == crewmate
    assert one(events, "secret_dealt").audience == (crewmate,)
    watcher.choose("Watch the end")
    assert watcher.state.over


def test_a_player_who_dies_early_may_take_the_reserve():
    bench = Bench("solo", as_="saito", crew="saito,brace", secrets="no", physical_dice="yes")
    while bench["saito"].alive:
        if bench.state.obstacle and not bench.state.obstacle.price_due:
            bench.do(Propose(action="I freeze"), "saito")
            bench.do(Roll(hits=0), "saito")
        else:
            bench.play(bench.view().choices[0].moves)
    bench.choose("Play on as Johanesson")
    assert (bench.state.player, bench.state.over) == ("johanesson", False)


def test_at_a_table_the_offer_of_the_reserve_lapses():
    bench = Bench(crew="saito,brace,markham")
    bench.health(saito=0)
    bench.do(do.Go())
    assert not any("Johanesson" in choice.label for choice in bench.view().choices)
    bench.health(brace=0)
    assert bench.state.over
