from functools import cache

import pytest

from narrator.core.moves import Say
from narrator.games.alien_survivor.prose.shapes import Prose
from narrator.games.alien_survivor.rules import events as ev
from tests.alien_prose.turns import GAME, act, turn, whole_game


@cache
def earliest_death():
    turns = (told for seed in range(0, 12, 2) for told in whole_game(seed))
    dead = (told.after for told in turns if told.after.fate == "undecided")
    return min(dead, key=lambda state: state.scene.number)


def choose(label):
    state = earliest_death()
    choices = GAME.views.view(state, state.player).choices
    return turn(state, next(choice for choice in choices if choice.label == label).moves)


@pytest.fixture(scope="module")
def watched():
    return choose("Watch the end")


def test_watching_shows_every_death_and_the_ending(watched):
    text = " ".join(line.text for line in watched.lines)
    dead = [event.character for event in watched.events if isinstance(event, ev.Died)]
    assert dead
    assert all(f"{watched.after.name(seat)} is dead." in text for seat in dead)
    assert "The end" in text


def test_watching_shows_only_the_rolls_that_kill(watched):
    shown = [line.text for line in watched.lines if line.kind == "roll"]
    assert 0 < len(shown) < sum(isinstance(event, ev.Rolled) for event in watched.events)
    assert all("is dying" in text for text in shown)


def test_a_ghost_is_told_that_words_do_not_reach_the_living():
    state = choose("Stay as a ghost").after
    told = act(state, Say(text="Look out!"))
    assert told.lines[0].text in Prose(state.content.files).telling.beats.bodiless
