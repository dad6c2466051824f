"""Requests through the `openai` package that can be dropped at any moment.

A blocked read cannot be interrupted portably, so requests run as tasks on a thread of their
own. Cancelling a task closes its socket, and that is what tells a server to stop working.
"""

import asyncio
import json
import queue
import threading
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Generator, Mapping
from typing import Any
from urllib.parse import urlsplit

import httpx2
import openai

from narrator.llm.chunks import Chunk
from narrator.llm.failures import (
    Failure,
    Silent,
    Unreachable,
    broken,
    no_service,
    oversized,
    refusal,
)
from narrator.llm.settings import ANTHROPIC_URL, OPENAI_URL, on_this_machine

GLANCE_SECONDS = 0.02
CONNECT_SECONDS = 10
MOST_BYTES = 8_000_000  # of one response; a long reply, or a list of every model, is about one MB
PLAIN_HEADERS = {"host", "accept", "content-type", "content-length", "user-agent"}

END = Chunk.model_validate({"choices": [{"finish_reason": "stop"}]})

Put = Callable[[Any], None]


class _Capped(httpx2.AsyncByteStream):
    def __init__(self, stream: httpx2.AsyncByteStream, server: str) -> None:
        self._stream = stream
        self._server = server

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for piece in self._stream:
            size += len(piece)
            if size > MOST_BYTES:
                raise oversized(self._server)
            yield piece

    async def aclose(self) -> None:
        await self._stream.aclose()


class Connection:
    def __init__(self, base_url: str, key: str, *, embedded: bool = False) -> None:
        self.server = "The embedded server" if embedded else urlsplit(base_url).netloc
        self._base_url = base_url
        self._key = key
        self._embedded = embedded
        self._heard = 0.0
        self._closed = False
        self._client = openai.AsyncOpenAI(
            base_url=base_url,
            api_key="unused",  # keeps the package from taking one from the environment
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS),
            http_client=httpx2.AsyncClient(
                follow_redirects=False,
                # A proxy could read a plain request. An encrypted one it only passes on.
                trust_env=base_url.startswith("https:") and not on_this_machine(base_url),
                # A kept connection that the server has just dropped would look like a failure.
                limits=httpx2.Limits(keepalive_expiry=0 if on_this_machine(base_url) else 30),
                event_hooks={"request": [self._sign], "response": [self._cap]},
            ),
        )
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._run, daemon=True).start()

    def chat(
        self, body: Mapping[str, Any], timeout: float, cancel: threading.Event
    ) -> Generator[Chunk, None, None]:
        async def request(put: Put) -> None:
            stream = await self._client.post(
                "/chat/completions",
                cast_to=object,
                body=dict(body),
                stream=True,
                stream_cls=openai.AsyncStream[object],
            )
            # The package's own reader hides the end mark, which tells whole from broken off.
            async with stream:
                kind = stream.response.headers.get("content-type", "")
                if kind.startswith("application/json"):
                    put(read(await stream.response.aread()))
                    put(END)
                elif kind.startswith("text/event-stream"):
                    async for event in httpx2.EventSource(stream.response):
                        if event.data.startswith("[DONE]"):
                            put(END)
                            break
                        if event.data and (chunk := read(event.data)).says_something:
                            put(chunk)
                else:
                    raise no_service(self.server)

        def read(text: str | bytes) -> Chunk:
            data = json.loads(text)
            if data.get("error"):
                raise refusal(self.server, body["model"], self._key, 500, data)
            return Chunk.model_validate(data)

        return self._results(request, body["model"], timeout, cancel)

    def models(self, timeout: float, cancel: threading.Event) -> list[str]:
        async def request(put: Put) -> None:
            listing: Any = await self._client.get("/models", cast_to=object)
            for model in listing["data"] or ():
                put(str(model["id"]))

        return list(self._results(request, "", timeout, cancel))

    def post(
        self, path: str, body: Mapping[str, Any], timeout: float, cancel: threading.Event
    ) -> dict[str, Any]:
        """Call an endpoint of the server's own, beside /v1. Empty when cancelled."""

        async def request(put: Put) -> None:
            url = self._base_url.removesuffix("/v1") + path
            put(dict(await self._client.post(url, cast_to=dict[str, Any], body=dict(body))))

        answers = list(self._results(request, "the model", timeout, cancel))
        return answers[0] if answers else {}

    def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._loop.call_soon_threadsafe(self._loop.stop)

    def _run(self) -> None:
        # The runner cancels what is still going on when it is left.
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            self._loop.set_exception_handler(lambda loop, context: None)
            self._loop.run_forever()
            runner.run(self._client.close())

    async def _sign(self, request: httpx2.Request) -> None:
        # The package adds headers from OPENAI_* variables, which are for OpenAI alone.
        if self._base_url != OPENAI_URL:
            for name in set(request.headers) - PLAIN_HEADERS:
                del request.headers[name]
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        if self._key and self._base_url == ANTHROPIC_URL:  # its list of models wants these
            request.headers.update({"x-api-key": self._key, "anthropic-version": "2023-06-01"})
        request.headers["Accept-Encoding"] = "identity"  # so that the cap is on the real size

    async def _cap(self, response: httpx2.Response) -> None:
        assert isinstance(response.stream, httpx2.AsyncByteStream)
        response.stream = _Capped(response.stream, self.server)

    def _results(
        self,
        request: Callable[[Put], Coroutine[Any, Any, None]],
        model: str,
        timeout: float,
        cancel: threading.Event,
    ) -> Generator[Any, None, None]:
        if self._closed:
            raise broken(self.server)
        results: queue.SimpleQueue[Any] = queue.SimpleQueue()
        task = asyncio.run_coroutine_threadsafe(request(results.put), self._loop)
        task.add_done_callback(results.put)
        heard = time.monotonic()
        try:
            while not cancel.is_set():
                try:
                    result = results.get(timeout=GLANCE_SECONDS)
                except queue.Empty:
                    if self._closed:
                        raise broken(self.server) from None
                    # The embedded server reads one prompt at a time: busy is not silent.
                    since = max(heard, self._heard) if self._embedded else heard
                    if time.monotonic() - since > timeout:
                        raise Silent(self.server, timeout) from None
                    continue
                if result is task:
                    if task.cancelled():
                        raise broken(self.server)
                    if error := task.exception():
                        raise self._explained(error, model) from None
                    return
                heard = self._heard = time.monotonic()
                yield result
        finally:
            if not self._closed:
                task.cancel()

    def _explained(self, error: BaseException, model: str) -> Failure:
        for cause in (error, error.__cause__):
            if isinstance(cause, Failure):
                return cause
        if isinstance(error, openai.APIStatusError):
            wait = error.response.headers.get("retry-after", "")
            return refusal(self.server, model, self._key, error.status_code, error.body, wait)
        if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
            mend = "" if self._embedded else "Check the base URL, and that the server runs."
            return Unreachable(f"{self.server} cannot be reached", mend)
        if isinstance(error, openai.APIConnectionError | httpx2.HTTPError | OSError):
            return broken(self.server)
        return Failure(f"{self.server} sent an answer that cannot be read")
