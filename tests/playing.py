"""Sessions and commands, opened as the tests need them."""

import json
import subprocess
import sys
from functools import cache

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.saves.factory import new_table, resume_table
from narrator.session.reply import HOST
from narrator.session.session import Session

ALIEN, VILLAIN = "alien-survivor", "recurring-villain"
NARRATOR_COMMAND = [sys.executable, "-m", "narrator"]
content = cache(load_content)


def opened(game=ALIEN, mode="solo", seed=1, path=None, model=None, **options):
    if game == ALIEN:
        options = {"length": "short"} | ({"as": "saito"} if mode == "solo" else {}) | options
    options = {key.replace("_", "-"): value for key, value in options.items()}
    table = new_table(content(game), Setup(mode=mode, seed=seed, options=options), path)
    session = Session(table, load_prompts(game), model)
    session.open(wait_for_model=True)
    return session


def resumed(path):
    table, _ = resume_table(path)
    return Session(table, load_prompts(table.game.id))


def play_until(session, reached, most=2000):
    for _ in range(most):
        if reached(session.view()):
            return session
        assert session.say(HOST, "1").refusal is None
    raise AssertionError("The game never got there.")


def text_of(reply):
    return " ".join(line.text for line in reply.lines)


def run(*arguments, typed="", **more):
    return subprocess.run(
        [*NARRATOR_COMMAND, *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **more,
    )


def objects(*arguments, typed=""):
    done = run(*arguments, "--json", typed=typed)
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]
