"""A human narrator's own scenes, foes, people and rulings, said as a game master would."""

import re

import pytest

from narrator.core.seats import NARRATOR, TABLE
from narrator.parsing.reader import read
from narrator.saves.export import export_story
from tests.playing import VILLAIN, opened, resumed, text_of

CREW = "brace,costich,markham,saito"
BROOD = "a brood mother at 5 and two hatchlings at 2"


def table(*lines, **options):
    crew = "isla,bram,wren" if options.get("game") else CREW
    session = opened(mode="table", **{"crew": crew, **options})
    for line in lines:
        version = session.version
        assert session.say(NARRATOR, line).refusal is None, line
        assert session.version > version, line
    return session


def foes(session):
    return [(foe["name"], foe.get("difficulty")) for foe in session.view().summary["foes"]]


def each(session, value):
    return [member[value] for member in session.view().summary["characters"].values()]


def entries(session, seat=NARRATOR):
    return [(entry.kind, entry.name, entry.holder) for entry in session.view(seat).fiction]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (BROOD, [("Brood mother", 5), ("First hatchling", 2), ("Second hatchling", 2)]),
        ("two gunmen burst in, difficulty 3 each", [("First gunman", 3), ("Second gunman", 3)]),
        ("an alien called the brood mother at five", [("Brood mother", 5)]),
        (
            "three aliens at 5, 2 and 2",
            [("First alien", 5), ("Second alien", 2), ("Third alien", 2)],
        ),
        ("a collapsed skybridge blocks the road, difficulty 4", [("Collapsed skybridge", 4)]),
        ("a turret covers the gate", [("Turret", 5)]),
    ],
)
def test_foes_and_obstacles_have_the_narrators_names(line, expected):
    assert foes(table(line)) == expected


def test_a_scenes_title_stops_short_of_a_ruling():
    session = table("new scene: the morgue, cold and quiet. Two ghouls at 3")
    assert (session.view().place, len(foes(session))) == ("The morgue", 2)


def test_an_obstacle_is_no_battle():
    session = table("a collapsed skybridge, difficulty 4", "ready Brace, pilot", "I got no hits")
    assert each(session, "health") == [10] * 4


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "call the big one Bertha",
            [("Bertha", 5), ("First hatchling", 2), ("Second hatchling", 2)],
        ),
        ("the second hatchling slithers away", [("Brood mother", 5), ("First hatchling", 2)]),
        (
            "make the hatchlings threes",
            [("Brood mother", 5), ("First hatchling", 3), ("Second hatchling", 3)],
        ),
        ("both hatchlings flee and the mother drops to 4", [("Brood mother", 4)]),
        ("remove the brood mother and the hatchlings die", []),
    ],
)
def test_foes_are_renamed_changed_and_removed(line, expected):
    assert foes(table(BROOD, line)) == expected


@pytest.mark.parametrize(
    ("line", "health"),
    [
        ("Saito falls and takes 2 damage", [10, 10, 10, 8]),
        ("everyone loses 1 health", [9, 9, 9, 9]),
        ("everybody but Costich takes 2", [8, 10, 8, 8]),
        ("the ceiling comes down, Brace and Saito take 3 each", [7, 10, 10, 7]),
        ("Markham gets dragged into the vents and killed", [10, 10, 0, 10]),
    ],
)
def test_damage_goes_to_one_several_or_all(line, health):
    assert each(table(line), "health") == health


def test_a_pool_die_changes_hands():
    session = table("set Brace's pool to 3", "take a pool die from Saito and give it to Brace")
    assert each(session, "pool") == [4, 7, 7, 6]


def test_stepping_in_moves_the_threat():
    session = table(BROOD, "the big one goes for Markham", "Costich steps in front of Markham")
    assert [c.id for c in session.view().characters if "Threatened" in c.marks] == ["costich"]


def test_an_advance_comes_with_its_bullet_point_and_tag():
    brace = table("Brace's pacifist bullet came up, give him Serene").table.state.crew["brace"]
    assert (brace.bullets_used, brace.unlocked) == ((2,), (("Unflappable", "Serene"),))


@pytest.mark.parametrize("game", [{}, {"game": VILLAIN}])
def test_people_things_and_notes_are_kept_and_a_private_one_stays_so(game, tmp_path):
    who, other = ("Isla", "Bram") if game else ("Brace", "Saito")
    session = table(
        "they meet Dr. Okonkwo, a vet with a keycard",
        f"{who} picks up a flare gun",
        f"{who} hands the flare gun to {other}",
        "private note: the vet set the bombs",
        path=tmp_path / "game.jsonl",
        **game,
    )
    public = [("person", "Dr. Okonkwo", ""), ("thing", "a flare gun", other.lower())]
    assert entries(session, other.lower()) == public
    assert "bombs" not in export_story(session.table.chronicle, spoilers=False)
    session.close()
    session = resumed(tmp_path / "game.jsonl")
    session.say(NARRATOR, "make public the bombs")
    assert entries(session, TABLE) == [*public, ("fact", "the vet set the bombs", "")]


def test_an_edge_is_granted_and_spent():
    session = table("edge: a rigged fuel drum", BROOD, "they use the drum on the brood mother")
    assert (entries(session), foes(session)[0]) == ([], ("Brood mother", 4))


def test_an_edge_rides_in_a_roll():
    session = table("edge: a rigged fuel drum", BROOD)
    session.say(NARRATOR, "ready Costich, marine, shooting, using the fuel drum")
    assert session.view().proposal.difficulty == 4


@pytest.mark.parametrize(
    "line",
    [
        *("Saito is lost in thought", "pizza at 5", "Markham has a point", "we're in trouble now"),
        *("if Saito takes 2 damage he's in trouble", "the boss at 9 wants Saito for 2 hours"),
    ],
)
def test_talk_changes_nothing(line):
    session = table()
    version = session.version
    session.say(NARRATOR, line)
    assert session.version == version


def test_a_guess_is_done_only_once_confirmed():
    session = table(BROOD)
    session.say(NARRATOR, "5 is too much, make the mother a 4")
    assert foes(session)[0] == ("Brood mother", 5)
    session.say(NARRATOR, "1")
    assert foes(session)[0] == ("Brood mother", 4)


def test_a_line_that_was_not_understood_can_be_kept_as_story():
    session = table()
    assert session.say(NARRATOR, "Snow sifts through the broken dome").refusal
    session.say(NARRATOR, "narrate that")
    assert session.history(TABLE)[-1].text == "Snow sifts through the broken dome."


def test_the_villains_scenes_minions_and_heroes_can_be_ones_own():
    session = table(
        "next scene in a lighthouse with one minion",
        "a new minion shows up, a giant eel",
        "Grell runs away",
        "new hero: Tam",
        "everyone takes a wound",
        game=VILLAIN,
    )
    assert session.view().place == "Lighthouse"
    assert [name for name, _ in foes(session)][1:] == ["the giant eel"]
    assert each(session, "wounds") == [1] * 4
    assert session.say(NARRATOR, "Tam attacks the eel").refusal is None


def test_the_oracle_keeps_to_its_odds_and_has_a_twist_now_and_then():
    session = table()
    version = session.version
    likely, unlikely = (
        [text_of(session.say(NARRATOR, f"is the door locked? {odds}")) for _ in range(60)]
        for odds in ("very likely", "10%")
    )
    assert sum("Yes" in answer for answer in likely) > 45
    assert sum("Yes" in answer for answer in unlikely) < 15
    assert 5 < sum("twist" in answer for answer in likely + unlikely) < 40
    assert session.version == version


def test_the_oracle_picks_only_the_living_and_only_what_was_listed():
    session = table("Markham dies")
    picks = {text_of(session.say(NARRATOR, "pick a random player")) for _ in range(30)}
    assert picks == {f"Picked: {name}." for name in ("Brace", "Costich", "Saito")}
    ways = {text_of(session.say(NARRATOR, "pick one of sewer, roofs or tram")) for _ in range(30)}
    assert ways == {f"Picked: {way}." for way in ("Sewer", "Roofs", "Tram")}
    assert len({text_of(session.say(NARRATOR, "I need a name")) for _ in range(8)}) == 8


def test_advice_names_the_open_threads():
    session = table(
        "Saito promises to come back for the vet",
        "Markham is terrified of the dark",
        "they meet Teo, a wounded gunman",
        "private note: Teo is lying",
        *["next scene"] * 2,
        map="no",
    )
    advice = text_of(session.say(NARRATOR, "advice"))
    assert all(thread in advice for thread in ("come back for the vet", "the dark", "Teo could"))
    assert "lying" not in advice


PREPARED = """\ufeff# Tonight\r
## Scenes\r
- **The nursery**: Cots, all warm. A brood mother at 5 and two hatchlings at 2.\r
- The skybridge - It sags over the archive. Difficulty 4.\r
## People\r
Dr. Okonkwo, a vet who hides in the nursery\r
## Clues\r
The manifest lists a seventh container.\r
"""


def test_a_preparation_comes_up_where_it_fits_and_once(tmp_path):
    (tmp_path / "tonight.md").write_bytes(PREPARED.encode())
    session = table(map="no")
    session.prepare(tmp_path / "tonight.md")
    for line in ("card", "accept"):
        session.say(NARRATOR, line)
    assert (session.view().place, len(foes(session))) == ("The nursery", 3)
    assert "Okonkwo" in text_of(session.say(NARRATOR, "advice"))
    for line in ("card", "accept", "card clue", "accept", "end the battle", "card sags", "accept"):
        session.say(NARRATOR, line)
    assert foes(session) == [("Skybridge", 4)]
    assert [name for _, name, _ in entries(session, TABLE)] == [
        "Dr. Okonkwo",
        "The manifest lists a seventh container.",
    ]
    assert "Prepared" not in text_of(session.say(NARRATOR, "card obstacle"))
    session.say(NARRATOR, "undo")
    assert "skybridge" in text_of(session.say(NARRATOR, "prep"))


def test_an_export_tells_the_story_before_its_books():
    session = table(
        "Scene one: the lobby, bombs going off",
        "they meet Dr. Okonkwo, a vet",
        BROOD,
        "ready Costich, marine, shooting, against the first hatchling",
        "I got two hits",
        "scene two: the morgue",
        map="no",
    )
    story = export_story(session.table.chronicle, spoilers=False)
    assert [line for line in story.splitlines() if line.startswith("## Scene")] == [
        "## Scene 1: The lobby",
        "## Scene 2: The morgue",
    ]
    told, _, books = story.partition("## Scene 1")[2].partition("## The books")
    assert all(words in told for words in ("bombs", "Okonkwo", "two hatchlings", "Costich"))
    assert "2 hits" in books
    assert "hits" not in told


@pytest.mark.parametrize("game", [{}, {"game": VILLAIN}])
def test_each_example_in_help_is_read_as_its_own_phrase(game):
    session = table(*[BROOD] * (not game), **game)
    vocabulary, calm = session.vocabulary(), table(**game).vocabulary()
    roller = vocabulary.rollers[0]
    gaps = {"NAME": roller.term.name, "HERO": roller.term.name, "TAG": "Serene", "TRAIT": "Parry"}
    for phrase in (each for each in vocabulary.phrases if each.example):
        line = re.sub("|".join(gaps), lambda gap: gaps[gap[0]], phrase.example)
        assert (
            read(line, calm if line == BROOD else vocabulary)[0].fields["type"]
            == phrase.command["type"]
        ), line


def test_a_wound_from_something_is_no_thing_found():
    session = opened(VILLAIN, "table", crew="isla,bram")
    session.say(NARRATOR, "Bram takes a wound from the falling lamp")
    assert session.view().summary["characters"]["bram"]["wounds"] == 1
    assert not session.view(NARRATOR).fiction
