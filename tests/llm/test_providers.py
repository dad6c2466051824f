"""Stand-ins for what each service does, after its documentation and bug reports."""

import itertools
import json
import threading
import time

import pytest

from narrator.llm import connection
from narrator.llm.model import Answer, ModelError
from narrator.llm.service import Service
from tests.llm.scripted_server import Events, Fails, Raw, Says, ScriptedServer

ASK = [{"role": "system", "content": "Narrate."}, {"role": "user", "content": "Go on."}]
JSON = "application/json"


def told(model):
    return "".join(model.stream(ASK, max_tokens=50, temperature=0, cancel=threading.Event()))


def delta(content, finish=None, **more):
    return {"choices": [{"delta": {"content": content}, "finish_reason": finish}], **more}


def gemini(thinking, reports=True):
    def answer(body):
        if body.get("reasoning_effort") == "none":
            return Fails(400, "Budget 0 is invalid. This model only works in thinking mode.")
        spent = min(thinking, body["max_tokens"])
        words = ["Fog", " rolls", " in."][: body["max_tokens"] - spent]
        usage = {"prompt_tokens": 9, "completion_tokens": len(words)}
        usage["total_tokens"] = 9 + len(words) + (spent if reports else 0)
        return Events([delta("".join(words), "stop" if words[2:] else "length", usage=usage)])

    return answer


@pytest.mark.parametrize("reports", [True, False])
def test_geminis_hidden_thinking_is_given_room_and_counted(reports):
    with ScriptedServer(then=gemini(400, reports)) as server:
        model = server.model()
        assert told(model) == "Fog rolls in."
    assert model.usage.written == (453 if reports else 3)


def test_an_answer_that_hidden_thinking_cut_short_is_asked_for_again():
    with ScriptedServer(then=gemini(49)) as server:
        answer = server.model().respond(ASK, cancel=threading.Event(), max_tokens=50)
    assert answer == Answer("Fog rolls in.")


def test_thinking_that_fills_even_its_own_room_is_reported():
    with ScriptedServer(then=gemini(9000)) as server, pytest.raises(ModelError, match="thinking"):
        told(server.model())


def test_mistrals_lists_of_parts_are_read():
    thought = [{"type": "thinking", "thinking": [{"type": "text", "text": "Let me see."}]}]
    events = [delta(thought), delta([{"type": "text", "text": "Fog"}]), delta(" rolls.", "stop")]
    with ScriptedServer(Events(events)) as server:
        assert told(server.model()) == "Fog rolls."


@pytest.mark.parametrize("ends", [True, False])
def test_ollamas_model_that_always_thinks_never_narrates_its_thoughts(ends):
    def ollama(body):
        effort = body.get("reasoning_effort")
        if effort == "none" and ends:
            return Says("The user wants fog.</think>Fog.")
        if effort == "none":
            return Says("The user wants fog. So", finish="length")
        if effort:
            return Fails(400, f'think value "{effort}" is not supported for this model')
        return Says("Fog.", "Hm.") if body["max_tokens"] > 50 else Says("", "Hm", "length")

    with ScriptedServer(then=ollama) as server:
        model = server.model()
        assert [told(model) for _ in range(3)] == ["Fog."] * 3
    assert "reasoning_effort" not in server.requests[-1]


def test_ollamas_model_that_can_stop_thinking_is_told_to_and_streams():
    def ollama(body):
        return Says("Fog rolls in.", "" if body.get("reasoning_effort") == "none" else "Hm.")

    with ScriptedServer(then=ollama) as server:
        model = server.model()
        told(model), told(model)
        pieces = list(model.stream(ASK, max_tokens=50, temperature=0, cancel=threading.Event()))
    assert len(pieces) > 1
    assert server.requests[-1]["reasoning_effort"] == "none"


@pytest.mark.parametrize("warmed", [True, False])
def test_a_load_that_outlasts_the_time_out_is_waited_out(warmed):
    """Only a client that stays for the whole load gets the model loaded."""
    loaded = threading.Event()

    def loading():
        yield from [{}] * 20  # each write fails once the client has hung up
        loaded.set()
        yield delta(".", "length")

    def ollama(body):
        return Says("Fog.") if loaded.is_set() else Events(loading(), pause=0.06)

    with ScriptedServer(then=ollama) as server:
        model = server.model(timeout=0.4, pauses=False)
        if warmed:
            model.warm(ASK[:1], cancel=threading.Event())
        else:
            with pytest.raises(ModelError, match="timed out"):
                told(model)
        assert loaded.wait(30)
        while not model.ready:
            time.sleep(0.01)
        assert told(model) == "Fog."


@pytest.mark.parametrize(
    ("status", "reason", "blames"),
    [
        (403, "x/y requires moderation on OpenInference. Your input was flagged for violence", ""),
        (404, "No endpoints found matching your data policy", ""),
        (429, "Quota exceeded for the free tier", ""),
        (400, "API key not valid", "API key"),
        (404, "Not Found", "/v1"),
    ],
)
@pytest.mark.parametrize("listed", [False, True])
def test_a_refusal_gives_the_servers_reason(status, reason, blames, listed):
    error = {"error": {"code": status, "message": reason}}
    refusal = Raw(json.dumps([error] if listed else error), JSON, status)
    with ScriptedServer(refusal) as server, pytest.raises(ModelError) as failure:
        told(server.model(api_key="secret"))
    line = str(failure.value)
    assert (reason in line) == (blames != "/v1")
    assert [cause for cause in ("API key", "/v1") if cause in line] == [blames] * bool(blames)


def test_anthropics_own_headers_go_to_anthropic_alone(monkeypatch):
    with ScriptedServer() as anthropic, ScriptedServer() as other:
        monkeypatch.setattr(connection, "ANTHROPIC_URL", anthropic.url)
        for server in (anthropic, other):
            service = Service(server.settings(api_key="secret"))
            service.chat_models(threading.Event())
            service.close()
    assert anthropic.headers[0]["x-api-key"] == "secret"
    assert "x-api-key" not in other.headers[0]


@pytest.mark.parametrize("event", [delta("a"), {"usage": {"prompt_tokens": 1}}])
def test_a_trickle_is_given_up(event):
    with ScriptedServer(Events(itertools.repeat(event), pause=0.05)) as server:
        with pytest.raises(ModelError, match="timed out"):
            told(server.model(timeout=0.5))
        assert server.hung_up.wait(30)


def test_a_slow_model_that_keeps_writing_may_outlast_the_grace():
    events = [delta(" word")] * 45 + [delta(".", "stop")]
    with ScriptedServer(Events(events, pause=0.025)) as server:
        assert told(server.model(timeout=0.5)).endswith("word.")


@pytest.mark.parametrize(("kind", "status"), [(JSON, 200), (JSON, 500), ("text/event-stream", 200)])
def test_a_huge_reply_is_not_read_to_its_end(kind, status):
    with ScriptedServer(Raw(": padding\n\n" * 5_000_000, kind, status)) as server:
        with pytest.raises(ModelError, match="far more"):
            told(server.model())
        assert server.hung_up.wait(30)


@pytest.mark.parametrize(("read", "cut"), [(4096, True), (4700, False)])
def test_a_prompt_that_ollama_cut_short_is_a_failure_with_its_mend(read, cut):
    long = [{"role": "user", "content": "fog " * 5000}]
    answer = Events([delta("Fog.", "stop", usage={"prompt_tokens": read, "completion_tokens": 1})])
    with ScriptedServer(answer) as server:
        pieces = server.model().stream(long, max_tokens=9, temperature=0, cancel=threading.Event())
        if cut:
            with pytest.raises(ModelError, match="OLLAMA_CONTEXT_LENGTH"):
                list(pieces)
        else:
            assert "".join(pieces) == "Fog."
