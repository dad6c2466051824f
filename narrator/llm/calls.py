"""One question about tools, put in any of three ways, and the calls in its answer."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from narrator.core.data import Data
from narrator.llm.chunks import Reply
from narrator.llm.markup import without_thinking
from narrator.llm.model import Example, Function, Message, ToolCall
from narrator.llm.schemas import offered, portable, sketch
from narrator.llm.settings import Way

TOOL = "tool"  # the key that names the tool in a JSON answer
MOST_CALLS = 8


class Trial(Data):
    system: str
    request: str
    tool: str
    prose: str


class Wording(Data):
    """`prompts/tools.toml`."""

    tools: str
    done: str
    optional: str
    results: str
    trial: Trial


@dataclass(frozen=True, slots=True)
class Question:
    messages: Sequence[Message]
    tools: Sequence[Function]
    examples: Sequence[Example] = ()
    named: bool = False  # a call must name its tool, even when there is only one

    def request(self, way: Way, wording: Wording) -> dict[str, Any]:
        """What changes from turn to turn comes last, so that the rest stays cached."""
        start = next((n for n, m in enumerate(self.messages) if m["role"] != "system"), None)
        system = self.messages[:start]
        rest: list[Any] = list(self.messages[len(system) :])
        tools = offered(self.tools)
        if way == "native":
            turns = [*system, *self._native_examples(wording), *rest]
            listed = native_tools(tools, all_required=True)
            return {"messages": turns, "tools": listed, "tool_choice": "required"}
        # Under a schema the examples are description enough, as the server holds the answer to it.
        taught = {e.call.name for e in self.examples} if way == "json_schema" else set()
        if forms := [self._form(tool) for tool in tools if tool.name not in taught]:
            rest.append({"role": "user", "content": "\n".join([wording.tools, *forms])})
        request: dict[str, Any] = {"messages": [*system, *self._json_examples(), *rest]}
        if way == "json_schema" and tools:
            shapes = [self._shape(tool) for tool in tools]
            schema = shapes[0] if len(shapes) == 1 else {"anyOf": shapes}
            request["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "answer", "strict": True, "schema": schema},
            }
        return request

    def calls(self, reply: Reply) -> list[ToolCall]:
        """The native calls that are whole, or else those that were written as text."""
        native = [
            ToolCall(call.name, arguments, call.signature)
            for call in reply.calls
            if (arguments := _object(call.arguments or ({} if reply.finish != "length" else "")))
            is not None
        ]
        return (native or list(self._written_calls(without_thinking(reply.text))))[:MOST_CALLS]

    @property
    def _only_tool(self) -> str:
        """With nothing to choose between, no tokens are spent on the tool's name."""
        names = {tool.name for tool in self.tools} | {e.call.name for e in self.examples}
        return names.pop() if len(names) == 1 and not self.named else ""

    def _shape(self, tool: Function) -> dict[str, Any]:
        fields = dict(tool.parameters.get("properties", {}))
        if not self._only_tool:
            fields = {TOOL: {"type": "string", "enum": [tool.name]}} | fields
        return portable(
            {**tool.parameters, "type": "object", "properties": fields}, all_required=True
        )

    def _form(self, tool: Function) -> str:
        return f"{tool.description} {sketch(self._shape(tool))}".strip()

    def _json_examples(self) -> Iterator[Message]:
        for example in self.examples:
            name = {} if self._only_tool else {TOOL: example.call.name}
            yield {"role": "user", "content": example.said}
            yield {"role": "assistant", "content": compact({**name, **example.call.arguments})}

    def _native_examples(self, wording: Wording) -> Iterator[dict[str, Any]]:
        for number, example in enumerate(self.examples):
            call = native_call(example.call, number)
            yield {"role": "user", "content": example.said}
            yield {"role": "assistant", "content": "", "tool_calls": [call]}
            yield {"role": "tool", "tool_call_id": call["id"], "content": wording.done}
            yield {"role": "assistant", "content": wording.done}

    def _written_calls(self, text: str) -> Iterator[ToolCall]:
        for name, inside in re.findall(
            r"<function=(\w+)>(\s*<parameter=.*?)</function>", text, re.S
        ):
            pairs = re.findall(r"<parameter=(\w+)>\s*(.*?)\s*</parameter>", inside, re.S)
            yield ToolCall(name, {key: _value(value) for key, value in pairs})
        for before, found in written_objects(text):
            if call := self._written_call(before, found):
                yield call

    def _written_call(self, before: str, found: dict[str, Any]) -> ToolCall | None:
        if isinstance(found.get("function"), dict):
            found = found["function"]
        if {"description", "parameters"} <= found.keys():
            return None  # a weak model repeats the tools that it was shown
        name = found.get(TOOL) or found.get("name")
        for key in ("arguments", "parameters"):
            if isinstance(name, str) and (arguments := _object(found.get(key))) is not None:
                return ToolCall(name, arguments)
        if isinstance(found.get(TOOL), str):
            return ToolCall(found.pop(TOOL), found)
        # As in "<function=open>{...}", "open({...})" and "open[ARGS]{...}".
        named = re.search(r"(\w+)(?:>|\(|\[ARGS\])\s*$", before[-100:])
        if named and named[1] in (tool.name for tool in self.tools):
            return ToolCall(named[1], found)
        return ToolCall(self._only_tool, found) if self._only_tool else None


def trial(wording: Wording) -> Question:
    """A question so easy that only a server's lack of a way can fail it."""
    door = {"type": "string", "enum": ["north", "south"]}
    tool = Function("open_door", wording.trial.tool, {"properties": {"door": door}})
    system: Message = {"role": "system", "content": wording.trial.system}
    return Question([system, {"role": "user", "content": wording.trial.request}], [tool])


def native_call(call: ToolCall, number: int) -> dict[str, Any]:
    return {
        "id": f"call{number:05}",  # Mistral's templates want nine letters or digits
        "type": "function",
        "function": {"name": call.name, "arguments": compact(call.arguments)},
    } | ({"extra_content": call.signature} if call.signature else {})


def native_tools(tools: Sequence[Function], *, all_required: bool) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {
                "name": tool.name,
                "description": tool.description,
                "parameters": portable(
                    {"type": "object", "properties": {}, **tool.parameters},
                    all_required=all_required,
                ),
            },
        }
        for tool in tools
    ]


def compact(fields: Mapping[str, Any]) -> str:
    return json.dumps(dict(fields), ensure_ascii=False, separators=(",", ":"))


def _value(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text


def _object(arguments: Any) -> dict[str, Any] | None:
    value = _value(arguments) if isinstance(arguments, str) else arguments
    return value if isinstance(value, dict) else None


def written_objects(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each outermost JSON object, with the text that leads up to it."""
    position = 0
    while (start := text.find("{", position)) >= 0:
        try:
            found, end = json.JSONDecoder(strict=False).raw_decode(text, start)
        except (ValueError, RecursionError):
            if re.match(r'\{\s*"', text[start:]):
                return  # broken off: an object inside it is not the answer
            position = start + 1
            continue
        yield text[position:start], found
        position = end
