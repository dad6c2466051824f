import threading
import time
from contextlib import closing

import pytest

from narrator.core.story import Line
from narrator.session.reply import HOST
from tests.llm.real_model import small_model  # noqa: F401
from tests.llm.scripted_server import Fails, Says, ScriptedServer, Stalls
from tests.playing import opened, play_until, text_of
from tests.session.unruly import play_unruly_game


def rolls(events):
    return [event for event in events if event.type == "rolled"]


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_unruly_server_changes_nothing_illegally(seed, tmp_path):
    counts = play_unruly_game(seed, tmp_path / "game.jsonl")
    assert counts["lie"] > 0 < counts["illegal"]


def test_no_request_holds_a_secret_that_is_still_hidden():
    with ScriptedServer() as server, closing(opened(model=server.model())) as session:
        secrets = {
            figure.id: session.view(figure.id).sheet.secret for figure in session.view().characters
        }
        while not any(
            e.type == "secret_revealed" for t in session.table.chronicle.turns for e in t.events
        ):
            sent = str(server.requests)
            assert not any(part[:40] in sent for s in secrets.values() for part in s.split(". "))
            assert not any(word in sent.lower() for word in ("cyborg", "bribe", "cryosleep"))
            session.say(HOST, "I hit it" if session.view().awaiting == "action" else "1")
        assert server.requests


def test_after_a_failure_the_roll_stands_once_and_the_model_is_tried_later():
    with ScriptedServer(then=Fails(429)) as server:
        session = opened(model=server.model())
        play_until(session, lambda view: view.proposal)
        expected = rolls(session.table.preview(session.view().choices[0].moves)[1])
        reply = session.say(HOST, "roll")
        assert rolls(reply.events) == expected
        assert reply.narrated_by == "offline"
        assert any(line.kind == "prose" for line in reply.lines)
        server.now += 1000
        server.then = Says("The air smells of hot rubber and wet cardboard.")
        assert session.say(HOST, "retell").narrated_by == "scripted"


def test_a_draft_is_written_with_the_lines_of_its_roll_in_view():
    with ScriptedServer(then=Says("The air smells of wet cardboard.")) as server:
        session = opened(model=server.model())
        play_until(session, lambda view: view.proposal)
        events = session.table.preview(session.view().choices[0].moves)[1]
        lines = session.game.story.lines(session.table.state, events)
        to_come = next(line.text for line in lines if line.kind == "prose")
        deadline = time.monotonic() + 20
        while not any(to_come in each["messages"][-1]["content"] for each in server.requests):
            assert time.monotonic() < deadline
            time.sleep(0.01)


def test_the_dice_show_while_the_model_stalls_and_the_x_card_ends_the_wait():
    with ScriptedServer(then=Fails(500)) as server:
        session = play_until(opened(model=server.model(timeout=60)), lambda view: view.proposal)
        server.then, server.now, seen = Stalls(), 10**6, []
        session.subscribe(HOST, seen.append)
        turn = threading.Thread(target=session.say, args=(HOST, "roll"))
        turn.start()
        assert server.stalling.wait(30)
        assert any(isinstance(update, Line) and update.faces for update in seen)
        asked = len(server.requests)
        assert "X-card" in text_of(session.say(HOST, "x-card"))
        turn.join(30)
        assert not turn.is_alive()
        assert len(server.requests) == asked
        assert session.view().choices


def test_real_turns_against_the_embedded_server(small_model):  # noqa: F811
    session = opened(model=small_model)
    notices, events = [], []
    session.on_notice = notices.append
    while len(rolls(events)) < 2:
        line = "I heave the wreckage aside" if session.view().awaiting == "action" else "1"
        reply = session.say(HOST, line)
        assert reply.refusal is None
        events += reply.events
    assert notices == []
    assert small_model.usage.written > 0 < small_model.usage.cached
