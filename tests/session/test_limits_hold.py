"""A struck or avoided word reaches no output of any seat, whatever is played."""

import json
import re
from contextlib import ExitStack, closing
from dataclasses import fields, is_dataclass
from random import Random

import pytest
from pydantic import BaseModel

from narrator.content.loader import load_prompts
from narrator.core.limits import StorySettings
from narrator.core.seats import TABLE
from narrator.core.setup import Setup
from narrator.english.words import COMMON
from narrator.saves.export import export_story
from narrator.saves.factory import new_table
from narrator.session.reply import HOST
from narrator.session.session import Session
from narrator.terminal.json_lines import turn_json
from tests.llm.scripted_server import Says, ScriptedServer
from tests.playing import ALIEN, VILLAIN, content

STEPS = 30
META_COMMANDS = (
    "recap",
    "status",
    "sheet",
    "map",
    "help",
    "rules",
    "rules battle",
    "undo",
    "retell",
)
TABLE_LINES = ("card", "card", "accept", "accept", "advice", "secret saito", "card truth", "notes")
OWN_STORY = (
    *("scene: the {} hall, in ruins", "narrate: {} fills the room", "note: it was the {} again"),
    *("they meet Teo, who loves the {}", "a {} queen at 4", "pick one of {}, rope", "journal"),
)
FREE_LINES = ("I look for {}.", "What about the {}?", "I am afraid of {}", "I throw the {} at it")
# What the program acts on and shows to nobody.
UNSHOWN = {"id", "type", "kind", "seat", "character", "moves", "setter", "ground", "awaiting"}
GAMES = [(game, mode) for game in (ALIEN, VILLAIN) for mode in ("solo", "table")]


def texts(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        yield from texts(dict(value))
    elif is_dataclass(value):
        yield from texts({field.name: getattr(value, field.name) for field in fields(value)})
    elif isinstance(value, dict):
        yield from texts([item for key, item in value.items() if key not in UNSHOWN])
    elif isinstance(value, list | tuple):
        for item in value:
            yield from texts(item)


class Watched:
    """A game played at random, with all that leaves it gathered."""

    def __init__(self, game, mode, seed, model=None, avoid=()):
        options = {"length": "short", "secrets": "yes"} if game == ALIEN else {}
        table = new_table(content(game), Setup(mode=mode, seed=seed, options=options))
        self.session = Session(table, load_prompts(game), model, StorySettings(avoid=avoid))
        self.chance, self.shown = Random(seed), []
        self.session.subscribe(HOST, self.shown.append)
        self.shown.append(self.session.open(wait_for_model=True))
        self.crew = [figure.id for figure in self.session.view().characters]
        for seat in (TABLE, *self.crew):
            self.session.subscribe(seat, self.shown.append)

    def play(self, steps, words=("rope",)):
        session, chance = self.session, self.chance
        for _ in range(steps):
            pick, choices = chance.random(), session.view().choices
            line = str(chance.randint(1, len(choices)) if pick < 0.15 and choices else 1)
            if pick > 0.85:
                line = chance.choice(FREE_LINES if session.solo else OWN_STORY).format(
                    chance.choice(words)
                )
            elif pick > (0.7 if session.solo else 0.4):
                line = chance.choice(META_COMMANDS if session.solo else META_COMMANDS + TABLE_LINES)
            reply = session.say(HOST, line)
            self.shown += [reply, turn_json(reply, session.view()), session.card]
            self.shown += [session.view(seat) for seat in (HOST, TABLE, *self.crew)]

    def story_words(self):
        """Words of the story so far, less those that the program needs for its own messages."""
        story = " ".join(x.text for x in self.session.history(HOST) if x.kind == "prose")
        crew = str(self.session.view().characters).lower()
        found = set(re.findall(r"\b[a-z]{5,}\b", story)) - COMMON
        return sorted(word for word in found if word not in crew)

    def output(self):
        session = self.session
        export = export_story(session.table.chronicle, True, session.safety.configured)
        histories = [session.history(seat) for seat in (HOST, TABLE, *self.crew)]
        return set(texts([self.shown, histories, export]))


def leaks(outputs, words):
    named = re.compile(rf"\b(?:{'|'.join(map(re.escape, words))})s?\b", re.I)
    return [text for text in outputs if named.search(text)]


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize(("game", "mode"), GAMES)
def test_a_word_that_was_x_carded_reaches_nobody(game, mode, seed):
    watched = Watched(game, mode, seed)
    watched.play(10)
    session = watched.session
    foes = [foe.name.split()[-1].lower() for foe in session.view().foes]
    words = [*watched.chance.sample(watched.story_words(), 4), *foes[:1]]
    assert leaks(watched.output(), words)
    for word in words:
        session.say(watched.chance.choice([HOST, *watched.crew]), f"x-card {word}")
    watched.shown.clear()
    watched.play(STEPS, words)
    assert leaks(watched.output(), session.safety.limits.avoid) == []


@pytest.mark.parametrize(
    ("game", "mode", "size"), [*((*each, "large") for each in GAMES), (ALIEN, "solo", "small")]
)
def test_an_avoided_word_reaches_no_seat_and_no_model_that_keeps_saying_it(game, mode, size):
    plain = Watched(game, mode, 3)
    plain.play(STEPS // 2)
    words = ("serpent", "clockmaker", *plain.chance.sample(plain.story_words(), 4))
    said = Says(f"The air is cold. It smells of {words[2]}. A {words[0]} waits by the {words[3]}.")
    with ExitStack() as stack:
        server = stack.enter_context(ScriptedServer(then=said))
        watched = Watched(game, mode, 3, server.model(pauses=False, size=size), words)
        stack.enter_context(closing(watched.session))
        watched.play(STEPS // 2, words)
        asked = [(body["messages"], body.get("tools")) for body in server.requests]
    assert asked
    assert leaks(watched.output(), words) == []
    assert leaks([json.dumps(text, ensure_ascii=False) for text in texts(asked)], words) == []


@pytest.mark.parametrize(("game", "mode"), GAMES)
def test_a_passage_that_was_struck_never_comes_back(game, mode):
    watched = Watched(game, mode, 4)
    session = watched.session
    for _ in range(3):
        watched.play(5)
        session.say(HOST, "x-card")
    struck = [text.strip('.!?"“”') for text in session.safety.limits.struck]
    assert struck
    watched.shown.clear()
    for _ in range(5):
        session.say(HOST, "undo")
    watched.play(STEPS // 2)
    assert leaks(watched.output(), struck) == []
