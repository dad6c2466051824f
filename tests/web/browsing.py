"""A real browser, used as a person would use it."""

import re
import shutil
import threading
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium")
OFFLINE_FLAGS = [
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
    *("--disable-quic", "--no-first-run"),
]
PHONE, TV = {"width": 360, "height": 640}, {"width": 1920, "height": 1080}
SIDEWAYS = {"width": 640, "height": 360}
LAPTOP = {"width": 1280, "height": 720}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE_FLAGS)


def link_of(process):
    link = process.stdout.readline().split()[-1]
    threading.Thread(target=process.stdout.read, daemon=True).start()  # the terminal's copy
    return link


def begun(page):
    expect(page.locator(".solo body.live #dock .choice").first).to_be_visible()


def answer(page, question, option):
    expect(page.get_by_role("group", name=question)).to_be_visible()
    rested(page)
    button(page, option).click()


def write(page, question, words):
    field = page.get_by_role("textbox", name=question)
    field.fill(words)
    field.press("Enter")


def read_on(page):
    while page.locator("#more").is_visible():
        page.locator("#more").dispatch_event("click")


def open_tab(page, name):
    page.locator("#tabs").get_by_role("button", name=name).click()


def version_of(page):
    return page.locator("body").get_attribute("data-version")


def rested(page):
    """A page ignores a second tap that comes at once."""
    expect(page.locator("body.resting")).to_have_count(0)


@contextmanager
def moving(page):
    """Waits until what is done inside has moved the game on. It skips the rest between taps."""
    page.evaluate("document.body.classList.remove('resting')")
    before = version_of(page)
    yield
    expect(page.locator("body")).not_to_have_attribute("data-version", before)
    expect(page.locator(".thinking")).to_have_count(0)


def caught_up(session, *pages):
    for page in pages:
        expect(page.locator("body")).to_have_attribute("data-version", str(session.version))


def button(page, name):
    return page.get_by_role("button", name=re.compile(rf"^(\d+ )?{name}")).first


def tap(page, name):
    with moving(page):
        button(page, name).click()


def type_in(page, text):
    page.locator("#say input").fill(text)
    page.locator("#say input").press("Enter")


def rule(page, text):
    with moving(page):
        type_in(page, text)


def choose(page, label):
    """By its number or its words, agreeing if it asks whether we are sure."""
    choices = page.locator(".choice")
    numbered = page.locator("kbd", has_text=re.compile(f"^{label}$"))
    chosen = choices.filter(has=numbered) if label.isdigit() else choices.filter(has_text=label)
    with moving(page):
        grave = chosen.first.evaluate("element => element.tagName") == "SUMMARY"
        chosen.first.click()
        if grave:
            button(page, "Yes, I am sure").click()


def fits(page):
    """Nothing sticks out sideways."""
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
