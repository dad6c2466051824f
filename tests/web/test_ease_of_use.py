"""What is needed is in sight, and in reach of a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.playing import opened
from tests.web.browsing import PHONE, begun, button, fits, link_of, moving, rested, tap
from tests.web.clients import served

SIX = "brace,braugher,costich,markham,saito,johanesson"


def press(page, *keys):
    rested(page)
    for key in keys:
        page.keyboard.press(key)


def test_numbers_and_enter_play_from_set_up_to_a_roll(program, visit):
    page = visit(link_of(program("--seed", 3)))
    expect(button(page, "Brace")).to_be_focused()
    press(page, "5", "Enter")
    expect(button(page, "Short")).to_be_focused()
    press(page, "Enter")
    begun(page)
    expect(page.locator("#sheet h2")).to_contain_text("Saito")
    secret = page.locator(".secret summary")
    secret.focus()
    expect(secret).to_have_css("outline-color", "rgb(127, 227, 245)")  # pale, on its dark panel
    press(page, "2", "Enter")
    expect(button(page, "Roll")).to_be_focused()
    with moving(page):
        page.keyboard.press("Enter")
    expect(page.locator("#story .die").first).to_be_attached()

    page.locator("#say input").press_sequentially("1 more")
    expect(page.locator("#say input")).to_have_value("1 more")


def test_a_phone_shows_the_target_and_then_the_last_choice(table, visit):
    session, links = table
    for ruling in ("two aliens at five", "Saito has 1 health"):
        session.say("narrator", ruling)
    phone = visit(links["saito"], PHONE)
    expect(phone.locator("#foes .figure")).to_have_count(2)
    tap(phone, "No trait")
    phone.get_by_text("Change target").click()
    expect(button(phone, "Second alien")).to_be_in_viewport(ratio=1)
    phone.locator("#map").scroll_into_view_if_needed()
    tap(phone, "Roll")
    expect(phone.locator("#sheet")).to_contain_text("Dying")
    expect(phone.locator("#choices .choice").first).to_be_in_viewport(ratio=1)


def test_a_lost_signal_leaves_a_phone_readable(program, visit):
    process = program("--as", "saito", "--length", "short")
    phone = visit(link_of(process), PHONE)
    begun(phone)
    process.kill()
    expect(phone.locator("#signal")).to_contain_text("No signal")
    assert phone.locator("header").bounding_box()["height"] < PHONE["height"] / 5
    assert fits(phone)


@pytest.fixture
def six(stack):
    session = opened(mode="table", crew=SIX, length="standard")
    return session, stack.enter_context(served(session))


def test_the_narrator_sees_the_whole_map_and_can_enlarge_it(six, visit):
    session, links = six
    page = visit(links["narrator"])
    chart = page.locator(".chart svg")
    expect(chart).to_be_in_viewport(ratio=0.95)
    small = chart.bounding_box()["height"]
    page.get_by_label("Large").check()
    with moving(page):
        session.say("narrator", "go north")
    assert chart.bounding_box()["height"] > 1.5 * small
    expect(page.locator(".legend")).to_contain_text("Visited")


def test_a_narrators_phone_has_the_waiting_roll_before_the_foes(six, visit):
    session, links = six
    session.say("narrator", "six aliens at four")
    tap(visit(links["saito"], PHONE), "Strongback")
    phone = visit(links["narrator"], PHONE)
    expect(button(phone, "Roll")).to_be_in_viewport()
    expect(phone.locator("#invite button").last).to_have_text("Your link")
