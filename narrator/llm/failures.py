"""What went wrong with a server, in one line that holds no key."""

import re
from typing import Any

from narrator.core.text import plain
from narrator.llm.model import ModelError

LONG_PAUSE = 30  # seconds, after a failure that only the user can mend
LONGEST_PAUSE = 600
SLOW = "If it is only slow, raise timeout under [model]."

_FULL = re.compile(r"context.(size|length|window)|maximum context|prompt is too long", re.I)
_NO_MODEL = re.compile(r"model.{0,120}(not.found|not exist)|(invalid|unknown|no) models?\b", re.I)
_NO_PATH = re.compile(
    r"(HTTP \d+|\d+ page not found|(file )?not found|method not allowed)$|invalid url|<", re.I
)
_BAD_KEY = re.compile(r"api.?key|unauthori[sz]ed|authenticat|credential", re.I)
# Services repeat a wrong key with its middle starred out.
_KEY = re.compile(r"\bsk-[\w*.-]+|\S*\*{3,}\S*|Bearer \S+")


class Failure(ModelError):
    def __init__(self, cause: str, mend: str = "", *, pause: float = 0) -> None:
        super().__init__(f"{cause}. {mend}".strip())
        self.cause = f"{cause}."
        self.mend = mend
        self.pause = min(pause, LONGEST_PAUSE)


class Rejected(Failure):
    """The server dislikes something in the request, so another form of it may pass."""

    def __init__(self, server: str, reason: str, status: int) -> None:
        super().__init__(f"{server} could not serve the request: {reason}")
        self.reason = reason
        self.status = status
        self.about_tools = bool(re.search("tool|function|schema|format|grammar", reason, re.I))


class Unreachable(Failure):
    """Nothing takes a connection at the address."""


class KeyRefused(Failure):
    def __init__(self, cause: str) -> None:
        mend = 'Set NARRATOR_API_KEY, or say "change model" in a game.'
        super().__init__(cause, mend, pause=LONG_PAUSE)


class Silent(Failure):
    def __init__(self, server: str, seconds: float) -> None:
        super().__init__(f"{server} timed out after {seconds:g} s of silence", SLOW)


class Overdue(Failure):
    def __init__(self, server: str, seconds: float) -> None:
        super().__init__(f"{server} timed out: it was still writing after {seconds:.0f} s", SLOW)


def oversized(server: str) -> Failure:
    return Failure(f"{server} sent far more than was asked for")


def broken(server: str) -> Failure:
    return Failure(f"{server} broke off its answer")


def no_service(server: str) -> Failure:
    mend = "A base URL usually ends in /v1."
    return Failure(f"{server} has no chat service at that address", mend, pause=LONG_PAUSE)


def refusal(server: str, model: str, key: str, status: int, body: Any, wait: str = "") -> Failure:
    """The failure that an error's status, body and Retry-After header describe."""
    reason = _reason(body or f"HTTP {status}", key)
    everything = str(body)[:2000]
    # Gemini answers a wrong key with 400, and OpenRouter a flagged prompt with 403.
    if status == 401 or (status in (400, 403) and _BAD_KEY.search(reason)):
        cause = f"{server} refused the API key" if key else f"{server} wants an API key"
        return KeyRefused(f"{cause} (HTTP {status}: {reason})")
    if status == 403:
        return Failure(f"{server} refused the request: {reason}")
    if status == 402 or "insufficient_quota" in everything:
        return Failure(f"The account at {server} has no credit left", pause=LONG_PAUSE)
    if status == 429:
        pause = float(wait) if re.fullmatch(r"\d{1,9}(\.\d+)?", wait) else 0
        return Failure(f"{server} has reached its rate limit: {reason}", pause=pause)
    if 300 <= status < 400:
        return Failure(
            f"{server} redirects elsewhere", "Give the final base URL.", pause=LONG_PAUSE
        )
    if _FULL.search(everything):
        return Failure(
            f"The prompt does not fit the context of {model}", "A large model needs 8,192 tokens."
        )
    if _NO_MODEL.search(everything):
        mend = "`narrator doctor` lists its models."
        return Failure(f'{server} has no model "{model}"', mend, pause=LONG_PAUSE)
    if (status in (404, 405) and _NO_PATH.match(reason)) or "Unexpected endpoint" in reason:
        return no_service(server)
    if status in (404, 405) and "tool" not in reason:
        return Failure(f"{server} could not serve the request: {reason}", pause=LONG_PAUSE)
    return Rejected(server, reason, status)


def _reason(body: Any, key: str) -> str:
    if isinstance(body, list) and body:  # as Gemini sends it
        body = body[0]
    for field in ("error", "message", "detail"):
        if isinstance(body, dict) and body.get(field):
            body = body[field]
    text = str(body)[:4000]
    return _KEY.sub("[key]", plain(text.replace(key, "[key]") if key else text))[:240].rstrip(".")
