import json
import threading

import pytest

from narrator.llm.model import Answer, Function, Round, ToolCall
from tests.llm.scripted_server import Raw, Says, ScriptedServer

ASK = [{"role": "system", "content": "Run the scene."}, {"role": "user", "content": "I go."}]
FIELDS = {"to": {"enum": ["north"]}, "pace": {"type": "string"}, "with": {"enum": []}}
GO = Function("go", "Walk.", {"properties": FIELDS, "required": ["to"]})
NORTH = ToolCall("go", {"to": "north"})
BOTH = Answer("You set off.", (NORTH,))


def natively(text, **more):
    call = {"function": {"name": "go", "arguments": '{"to": "north"}'}, **more}
    choice = {"message": {"content": text, "tool_calls": [call]}, "finish_reason": "stop"}
    return Raw(json.dumps({"choices": [choice]}), "application/json")


def responded(model, turns=ASK):
    return model.respond(turns, [GO], cancel=threading.Event())


@pytest.mark.parametrize(
    ("way", "reply", "answer"),
    [
        ("native", natively("<think>Hm.</think>You set off."), BOTH),
        ("native", Says("Nothing stirs."), Answer("Nothing stirs.")),
        ("native", Says('A note: {"to": "north"}'), Answer("A note:")),
        ("json_schema", Says('{"calls":[{"tool":"go","to":"north"}],"text":"You set off."}'), BOTH),
        ("json_schema", Says('{"calls":[],"text":"Nothing stirs."}'), Answer("Nothing stirs.")),
        ("text", Says('You set off. {"tool": "go", "to": "north"}'), BOTH),
        ("text", Says("Nothing stirs."), Answer("Nothing stirs.")),
    ],
)
def test_a_reply_gives_its_text_and_its_calls(way, reply, answer):
    with ScriptedServer(reply) as server:
        assert responded(server.model(tools=way)) == answer


def test_tools_and_their_fields_stay_optional():
    with ScriptedServer() as server:
        responded(server.model())
    [request] = server.requests
    schema = request["tools"][0]["function"]["parameters"]
    assert request["tool_choice"] == "auto"
    assert (list(schema["properties"]), schema["required"]) == (["to", "pace"], ["to"])


def test_native_results_answer_their_calls_which_keep_geminis_signature():
    signature = {"google": {"thought_signature": "abc"}}
    with ScriptedServer(natively("", extra_content=signature)) as server:
        model = server.model()
        first = responded(model)
        responded(model, [*ASK, Round(first, ["Locked."]), Round(BOTH, ["Open."])])
    *_, one, refused, two, done = server.requests[1]["messages"]
    assert one["tool_calls"][0]["extra_content"] == signature
    assert refused == {"role": "tool", "tool_call_id": "call00000", "content": "Locked."}
    assert two["tool_calls"][0]["id"] == done["tool_call_id"] != refused["tool_call_id"]


@pytest.mark.parametrize("way", ["json_schema", "text", "prose"])
def test_without_native_tools_a_round_is_plain_turns(way):
    turns = [*ASK, Round(BOTH, ["Locked."])]
    with ScriptedServer() as server:
        if way == "prose":
            list(
                server.model().stream(turns, max_tokens=9, temperature=0, cancel=threading.Event())
            )
        else:
            responded(server.model(tools=way), turns)
    messages = server.requests[0]["messages"]
    assert [message["role"] for message in messages] == ["system", "user", "assistant", "user"]
    assert "You set off." in messages[2]["content"]
    assert "Locked." in messages[3]["content"]
    assert ("Walk." in messages[0]["content"]) == (way != "prose")
