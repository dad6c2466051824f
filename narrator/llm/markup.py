"""Thinking and tool calls that a model writes into its text."""

import re

_THOUGHTS = ("think", "thinking", "thought", "reasoning")
_CALLS = ("tool_call", "tool_calls", "function_call", "function_calls", "tool_response")
_NEVER = "\0"  # closes nothing, so the rest of the answer is hidden

THINKING = {f"<{tag}>": f"</{tag}>" for tag in _THOUGHTS} | {
    "[think]": "[/think]",
    "<|channel|>analysis": "<|channel|>final<|message|>",
}
# What opens a stretch that is not prose, and what closes it.
HIDDEN = (
    THINKING
    | {f"<{tag}>": f"</{tag}>" for tag in _CALLS}
    | {"<function=": "</function>", "```": "```", "<|": "|>"}
    | {"[tool_request]": "[end_tool_request]", "[tool_calls]": _NEVER, "<|python_tag|>": _NEVER}
)
_STRAY_ENDS = tuple(end for end in THINKING.values() if end[1] == "/")


class Sieve:
    """Lets prose through as it streams, holding back only what may turn out to be markup."""

    def __init__(self, *, opens_in_thought: bool = False) -> None:
        self.thought = False
        self.ended_unopened_thought = False
        self._held = ""
        self._awaited = ""
        self._in_doubt = opens_in_thought

    def feed(self, piece: str) -> str:
        self._held += piece
        if self._in_doubt and not any(end in self._held.lower() for end in _STRAY_ENDS):
            return ""
        self._in_doubt = False
        return self._sift(last=False)

    def finish(self) -> str:
        return self._sift(last=True)

    def _sift(self, *, last: bool) -> str:
        prose = ""
        while self._held:
            if self._awaited:
                if not self._skip_hidden():
                    break
                continue
            found = re.search(r"[<\[{`]", self._held)
            start = found.start() if found else len(self._held)
            prose, self._held = prose + self._held[:start], self._held[start:]
            if not found:
                break
            ahead = self._held[:40].lower()
            markers = (*HIDDEN, *_STRAY_ENDS, "[{")
            if any(m.startswith(ahead) and m != ahead for m in markers) and not last:
                break
            marker = max((m for m in markers if ahead.startswith(m)), key=len, default="")
            if ahead[0] == "{" or marker == "[{":
                if not (end := _end_of_json(self._held)):
                    break
                self._held = self._held[end:]
            elif marker in _STRAY_ENDS:
                self.thought = self.ended_unopened_thought = True
                prose, self._held = "", self._held[len(marker) :]
            elif marker:
                self.thought |= marker in THINKING
                self._awaited, self._held = HIDDEN[marker], self._held[len(marker) :]
            else:
                prose, self._held = prose + self._held[0], self._held[1:]
        return prose

    def _skip_hidden(self) -> bool:
        if found := re.search(re.escape(self._awaited), self._held, re.I):
            self._held, self._awaited = self._held[found.end() :], ""
            return True
        self._held = self._held[-len(self._awaited) :]
        return False


def without_thinking(text: str) -> str:
    """A whole answer, less the calls that the model only considered."""
    for start, end in THINKING.items():
        text = re.sub(rf"{re.escape(start)}.*?({re.escape(end)}|\Z)", "", text, flags=re.S | re.I)
    for end in _STRAY_ENDS:
        text = text.rpartition(end)[2]
    return text


def _end_of_json(text: str) -> int:
    """Where the bracket that starts the text is closed, or 0."""
    depth = 0
    for token in re.finditer(r'"(?:\\.|[^"\\])*"?|[\[\]{}]', text, re.S):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth == 0:
            return token.end()
    return 0
