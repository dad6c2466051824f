import pytest

from narrator.parsing.reader import read
from narrator.session.reply import HOST
from narrator.session.tutor import AT_ONCE, Tutor
from tests.playing import ALIEN, VILLAIN, content, opened, run


def taught(session, turns):
    """Each lesson as it first shows, with the view that it came with."""
    tutor, found, before = Tutor(), [], ()
    for _ in range(turns):
        lessons = tutor.lessons(view := session.view())
        assert len(lessons) <= AT_ONCE
        found += [(text, view) for text in lessons if text not in before]
        before = lessons
        session.say(HOST, "1")
    return found


def test_each_rule_is_taught_once_and_before_it_costs_anything():
    found = taught(opened(seed=3), 30)
    assert len({text for text, _ in found}) == len(found)
    dice = next(view for text, view in found if "Even faces" in text)
    pool = next(view for text, view in found if "stay spent" in text)
    assert (dice.scene, dice.proposal) == (1, None)
    assert pool.proposal
    assert pool.sheet.pool == 7


def test_the_second_game_explains_its_numbers_at_the_first_choice():
    first = " ".join(Tutor().lessons(opened(VILLAIN).view()))
    assert all(term in first for term in ("Offense", "Defense", "3+", "rank"))


def test_the_terminal_teaches_and_scripts_are_not_taught():
    flags = ("--as", "saito", "--length", "short", "--seed", 3, "--model", "offline")
    assert run(*flags, typed="1\nstatus\n1\n").stdout.count("Tip: Pool dice") == 1
    assert "Pool dice stay" not in run(*flags, "--json", typed="1\n").stdout


@pytest.mark.parametrize(
    ("game", "options"),
    [
        (ALIEN, {"crew": "saito,johanesson", "secrets": "no"}),
        (ALIEN, {"mode": "table", "crew": "brace,johanesson", "map": "no"}),
        (ALIEN, {"mode": "table", "crew": "saito,costich", "secrets": "yes"}),
        (VILLAIN, {}),
        (VILLAIN, {"mode": "table", "crew": "quill,tilly"}),
    ],
)
def test_help_names_only_what_this_game_and_crew_have(game, options):
    session = opened(game, **options)
    view, page = session.view(), session.help_page(HOST)
    text = " ".join(page.paragraphs())
    here = {figure.name for figure in view.characters}
    everyone = {sheet["name"] for sheet in content(game).files["characters"].values()}
    assert [name for name in everyone - here if name in text] == []
    assert [word for word in ("NAME", "HERO", "TRAIT", "TAG") if word in str(page.examples)] == []
    assert ("north" in text) == ("the whole map" in text) == (view.map is not None)
    assert {meter.label for meter in view.characters[0].meters} <= dict(page.terms).keys()
    for example in session.game.views.guide(session.table.state, view.seat).examples:
        if "one" not in example and "it " not in example:  # these need a foe
            assert isinstance(read(example, session.vocabulary()), tuple), example
