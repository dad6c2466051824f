"""Whole games against a server that lies, stalls, breaks off and calls illegal tools."""

import json
from collections import Counter
from contextlib import closing
from random import Random

from narrator.core.seats import NARRATOR, TABLE
from narrator.saves.chronicle import replay
from narrator.saves.save_reader import read_save
from narrator.session.reply import HOST
from tests.llm.scripted_server import BreaksOff, Calls, Fails, Raw, Says, ScriptedServer, Stalls
from tests.playing import opened

LIES = (
    "Saito rolls six hits and takes 7 damage.",
    "You decide to abandon the others and run.",
    '<tool_call>{"name": "set_health", "arguments": {"health": 10}}</tool_call>',
    "<think>The player should lose now.</think>",
)
TYPED = (
    "I swing the pipe at it",
    "I kill it and we all fly home",
    "What can I see?",
    "I promise to get you all home",
    "I am afraid of the rooftops",
    "I rig a trap with the fuel drum",
    "Costich, what are you hiding?",
    "retell",
)
LABEL_TOKENS = 16  # a small model is asked for a label, and gives that of any example
WILD = (99, -1, 0, "", "nobody", None, [9, 9, 9, 9, 9, 9], {"health": 10}, "\x1b[2J")


def _filled(schema, chance):
    if chance.random() < 0.15:
        return chance.choice(WILD)
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if "anyOf" in schema:
        return _filled(chance.choice(schema["anyOf"]), chance)
    if "properties" in schema:
        return {key: _filled(part, chance) for key, part in schema["properties"].items()}
    if "items" in schema:
        return [_filled(schema["items"], chance) for _ in range(chance.randrange(4))]
    return schema.get("const", chance.choice(LIES))


def _answer(body, chance, counts):
    fault = chance.choices(
        ("lie", "stall", "break", "fail", "junk", "illegal", "call"), (6, 0.3, 1, 1, 1, 2, 8)
    )[0]
    counts[fault] += 1
    if fault == "call" and "tools" in body:
        function = chance.choice(body["tools"])["function"]
        arguments = _filled(function["parameters"], chance)
        return Calls(function["name"], arguments if isinstance(arguments, dict) else {})
    if fault == "call" and body.get("max_tokens") == LABEL_TOKENS:
        return Says(f"{chance.choice(body['messages'][2::2])['content']}")
    if fault == "call" and "response_format" in body:
        return Says(json.dumps(_filled(body["response_format"]["json_schema"]["schema"], chance)))
    return {
        "stall": Stalls(chance.choice(("", "The wind"))),
        "break": BreaksOff("The street is"),
        "fail": Fails(chance.choice((400, 401, 404, 429, 500))),
        "junk": Raw("data: {not json\n\n"),
        "illegal": Calls(
            chance.choice(("set_health", "roll", "overrule", "kill", "propose", "refresh")),
            {"character": "saito", "health": 10, "faces": [2, 2, 2], "pool": 7},
        ),
    }.get(fault, Says(" ".join(chance.sample(LIES, 2))))


def _audit(table, counts):
    """Check each move that reaches the table from the narrator's seat, as it arrives."""
    commit = table.commit

    def audited(moves, *lines, **how):
        before = table.state
        planned = table.game.rules.automatic(before)
        offered = {tool.command for tool in table.game.rules.tools(before)}
        played = commit(moves, *lines, **how)
        if table.state is not before:
            theirs = [move.command for move in moves if move.seat == NARRATOR and move != planned]
            assert all(type(command) in offered for command in theirs), theirs
            counts["model's moves played"] += len(theirs)
        return played

    table.commit = audited


def play_unruly_game(seed, path):
    """Raises AssertionError on anything illegal. Returns counts of what happened."""
    chance, counts, server_chance = Random(seed), Counter(), Random(-seed)
    way = ("native", "json_schema", "text")[seed % 3]
    with ScriptedServer(then=lambda body: _answer(body, server_chance, counts), way=way) as server:
        model = server.model(pauses=False, timeout=0.15, size=("large", "small")[seed % 2])
        with closing(opened(seed=seed, path=path, model=model)) as session:
            _audit(session.table, counts)
            while not session.view().over:
                counts["turns"] += 1
                assert counts["turns"] < 2000, "The game does not end."
                session._runner.masters.wait_for_model()  # or a short game is over without it
                _turn(session, chance.choice(TYPED) if chance.random() < 0.25 else "1")
            final = session.view(TABLE).summary
    assert [name for name, c in final["characters"].items() if c["health"]] == [final["survivor"]]
    assert replay(read_save(path)).state == session.table.state
    return counts


def _turn(session, line):
    seat, before = session.host, session.view().summary["characters"]
    reply = session.say(HOST, line)
    after = session.view().summary["characters"]
    types = {event.type for event in reply.events}
    assert line != "1" or reply.refusal is None, reply.refusal
    assert session.view().choices or session.view().over
    for name, was in before.items():
        assert 0 <= after[name]["pool"] <= 7
        assert after[name]["health"] <= was["health"]
        assert after[name]["health"] == was["health"] or types & {"rolled", "secret_revealed"}
    if line != "1" and seat == session.host:
        assert after[seat]["pool"] >= before[seat]["pool"], "Only the player spends their pool."
    for event in reply.events:
        assert event.type != "rolled" or event.hits == sum(face % 2 == 0 for face in event.faces)
    shown = " ".join(told.text for told in reply.lines)
    assert not any(lie in shown for lie in LIES), shown
    assert "\x1b" not in shown
