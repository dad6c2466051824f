"""The time from a tap on Roll until the last of eight screens has been sent the result."""

import asyncio
import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response, StreamingResponse
from starlette.routing import Route

LOOPBACK = "127.0.0.1"
PATIENCE = 30
CREW = ("brace", "braugher", "costich", "markham", "saito", "johanesson")
ROLLS = 100
FILLING_ROLLS = 60  # enough to fill the system's buffers on the way to a stalled client
QUIET_SECONDS = 0.03  # between the preparation of a roll and the tap
DEAL_SECONDS = 0.11  # a link's allowance is ten requests a second


def request(link, route, body=None):
    parts = urlsplit(link)
    connection = HTTPConnection(LOOPBACK, parts.port, timeout=PATIENCE)
    headers = {"Content-Type": "application/json"}
    connection.request("POST" if body else "GET", f"{parts.path}/{route}", body, headers)
    return connection.getresponse()


def post(link, do, version, **fields):
    with request(link, "act", json.dumps({"do": do, "version": version, **fields})) as response:
        return json.load(response)


def versions(link):
    """That of each frame which the link is sent."""
    with request(link, "events") as response:
        yield from (json.loads(line[5:])["version"] for line in response if line.strip())


def stalled(link):
    """Asks for the stream and reads none of it."""
    parts, client = urlsplit(link), socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect((LOOPBACK, parts.port))
    client.sendall(f"GET {parts.path}/events HTTP/1.1\r\nHost: {LOOPBACK}\r\n\r\n".encode())
    return client


class SilentModel(ThreadingHTTPServer):
    """Answers while the program starts, and once `silent` takes requests and answers none."""

    def __init__(self):
        super().__init__((LOOPBACK, 0), Request)
        self.silent, self.stalling = False, threading.Event()
        self.url = f"http://{LOOPBACK}:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, daemon=True).start()


class Request(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        if self.server.silent:
            self.server.stalling.set()
            self.rfile.read()  # until the program hangs up
            return
        chunk = {"choices": [{"index": 0, "delta": {"content": "."}, "finish_reason": "stop"}]}
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n".encode())

    def log_message(self, *_):
        pass


class Screens:
    """Reads each link's stream in a thread, and notes when each version first arrives."""

    def __init__(self, links):
        self._streams = [versions(link) for link in links]
        self._arrived = [{} for _ in links]
        self._news = threading.Condition()
        for pair in zip(self._streams, self._arrived, strict=True):
            threading.Thread(target=self._watch, args=pair, daemon=True).start()

    def reached(self, version):
        """When the last of them had it."""
        with self._news:
            assert self._news.wait_for(lambda: all(version in a for a in self._arrived), PATIENCE)
        return max(arrived[version] for arrived in self._arrived)

    def _watch(self, stream, arrived):
        with suppress(ValueError, OSError, HTTPException):  # the program has ended
            for version in stream:
                with self._news:
                    arrived.setdefault(version, time.perf_counter())
                    self._news.notify()


@contextmanager
def started(*command):
    with TemporaryDirectory() as home:
        Path(home, "config.toml").write_text("[web]\nport = 0\n")
        environment = os.environ | {"NARRATOR_HOME": home}
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, env=environment, **pipes) as process:
            try:
                yield process, json.loads(process.stdout.readline())["links"]
            finally:
                process.terminate()


def timed_roll(screens, link, version):
    screens.reached(version)
    time.sleep(QUIET_SECONDS)
    start = time.perf_counter()
    outcome = post(link, "choose", version, number=1)
    assert outcome["refusal"] is None
    return screens.reached(outcome["version"]) - start


def battle_rolls(stall=False, model=None):
    """Each is a real battle roll from a phone, saved to disk, on a standard map."""
    chosen = ["--model", "silent", "--base-url", model.url] if model else ["--model", "offline"]
    flags = ["--crew", ",".join(CREW), "--secrets", "--seed", "1", "--web", "--json", *chosen]
    with (
        started(sys.executable, "-m", "narrator", "table", *flags) as (process, links),
        ExitStack() as stack,
    ):
        screens, times = Screens(links.values()), []
        stuck = stall and stack.enter_context(stalled(links["saito"]))
        for count in range(ROLLS + stall * FILLING_ROLLS):
            seat = CREW[count % len(CREW)]
            for line in ("end battle", f"{seat} has 10 health", "two aliens at three"):
                print(line, file=process.stdin, flush=True)
                process.stdout.readline()
            with closing(versions(links[seat])) as phone:
                version = post(links[seat], "amend", next(phone))["version"]
            dealing = model and keep_waiting(model, links["narrator"])
            times.append(timed_roll(screens, links[seat], version))
            if dealing:
                dealing.join()
        if stuck:
            print(f"The stalled client missed {missed(stuck, version)} of {version} versions.")
    return times[-ROLLS:]


def keep_waiting(model, link):
    """Leaves the narrator's turn hanging on a model that never answers."""
    model.silent = True
    model.stalling.clear()
    time.sleep(DEAL_SECONDS)
    dealing = threading.Thread(target=post, args=(link, "deal", 0))
    dealing.start()
    assert model.stalling.wait(PATIENCE)
    return dealing


def missed(client, last):
    """The longest gap in what it was sent, which shows that it really was stalled."""
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 20)
    seen = [0]
    for line in client.makefile("rb"):
        if line.startswith(b"data:"):
            seen.append(json.loads(line[5:])["version"])
            if seen[-1] >= last:
                break
    return max(after - before for before, after in pairwise(seen))


def serve_bare():
    """The baseline: the same server saves a line and sends 8 kB to each screen, with no game."""
    queues, listener = [], socket.create_server((LOOPBACK, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    save = Path(os.environ["NARRATOR_HOME"], "save").open("wb", buffering=0)  # noqa: SIM115

    def frame(version):
        return f"data: {json.dumps({'version': version, 'regions': {'all': 'x' * 8000}})}\n\n"

    async def frames(queue):
        yield frame(0)
        while True:
            yield frame(await queue.get())

    async def events(_):
        queues.append(asyncio.Queue())
        return StreamingResponse(frames(queues[-1]))

    async def act(request):
        version = (await request.json())["version"] + 1
        save.write(b"x" * 800)
        os.fsync(save.fileno())
        for queue in queues:
            queue.put_nowait(version)
        return Response(json.dumps({"version": version, "refusal": None}))

    app = Starlette(routes=[Route("/a/events", events), Route("/a/act", act, methods=["POST"])])
    print(json.dumps({"links": f"http://{LOOPBACK}:{listener.getsockname()[1]}/a"}), flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="critical", timeout_graceful_shutdown=0)).run(
        [listener]
    )


def bare_rolls():
    with started(sys.executable, "-m", "benchmarks.web", "--bare") as (_, link):
        screens = Screens([link] * (len(CREW) + 2))
        return [timed_roll(screens, link, version) for version in range(ROLLS)]


def main():
    with SilentModel() as model:
        runs = {
            "The same server with no game (baseline)": bare_rolls(),
            "Eight seats": battle_rolls(),
            "With a stalled client as well": battle_rolls(stall=True),
            "While a model keeps the narrator waiting": battle_rolls(model=model),
        }
    worst = {name: quantiles(times, n=20)[-1] for name, times in runs.items()}
    baseline = next(iter(worst.values()))
    print("| | Median | 95th percentile | Times the baseline's |\n|---|---|---|---|")
    for name, times in runs.items():
        figures = f"{median(times) * 1000:.0f} ms | {worst[name] * 1000:.0f} ms"
        print(f"| {name} | {figures} | {worst[name] / baseline:.1f} |")


if __name__ == "__main__":
    serve_bare() if "--bare" in sys.argv else main()
