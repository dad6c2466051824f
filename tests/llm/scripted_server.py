"""An OpenAI-compatible server on loopback that says and does what a test tells it to.

    with ScriptedServer(Says("It is dark."), Stalls(), then=Calls("heal", {"by": 9})) as server:
        model = server.model()

Scripted answers are given in order, and `then` (an answer, or a function of the request's body)
gives the rest. The questions that find out about tools are answered apart, according to `way`.
"""

import json
import re
import select
import threading
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from narrator.llm.client import ServedModel
from narrator.llm.factory import tool_wording
from narrator.llm.service import Service
from narrator.llm.settings import ModelSettings

MODEL = "scripted"
USAGE = {
    "prompt_tokens": 100,
    "completion_tokens": 10,
    "prompt_tokens_details": {"cached_tokens": 60},
}


@dataclass
class Says:
    text: str
    thinking: str = ""  # sent in the `reasoning` field, as Ollama does
    finish: str = "stop"


@dataclass
class Calls:
    """A native call when the request has tools, and JSON text otherwise. It need not be legal."""

    name: str
    arguments: dict = field(default_factory=dict)


@dataclass
class Fails:
    status: int
    message: str = "Something went wrong."
    headers: dict = field(default_factory=dict)


@dataclass
class Stalls:
    """Falls silent until the client hangs up; without `after`, even before the headers."""

    after: str = ""


@dataclass
class BreaksOff:
    after: str = ""


@dataclass
class Raw:
    body: str
    content_type: str = "text/event-stream"
    status: int = 200


@dataclass
class Events:
    """Each of the server-sent events in turn, with a pause before each."""

    events: Iterable
    pause: float = 0


def openai_reasoning(body):
    """Providers are functions that reject what the real one rejects, in its words."""
    if "max_tokens" in body:
        return Fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.")
    if "temperature" in body:
        return Fails(400, "Unsupported value: 'temperature' does not support 0 with this model.")
    if "stop" in body:
        return Fails(400, "Unsupported parameter: 'stop' is not supported with this model.")
    if "tools" in body and body.get("reasoning_effort") != "none":
        return Fails(400, "Function tools with reasoning_effort are not supported. Set 'none'.")
    return None


def lm_studio(body):
    if not isinstance(body.get("tool_choice", ""), str):
        return Fails(400, "Invalid tool_choice type: 'object'.")
    if body.get("response_format", {}).get("type") == "json_object":
        return Fails(400, "'response_format.type' must be 'json_schema' or 'text'")
    return None


def ollama_without_tools(body):
    return Fails(400, "library/gemma3 does not support tools") if "tools" in body else None


def gemma_template(body):
    roles = [message["role"] for message in body["messages"]]
    if "system" in roles:
        return Fails(500, "System role not supported")
    if roles != ["user", "assistant"] * (len(roles) // 2) + ["user"]:
        return Fails(500, "Conversation roles must alternate user/assistant/user/assistant/...")
    return None


class ScriptedServer:
    def __init__(self, *answers, then=None, way="native", provider=None, key=None, models=None):
        self.script = deque(answers)
        self.then = then or Says("The corridor hums.")
        self.way = way
        self.provider = provider or (lambda body: None)
        self.key = key
        self.models = [MODEL] if models is None else models
        self.requests = []  # bodies, less the trials
        self.trials = []
        self.headers = []  # of every request
        self.stalling = threading.Event()
        self.hung_up = threading.Event()
        self.now = 0.0  # the clock of `model()`: add to it to end a pause after a failure
        self.closing = threading.Event()
        self._opened = []
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._http.scripted = self
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.closing.set()
        for model in self._opened:
            model.close()
        self._http.shutdown()
        self._http.server_close()

    def settings(self, **changes):
        return ModelSettings(**{"name": MODEL, "base_url": self.url} | changes)

    def model(self, *, pauses=True, **changes):
        """The real client. With `pauses=False` it is ready again straight after a failure."""

        def clock():
            self.now += 0 if pauses else 1000
            return self.now

        settings = self.settings(**changes)
        self._opened.append(ServedModel(Service(settings), settings, tool_wording(), clock))
        return self._opened[-1]

    def answer(self, body, authorization):
        is_trial = body["messages"][-1]["content"].endswith(tool_wording().trial.request)
        (self.trials if is_trial else self.requests).append(body)
        if self.key and authorization != f"Bearer {self.key}":
            return Fails(401, f"Incorrect API key provided: {authorization}.")
        if body["model"] not in self.models:
            return Fails(404, f"model '{body['model']}' not found")
        if rejection := self.provider(body):
            return rejection
        if is_trial:
            if "tools" in body and self.way == "native":
                return Calls("open_door", {"door": "north"})
            obeys = "response_format" in body and self.way != "text"
            held = '{"calls": [{"tool": "open_door", "door": "north"}], "text": ""}'
            return Says(held if obeys else "The door slides open.")
        answer = self.script.popleft() if self.script else self.then
        return answer(body) if callable(answer) else answer


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *details):
        pass

    def do_GET(self):
        self.server.scripted.headers.append(self.headers)
        listing = {"data": [{"id": name} for name in self.server.scripted.models]}
        self._start(200, "application/json", json.dumps(listing))

    def do_POST(self):
        scripted = self.server.scripted
        scripted.headers.append(self.headers)
        try:
            sent = self.rfile.read(int(self.headers["Content-Length"]))
            if len(sent) < int(self.headers["Content-Length"]):
                raise ConnectionError
            body = json.loads(sent)
            if self.path != "/v1/chat/completions":
                self._start(404, "text/plain", "404 page not found")
            else:
                self._perform(scripted.answer(body, self.headers["Authorization"]), body)
        except ConnectionError:
            scripted.hung_up.set()

    def _perform(self, answer, body):
        match answer:
            case Fails(status, message, headers):
                error = json.dumps({"error": {"message": message}})
                self._start(status, "application/json", error, headers)
            case Raw(text, content_type, status):
                self._start(status, content_type, text)
            case Events(events, pause):
                self._start()
                for event in events:
                    if self.server.scripted.closing.wait(pause):
                        break
                    self._event(event)
            case Stalls(after):
                if after:
                    self._say(after)
                self._stall()
            case BreaksOff(after):
                self._say(after)
            case Calls(name, arguments) if "tools" in body:
                self._start()
                self._delta({"tool_calls": [{"index": 0, "id": "a", "function": {"name": name}}]})
                for piece in re.findall(".{1,5}", json.dumps(arguments)):
                    self._delta({"tool_calls": [{"index": 0, "function": {"arguments": piece}}]})
                self._finish("tool_calls")
            case Calls(name, arguments):
                self._say(json.dumps({"tool": name, **arguments}))
                self._finish("stop")
            case Says(text, thinking, finish):
                self._say(text, thinking)
                self._finish(finish)

    def _start(self, status=200, content_type="text/event-stream", text="", headers=None):
        self.send_response(status)
        for name, value in {"Content-Type": content_type, **(headers or {})}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(text.encode())

    def _say(self, text, thinking=""):
        self._start()
        if thinking:
            self._delta({"content": "", "reasoning": thinking})
        for piece in re.findall(r"\s*\S{1,6}|\s+", text):
            self._delta({"content": piece})

    def _delta(self, delta, finish=None):
        self._event({"choices": [{"index": 0, "delta": delta, "finish_reason": finish}]})

    def _event(self, data):
        self.wfile.write(f"data: {json.dumps(data)}\n\n".encode())

    def _finish(self, reason):
        self._delta({}, reason)
        self._event({"choices": [], "usage": USAGE})
        self.wfile.write(b"data: [DONE]\n\n")

    def _stall(self):
        scripted = self.server.scripted
        scripted.stalling.set()
        while not scripted.closing.is_set():
            if select.select([self.connection], [], [], 0.02)[0]:
                scripted.hung_up.set()
                return
