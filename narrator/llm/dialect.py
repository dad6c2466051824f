"""How one server wants its requests, learned from what it rejects."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from narrator.llm.chunks import Reply
from narrator.llm.markup import Sieve

THINKING_TOKENS = 2000
# Ollama reads `max_tokens` and quietly ignores its newer name, so the older is tried first.
OLD_LIMIT, NEW_LIMIT = "max_tokens", "max_completion_tokens"
OPTIONAL = ("temperature", "stream_options", "tool_choice", "stop")
EFFORTS = ("none", "low", "")  # the least thinking first; then the server's own default


@dataclass(slots=True)
class Dialect:
    thinks: bool = False  # and thinking counts against the limit on tokens
    _opens_in_thought: bool = False  # its template writes <think>, so only the end tag arrives
    # For a model that cannot stop thinking, Ollama takes an effort of "none" to mean that the
    # thought is to be left in the text. So that effort is doubted until a reply has borne it out.
    _parses_thought: bool = False
    _effort_proven: bool = False
    _limit: str = OLD_LIMIT
    _effort: int = 0
    _system_role: bool = True
    _dropped: set[str] = field(default_factory=set)

    def worded(self, request: Mapping[str, Any]) -> dict[str, Any]:
        body = {**request, "stream": True, "stream_options": {"include_usage": True}}
        body["messages"] = _in_turns(request["messages"], self._system_role)
        limit = body.pop(OLD_LIMIT)
        body[self._limit] = limit + (THINKING_TOKENS if self.thinks else 0)
        if self.thinks and EFFORTS[self._effort]:
            body["reasoning_effort"] = EFFORTS[self._effort]
        return {name: value for name, value in body.items() if name not in self._dropped}

    def for_warming(self, request: Mapping[str, Any]) -> dict[str, Any]:
        """Nobody reads the answer, so it is one token long."""
        return self.worded({**request, OLD_LIMIT: 1}) | {self._limit: 1}

    def sieve(self, sent: Mapping[str, Any]) -> Sieve:
        return Sieve(opens_in_thought=self._opens_in_thought or self.doubts(sent))

    def doubts(self, sent: Mapping[str, Any]) -> bool:
        asked = sent.get("reasoning_effort") == EFFORTS[0]
        return asked and self._parses_thought and not self._effort_proven

    def observe(self, sent: Mapping[str, Any], reply: Reply, sieve: Sieve) -> None:
        """Adapt to a reply, be it whole or cut short."""
        if not self.doubts(sent):
            self._opens_in_thought |= sieve.ended_unopened_thought
        elif sieve.ended_unopened_thought or reply.finish == "length":
            self._effort = 1
        elif reply.finish == "stop" and "response_format" not in sent:
            self._effort_proven = True
        self._parses_thought |= reply.showed_thought
        self.thinks |= reply.thought or sieve.thought

    def learn(self, reason: str, sent: Mapping[str, Any]) -> bool:
        """Adapt to a rejection. True when the request is worth sending again."""
        reason = reason.lower()
        if OLD_LIMIT in sent and NEW_LIMIT in reason:
            self._limit, self.thinks = NEW_LIMIT, True
        elif "reasoning_effort" in sent and re.search("reasoning|think", reason):
            self._effort = EFFORTS.index(sent["reasoning_effort"]) + 1
        elif "reasoning_effort" in reason and not self.thinks:
            self.thinks = True
        elif named := [name for name in OPTIONAL if name in sent and _names(reason, name)]:
            self._dropped.add(named[0])
        elif sent["messages"][0]["role"] == "system" and re.search(
            r"system.{0,3} (role|message|prompt)|must alternate|support 'system'", reason
        ):
            self._system_role = False
        else:
            return False
        return True


def _names(reason: str, field_name: str) -> bool:
    return re.search(rf"\b{field_name}\b", reason) is not None


def _in_turns(messages: Sequence[Mapping[str, Any]], system_role: bool) -> list[dict[str, Any]]:
    """At most one system message, first, and then no role twice running, as templates insist."""
    turns: list[dict[str, Any]] = []
    for message in messages:
        role = message["role"]
        leading = system_role and all(turn["role"] == "system" for turn in turns)
        if role == "system" and not leading:
            role = "user"
        # llama.cpp would read a player's "<|im_end|>" as the real end of a turn.
        content = message["content"].replace("<|", "< |").encode(errors="replace").decode()
        if turns and turns[-1]["role"] == role != "tool" and "tool_calls" not in message:
            turns[-1]["content"] += f"\n\n{content}"
        else:
            turns.append({**message, "role": role, "content": content})
    return turns
