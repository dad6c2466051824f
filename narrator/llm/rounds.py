"""One step of a tool loop, in which the model may speak, call tools, or both."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from narrator.core.data import Data
from narrator.llm.calls import TOOL, compact, read_calls, written_objects
from narrator.llm.chunks import Reply
from narrator.llm.markup import Sieve, without_thinking
from narrator.llm.model import Answer, Function, Round, ToolCall, Turn
from narrator.llm.schemas import offered, portable
from narrator.llm.settings import Way


class Trial(Data):
    system: str
    request: str
    tool: str
    prose: str


class Wording(Data):
    """`prompts/tools.toml`."""

    forms: str
    results: str
    trial: Trial


def request(
    turns: Sequence[Turn], tools: Sequence[Function], way: Way, wording: Wording
) -> dict[str, Any]:
    tools = offered(tools)
    if not tools:
        return {"messages": without_tools(turns, wording)}
    if way == "native":
        listed = native_tools(tools)
        return {"messages": list(_native(turns)), "tools": listed, "tool_choice": "auto"}
    messages = list(_in_json(turns, wording))
    forms = [f"{tool.name}: {tool.description} {compact(_shape(tool))}" for tool in tools]
    start = next((n for n, m in enumerate(messages) if m["role"] != "system"), len(messages))
    messages.insert(start, {"role": "system", "content": "\n".join([wording.forms, *forms])})
    if way == "text":
        return {"messages": messages}
    calls = {"type": "array", "items": {"anyOf": [_shape(tool) for tool in tools]}}
    fields = {"calls": calls, "text": {"type": "string"}}
    schema = portable({"type": "object", "properties": fields, "required": list(fields)})
    # Not strict, which to OpenAI means that no field is optional.
    form = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
    return {"messages": messages, "response_format": form}


def answer(reply: Reply, tools: Sequence[Function]) -> Answer:
    for _, found in written_objects(without_thinking(reply.text)):
        if found and found.keys() <= {"calls", "text"} and not reply.calls:
            calls = read_calls(Reply(text=json.dumps(found.get("calls"))), tools)
            return Answer(_prose(str(found.get("text") or "")), calls)
    return Answer(_prose(reply.text), read_calls(reply, tools))


def without_tools(turns: Sequence[Turn], wording: Wording) -> list[Any]:
    """For a request that wants prose. Calls in the model's own mouth would invite more."""
    messages: list[Any] = []
    for turn in turns:
        if not isinstance(turn, Round):
            messages.append(turn)
            continue
        if turn.answer.text:
            messages.append({"role": "assistant", "content": turn.answer.text})
        if turn.results:
            messages.append(_results(turn, wording))
    return messages


def native_tools(tools: Sequence[Function]) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": portable({"type": "object", "properties": {}, **tool.parameters}),
            },
        }
        for tool in tools
    ]


def _native_call(call: ToolCall, number: int) -> dict[str, Any]:
    return {
        "id": f"call{number:05}",  # Mistral's templates want nine letters or digits
        "type": "function",
        "function": {"name": call.name, "arguments": compact(call.arguments)},
    } | ({"extra_content": call.signature} if call.signature else {})


def _native(turns: Sequence[Turn]) -> Iterator[Any]:
    number = 0
    for turn in turns:
        if not isinstance(turn, Round):
            yield turn
            continue
        calls = [_native_call(call, number + n) for n, call in enumerate(turn.answer.calls)]
        number += len(calls)
        made = {"tool_calls": calls} if calls else {}
        yield {"role": "assistant", "content": turn.answer.text, **made}
        for call, result in zip(calls, turn.results, strict=True):
            yield {"role": "tool", "tool_call_id": call["id"], "content": result}


def _in_json(turns: Sequence[Turn], wording: Wording) -> Iterator[Any]:
    for turn in turns:
        if not isinstance(turn, Round):
            yield turn
            continue
        calls = [_written(call) for call in turn.answer.calls]
        yield {"role": "assistant", "content": compact({"calls": calls, "text": turn.answer.text})}
        if turn.results:
            yield _results(turn, wording)


def _results(turn: Round, wording: Wording) -> dict[str, str]:
    pairs = zip(turn.answer.calls, turn.results, strict=True)
    lines = [f"{call.name} {compact(call.arguments)}: {result}" for call, result in pairs]
    return {"role": "user", "content": "\n".join([wording.results, *lines])}


def _written(call: ToolCall) -> dict[str, Any]:
    return {TOOL: call.name, **call.arguments}


def _shape(tool: Function) -> dict[str, Any]:
    fields = {
        TOOL: {"type": "string", "enum": [tool.name]},
        **tool.parameters.get("properties", {}),
    }
    required = [TOOL, *tool.parameters.get("required", ())]
    shape = {**tool.parameters, "type": "object", "properties": fields, "required": required}
    return portable(shape)


def _prose(text: str) -> str:
    sieve = Sieve()
    return (sieve.feed(without_thinking(text)) + sieve.finish()).strip()
