import socket

from playwright.sync_api import expect

from narrator.session.reply import HOST
from tests.llm.scripted_server import ScriptedServer, Stalls
from tests.playing import VILLAIN, opened, play_until
from tests.web.browsing import (
    PHONE,
    begun,
    button,
    caught_up,
    choose,
    fits,
    link_of,
    moving,
    rested,
    rule,
    tap,
    type_in,
    version_of,
)
from tests.web.clients import LOOPBACK, served

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}"


def answer(page, question, option):
    expect(page.get_by_role("group", name=question)).to_be_visible()
    rested(page)
    button(page, option).click()


def write(page, question, words):
    field = page.get_by_role("textbox", name=question)
    field.fill(words)
    field.press("Enter")


def test_a_game_from_set_up_to_its_end(program, visit):
    page = visit(link_of(program("--seed", 3)))
    answer(page, "Who are you?", "Saito")
    answer(page, "How long a game?", "Short")
    begun(page)
    page.get_by_text("Your secret", exact=True).click()
    expect(page.locator(".secret p")).to_contain_text("Markham")

    rule(page, "I heave a crate at them")
    expect(page.locator(".gathered")).to_contain_text("Strongback")
    odds = page.locator(".odds").inner_text()
    with moving(page):
        page.get_by_role("group", name="Pool").get_by_text("3").click()
    expect(page.locator(".odds")).not_to_have_text(odds)
    tap(page, "Roll")
    expect(page.locator("#sheet")).to_contain_text("4 of 7")
    tap(page, "Undo")
    expect(page.locator(".gathered")).to_contain_text("3 pool")

    walked = 0
    for _ in range(300):
        if page.locator(".over").count():
            break
        way = page.get_by_role("button", name="Choice 1, on the map")
        if way.count():
            with moving(page):
                way.press("Enter") if walked % 2 else way.click()
            walked += 1
        else:
            choose(page, "1")
    expect(page.locator("h1")).to_contain_text("The end")
    expect(page.locator("#crew .figure:not(.out)")).to_have_count(1)
    expect(page.locator(".over")).to_contain_text("start the program again")
    assert walked > 1


def test_a_restarted_program_offers_the_game_again_on_the_same_link(program, visit):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    first = program("--as", "saito", "--length", "short", port=port)
    page = visit(link_of(first), PHONE)
    begun(page)
    choose(page, "1")
    waiting = page.locator(".gathered").inner_text()
    assert fits(page)
    first.kill()
    expect(page.locator("#signal")).to_contain_text("No signal")
    assert link_of(program(port=port)) == page.url
    answer(page, "Welcome back.", "Resume")
    expect(page.locator(".gathered")).to_have_text(waiting)


def test_the_second_game_with_markup_for_a_name(program, visit):
    page = visit(link_of(program("--game", VILLAIN, "--seed", 1, "--variant", "quick")))
    answer(page, "Which story?", "Your own")
    name, villain, trait = "<i>Ann</i>", "<img src=x onerror=alert(1)>", "'\"><script>{{7*7}}"
    write(page, "name", "x" * 100)
    expect(page.get_by_role("alert").first).to_contain_text("at most")
    for question, words in (
        ("name", name),
        ("What kind", ""),
        ("villain", villain),
        ("attack", trait),
    ):
        write(page, question, words)
    write(page, "defend", "")
    begun(page)
    expect(page.locator("#sheet h2")).to_contain_text(name, ignore_case=True)
    expect(page.locator("#story")).to_contain_text(villain)
    while not page.locator("#foes .figure").count():
        choose(page, "1")
    with moving(page):
        page.locator("#builder").get_by_role("button", name=trait).click()
    expect(page.locator(".gathered")).to_contain_text(trait, ignore_case=True)
    choose(page, "Roll")
    expect(page.locator("#story .die").first).to_be_attached()
    expect(page.locator("main :is(img, script, :not(.cells) > i)")).to_have_count(0)


def test_words_stay_text_and_narration_can_be_skipped(visit, stack):
    server = stack.enter_context(ScriptedServer())
    session = opened(model=server.model())
    page = visit(stack.enter_context(served(session))["saito"])
    session.notify(MARKUP)
    expect(page.locator("#story .aside").last).to_have_text(MARKUP)
    type_in(page, MARKUP)
    expect(page.locator("#story .said").last).to_have_text(MARKUP)
    page.reload()
    expect(page.locator("#story .said").last).to_have_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)

    expect(button(page, "Skip")).to_be_disabled()
    server.then = Stalls()
    rested(page)
    button(page, "Retell").click()
    assert server.stalling.wait(30)
    button(page, "Skip").click()
    expect(button(page, "Skip")).to_be_disabled()


def test_a_double_tap_plays_one_choice(visit, stack):
    session = play_until(opened(VILLAIN), lambda view: view.foes)
    page = visit(stack.enter_context(served(session))[session.host], PHONE)
    before = int(version_of(page))
    with moving(page):
        page.locator(".choice").first.dblclick()
    rested(page)
    caught_up(session, page)
    assert session.version == before + 1
    assert session.view(HOST).choices
