"""Plays real games in free text, and writes down each narrated turn as it goes."""

import json
import random
import re
import threading
import time
from dataclasses import asdict
from pathlib import Path
from unittest.mock import patch

from narrator.content.loading import load_content, load_prompts
from narrator.core.setup import Setup
from narrator.english.sentences import sentences
from narrator.english.words import stems
from narrator.llm.settings import OFFLINE
from narrator.saves.factory import new_table, resume_table
from narrator.session.reply import HOST
from narrator.session.session import Session
from narrator.storyteller.draft import Draft
from narrator.storyteller.teller import Teller

READING_SECONDS = 10
TALK_SHARE = 0.3  # of the moments at which nothing stands in the way
QUESTION_SHARE = 0.1
FLOOR_EVERY = 3  # rolls
FOES = {"gunmen": r"gunm[ae]n|militia", "turret": r"turret"}


def recorded(folder: Path) -> list[dict]:
    path = folder / "turns.jsonl"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [json.loads(line) for line in lines]


def unprompted(sentence: str, request) -> int:
    """Its meaningful words that are nowhere in the notes, the examples or the grammar."""
    given = (*(m["content"] for m in request.prompt), request.grammar, request.exercise.said_by)
    return len(stems(sentence) - stems(" ".join(given)))


class Watch:
    """Sees what goes into and comes out of the teller, and changes nothing."""

    def __init__(self):
        self.tellings = []
        self.drafting = 0
        self._draft = None

    def __enter__(self):
        narrate, write_ahead, read = Teller.narrate, Teller.write_ahead, Draft.read

        def watched_narrate(teller, passage, **context):
            self._draft, told, first = None, [], None
            for item in narrate(teller, passage, **context):
                first = first or (time.monotonic() if item.by != OFFLINE else None)
                told.append(item)
                yield item
            offline = list(narrate(Teller(None, {}, print), passage, **context))
            self.tellings.append((passage, told, offline, self._draft, first))

        def watched_write_ahead(teller, passage, **context):
            self.drafting += 1
            try:
                write_ahead(teller, passage, **context)
            finally:
                self.drafting -= 1

        def watched_read(draft, attempt, cancel):
            if threading.current_thread() is threading.main_thread():
                self._draft = draft
            return read(draft, attempt, cancel)

        self._patches = [
            patch.multiple(Teller, narrate=watched_narrate, write_ahead=watched_write_ahead),
            patch.object(Draft, "read", watched_read),
        ]
        for each in self._patches:
            each.start()
        return self

    def __exit__(self, *_):
        for each in self._patches:
            each.stop()

    def read_for(self, seconds: float) -> None:
        """Once nothing is being written, more reading would change nothing, so it ends early."""
        deadline = time.monotonic() + seconds
        time.sleep(0.1)
        while self.drafting and time.monotonic() < deadline:
            time.sleep(0.02)


class Player:
    def __init__(self, model, cases: dict, folder: Path):
        self._model = model
        self._cases = cases
        self._folder = folder
        self._turns = recorded(folder)
        self._typed = [turn["typed"] for turn in self._turns]  # and those that draw no narration
        self._watch = Watch()

    def play(self, turns: int, deadline: float) -> int:
        """Returns how many turns are recorded. A later call takes up the same game."""
        game = self._turns[-1]["game"] if self._turns else 0
        with self._watch:
            while len(self._turns) < turns and time.monotonic() < deadline:
                session = self._session(game)
                try:
                    opening = session.open(wait_for_model=True)
                    self._record(game, session, "", [opening], {})
                    while len(self._turns) < turns and time.monotonic() < deadline:
                        if session.view().over:
                            break
                        self._turn(game, session)
                finally:
                    session.interrupt()
                    session.table.close()
                game += 1
        return len(self._turns)

    def _session(self, game: int) -> Session:
        save = self._folder / f"game-{game}.jsonl"
        if save.exists():
            table, _ = resume_table(save)
        else:
            characters = self._cases["characters"]
            options = {"as": characters[game % len(characters)], "length": "short"}
            setup = Setup(mode="solo", seed=self._cases["first_seed"] + game, options=options)
            table = new_table(load_content(self._cases["game"]), setup, save)
        return Session(table, load_prompts(self._cases["game"]), self._model)

    def _turn(self, game: int, session: Session) -> None:
        self._watch.read_for(READING_SECONDS)
        line, used, version = self._line(session), self._model.usage, session.version
        replies, rolled = [session.say(HOST, line)], None
        while line != "1" and session.view().awaiting == "confirm" and not self._watch.tellings:
            self._watch.read_for(READING_SECONDS)
            rolled = time.monotonic()
            replies.append(session.say(HOST, "1"))
        self._watch.read_for(READING_SECONDS)
        used = self._model.usage - used
        figures = {"calls": used.calls, "uncached": used.prompt - used.cached}
        self._record(game, session, "" if line == "1" else line, replies, figures, rolled)
        if session.version == version:  # a question or a refusal: play goes on by number
            self._record(game, session, "", [session.say(HOST, "1")], {})

    def _line(self, session: Session) -> str:
        view, chance = session.view(), random.Random(session.version).random()
        if view.awaiting == "action":
            facts = session.game.story.answer(session.table.state, session.host, "").facts
            foes = " ".join(facts.foes_standing)
            group = next((g for g, words in FOES.items() if re.search(words, foes)), "creature")
            group = "question" if chance < QUESTION_SHARE else group if foes else "hurdle"
        elif view.awaiting == "choice" and chance < TALK_SHARE and not view.foes:
            group = "talk"
        else:
            return "1"
        self._typed.append(min(self._cases[group], key=self._typed.count))
        return self._typed[-1]

    def _record(self, game, session, typed, replies, figures, rolled=None) -> None:
        tellings, self._watch.tellings = self._watch.tellings, []
        if not tellings:
            return
        passage, told, offline, draft, first = tellings[-1]
        closing = {item.line.text for item in told}
        lines = [line for reply in replies for line in reply.lines if not line.audience]
        raw = draft.replies[0] if draft and draft.replies else []
        turn = {
            "game": game,
            "scene": session.view().scene,
            "kind": passage.kind,
            "typed": typed,
            "before": [line.text for line in lines if line.text not in closing],
            "brief": passage.brief,
            "facts": asdict(passage.facts),
            "own": [item.line.text for item in told if item.by != OFFLINE],
            "replies": draft.replies if draft else [],
            "guarded": " ".join(item.line.text for item in told),
            "unguarded": self._unguarded(raw, told, offline),
            "offline": " ".join(item.line.text for item in offline),
            **figures,
        }
        if turn["own"] and (request := draft.requests[len(draft.replies) - 1]).exercise:
            turn["added"] = unprompted(turn["own"][0], request)
        if rolled and first:
            turn["wait"] = first - rolled
            if sum("wait" in earlier for earlier in self._turns) % FLOOR_EVERY == 0:
                turn["floor"] = self._floor(draft.requests[0])
        self._turns.append(turn)
        with (self._folder / "turns.jsonl").open("a", encoding="utf-8") as file:
            print(json.dumps(turn, ensure_ascii=False), file=file)

    def _unguarded(self, raw, told, offline) -> str:
        """The model's first reply as it came, with the written text that would stand beside it."""
        accompanied = any(item.by == OFFLINE and item.line.kind == "prose" for item in told)
        asks = bool(raw) and raw[-1].endswith("?")
        written = [
            item.line.text
            for item in offline
            if (accompanied if item.line.kind == "prose" else not asks)
        ]
        leads = accompanied and told[0].by == OFFLINE and any(i.by != OFFLINE for i in told)
        return " ".join([*written[:leads], *raw, *written[leads:]])

    def _floor(self, request) -> float:
        """Seconds to one sentence. The first of the two requests puts the prompt in the cache."""
        messages = request.prompt
        how = {"temperature": request.temperature, "cancel": threading.Event()}
        list(self._model.stream(messages, max_tokens=1, **how))
        start = time.monotonic()
        pieces = self._model.stream(messages, max_tokens=request.max_tokens, **how)
        next(sentences(pieces), "")
        seconds = time.monotonic() - start
        pieces.close()
        return seconds
