import json
import re
import shlex
import socket
import subprocess
from contextlib import closing
from html import unescape

from playwright.sync_api import expect

from tests.playing import VILLAIN, opened
from tests.web.browsing import (
    CHROMIUM,
    LAPTOP,
    OFFLINE_FLAGS,
    PHONE,
    TV,
    answer,
    button,
    caught_up,
    choose,
    fits,
    link_of,
    open_tab,
    rule,
    tap,
    type_in,
    write,
)
from tests.web.clients import CREW, LOOPBACK, Wiretap, served
from tests.web.networks import COMPUTER, home_network


def words_of(text):
    """With the stream's and the page's escapes undone."""
    text = re.sub(r"\\u[0-9a-f]{4}", lambda escape: json.loads(f'"{escape[0]}"'), text)
    return " ".join(re.findall(r"[a-z]+", unescape(text).lower()))


def gives_away(secret, sent):
    """Any five words of it in a row."""
    words = words_of(secret).split()
    return any(" ".join(words[at : at + 5]) in sent for at in range(len(words) - 4))


def test_a_battle_a_death_and_a_secret_with_nothing_leaked(table, visit, stack):
    session, links = table
    secrets = {seat: session.view(seat).sheet.secret for seat in CREW.split(",")}
    taps = {seat: stack.enter_context(closing(Wiretap(link))) for seat, link in links.items()}
    pages = {
        seat: visit(wiretap.link, PHONE if seat in secrets else LAPTOP)
        for seat, wiretap in taps.items()
    }
    screen, narrator, brace, costich, saito = pages.values()

    def turn(page, step, words):
        step(page, words)
        caught_up(session, *pages.values())

    narrator.get_by_label("Kind of card").select_option("person")
    button(narrator, "Deal").click()
    button(narrator, "Discard").click()
    expect(narrator.locator(".dealt")).to_be_empty()
    turn(narrator, choose, "Go ")
    narrator.get_by_label("Kind of card").select_option("obstacle")
    narrator.get_by_label("Words to steer").fill("alien battle, nasty")
    button(narrator, "Deal").click()
    turn(narrator, tap, "Accept")
    expect(screen.locator("#foes .figure")).to_have_count(len(session.view().foes))

    # Quick taps, with no waiting between them.
    for name in ("Ex-Colonial Marine", "Shooting", "2$"):
        button(costich, name).click()
    expect(screen.locator(".gathered")).to_contain_text("Shooting + 2 pool = 5 dice")
    caught_up(session, *pages.values())
    turn(brace, tap, "Give Costich a die")
    assert all(fits(page) for page in pages.values())
    turn(costich, tap, "Roll 6 dice")
    for page in (screen, saito):
        expect(page.locator("#dice .die")).to_have_count(6)

    type_in(narrator, "secret Brace")
    expect(narrator.get_by_role("alert")).to_contain_text("Secrets are not shown here")
    open_tab(saito, "Story")
    for page in (narrator, saito):
        type_in(page, "sheet Brace")
        expect(page.get_by_role("dialog")).to_contain_text("Flight Officer")
        button(page, "Close").click()

    open_tab(saito, "Roll")
    turn(narrator, rule, "an alien at five")
    turn(narrator, rule, "Saito has 2 health")
    turn(narrator, tap, "Lower Health of Saito")
    turn(saito, tap, "No trait")
    expect(saito.locator("#waiting")).to_contain_text("This roll can kill Saito")
    turn(saito, tap, "Roll 1 die")
    turn(saito, choose, "nothing more to say")
    expect(screen.locator("#crew .out")).to_contain_text("Saito")

    turn(brace, tap, "Pilot")
    turn(saito, tap, "Give Brace a die")
    expect(brace.locator(".gathered")).to_contain_text("Saito")
    turn(narrator, tap, "Undo")
    expect(brace.locator(".gathered")).not_to_contain_text("Saito")
    for page in pages.values():
        page.reload()
        expect(page.locator("body.live .gathered")).to_contain_text("Pilot")

    for seat, wiretap in taps.items():
        sent = words_of(wiretap.text)
        assert [s for s in secrets if gives_away(secrets[s], sent)] == [seat] * (seat in secrets)
        assert ("cyborg" in sent) == (seat == "brace")
        assert ("r d lab" in sent) == (seat == "narrator")
        assert not any(links[other][-24:] in wiretap.text for other in links if other != seat)

    turn(costich, choose, "Reveal your secret")
    (told,) = next(panel.lines for panel in session.view().panels if "Secret" in panel.title)
    for seat, page in pages.items():
        expect(page.locator("#story")).to_contain_text(told)
        assert ("cyborg" in taps[seat].text) == (seat == "brace")


def test_the_x_card_strikes_the_story_from_every_page_and_names_nobody(table, visit):
    session, links = table
    screen, phone = visit(links["table"], TV), visit(links["saito"], PHONE)
    prose = next(line.text for line in session.history("table") if line.kind == "prose")
    expect(screen.locator("#story")).to_contain_text(prose)
    button(phone, "X-card").click()
    for page in (screen, phone):
        expect(page.locator("#story")).to_contain_text("X-card")
        expect(page.locator("#story")).not_to_contain_text(prose)
    assert screen.locator("#story").text_content() == phone.locator("#story").text_content()


def test_a_phone_that_slept_catches_up_and_keeps_what_was_typed(table, visit):
    session, links = table
    phone = visit(links["saito"], PHONE)
    open_tab(phone, "Story")
    phone.locator("#say input").fill("half a thought")
    sleep = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    phone.evaluate(sleep, True)
    session.say("narrator", "Saito is hunted")
    phone.evaluate(sleep, False)
    expect(phone.locator("#sheet")).to_contain_text("Hunted")
    expect(phone.locator("#say input")).to_have_value("half a thought")


def test_the_second_game_at_a_table_with_real_dice(visit, stack):
    session = opened(VILLAIN, mode="table", physical_dice="yes")
    links = stack.enter_context(served(session))
    narrator, phone = visit(links["narrator"]), visit(links["mara"], PHONE)
    expect(button(phone, "Acrobatics")).to_have_count(0)
    tap(phone, "Grapnel")
    target = session.view().foes[-1]
    phone.get_by_text("Change target").click()
    tap(phone, f"{target.name}$")
    assert session.view("mara").proposal.request.foe == target.id
    phone.get_by_label("Faces").fill("6" * session.view("mara").proposal.dice)
    tap(phone, "Enter$")
    expect(phone.locator("#dice .rolled")).to_have_count(2)
    expect(narrator.locator("#story")).to_contain_text("Mara attacks with Grapnel")
    assert fits(phone)

    button(narrator, "Invite players").click()
    button(narrator, "Quill$").click()
    expect(narrator.get_by_role("dialog").get_by_role("link")).to_have_text(links["quill"])


def test_set_up_ticks_the_whole_crew_and_a_reloaded_phone_outlasts_a_restart(program, visit):
    with socket.create_server((LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    first = program("table", "--game", VILLAIN, port=port)
    narrator = visit(link_of(first))
    answer(narrator, "Which story?", "The Midnight Clock")
    expect(narrator.get_by_role("checkbox", checked=True)).to_have_count(3)
    answer(narrator, "Who is playing?", "Continue")
    write(narrator, "keep out", "")
    button(narrator, "Invite players").click()
    button(narrator, "Quill$").click()
    phone = visit(narrator.get_by_role("dialog").get_by_role("link").inner_text(), PHONE)

    first.kill()
    first.wait()
    link_of(program("table", "--game", VILLAIN, port=port))
    assert phone.reload().status == 404
    button(narrator, "Resume").click()
    expect(phone.locator("body.live #sheet")).to_contain_text("Quill")
    button(narrator, "Leave game").click()
    expect(phone.locator("main")).to_contain_text("Waiting for the game")


def test_a_phone_on_the_network_joins_by_a_lan_link(program, browser, visit, stack, tmp_path):
    computer, on_the_phone = stack.enter_context(home_network())
    flags = ("table", "--crew", CREW, "--lan", "--json")
    process = program(*flags, stdin=subprocess.PIPE, inside=computer)
    link = json.loads(process.stdout.readline())["links"]["saito"]
    assert link.startswith(f"http://{COMPUTER}:")

    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*on_the_phone, CHROMIUM])} "$@"\n')
    launcher.chmod(0o700)
    flags = [*OFFLINE_FLAGS, "--no-proxy-server"]
    own = browser.browser_type.launch(executable_path=launcher, args=flags)
    phone = visit(link, PHONE, browser=stack.enter_context(own))
    tap(phone, "Strongback")
    tap(phone, "Roll 2 dice")
    expect(phone.locator("#dice .die")).to_have_count(2)
