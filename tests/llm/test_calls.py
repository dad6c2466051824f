import json
import threading

import pytest

from narrator.llm.model import Function, ModelError, ToolCall
from tests.llm.scripted_server import (
    Calls,
    Fails,
    Raw,
    Says,
    ScriptedServer,
    lm_studio,
    ollama_without_tools,
    openai_reasoning,
)

ASK = [{"role": "system", "content": "Choose."}, {"role": "user", "content": "I go north."}]
NORTH = ToolCall("go", {"to": "north"})
WAIT = Function("wait", "Do nothing.", {"type": "object", "properties": {}})


def go(*places):
    return Function("go", "Walk.", {"properties": {"to": {"type": "string", "enum": places}}})


def called(model, tools=None):
    tools = tools or [go("north", "south"), WAIT]
    return list(model.respond(ASK, tools, cancel=threading.Event()).calls)


@pytest.mark.parametrize(
    ("server_is", "way"),
    [
        ({}, "native"),
        ({"provider": openai_reasoning}, "native"),
        ({"provider": lm_studio}, "native"),
        ({"provider": ollama_without_tools}, "json_schema"),
        ({"way": "json_schema"}, "json_schema"),
        ({"way": "text"}, "text"),
    ],
)
def test_the_best_way_is_found_once(server_is, way):
    with ScriptedServer(then=Calls("go", {"to": "north"}), **server_is) as server:
        model = server.model()
        assert called(model) == [NORTH]
        trials = len(server.trials)
        assert called(model) == [NORTH]
    assert len(server.trials) == trials
    assert ("tools" in server.requests[-1]) == (way == "native")
    assert ("response_format" in server.requests[-1]) == (way == "json_schema")


def test_an_outage_during_the_trial_decides_nothing():
    with ScriptedServer(provider=lambda body: Fails(503, "Loading")) as server:
        model = server.model(pauses=False)
        with pytest.raises(ModelError):
            called(model)
        server.provider = lambda body: None
        assert model.way(threading.Event()) == "native"


def test_a_way_that_fails_on_a_real_question_gives_place_to_the_next():
    with ScriptedServer(Fails(400, "Invalid schema"), then=Calls("wait")) as server:
        model = server.model()
        assert called(model) == [ToolCall("wait", {})]
        assert model.way(threading.Event()) == "json_schema"


def test_schemas_hold_no_empty_enum():
    tags = {"type": "array", "items": {"enum": []}, "default": []}
    with ScriptedServer() as server:
        model = server.model(tools="json_schema")
        called(model, [go(), WAIT, Function("try", "", {"properties": {"tags": tags}})])
    [request] = server.requests
    schema = request["response_format"]["json_schema"]["schema"]
    _, attempt = schema["properties"]["calls"]["items"]["anyOf"]
    assert attempt["additionalProperties"] is False
    assert '"enum": []' not in json.dumps(request)


@pytest.mark.parametrize(
    "text",
    [
        '{"tool": "go", "to": "north"}',
        'Sure {thing}:\n```json\n{"name": "go", "parameters": {"to": "north"}}\n```',
        '<tool_call>\n{"name": "go", "arguments": {"to": "north"}}\n</tool_call>',
        '[TOOL_CALLS][{"name": "go", "arguments": "{\\"to\\": \\"north\\"}"}]',
        '[TOOL_CALLS]go[ARGS]{"to": "north"}',
        '{"type": "function", "function": {"name": "go", "arguments": {"to": "north"}}}',
        '<function=go>{"to": "north"}</function>',
        "<function=go>\n<parameter=to>\nnorth\n</parameter>\n</function>",
        '<think>Perhaps {"tool": "wait"}?</think>{"tool": "go", "to": "north"}',
    ],
)
def test_a_call_that_arrives_as_text_is_recovered(text):
    with ScriptedServer(Says(text)) as server:
        assert called(server.model()) == [NORTH]


def native(*pieces, finish="tool_calls"):
    chunks = [{"delta": {"tool_calls": [piece]}} for piece in pieces] + [{"finish_reason": finish}]
    return Raw("".join(f"data: {json.dumps({'choices': [chunk]})}\n\n" for chunk in chunks))


def piece(index, **function):
    return {"index": index, "function": function}


@pytest.mark.parametrize(
    "answer",
    [
        Says("I would rather not."),
        Says('{"name": "go", "description": "Walk.", "parameters": {"type": "object"}}'),
        Says('{"tool": "go", "with": {"tool": "wait"}, "to": "no', finish="length"),
        Says('{"a":' * 1200),
        native(piece(0, name="go", arguments='{"to": "no'), finish="length"),
        native(piece(0, name="go"), finish="length"),
        native(piece(0, name="go", arguments="[1]")),
    ],
)
def test_a_broken_call_is_dropped(answer):
    with ScriptedServer(answer) as server:
        assert called(server.model()) == []


@pytest.mark.parametrize(
    "pieces",
    [
        [
            piece(0, name="go", arguments='{"to"'),
            piece(1, name="wait"),
            piece(0, arguments=':"n"}'),
        ],
        [piece(0, name="go", arguments='{"to":"n"}'), piece(0, name="wait", arguments="{}")],
        [piece(None, name="go", arguments={"to": "n"}), piece(None, name="wait")],
    ],
)
def test_streamed_calls_are_merged(pieces):
    with ScriptedServer(native(*pieces)) as server:
        assert called(server.model()) == [ToolCall("go", {"to": "n"}), ToolCall("wait", {})]
