"""Aims, edges, schemes, pressure and favours."""

from dataclasses import replace

import pytest

from narrator.core.fiction import Entry, Record, Settle
from narrator.core.moves import Propose, Roll
from narrator.games.alien_survivor.rules import commands as do
from tests.alien_survivor.bench import Bench, one, types

ME = "markham"


@pytest.fixture
def fight():
    """Gunmen at 4, 4 and 3, and the first of them threatens the player."""
    return Bench(
        "solo", 2, as_=ME, crew="markham,braugher,saito", length="short", physical_dice="yes"
    )


@pytest.fixture
def lull(fight):
    return fight.until(lambda state: not state.obstacle and not state.waiting)


def roll(bench, hits):
    """With as much of a full pool as those hits need."""
    bench.state = replace(bench.state, crew=bench.state.crew | {ME: replace(bench[ME], pool=7)})
    bench.do(bench.state.waiting.request.model_copy(update={"pool": hits}), ME)
    return bench.do(Roll(hits=hits), ME)


def holding(bench, *edges):
    bench.state = replace(bench.state, fiction=tuple(Entry(kind="edge", **edge) for edge in edges))


def kept(bench):
    return [(entry.kind, entry.name) for entry in bench.state.fiction]


@pytest.mark.parametrize(
    ("aim", "goal", "lasts"),
    [
        ("kill", "", []),
        ("talk down", "Teo", [("person", "Teo")]),
        ("take", "the pistol", [("thing", "the pistol")]),
        ("hold off", "", [("fact", "Markham held off the gunman for the others' sake.")]),
    ],
)
def test_the_aim_decides_what_a_beaten_foe_means(fight, aim, goal, lasts):
    fight.do(do.Attempt(aim=aim, goal=goal, approach="talk", action="I try"), ME)
    roll(fight, 4)
    assert kept(fight) == lasts


def test_the_damage_is_the_books_whatever_the_aim(fight):
    fight.do(do.Attempt(aim="talk down", goal="Teo", approach="talk"), ME)
    assert one(roll(fight, 1)[:4], "hurt").damage == 3
    assert kept(fight) == []


def test_a_change_of_dice_keeps_the_idea_and_other_words_drop_it(fight):
    fight.do(do.Attempt(aim="surrender", approach="talk", action="I give up"), ME)
    fight.do(Propose(trait="Technocrat", pool=1), ME)
    assert fight.state.waiting.request.idea.aim == "surrender"
    fight.do(Propose(trait="Technocrat", action="I run"), ME)
    assert fight.state.waiting.request.idea is None


def test_a_model_grants_no_more_tags_than_a_listed_choice(fight):
    trait, sheet = next(iter(fight.state.content.characters[ME].traits.items()))
    fight.do(do.Attempt(trait=trait, tags=(*sheet.locked, *sheet.tags)), ME)
    assert fight.state.waiting.request.tags == sheet.tags[:2]


def test_the_scene_gives_one_edge(fight):
    fight.do(do.Attempt(edge="the potted palm"), ME)
    assert fight.state.waiting.difficulty == 3
    roll(fight, 2)
    assert "its edge already" in fight.refused(do.Attempt(edge="the desk"), ME)


def test_a_held_edge_is_offered_where_it_fits_and_is_gone_once_used(fight):
    holding(fight, {"name": "a false lead", "bears": "militia"}, {"name": "bait", "bears": "alien"})
    fight.do(Propose(), ME)
    assert "bears on something else" in fight.refused(do.UseEdge(name="bait"), ME)
    fight.choose("Use the edge: a false lead")
    assert "a false lead" in fight.view().proposal.stakes
    assert one(roll(fight, 3)[:4], "foe_hit").difficulty == 0
    assert kept(fight) == [("edge", "bait")]


@pytest.mark.parametrize(("hits", "edges", "conditions"), [(3, 1, []), (2, 0, ["tapped"])])
def test_a_scheme_earns_an_edge_or_costs_a_condition_once_a_scene(lull, hits, edges, conditions):
    scheme = do.Scheme(goal="a rigged drum", approach="rig", risk="tapped")
    lull.do(scheme, ME)
    roll(lull, hits)
    assert (len(kept(lull)), [held.id for held in lull[ME].conditions]) == (edges, conditions)
    assert "only one" in lull.refused(scheme, ME)


def test_the_crew_holds_three_edges_and_none_is_simply_written_down(lull):
    assert "earned" in lull.refused(Record(kind="edge", name="luck"))
    holding(lull, {"name": "one"}, {"name": "two"}, {"name": "three"})
    assert "3 edges" in lull.refused(do.Scheme(goal="four"), ME)


def test_pressing_is_easier_with_a_fact_and_brings_the_secret_out(lull):
    lull.do(do.Press(character="braugher"), ME)
    assert lull.state.waiting.difficulty == 4
    lull.do(Record(kind="fact", name="Braugher was seen in the hold.", holder="braugher"))
    lull.do(do.Press(character="braugher"), ME)
    assert lull.state.waiting.difficulty == 3
    assert one(roll(lull, 3), "secret_revealed").character == "braugher"
    assert lull.refused(do.Press(character="saito"), ME)


def test_a_favour_that_is_agreed_lasts(lull):
    owed = replace(lull[ME], backed={"saito": 9})
    lull.state = replace(
        lull.state, crew=lull.state.crew | {ME: owed, "saito": replace(lull["saito"], health=10)}
    )
    lull.do(do.Favour(to="saito", text="Go first", lead=True, thing="a flask", offer="50,000"), ME)
    assert (lull.state.point, kept(lull)) == ("saito", [("thing", "a flask"), ("fact", "50,000")])
    assert types(lull.do(Settle(name="50,000"))) == ["settled"]


def test_a_private_entry_is_only_its_authors():
    bench = Bench()
    bench.do(Record(kind="fact", name="The vet is lying.", private=True))
    assert [len(bench.view(seat).fiction) for seat in ("narrator", "saito", "table")] == [1, 0, 0]
    assert bench.refused(Settle(name="The vet is lying."), "saito")
