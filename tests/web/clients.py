"""Plain HTTP clients of a served game. They connect to loopback, whatever a link's host is."""

import json
import socket
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import urlsplit

from narrator.web.server import Server
from narrator.web.settings import WebSettings

LOOPBACK = "127.0.0.1"
PATIENCE = 30
CREW = "brace,costich,saito"


class Answer(NamedTuple):
    status: int
    text: str
    headers: object

    def json(self):
        return json.loads(self.text)


@contextmanager
def served(session, port=0, lan=False, address=""):
    """Gives each seat's link."""
    settings = WebSettings(port=port, address=address)
    with closing(session), closing(Server(settings, lan, lambda _: None)) as server:
        yield server.site.seat(session)


def connection_to(link):
    return HTTPConnection(LOOPBACK, urlsplit(link).port, timeout=PATIENCE)


def fetch(link, body=None, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(connection_to(link)) as connection:
        target = urlsplit(link)._replace(scheme="", netloc="").geturl()
        connection.request("GET" if body is None else "POST", target, body, headers)
        response = connection.getresponse()
        return Answer(response.status, response.read().decode(), response.headers)


def post(link, do, version, headers=None, **fields):
    body = json.dumps({"do": do, "version": version, **fields})
    return fetch(f"{link}/act", body, **{"Content_Type": "application/json"} | (headers or {}))


class Stream:
    """What an open page has been sent so far."""

    def __init__(self, link):
        self.regions, self.version, self.page = {}, None, None
        self._connection = connection_to(link)
        self._connection.request("GET", f"{urlsplit(link).path}/events")
        self._response = self._connection.getresponse()
        self.status = self._response.status

    def read(self):
        frame = json.loads(self._response.readline().removeprefix(b"data:"))
        self._response.readline()
        self.regions |= frame["regions"]
        self.version, self.page = frame["version"], frame["page"]
        return self

    @property
    def story(self):
        return "".join(html for name, html in self.regions.items() if name.startswith("leaf-"))

    def until(self, holds, most=20):
        for _ in range(most):
            if self.regions and holds(self):
                return self
            self.read()
        raise AssertionError("The page never got there.")

    def close(self):
        self._response.close()
        self._connection.close()


def stalled(link):
    """Asks for the stream and reads none of it."""
    parts, client = urlsplit(link), socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect((LOOPBACK, parts.port))
    client.sendall(f"GET {parts.path}/events HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode())
    return client


class Wiretap:
    """A relay in front of one link that keeps every byte sent back through it."""

    def __init__(self, link):
        self._port = urlsplit(link).port
        self._listener = socket.create_server((LOOPBACK, 0))
        self._kept = []
        self.link = link.replace(f":{self._port}/", f":{self._listener.getsockname()[1]}/")
        threading.Thread(target=self._accept, daemon=True).start()

    @property
    def text(self):
        return b"\n".join(map(bytes, self._kept)).decode(errors="replace")

    def close(self):
        self._listener.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                browser, _ = self._listener.accept()
                game = socket.create_connection((LOOPBACK, self._port))
                self._kept.append(bytearray())
                for ends in ((browser, game, bytearray()), (game, browser, self._kept[-1])):
                    threading.Thread(target=_relay, args=ends, daemon=True).start()


def _relay(source, sink, kept):
    with suppress(OSError), source:
        while data := source.recv(65536):
            kept += data
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)
