"""A model hub on loopback that can cut a download short, hold it or damage it."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class HubStandIn:
    def __init__(self):
        self.files = {}  # "owner/repository/file" -> bytes
        self.allowance = None  # bytes that it still sends before every transfer breaks off
        self.most_at_once = None
        self.honours_range = True
        self.damages = False
        self.holding = threading.Event()  # set when a transfer waits at its half for `release`
        self.release = threading.Event()
        self.release.set()
        self.requests = []  # (method, path, first byte)
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.hub = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.release.set()
        self._http.shutdown()
        self._http.server_close()

    def transfers(self):
        """Where each began."""
        return [at for method, path, at in self.requests if method == "GET" and "/resolve/" in path]


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *details):
        pass

    def do_GET(self):
        hub = self.server.hub
        asked_from = int(self.headers.get("Range", "bytes=0-")[6:-1])
        hub.requests.append((self.command, self.path, asked_from))
        start = asked_from if hub.honours_range else 0
        content = self._content(self.path.partition("?")[0])
        self.send_response(404 if content is None else 206 if start else 200)
        content = content or b""
        self.send_header("Content-Length", str(len(content) - start))
        self.send_header("ETag", f'"{hashlib.sha256(content).hexdigest()}"')
        self.send_header("X-Repo-Commit", "0" * 40)
        self.end_headers()
        if self.command == "GET" and "/resolve/" in self.path:
            self._transfer(content[start:])
        elif self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET

    def _content(self, path):
        files = self.server.hub.files
        if not path.startswith("/api/models/"):
            return files.get(path[1:].replace("/resolve/main", ""))
        prefix = path.removeprefix("/api/models/") + "/"
        names = [{"rfilename": f.removeprefix(prefix)} for f in files if f.startswith(prefix)]
        return json.dumps({"id": prefix[:-1], "siblings": names}).encode() if names else None

    def _transfer(self, content):
        hub = self.server.hub
        content = (content[::-1] if hub.damages else content)[: hub.most_at_once][: hub.allowance]
        if hub.allowance is not None:
            hub.allowance -= len(content)
        try:
            self.wfile.write(content[: len(content) // 2])
            hub.holding.set()
            hub.release.wait()
            self.wfile.write(content[len(content) // 2 :])
        except ConnectionError:
            pass
