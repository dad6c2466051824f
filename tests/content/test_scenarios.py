import re
from itertools import islice
from pathlib import Path

import pytest

from narrator.cli.config import load_config
from narrator.content.loader import load_content, load_game, load_prompts
from narrator.content.starter import starter_texts, write_folder
from narrator.core import playout
from narrator.core.data import UserError
from narrator.core.seats import NARRATOR
from narrator.core.setup import Setup
from narrator.games.catalog import GAMES
from narrator.saves.factory import new_table
from narrator.session.reply import HOST
from narrator.session.session import Session
from tests.playing import ALIEN, resumed, text_of

WHALER = Path(__file__).parents[1] / "samples" / "whaler"
PORT_HELLAS = re.compile(
    r"\b(Hellas|Fortune|Agamemnon|Company|Safe Zone|Earth|RFID|Saito|Brace|Braugher|Costich|Markham"
    r"|Johanesson|Dirty Truth|[Tt]he ship|(?i:aboard|starport|militia|aliens?|turrets?|warren|lab"
    r"|thoroughfares?|compound|streets?|colon(?:y|ists?)|biotech|taxi|radio|planet|batteries))\b"
)


def whaler(mode, seed=1, path=None, **options):
    setup = Setup(mode=mode, seed=seed, options={"length": "short", **options})
    session = Session(new_table(load_content(ALIEN, WHALER), setup, path), load_prompts(ALIEN))
    return session, text_of(session.open())


def on_show(view):
    choices = [f"{choice.label} {choice.hint}" for choice in view.choices]
    chart = [view.map.title, view.map.in_words, *(label for _, label in view.map.legend)]
    marks = [text for each in (*view.characters, *view.foes) for text in (each.name, *each.marks)]
    return " ".join([view.place, *choices, *chart, *marks])


@pytest.mark.parametrize("seed", range(3))
def test_a_standalone_game_shows_its_own_goal_and_none_of_the_built_in_setting(seed):
    session, told = whaler("solo", seed)
    while not session.view().over:
        told += f" {on_show(session.view())} {text_of(session.say(HOST, '1'))}"
    assert PORT_HELLAS.findall(told) == []
    assert "the last whaleboat" in told


def test_nor_do_its_cards_rules_or_advice():
    session, told = whaler("table")
    aids, state = session.game.aids, session.table.state
    cards = [
        card for kind in aids.card_kinds for card in islice(aids.cards(kind, "", 1, state), 25)
    ]
    told += " ".join(
        [
            *(f"{card.kind} {card.text} {card.question}" for card in cards),
            *map(str, aids.rulebook),
            *aids.advice(state),
            on_show(session.view(NARRATOR)),
        ]
    )
    assert PORT_HELLAS.findall(told) == []
    assert "Black water splits the floe" in told


def test_a_standalone_game_resumes_as_it_was(tmp_path):
    session, _ = whaler("solo", path=tmp_path / "game.jsonl")
    before = session.view()
    session.close()
    assert resumed(tmp_path / "game.jsonl").view() == before


@pytest.mark.parametrize("game_id", GAMES)
def test_the_starter_plays_to_its_end(tmp_path, game_id):
    write_folder(tmp_path / "new", starter_texts(game_id))
    game = load_game(game_id, tmp_path / "new")
    options = {"length": "short"} if game_id == ALIEN else {"as": "nell", "variant": "quick"}
    setup = playout.settled(game, Setup(mode="solo", seed=1, options=options))
    assert playout.simulate(game.rules, setup, game.rules.styles[0])["over"]


def test_a_starter_never_writes_over_files(tmp_path):
    (tmp_path / "story.toml").write_text("mine")
    with pytest.raises(UserError, match="already holds files"):
        write_folder(tmp_path, starter_texts(ALIEN))
    assert (tmp_path / "story.toml").read_text() == "mine"


def test_letter_case_in_a_value_makes_no_difference(tmp_path):
    texts = starter_texts(ALIEN)
    shouted = {
        stem: re.sub(r'(pronoun|side|kind) = ("\S+")', lambda m: f"{m[1]} = {m[2].title()}", text)
        for stem, text in texts.items()
    }
    write_folder(tmp_path / "shouted", shouted)
    write_folder(tmp_path / "plain", texts)
    dealt = [
        list(islice(load_game(ALIEN, tmp_path / name).aids.cards(kind, "Mara", 1, None), 8))
        for name in ("shouted", "plain")
        for kind in ("obstacle", "death")
    ]
    assert shouted != texts
    assert dealt[:2] == dealt[2:]
    (tmp_path / "config.toml").write_text('model.tools = "Native"\nstory.graphic = "MILD"')
    config = load_config(tmp_path / "config.toml")
    assert (config.model.tools, config.story.graphic) == ("native", "mild")
