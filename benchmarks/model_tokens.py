"""What a game sends to a large model, with no model: the calls, and their tokens by length.

A bot types a free line before each roll. Each tool loop is counted as one round, and each passage
as 70 words that pass the checks, so a model that needs second tries costs more.
"""

import json
import random
import statistics
import threading
from contextlib import closing

from narrator.content.loader import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.llm.chunks import CHARACTERS_A_TOKEN
from narrator.llm.model import Answer, Round, Usage
from narrator.llm.rounds import native_tools
from narrator.saves.factory import new_table
from narrator.session.reply import HOST
from narrator.session.session import Session

GAME = "alien-survivor"
SEEDS = range(5)
CALL_TOKENS = 80
WORDS = "cold wind smoke drifts over broken glass along wet concrete under distant lamps"


class Counter:
    name = status = "counter"
    ready = large = True
    embedded = False

    def __init__(self):
        self.usage = Usage()
        self._random = random.Random(0)
        self._lock = threading.Lock()

    def stream(self, messages, *, grammar="", **_):
        sentences = (" ".join(self._random.choices(WORDS.split(), k=14)) for _ in range(5))
        text = "No" if grammar else " ".join(f"{each.capitalize()}." for each in sentences)
        self._count(messages, len(text) // CHARACTERS_A_TOKEN)
        yield text

    def respond(self, messages, tools=(), **_):
        if not any(isinstance(message, Round) for message in messages):
            self._count([messages, native_tools(tools)], CALL_TOKENS)
        return Answer()

    def warm(self, messages, **_):
        pass

    def close(self):
        pass

    def _count(self, sent, written):
        prompt = len(json.dumps(sent, ensure_ascii=False)) // CHARACTERS_A_TOKEN
        with self._lock:
            self.usage += Usage(calls=1, prompt=prompt, written=written)


def played(length, seed):
    setup = Setup(mode="solo", seed=seed, options={"length": length, "as": "saito"})
    table, model = new_table(load_content(GAME), setup, None), Counter()
    with closing(Session(table, load_prompts(GAME), model)) as session:
        session.open()
        while not (view := session.view()).over:
            if view.proposal:
                session.say(HOST, "What is around me?")
            session.say(HOST, "1")
    return model.usage


def main():
    for length in ("short", "standard"):
        games = [played(length, seed) for seed in SEEDS]
        calls, prompt, written = (
            statistics.median(getattr(used, count) for used in games)
            for count in ("calls", "prompt", "written")
        )
        print(f"{length}: median {calls} calls, {prompt:,} prompt tokens, {written:,} written")


if __name__ == "__main__":
    main()
