"""A whole game with a large model, played again from its recorded replies.

A model wrote both the player's lines and the replies. The save that they made is a sample.
One line that was refused is left out.
"""

import json
from contextlib import closing
from pathlib import Path

from narrator.saves.chronicle import replay
from narrator.saves.save_reader import read_save
from narrator.session.reply import HOST
from tests.gm.scenes import cold, several
from tests.llm.scripted_server import Calls, Fails, Says, ScriptedServer
from tests.playing import resumed

SAVE = Path(__file__).parents[1] / "samples" / "format-2" / "alien-survivor-solo.jsonl"
RECORD = json.loads(Path(__file__).with_name("recorded_game.json").read_text(encoding="utf-8"))


def answer(reply):
    calls = [Calls(**call) for call in reply.get("calls", ())]
    return several(*calls) if calls else Says(reply["text"])


def events(chronicle):
    found = (event for turn in chronicle.turns for event in turn.events)
    return [event.model_dump(exclude={"action": True, "request": {"action"}}) for event in found]


def told(chronicle):
    return {line.text for turn in chronicle.turns for line in turn.lines if line.modelled}


def test_the_same_replies_make_the_same_game(tmp_path):
    start = tmp_path / "game.jsonl"
    start.write_bytes(SAVE.read_bytes().splitlines(keepends=True)[0])
    answers = map(answer, RECORD["replies"])
    with ScriptedServer(*answers, then=Fails(500)) as server, closing(resumed(start)) as session:
        session.use_model(cold(server, "large"))
        session._runner.write_ahead = lambda: None
        session.open(wait_for_model=True)
        for line in RECORD["lines"]:
            session.say(HOST, line)
    now, then = session.table.chronicle, replay(read_save(SAVE))
    assert events(now) == events(then)
    assert told(now) >= told(then)
    assert not server.script
    assert any("writes the rest of his name" in text for text in told(now))
