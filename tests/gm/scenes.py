"""Solo games at a known moment, with a scripted model."""

import json
from contextlib import closing, contextmanager

from narrator.session.reply import HOST
from tests.llm.scripted_server import Calls, Fails, Raw, ScriptedServer
from tests.playing import opened, play_until

MARKHAM = {"as": "markham", "crew": "markham,braugher,saito", "seed": 2}  # gunmen at Reception


def calm(session):
    return play_until(session, lambda view: view.choices[0].label.startswith("Go "))


def cold(server, size):
    """Having a prompt read early would take a scripted answer."""
    model = server.model(size=size, pauses=False)
    model.warm = lambda *prefix, **options: None
    return model


@contextmanager
def game(size, lull=False, **options):
    """The model joins once the moment is reached, and writes nothing ahead."""
    with ScriptedServer(then=Fails(500)) as server, closing(opened(**MARKHAM | options)) as session:
        if lull:
            calm(session)
        session.use_model(cold(server, size))
        session._runner.write_ahead = lambda: None
        yield server, session


def say(server, session, line, *answers):
    server.script.extend(answers)
    return session.say(HOST, line)


def several(*calls: Calls):
    """One reply with all of these calls."""
    made = [
        {
            "index": n,
            "id": f"c{n}",
            "function": {"name": c.name, "arguments": json.dumps(c.arguments)},
        }
        for n, c in enumerate(calls)
    ]
    chunk = {"choices": [{"delta": {"tool_calls": made}, "finish_reason": "tool_calls"}]}
    return Raw(f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n")


def prose(reply):
    return [(line.by, line.text) for line in reply.lines if line.kind == "prose"]


def entries(session):
    return [(entry.sort or entry.kind, entry.name) for entry in session.view().fiction]
