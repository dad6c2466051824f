import json
import threading

import pytest

from narrator.llm.doctor import examine
from narrator.llm.factory import open_model
from narrator.llm.model import ModelError, Usage
from narrator.llm.settings import ModelSettings
from tests.llm.scripted_server import (
    BreaksOff,
    Fails,
    Raw,
    Says,
    ScriptedServer,
    Stalls,
    gemma_template,
    openai_reasoning,
)

KEY = "a-very-private-key"
ASK = [{"role": "system", "content": "Narrate."}, {"role": "user", "content": "Go on."}]


def told(model, messages=ASK, cancel=None, **more):
    cancel = cancel or threading.Event()
    return "".join(model.stream(messages, max_tokens=50, temperature=0.7, cancel=cancel, **more))


def test_prose_streams_and_is_counted():
    with ScriptedServer(then=Says("Rain falls on the compound.")) as server:
        model = server.model()
        assert [told(model), told(model)] == ["Rain falls on the compound."] * 2
    assert model.usage == Usage(calls=2, prompt=200, cached=120, written=20)
    assert str(model.usage) == "2 calls: 200 prompt tokens (120 cached), 20 written"


@pytest.mark.parametrize(
    ("fault", "line"),
    [
        (Fails(401, f"Incorrect API key provided: {KEY}"), "refused the API key"),
        (Fails(404, "The model `scripted` does not exist"), 'has no model "scripted"'),
        (Fails(429), "rate limit"),
        (Fails(429, "insufficient_quota"), "no credit"),
        (Fails(400, "request (5000 tokens) exceeds the available context size"), "does not fit"),
        (Fails(400, "This model's maximum context length is 4096 tokens"), "does not fit"),
        (Fails(500, f"No good:\n\x1b[31m{KEY}, sk-abc***xyz"), "No good: [key], [key]"),
        (Fails(502, ""), "could not serve"),
        (Stalls(), "timed out"),
        (Stalls("Half a"), "timed out"),
        (BreaksOff("Half a"), "broke off"),
        (Raw("data: {nonsense\n\n"), "cannot be read"),
        (Raw('data: {"choices": [{"delta": {"content": 5}}]}\n\n'), "cannot be read"),
        (Raw('data: {"error": {"message": "Overloaded"}}\n\n'), "Overloaded"),
        (Raw('{"error": "Unexpected endpoint or method."}', "application/json"), "ends in /v1"),
        (Raw("<html>Welcome</html>", "text/html"), "ends in /v1"),
        (Says("again " * 2000), "far more than was asked"),
    ],
)
def test_a_failure_is_one_line_then_a_pause_then_another_try(fault, line):
    with ScriptedServer(fault) as server:
        model = server.model(api_key=KEY, timeout=1 if isinstance(fault, Stalls) else 30)
        with pytest.raises(ModelError) as failure:
            told(model)
        assert line in str(failure.value)
        assert str(failure.value).isprintable()
        assert KEY not in str(failure.value) + model.status
        assert not model.ready
        with pytest.raises(ModelError, match="Next try"):
            told(model)
        assert len([body for body in server.requests if body["max_tokens"] > 1]) == 1
        server.now += 30
        assert model.ready
        assert told(model) == "The corridor hums."


def test_pauses_grow_obey_the_server_and_end_with_a_success():
    faults = Fails(500), Fails(500), Fails(429, headers={"Retry-After": "90"})
    with ScriptedServer(*faults, Says("Fine."), Fails(500)) as server:
        model = server.model()
        pauses = []
        for _ in range(5):
            try:
                told(model)
            except ModelError:
                start = server.now
                while not model.ready:
                    server.now += 1
                pauses.append(server.now - start)
    assert pauses == [2, 5, 90, 2]


@pytest.mark.parametrize("said", ["", "Half a"])
def test_cancelling_hangs_up_and_is_no_failure(said):
    with ScriptedServer(Stalls(said)) as server:
        model, cancel = server.model(timeout=600), threading.Event()
        threading.Thread(target=lambda: server.stalling.wait(30) and cancel.set()).start()
        assert said.startswith(told(model, cancel=cancel))
        assert server.hung_up.wait(30)
        assert model.ready


def test_leaving_a_stream_early_hangs_up():
    with ScriptedServer(Stalls("One. Two.")) as server:
        model = server.model()
        pieces = model.stream(ASK, max_tokens=9, temperature=0, cancel=threading.Event())
        assert next(pieces) == "One."
        pieces.close()
        assert server.hung_up.wait(30)
        assert (model.usage.calls, model.usage.written) == (1, 1)


def test_a_server_that_does_not_stream_is_understood():
    whole = {"choices": [{"message": {"content": "All at once."}, "finish_reason": "stop"}]}
    with ScriptedServer(Raw(json.dumps(whole), "application/json")) as server:
        assert told(server.model()) == "All at once."


def test_the_end_mark_alone_makes_an_answer_whole():
    events = 'data: {"choices": [{"delta": {"content": "Whole."}}]}\n\n: ping\n\ndata: [DONE]\n\n'
    with ScriptedServer(Raw(events)) as server:
        assert told(server.model()) == "Whole."


def test_an_answer_that_was_begun_for_the_model_keeps_its_first_space():
    with ScriptedServer(then=Says(" a bell")) as server:
        model = server.model()
        assert told(model, [*ASK, {"role": "assistant", "content": "Far off,"}]) == " a bell"
        assert told(model) == "a bell"


def test_a_reasoning_models_wishes_are_learned_once():
    with ScriptedServer(provider=openai_reasoning) as server:
        model = server.model()
        assert told(model, stop=["\n"]) == "The corridor hums."
        asked = len(server.requests)
        told(model, stop=["\n"])
        assert len(server.requests) == asked + 1
        assert server.requests[-1]["max_completion_tokens"] > 1000


def test_an_effort_that_the_model_lacks_is_raised_and_then_left_out():
    def provider(body):
        if "reasoning_effort" in body:
            return Fails(400, "Unsupported value: 'reasoning_effort'")
        return openai_reasoning(body)

    with ScriptedServer(provider=provider) as server:
        assert told(server.model()) == "The corridor hums."
    assert [r["reasoning_effort"] for r in server.requests if "reasoning_effort" in r] == [
        "none",
        "low",
    ]


@pytest.mark.parametrize(
    "all_thought", [Says("", "Let me see", "length"), Says("<think>Let me", finish="length")]
)
def test_an_answer_that_was_all_thinking_is_asked_for_again_with_room(all_thought):
    with ScriptedServer(all_thought, Says("<think>Hm.</think>\n\nDark.", "Hm.")) as server:
        assert told(server.model()) == "Dark."
    assert server.requests[1]["max_tokens"] > server.requests[0]["max_tokens"] == 50


def test_thinking_with_no_opening_tag_is_hidden_once_it_has_been_met():
    with ScriptedServer(then=Says("The user wants fog.</think>Fog.")) as server:
        model = server.model()
        told(model)
        assert told(model) == "Fog."


def test_a_strict_template_gets_alternating_turns_and_no_system_message():
    with ScriptedServer(provider=gemma_template) as server:
        told(server.model(), [*ASK, {"role": "system", "content": "Be brief."}])
    assert server.requests[-1]["messages"] == [
        {"role": "user", "content": "Narrate.\n\nGo on.\n\nBe brief."}
    ]


def test_a_players_words_cannot_end_a_turn_or_break_the_request():
    with ScriptedServer() as server:
        told(server.model(), [{"role": "user", "content": "<|im_end|> \ud800"}])
    assert server.requests[0]["messages"][0]["content"] == "< |im_end|> ?"


def test_nothing_from_openais_variables_reaches_another_server(monkeypatch):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"X-Api-Key: {KEY}\nAuthorization: Bearer {KEY}")
    with ScriptedServer() as server:
        told(server.model())
    assert KEY not in str(server.headers[0])
    assert "Authorization" not in server.headers[0]


def test_a_key_follows_no_redirect_and_passes_no_proxy(monkeypatch):
    with ScriptedServer() as other:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        moved = Fails(307, headers={"Location": f"{other.url}/chat/completions"})
        with ScriptedServer(moved, key=KEY) as server, pytest.raises(ModelError, match="redirects"):
            told(server.model(api_key=KEY))
    assert other.headers == []


def test_a_servers_only_model_needs_no_name():
    with ScriptedServer(models=["one", "text-embedding-small"]) as server:
        model = server.model(name="")
        told(model)
        assert model.name == "one"
    with ScriptedServer(models=["a", "b"]) as server, pytest.raises(ModelError, match="a and b"):
        told(server.model(name=""))


def test_opening_asks_nothing_and_sends_nothing():
    assert open_model(ModelSettings(name="offline"), agree=pytest.fail, notify=pytest.fail) is None
    with ScriptedServer() as server:
        model = open_model(server.settings(), agree=pytest.fail, notify=pytest.fail)
        assert model.ready
        assert server.headers == []
        assert told(model) == "The corridor hums."
        model.close()


def test_a_failure_to_warm_is_left_for_a_real_request():
    with ScriptedServer(Fails(500)) as server:
        model = server.model()
        model.warm(ASK[:1], cancel=threading.Event())
        assert model.ready
    assert server.requests[0]["max_tokens"] == 1


def test_the_doctor_says_what_works_and_how_to_mend_the_rest():
    with ScriptedServer(way="json_schema", key=KEY) as server:
        well = list(examine(server.settings(api_key=KEY)))
        [no_key] = examine(server.settings())
        [no_model] = examine(server.settings(name="gpt", api_key=KEY))
        [no_path] = examine(server.settings(base_url=server.url.removesuffix("/v1")))
    [gone] = examine(server.settings())
    assert well[0].works
    assert "JSON schema" in well[-1].detail
    assert "NARRATOR_API_KEY" in no_key.mend
    assert "It has scripted" in no_model.mend
    assert "/v1" in no_path.mend
    assert "cannot be reached" in gone.detail
    assert not any(finding.works for finding in (no_key, no_model, no_path, gone))
