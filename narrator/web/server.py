"""The web server, in a thread beside the game."""

import asyncio
import threading
from collections.abc import Callable

import uvicorn

from narrator.web.addresses import LOCAL_NAMES, LOOPBACK, listen, own_addresses
from narrator.web.guard import Guard
from narrator.web.links import load_key
from narrator.web.routes import Routes
from narrator.web.settings import WebSettings
from narrator.web.site import Site

MOST_CONNECTIONS = 400
CLOSING_SECONDS = 2


class Server:
    """Takes requests from the moment it is made."""

    def __init__(self, settings: WebSettings, lan: bool, notify: Callable[[str], None]) -> None:
        names = [*filter(None, [settings.address]), *own_addresses()] if lan else []
        if lan and not names:
            notify("This machine is on no network, so only its own browser can join.")
        self.socket = listen(settings.port, lan)
        port = self.socket.getsockname()[1]
        if settings.port not in (0, port):
            notify(f"Port {settings.port} is taken, so the links use port {port}.")
        self.site = Site(f"http://{[*names, LOOPBACK][0]}:{port}", load_key(notify), lan)
        self._routes = Routes(self.site)
        config = uvicorn.Config(
            Guard(self._routes.app, [*names, *LOCAL_NAMES]),
            log_config=None,
            log_level="error",
            access_log=False,  # it would hold the links
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS,
        )
        self._uvicorn = uvicorn.Server(config)
        self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._uvicorn.should_exit = True
        self._thread.join(CLOSING_SECONDS)
        self._routes.close()

    async def _serve(self) -> None:
        serving = asyncio.create_task(self._uvicorn.serve([self.socket]))
        while not serving.done():
            await asyncio.wait([serving], timeout=0.1)
            if self._uvicorn.should_exit:  # uvicorn would wait for the streams, which never end
                for connection in list(self._uvicorn.server_state.connections):
                    connection.transport.abort()
