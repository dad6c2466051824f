from collections import Counter
from itertools import islice

import pytest

from narrator.core.moves import Ask, Propose, Roll, Say
from narrator.core.story import Passage, Run
from narrator.games.recurring_villain.rules.commands import NextRound
from tests.recurring_villain.playing import Playing, villain_game

SETUPS = ["midnight", "saltwind", "starlight", "own"]


@pytest.mark.parametrize("setup", SETUPS)
def test_a_whole_game_is_told(setup):
    scenes, prose = [], Counter()
    for game in Playing("solo", 2, setup=setup).turns():
        scenes += [line.text.partition(": ")[2] for line in game.lines() if line.kind == "heading"]
        prose.update(li.text for li in (*game.lines(), *game.closing()) if li.kind == "prose")
        assert game.state.ending or game.state.player.name in game.closing()[-1].text
    assert len(set(scenes[:7])) == 7
    assert not [text for text in prose if "{" in text or text[0].islower()]
    assert len(prose) > 0.9 * prose.total()


def test_the_villain_remembers_the_last_meeting():
    for game in Playing("solo").turns():
        if game.state.scene == 2:
            break
    grudge, said = game.state.villain.grudge, game.closing()[0].text
    place = game.game.views.view(game.before, "mara").place
    assert grudge.trait in said or place.removeprefix("The ") in said


def test_the_narrator_says_when_the_villain_cannot_be_wounded():
    game = Playing(crew="mara")
    game.set("villain", wounds=4)
    game.do("narrator", NextRound(), NextRound())
    warning = "Mara can no longer wound Vesper: that takes a margin of 5."
    assert f"{warning} Buy ranks in an attack trait." in [line.text for line in game.lines()]
    assert game.game.aids.advice(game.state)[0].startswith(warning)
    assert game.view("mara").choices[0].label.startswith("Mara: Buy")


def test_a_models_passage_follows_the_roll():
    game = Playing("solo")
    game.do("mara", Propose(trait="Grapnel", action="I hook his watch"))
    assert game.closing() == []
    game.do("mara", Roll())
    script = game.game.story.script(Run(game.before, game.events))
    passage = next(part for part in script if isinstance(part, Passage))
    assert passage.words == "I hook his watch"
    assert [true for _, true in passage.doubts] == [game.last("rolled").outcome == "wound"]


def test_a_retelling_changes_the_words_and_not_the_numbers():
    game = Playing("solo")
    game.choose()
    told = [game.lines(take) for take in (0, 1)]
    numbers = [[line for line in lines if line.kind != "prose"] for lines in told]
    assert told[0] != told[1]
    assert numbers[0] == numbers[1]


def test_talk_costs_no_turn_and_gets_an_answer():
    game = Playing("solo")
    game.do("mara", Say(text="Why, doctor?"))
    assert ([line.speaker for line in game.lines()], game.state.acted) == (["villain"], ())
    game.do("mara", Ask(text="Why are you here, Vesper?"))
    assert [line.speaker for line in game.lines()] == ["villain"]


def test_the_players_words_stay_text():
    options = {"as": "Kit {villain}", "villain": "{hero}\x1b[31m", "genre": "{0} noir"}
    opening = Playing("solo", setup="own", **options).lines()[0].text
    assert "{0} noir" in opening and "{hero} has a plan" in opening
    assert opening.endswith("That leaves Kit {villain}.")


def test_a_hundred_obstacle_cards_differ_and_are_short():
    cards = list(islice(villain_game().aids.cards("obstacle", "", 1, None), 100))
    assert len({card.text for card in cards}) == 100
    assert max(len(f"{card.text} {card.question}".split()) for card in cards) <= 70


def test_words_steer_a_card():
    aids = villain_game().aids
    assert next(aids.cards(None, "sandbar", 1, None)).text.startswith("The Whale's Ribs")
    assert next(aids.cards(None, "a monologue", 1, None)).kind == "taunt"


def test_an_accepted_card_opens_its_scene():
    game = next(game for game in Playing(crew="mara").turns() if not game.state.round)
    card = next(game.game.aids.cards(None, "", 1, game.state))
    assert game.play(card.moves) is None
    assert card.text.startswith(game.view().place)
    assert all(foe.name.lower() in card.text.lower() for foe in game.state.foes)


def test_the_rulebook_says_whose_each_rule_is():
    sources = {rule.title: rule.source for rule in villain_game().aids.rulebook}
    assert [sources[title] for title in ("Ties", "Rounds", "Ten ties")] == [
        "book",
        "inferred",
        "ours",
    ]
