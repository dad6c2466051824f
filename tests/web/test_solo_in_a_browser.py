import socket
from pathlib import Path

from playwright.sync_api import expect

from narrator.core.fiction import Record
from narrator.session.reply import HOST
from tests.llm.scripted_server import ScriptedServer, Stalls
from tests.playing import VILLAIN, opened
from tests.web.browsing import (
    PHONE,
    answer,
    begun,
    button,
    caught_up,
    choose,
    link_of,
    moving,
    read_on,
    rested,
    tap,
    type_in,
    write,
)
from tests.web.clients import LOOPBACK, Stream, post, served

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}"
# Stands in for the system's voices, and notes what it is given.
VOICES = """
window.said = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => ["A", "B", "C"].map((name) => ({ name, lang: "en-GB" }));
speechSynthesis.speak = (one) => said.push([one.text, one.voice.name, one.pitch]);
speechSynthesis.cancel = () => said.push(null);
"""


def test_a_first_game_to_its_end_and_a_second_from_the_shelf(program, visit, tmp_path):
    page = visit(link_of(program("--seed", 3)))
    answer(page, "Who are you?", "Brace")
    answer(page, "How long a game?", "‹ Back")
    answer(page, "Who are you?", "Saito")
    answer(page, "How long a game?", "Short")
    write(page, "keep out", "")
    begun(page)
    expect(page.locator("#sheet h2")).to_contain_text("Saito")
    expect(page.locator("#choices .choice").first).not_to_be_in_viewport()
    read_on(page)
    expect(page.locator("#tips")).to_contain_text("Even faces")
    opening = page.locator("#story .prose").first.inner_text()

    choose(page, "1")
    odds = page.locator(".odds").inner_text()
    with moving(page):
        page.get_by_role("group", name="Pool").get_by_text("3").click()
    expect(page.locator(".odds")).not_to_have_text(odds)
    tap(page, "Roll")
    expect(page.locator("#sheet")).to_contain_text("4 of 7")
    tap(page, "Undo")
    expect(page.locator(".gathered")).to_contain_text("3 pool")

    walked = 0
    while not page.locator(".over").count():
        way = page.get_by_role("button", name="Choice 1, on the map")
        walked += way.count()
        with moving(page):
            (way if way.count() else page.locator("#dock [data-send*='\"number\": 1}']")).evaluate(
                "control => control.dispatchEvent(new MouseEvent('click', {bubbles: true}))"
            )
    assert walked > 1
    expect(page.locator(".fates .lived")).to_have_count(1)
    expect(page.locator(".fates li", has_text="Secret")).to_have_count(3)
    assert len(page.locator("#ending .route").get_attribute("points").split()) > walked
    expect(page.locator("#story")).to_contain_text(opening)
    headline = page.locator(".verdict h2").inner_text()

    button(page, "Another game").click()
    with page.expect_download() as download:
        page.locator(".saves").get_by_role("link", name="Download").click()
    kept = Path(download.value.path()).read_text(encoding="utf-8")
    assert headline in kept
    assert page.url[-24:] not in kept
    page.get_by_role("link", name="Read").click()
    expect(page.locator("#story")).to_contain_text(opening)
    page.get_by_role("link", name="Back").click()
    page.get_by_text("Delete", exact=True).click()
    button(page, "Delete for good").click()
    expect(page.locator(".saves")).to_have_count(0)
    assert not list(tmp_path.rglob("*.jsonl"))

    button(page, "Play solo: a new game of Recurring Villain").click()
    answer(page, "Which story?", "Your own")
    name, trait = "<i>Ann</i>", "'\"><script>{{7*7}}"
    write(page, "name", "x" * 100)
    expect(page.get_by_role("alert").first).to_contain_text("at most")
    answers = {"name": name, "What kind": "", "villain": MARKUP, "attack": trait, "defend": ""}
    for question, words in (answers | {"keep out": ""}).items():
        write(page, question, words)
    begun(page)
    expect(page.locator("#sheet h2")).to_contain_text(name)
    expect(page.locator("#story")).to_contain_text(MARKUP)
    with moving(page):
        page.locator("#builder").get_by_role("button", name=trait).click()
    expect(page.locator(".gathered")).to_contain_text(trait, ignore_case=True)
    expect(page.locator("main :is(img, script, :not(.cells, .thinking) > i)")).to_have_count(0)


def test_the_whole_story_is_there_after_a_restart_and_an_undo(program, visit):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    first = program("--as", "saito", "--length", "standard", "--seed", 2, port=port)
    link = link_of(first)
    stream = Stream(link).until(lambda page: page.regions["choices"])
    for _ in range(38):
        seen = stream.version
        post(link, "choose", seen, number=1)
        stream.until(lambda page, seen=seen: page.version > seen and page.regions["choices"], 200)
    page = visit(link, PHONE)
    lines = page.locator("#story .line:not(.aside)")
    story = lines.all_text_contents()
    assert len(story) > 120
    first.kill()
    expect(page.locator("#signal")).to_contain_text("No signal")
    assert link_of(program(port=port)) == page.url
    button(page, "Resume").click()
    begun(page)
    assert lines.all_text_contents()[: len(story) - 1] == story[:-1]
    with moving(page):
        type_in(page, "undo")
    assert lines.all_text_contents()[:100] == story[:100]


def test_a_model_thinks_with_the_choices_held_until_the_x_card_stops_it(visit, stack):
    server = stack.enter_context(
        ScriptedServer(then=Stalls("The gaslight gutters in the fog. And"))
    )
    session = opened(VILLAIN)
    session.use_model(server.model())
    page = visit(stack.enter_context(served(session))["narrator"], script=VOICES)
    button(page, "Read aloud").click()
    read_on(page)
    page.locator("#choices .choice").first.click()
    assert server.stalling.wait(30)
    expect(page.locator("#question")).to_contain_text("thinking")
    expect(page.locator("#story")).to_contain_text("gaslight gutters")
    expect(page.locator(".choice")).to_have_count(0)
    assert ["The gaslight gutters in the fog.", "A", 1] in page.evaluate("said")

    button(page, "X-card").click()
    assert server.hung_up.wait(30)
    expect(page.locator("#story")).not_to_contain_text("gaslight gutters")
    expect(page.locator(".choice").first).to_be_visible()
    said = page.evaluate("said")
    assert not any("gaslight" in line[0] for line in said[len(said) - said[::-1].index(None) :])


def test_the_journal_the_meters_and_help_answer_a_tap(visit, stack):
    session = opened(crew="saito,costich")
    page = visit(stack.enter_context(served(session))["saito"], script=VOICES)
    session.act(HOST, Record(kind="person", name="Teo", note=MARKUP))
    session.act(HOST, Record(kind="thing", name="An armband", holder="saito"))
    expect(page.locator("#journal")).to_contain_text("You carry An armband")
    expect(page.locator("#journal")).to_contain_text(MARKUP)
    button(page, "Talk to Teo").click()
    expect(page.locator("#say input")).to_be_focused()
    expect(page.locator("#say input")).to_have_value("Teo, ")

    page.locator("#sheet").get_by_role("button", name="Pool").click()
    expect(page.locator("#notice")).to_contain_text("stay spent")
    type_in(page, "help")
    expect(page.get_by_role("dialog")).to_contain_text("Even faces")
    for absent in ("Brace", "Braugher", "Markham", "quit"):
        expect(page.get_by_role("dialog")).not_to_contain_text(absent)
    button(page, "Close").click()

    version = session.version
    rested(page)
    page.locator("#choices .choice").first.dblclick()
    expect(page.locator(".gathered")).to_be_visible()
    rested(page)
    caught_up(session, page)
    assert session.version == version + 1
    page.keyboard.press("1")
    expect(button(page, "Roll")).to_be_focused()
    with moving(page):
        page.keyboard.press("Enter")
    expect(page.locator("#story .die").first).to_be_attached()
