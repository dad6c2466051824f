import subprocess
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from narrator.web import routes
from tests.needs import need
from tests.playing import NARRATOR_COMMAND, opened
from tests.web.browsing import CHROMIUM, LAPTOP, chromium
from tests.web.clients import CREW, PATIENCE, served


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def table(stack, monkeypatch):
    """A served table of three with secrets: the session and its links."""
    monkeypatch.setattr(routes, "REPLY_SECONDS", PATIENCE)  # a busy machine still gets the outcome
    session = opened(mode="table", crew=CREW, secrets="yes")
    return session, stack.enter_context(served(session))


@pytest.fixture
def program(stack, tmp_path):
    """Starts the real command with --web."""

    def start(*arguments, port=0, stdin=subprocess.DEVNULL, inside=()):
        config = tmp_path / "config.toml"
        config.write_text(f"[web]\nport = {port}\n")
        command = [*NARRATOR_COMMAND, *arguments, "--web", "--model", "offline", "--config", config]
        process = subprocess.Popen(
            [*inside, *map(str, command)], stdin=stdin, stdout=subprocess.PIPE, encoding="utf-8"
        )
        stack.enter_context(process)
        stack.callback(process.kill)
        return process

    return start


@pytest.fixture(scope="module")
def browser():
    need(CHROMIUM, "Chromium is not installed.")
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser, stack):
    """Opens a link on a device of its own. A script error or a breach of the policy fails."""
    faults = []

    def open_page(link, size=LAPTOP, script="", browser=browser):
        device = stack.enter_context(browser.new_context(viewport=size, reduced_motion="reduce"))
        page = device.new_page()
        page.add_init_script(script)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(link)
        expect(page.locator("body.live")).to_be_visible()
        return page

    yield open_page
    assert not faults
