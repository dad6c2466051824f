"""What is needed is in sight, on a phone either way up and on a TV."""

import pytest
from playwright.sync_api import expect

from narrator.session.reply import HOST
from tests.playing import ALIEN, VILLAIN, opened, play_until
from tests.web.browsing import (
    PHONE,
    SIDEWAYS,
    TV,
    button,
    caught_up,
    fits,
    moving,
    read_on,
    rested,
    tap,
)
from tests.web.clients import served

SIX = "brace,braugher,costich,markham,saito,johanesson"
UNCOVERED = """element => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return [(2 * top + bottom) / 3, (top + 2 * bottom) / 3].every(
        (y) => element.contains(document.elementFromPoint((left + right) / 2, y)));
}"""
SMALL = """() => [...document.querySelectorAll("button, summary, input, select, a")]
    .filter((control) => control.checkVisibility())
    .filter((control) => control.offsetHeight < 44 || control.offsetWidth < 40)
    .map((control) => control.outerHTML)"""
CUT = """() => [...document.querySelectorAll("main section:not(#story) :is(p, li, h2, h3)")]
    .filter((part) => part.checkVisibility())
    .filter((part) => part.getBoundingClientRect().bottom >
        Math.min(innerHeight, part.closest("section").getBoundingClientRect().bottom) + 1)
    .map((part) => part.textContent)"""


def in_sight(page, *selectors):
    rested(page)
    for selector in selectors:
        expect(page.locator(selector).first).to_be_in_viewport(ratio=0.99)
        assert page.locator(selector).first.evaluate(UNCOVERED), selector


@pytest.mark.parametrize("game", [ALIEN, VILLAIN])
def test_a_phone_shows_the_question_health_the_result_and_the_next_action(game, visit, stack):
    session = play_until(opened(game, seed=3), lambda view: view.foes)
    page = visit(stack.enter_context(served(session))["narrator"], PHONE)
    for size in (PHONE, SIDEWAYS):
        page.set_viewport_size(size)
        read_on(page)
        rolls = page.locator("#story .roll").count()
        while page.locator("#story .roll").count() == rolls:
            in_sight(page, "#dock .choice")
            with moving(page):
                page.locator("#dock .choice").first.click()
        own = page.locator("#story .roll", has_text=session.view().sheet.name).last
        in_sight(
            page, "#question p", "#vitals .meter", "#dock .choice", f"#{own.get_attribute('id')}"
        )
        assert fits(page)
        assert page.evaluate(SMALL) == []
        expect(page.locator(":disabled")).to_have_count(0)


def test_a_tie_with_real_dice_says_so_and_clears_the_box(visit, stack):
    session = play_until(opened(VILLAIN, physical_dice="yes"), lambda view: view.proposal)
    page = visit(stack.enter_context(served(session))["narrator"], PHONE)
    for hits in range(session.view().proposal.dice + 1):
        page.get_by_label("Or hits").fill(str(hits))
        tap(page, "Enter$")
        if "tie" in session.history(HOST)[-1].text:
            break
        session.say(HOST, "undo")
        caught_up(session, page)
    expect(page.locator("#waiting")).to_contain_text("A tie")
    expect(page.get_by_label("Or hits")).to_have_value("")
    in_sight(page, "#waiting .warning", ".thrown")


def test_the_tv_fits_six_players_in_a_fight_and_at_the_end(visit, stack):
    heroes = opened(VILLAIN, mode="table", crew="mara,quill,tilly,isla,bram,wren")
    for line in ("end the scene", "next scene with two minions", "1", "1", "1", "1"):
        assert heroes.say("narrator", line).refusal is None
    screen = visit(stack.enter_context(served(heroes))["table"], TV)
    expect(screen.locator("#notes")).to_contain_text("The fight")
    assert screen.evaluate(CUT) == []

    crew = opened(mode="table", crew=SIX, secrets="yes")
    crew.say("narrator", "six aliens at four")
    screen.goto(stack.enter_context(served(crew))["table"])
    expect(screen.locator("body.live #foes li")).to_have_count(6)
    assert screen.evaluate(CUT) == []
    for seat in SIX.split(",")[:5]:
        for line in (f"{seat} dies", "1"):
            crew.say("narrator", line)
    expect(screen.locator(".fates li", has_text="Secret")).to_have_count(6)
    assert screen.evaluate(CUT) == []


def test_three_quick_taps_add_three_and_the_map_enlarges(table, visit):
    session, links = table
    session.say("narrator", "Saito has 2 health")
    page = visit(links["narrator"])
    button(page, "Raise Health of Saito").click(click_count=3)
    expect(page.locator("#crew .figure", has_text="Saito")).to_contain_text("5 of 10")
    expect(button(page, "Raise Health of Brace")).to_have_count(0)
    chart = page.locator(".chart svg")
    small = chart.bounding_box()["height"]
    page.get_by_label("Large").check()
    assert chart.bounding_box()["height"] > 1.5 * small
