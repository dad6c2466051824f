import threading
import time
from itertools import cycle

import pytest

from narrator.core.fiction import Record
from narrator.core.story import Line
from narrator.english.sentences import split
from narrator.gm.censor import tells
from narrator.session.reply import HOST
from tests.gm.scenes import game
from tests.gm.unruly import play_unruly_game
from tests.llm.real_model import small_model  # noqa: F401
from tests.llm.scripted_server import Fails, Says, ScriptedServer, Stalls
from tests.playing import opened, play_until, text_of


def rolls(events):
    return [event for event in events if event.type == "rolled"]


def test_an_unruly_server_changes_nothing_illegally(unruly_seed, tmp_path, monkeypatch):
    # A stall at the start passes for a model that is loading, which is given five minutes.
    monkeypatch.setattr("narrator.llm.service.LEAST_PATIENCE", 0)
    counts = play_unruly_game(unruly_seed, tmp_path / "game.jsonl")
    assert counts["lie"] > 0 < counts["illegal"]


@pytest.mark.parametrize(("size", "player"), [("large", "saito"), ("small", "costich")])
def test_no_request_holds_a_fact_that_the_player_does_not_know(size, player):
    lines = cycle(["1", "1", "Brace, what are you hiding?", "1", "I hit it", "1", "What is here?"])
    with ScriptedServer(then=Says("No")) as server:
        crew = "saito,costich,brace,braugher"
        session = opened(model=server.model(size=size), crew=crew, **{"as": player})
        checked = 0
        while not session.view().over:
            session.say(HOST, next(lines))
            hidden = session.game.story.situation(session.table.state).hidden
            for body in server.requests[checked:]:
                told = "\n".join(str(message.get("content")) for message in body["messages"])
                assert not any(tells(sentence, hidden) for sentence in split(told)), told
                checked += 1
        session.close()
        assert checked > 20


def test_prompts_stay_flat_over_a_standard_game():
    with game("large", length="standard", crew="markham,braugher,saito,brace,costich") as (
        server,
        session,
    ):
        server.then, sizes = Says("No"), []
        while not session.view().over:
            session.act(HOST, Record(kind="fact", name=f"Fact {len(sizes)} of a long day is so."))
            session.say(HOST, "1")
            sizes += [len(body["messages"][-1]["content"]) for body in server.requests[-1:]]
    third = len(sizes) // 3
    assert max(sizes[2 * third :]) < 1.25 * max(sizes[third : 2 * third])


def truthful(body):
    form = body["messages"][-1]["content"]
    return Says("Yes" if "hit or hurt" in form else "No" if "Question:" in form else "It smokes.")


def test_after_a_failure_the_roll_stands_once_and_the_model_is_tried_later():
    with ScriptedServer(then=Fails(429)) as server:
        session = opened(model=server.model())
        play_until(session, lambda view: view.proposal)
        expected = rolls(session.table.preview(session.view().choices[0].moves)[1])
        reply = session.say(HOST, "roll")
        assert rolls(reply.events) == expected
        assert reply.narrated_by == "offline"
        assert any(line.kind == "prose" for line in reply.lines)
        server.then = truthful
        server.now += 1000
        assert session.say(HOST, "retell").narrated_by == "scripted"


def test_a_waiting_roll_is_written_ahead_and_not_asked_for_twice():
    def tellings():
        return [body for body in server.requests if "Tried:" in body["messages"][-1]["content"]]

    with ScriptedServer(then=truthful) as server:
        session = play_until(opened(model=server.model(size="small")), lambda view: view.proposal)
        deadline = time.monotonic() + 20
        while not tellings():
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert "It smokes." in text_of(session.say(HOST, "roll"))
        assert len(tellings()) == 1


def test_the_dice_show_while_the_model_stalls_and_the_x_card_ends_the_wait():
    with game("large") as (server, session):
        play_until(session, lambda view: view.proposal)
        server.then, seen = Stalls(), []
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
