"""What every request must pass, and the headers that every answer carries."""

import asyncio
import time
from collections.abc import Callable, Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 32 * 1024  # room for the longest line, however it is escaped
BODY_SECONDS = 10
BURST = 40
PER_SECOND = 10
HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class Guard:
    """Keeps out other sites' pages, also those that point a name of their own at this machine."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        self._app = app
        self._names = {name.lower() for name in names}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(HEADERS)
            await send(message)

        refusal = self._refusal(Headers(scope=scope))
        app = PlainTextResponse(refusal, 403) if refusal else self._app
        await app(scope, receive, with_headers)

    def _refusal(self, headers: Headers) -> str:
        host = headers.get("host", "").lower()
        name, _, port = host.partition(":")
        if name not in self._names or not (port or "80").isdecimal():
            return "The game is not served under that host name. Use the link as it was printed."
        if headers.get("origin") not in (None, f"http://{host}"):
            return "Requests from another site's page are refused."
        return ""


class Allowance:
    """How often one link may ask for something. A flood on one link costs the others nothing."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._left = float(BURST)
        self._counted = clock()

    def spend(self) -> None:
        now = self._clock()
        self._left = min(BURST, self._left + (now - self._counted) * PER_SECOND)
        self._counted = now
        if self._left < 1:
            raise too_many("Too many requests on this link. Wait a second, and try again.")
        self._left -= 1


def too_many(message: str) -> HTTPException:
    return HTTPException(429, message, {"Retry-After": "1"})


async def body_of(request: Request) -> bytes:
    too_large = HTTPException(413, f"That request is too large. The limit is {MAX_BODY} bytes.")
    if int(request.headers.get("content-length", 0)) > MAX_BODY:
        raise too_large
    body = b""
    try:
        async with asyncio.timeout(BODY_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > MAX_BODY:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise HTTPException(408, "The request did not arrive whole.") from None
    # Another site's form cannot send this type, even from a browser that names no origin.
    if request.headers.get("content-type", "").partition(";")[0] != "application/json":
        raise HTTPException(415, "Requests must be sent as application/json.")
    return body
