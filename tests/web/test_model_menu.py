"""The real command, a real browser, and a stand-in for the model's server."""

import subprocess

from playwright.sync_api import expect

from narrator.llm.preference import load_preference
from tests.llm.scripted_server import MODEL, ScriptedServer
from tests.playing import NARRATOR_COMMAND
from tests.web.browsing import begun, button, link_of, rested, type_in


def test_the_page_chooses_a_model_and_changes_it_in_play(visit, stack, tmp_path, monkeypatch):
    monkeypatch.setenv("NARRATOR_CACHE", str(tmp_path / "cache"))
    (config := tmp_path / "config.toml").write_text("[web]\nport = 0\n")
    server = stack.enter_context(ScriptedServer(key="private"))
    command = [*NARRATOR_COMMAND, "--as", "saito", "--length", "short", "--web", "--config", config]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
    process = stack.enter_context(subprocess.Popen(command, **pipes, encoding="utf-8"))
    stack.callback(process.kill)
    page = visit(link_of(process))

    def pick(label):
        expect(button(page, label)).to_be_visible()
        rested(page)
        button(page, label).click()

    def fill(field, text):
        page.locator(field).fill(text)
        rested(page)
        page.locator(field).press("Enter")

    pick("A hosted service")
    pick("Another address")
    fill("input[type=text]", server.url)
    pick(MODEL)
    fill("input[type=password]", "private")
    begun(page)
    assert load_preference().name == MODEL
    assert "private" not in page.content()
    rested(page)
    type_in(page, "change model")
    pick("No model")
    begun(page)
    assert load_preference().name == "offline"
