import pytest

from narrator.games.alien_survivor.rules import commands as do
from narrator.parsing.reader import read
from tests.alien_survivor.bench import Bench


def spoken(bench, text):
    steps = read(text, bench.game.views.vocabulary(bench.state))
    if not isinstance(steps, tuple):
        return None
    (found,) = steps
    return (found.seat, bench.rules.commands[found.fields["type"]](**found.fields))


def in_a_battle():
    bench = Bench()
    bench.foes(4, 3)
    return bench


@pytest.mark.parametrize(
    ("text", "seat", "command"),
    [
        ("Saito is hunted", None, do.ImposeCondition(character="saito", condition="hunted")),
        (
            "Costich is tapped, no ammo",
            None,
            do.ImposeCondition(character="costich", condition="tapped", note="no ammo"),
        ),
        ("Brace is crazy", None, do.ImposeCondition(character="brace", condition="crazed")),
        ("Saito is no longer lost", None, do.LiftCondition(character="saito", condition="lost")),
        ("two aliens at four", None, do.AddFoes(foe="alien", count=2, difficulty=4)),
        ("a serpent at five", None, do.AddFoes(foe="serpent", difficulty=5)),
        ("an alien at four", None, do.AddFoes(foe="alien", difficulty=4)),
        ("three gunmen at difficulty two", None, do.AddFoes(foe="militia", count=3, difficulty=2)),
        ("an obstacle at four", None, do.PlaceObstacle(kind="obstacle", difficulties=(4,))),
        ("a turret", None, do.PlaceObstacle(kind="turret")),
        ("we go north", None, do.Go(direction="north")),
        ("we drive three squares east", None, do.Go(direction="east", squares=3)),
        ("rest here", None, do.Refresh()),
        ("Saito and Brace rest", None, do.Refresh(characters=("saito", "brace"))),
        ("the second alien attacks Brace", None, do.Threaten(character="brace", foe="alien-2")),
        ("they run", None, do.Leave()),
        ("Costich scouts east", "costich", do.Scout(direction="east")),
        ("Saito has 6 health", None, do.Overrule(what="health", character="saito", value=6)),
        ("set Saito's health to 6", None, do.Overrule(what="health", character="saito", value=6)),
        ("set Saito's pool to 5", None, do.Overrule(what="pool", character="saito", value=5)),
        (
            "Saito takes two damage",
            None,
            do.Overrule(what="health", character="saito", value=2, how="less"),
        ),
        ("Markham dies", None, do.Overrule(what="health", character="markham", value=0)),
        ("Saito advances", None, do.CreditBullet(character="saito")),
        ("Braugher unlocks Dodge", "braugher", do.Unlock(tag="Dodge")),
        ("Markham reveals his secret", "markham", do.RevealSecret()),
        ("Saito attacks Markham", "saito", do.Attack(target="markham")),
        ("Brace self-destructs", "brace", do.Detonate()),
        (
            "Saito takes Brace's head with Pilot",
            "brace",
            do.LeaveHead(carrier="saito", trait="Pilot"),
        ),
        ("Johansson joins with four damage", None, do.AnswerReserve(damage=4)),
    ],
)
def test_table_phrases(text, seat, command):
    assert spoken(in_a_battle(), text) == (seat, command)


@pytest.mark.parametrize("mode", ["solo", "table"])
def test_each_example_is_its_own_phrase(mode):
    bench = Bench(mode)
    for phrase in getattr(bench.state.content.phrases, mode).values():
        if phrase.example:
            example = phrase.example.replace("NAME", "Braugher").replace("TAG", "Dodge")
            assert spoken(bench, example)[1].type == phrase.command["type"]


def test_a_solo_player_has_none_of_the_narrators_phrases():
    assert spoken(Bench("solo"), "Saito has 10 health") is None


def test_what_kills_or_reveals_is_grave():
    grave = {name for name, command in Bench().rules.commands.items() if command.grave}
    assert grave >= {"overrule", "reveal_secret", "detonate", "leave_head", "die", "attack"}
