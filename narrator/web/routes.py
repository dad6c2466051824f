"""A link's page, its stream of changes and its actions. The event loop itself never waits."""

import asyncio
import json
from collections.abc import AsyncIterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from narrator.core.data import UserError
from narrator.web.actions import Skip, XCard, read_action
from narrator.web.frames import AWAY, Frame
from narrator.web.guard import body_of, too_many
from narrator.web.layout import PANELS
from narrator.web.renderer import STATIC, draw
from narrator.web.site import Link, Outcome, Site

MOST_STREAMS = 12  # on one link
MOST_TURNS = 4  # that one link may have under way
PULSE_SECONDS = 5  # a page that hears nothing for much longer connects again
REPLY_SECONDS = 1  # a longer turn goes on without its request, and is seen in the stream
NO_SUCH_LINK = "This is not a link of the running game. Ask whoever runs it for yours."
SETTLE_SECONDS = 0.05  # a turn that is told sooner is not shown as under way
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class Assets(StaticFiles):
    """The system's own table of media types is not used: on Windows it is often wrong."""

    def file_response(self, full_path: str | PathLike[str], *more: Any, **named: Any) -> Response:
        response = super().file_response(full_path, *more, **named)
        response.headers["Content-Type"] = f"{MEDIA_TYPES[Path(full_path).suffix]}; charset=utf-8"
        return response


class Routes:
    def __init__(self, site: Site) -> None:
        self._site = site
        # Apart, so that turns which wait for a model cannot keep a page from being drawn.
        self._painter = ThreadPoolExecutor(1)
        self._players = ThreadPoolExecutor(64)
        self.app = Starlette(
            routes=[
                Mount("/static", Assets(directory=STATIC)),
                Route("/", self._page),
                Route("/{token}", self._page),
                Route("/{token}/events", self._events),
                Route("/{token}/story", self._story),
                Route("/{token}/story/{name}", self._story),
                Route("/{token}/act", self._act, methods=["POST"]),
            ]
        )

    def close(self) -> None:
        for threads in (self._painter, self._players):
            threads.shutdown(wait=False, cancel_futures=True)

    def _admit(self, request: Request) -> Link:
        link = self._site.links.get(request.path_params.get("token", ""))
        if link is None:
            raise HTTPException(404, NO_SUCH_LINK)
        link.allowance.spend()
        return link

    async def _frame(self, link: Link) -> Frame:
        return await asyncio.wrap_future(self._painter.submit(self._site.frame, link))

    async def _page(self, request: Request) -> Response:
        if request.path_params.get("token") not in self._site.links:
            # It may be a link of a game that is about to be resumed, so this page keeps trying.
            return HTMLResponse(draw("pages/away", frame=AWAY), 404)
        frame = await self._frame(self._admit(request))
        panels = next((own for page, own in PANELS.items() if page == frame.page), ())
        return HTMLResponse(
            draw("pages/game" if panels else f"pages/{frame.page}", frame=frame, panels=panels)
        )

    async def _story(self, request: Request) -> Response:
        link, kind = self._admit(request), request.query_params.get("as")

        def respond() -> Response:
            book = self._site.book(link, request.path_params.get("name"))
            if kind not in ("md", "html"):
                return HTMLResponse(book.page(f"/{link.token}", quote(request.url.path)))
            saved_as = f"attachment; filename*=utf-8''{quote(book.name)}.{kind}"
            text, media = (book.markdown(), "markdown") if kind == "md" else (book.file(), "html")
            return Response(text, 200, {"Content-Disposition": saved_as}, f"text/{media}")

        try:
            return await asyncio.wrap_future(self._players.submit(respond))
        except UserError as error:
            raise HTTPException(404, str(error)) from None

    async def _events(self, request: Request) -> Response:
        link = self._admit(request)
        if link.streams >= MOST_STREAMS:
            raise too_many("This link is open in too many pages. Close one of them.")
        return StreamingResponse(self._changes(link), media_type="text/event-stream")

    async def _changes(self, link: Link) -> AsyncIterator[str]:
        """First the whole page, so that coming back needs no memory of what was missed."""
        sent: Mapping[str, str] = {}
        link.streams += 1
        try:
            with self._site.updates.watch() as changed:
                while True:
                    await self._settled()
                    changed.clear()
                    frame = await self._frame(link)
                    fresh = {k: html for k, html in frame.regions.items() if html != sent.get(k)}
                    sent = frame.regions
                    yield f"data: {json.dumps(vars(frame) | {'regions': fresh})}\n\n"
                    with suppress(TimeoutError):
                        async with asyncio.timeout(PULSE_SECONDS):
                            await changed.wait()
        finally:
            link.streams -= 1

    async def _settled(self) -> None:
        for _ in range(10):
            if self._site.thinks():
                await asyncio.sleep(SETTLE_SECONDS / 10)

    async def _act(self, request: Request) -> Response:
        link = self._admit(request)
        if self._site.watches(link):
            raise HTTPException(403, "This seat can only watch.")
        action = read_action(await body_of(request))
        if action is None:
            raise HTTPException(400, "That request was not understood. Reload the page.")
        if link.turns >= MOST_TURNS and not isinstance(action, XCard | Skip):
            raise too_many("Your earlier turns are still being told. Wait for them, or skip.")

        def told(_: object) -> None:
            link.turns -= 1

        link.turns += 1
        turn = asyncio.wrap_future(self._players.submit(self._site.act, link, action))
        turn.add_done_callback(told)
        await asyncio.wait([turn], timeout=REPLY_SECONDS)
        return JSONResponse(asdict(turn.result() if turn.done() else Outcome(action.version)))
