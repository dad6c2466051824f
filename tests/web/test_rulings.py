from html import unescape

import pytest

from narrator.core.seats import NARRATOR
from narrator.web import forms
from tests.playing import ALIEN, VILLAIN, opened
from tests.web.clients import CREW, fetch, post, served


def rule(links, title, about="", seat=NARRATOR, **given):
    return post(links[seat], "rule", 0, title=title, about=about, given=given).json()["refusal"]


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (ALIEN, ()),
        (ALIEN, ("two aliens at four", "it goes for Saito", "Brace is hunted")),
        (ALIEN, ("an obstacle at three",)),
        (VILLAIN, ("end the scene", "next scene with one minion", "next round")),
    ],
)
def test_each_form_that_is_offered_can_be_played_as_it_comes(game, lines):
    session = opened(game, mode="table", **({"crew": CREW} if game == ALIEN else {}))
    for line in lines:
        assert session.say(NARRATOR, line).refusal is None

    def play(form, **given):
        filled = {b.name: "Tin" if b.needed else b.default for b in form.blanks} | given
        move = forms.move_for(session, form.about, form.title, filled)
        return session.act(move.seat, move.command)

    for form in forms.offered(session, session.view()):
        if form.title in ("Person", "Thing", "Note", "Edge"):
            play(form, name=f"My {form.title}", private="yes" * (form.title == "Note"))
    assert len(session.view().fiction) == 4
    for form in forms.offered(session, session.view()):
        version = session.version
        given = {"name": "Tin"} if form.title.startswith("Rename") else {}
        assert play(form, **given).refusal is None, (form.about, form.title)
        assert session.version > version, (form.about, form.title)
        session.say(NARRATOR, "undo")


def test_things_reach_their_holder_s_phone_and_private_notes_reach_nobody(table):
    _, links = table
    assert rule(links, "Thing", name="A flare gun", holder="saito") is None
    assert rule(links, "Note", name="The vet is lying", private="yes") is None
    pages = {seat: unescape(fetch(link).text) for seat, link in links.items()}
    assert [seat for seat, page in pages.items() if "You carry" in page] == ["saito"]
    assert [seat for seat, page in pages.items() if "vet is lying" in page] == [NARRATOR]
    assert "vet is lying" not in fetch(f"{links[NARRATOR]}/story").text


def test_forms_are_the_narrator_s_and_take_only_their_own_blanks(table):
    session, links = table
    version = session.version
    assert rule(links, "Harm", "brace", seat="saito", value="3")
    assert post(links["saito"], "forms", 0, about="brace").json()["exhibit"] is None
    assert rule(links, "Harm", "nobody")
    assert "Health lost" in rule(links, "Harm", "brace", value="many")
    assert session.version == version
    assert rule(links, "Harm", "brace", value="3", characters="saito", what="pool") is None
    assert [figure.meters[0].value for figure in session.view().characters] == [7, 10, 10]
    shown = post(links[NARRATOR], "forms", 0, about="brace").json()["exhibit"]
    assert "Flight Officer" in shown
    assert "cyborg" not in shown


def test_plus_and_minus_work_on_an_ordinary_obstacle(table):
    session, links = table
    rule(links, "Obstacle", name="a collapsed skybridge", difficulties="4")
    (hurdle,) = session.view().foes
    post(links[NARRATOR], "adjust", 0, figure=hurdle.id, meter="Difficulty", by=-1)
    assert [(f.name, f.meters[0].value) for f in session.view().foes] == [(hurdle.name, 3)]


def test_tapped_takes_something_that_the_character_has(table):
    session, links = table
    for form in forms.offered(session, session.view()):
        if form.title == "Tapped" and form.about != "brace":
            rule(links, form.title, form.about, note=form.blanks[0].default)
            tags = [tag for trait in session.view(form.about).sheet.traits for tag in trait.tags]
            assert form.blanks[0].default in [tag.barred for tag in tags]


def test_a_foe_has_a_sheet_and_a_new_hero_a_link(stack):
    session = opened(VILLAIN, mode="table", crew="mara,quill")
    links = stack.enter_context(served(session))
    foe = session.view().foes[0]
    shown = post(links[NARRATOR], "forms", 0, about=foe.id).json()["exhibit"]
    assert all(trait.name in shown for trait in foe.sheet.traits)
    assert rule(links, "Add a hero", name="Tam") is None
    shown = post(links[NARRATOR], "invite", 0, seat="tam").json()["exhibit"]
    assert "<title>Tam" in fetch(shown.split('href="')[1].split('"')[0]).text


def test_a_dying_cyborg_picks_a_carrier_and_then_a_trait(table):
    session, _ = table
    session.say(NARRATOR, "Brace dies")
    first = session.view("brace").choices
    assert len(first) <= 5
    heads = [n for n, choice in enumerate(first, 1) if "head" in choice.label and choice.hint]
    assert len(heads) == 2
    assert "head" not in str(session.view(NARRATOR).choices)
    version = session.version
    session.choose("brace", heads[1])
    assert session.version == version
    trait = session.view("brace").choices[1].label.partition(" (")[0]
    session.choose("brace", 2)
    assert trait in [each.name for each in session.view("saito").sheet.traits]


def test_the_oracle_answers_the_narrator_alone(table):
    _, links = table
    for about, text in (("oracle", "is it locked"), ("pick one of", "fire, flood"), ("name", "")):
        odds = "likely" if about == "oracle" else ""
        outcome = post(links[NARRATOR], "consult", 0, about=about, detail=odds, text=text).json()
        assert (outcome["refusal"], bool(outcome["answer"])) == (None, True)
        assert post(links["saito"], "consult", 0, about=about, text=text).json()["refusal"]
    assert "flood" not in fetch(links["table"]).text
