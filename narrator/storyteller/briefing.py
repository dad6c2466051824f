"""What a model is told about a passage. Of `Facts` it gets only names and pronouns."""

import re
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from narrator.core.limits import StorySettings
from narrator.core.story import Passage
from narrator.core.text import listed, plain
from narrator.english.limits import allows
from narrator.english.sentences import split
from narrator.english.words import stems
from narrator.llm.model import Message, Model
from narrator.storyteller.patterns import Exercise, History, exercises, worked_examples
from narrator.storyteller.prompts import Assignment, Pattern, Prompts, Task, filled
from narrator.storyteller.shapes import grammar
from narrator.storyteller.things import thing_in

SMALL_BILLIONS = 4  # of parameters: below this a model holds up for one sentence at a time
_SIZE = re.compile(r"(?<![a-z\d.])(?:(?P<billions>\d+(?:\.\d+)?)b|\d{3}m)(?![a-z\d])")
RETELLING_WARMTH = 0.2
RECALL_EVERY = 4  # passages, on average, among those that have no words of the player's
RECENT = 25  # lines of prose
WARMED_PATTERNS = 3  # the others take a few seconds more when first used


@dataclass(frozen=True, slots=True)
class Room:
    """In characters, so that a briefing is the same size in the last scene as in the first."""

    brief: int
    action: int
    memory: int
    background: int
    earlier: int


# A processor takes 25 ms to read a token.
TIGHT = Room(brief=280, action=160, memory=130, background=190, earlier=0)
# Without the lines just told, a model that writes freely loses the thread.
MODEST = Room(brief=280, action=160, memory=130, background=190, earlier=320)
AMPLE = Room(brief=800, action=700, memory=1400, background=1200, earlier=900)


@dataclass(frozen=True, slots=True)
class Request:
    messages: tuple[Message, ...]
    opening: str  # the first words of the reply, put in the model's mouth
    max_tokens: int
    temperature: float
    exercise: Exercise | None = None
    grammar: str = ""

    @property
    def prompt(self) -> list[Message]:
        begun = (self.exercise.lead if self.exercise else "") + self.opening
        reply: list[Message] = [{"role": "assistant", "content": begun}] if begun else []
        return [*self.messages, *reply]


def is_small(model: Model) -> bool:
    size = _SIZE.search(model.name.casefold())
    if size is None:
        return model.embedded
    return float(size["billions"] or 0) < SMALL_BILLIONS


def task_of(passage: Passage) -> Task:
    if passage.kind == "outcome" and passage.action:
        return "action"
    if passage.kind in ("scene", "outcome") and passage.facts.foes_standing:
        return "danger"
    tasks: tuple[Task, ...] = get_args(Task)
    return next((task for task in tasks if task == passage.kind), "scene")


def has_written_speech(passage: Passage) -> bool:
    return "“" in passage.written


class Briefer:
    def __init__(self, prompts: Prompts, *, small: bool, embedded: bool) -> None:
        self.small = small
        self.manner = prompts.narration.small if small else prompts.narration.large
        self.examples = tuple((prompts.style.small if small else prompts.style.large).values())
        self._whose = prompts.style.whose
        self._levels = prompts.narration.graphic
        self._room = TIGHT if small else MODEST if embedded else AMPLE
        self._leads = embedded  # other servers may refuse a reply that is already begun
        patterns = prompts.patterns.values() if small and embedded else ()
        self.patterns = tuple(pattern for pattern in patterns if not pattern.off)
        self._novelist = prompts.narration.pattern_system
        system = self.manner.system.replace("{setting}", prompts.style.setting).strip()
        prefix: list[Message] = [{"role": "system", "content": system}]
        for example in self.examples:
            prefix.append(self._briefing(example.task, example.model_dump()))
            prefix.append({"role": "assistant", "content": example.reply.strip()})
        # The same bytes in every request, so that a server reads them once.
        self.prefix = tuple(prefix)

    def prefixes(self) -> list[tuple[Message, ...]]:
        """Worth reading before they are needed."""
        listed_first: list[tuple[Message, ...]] = [
            (*self._heading(each), {"role": "assistant", "content": worked_examples(each)})
            for each in self.patterns[:WARMED_PATTERNS]
        ]
        return listed_first or [self.prefix]

    def assignment(self, passage: Passage) -> Assignment:
        return self.manner.tasks[task_of(passage)]

    def requests(
        self, passage: Passage, shown: Sequence[str], limits: StorySettings, take: int
    ) -> list[Request]:
        """One for each attempt worth making. They differ only in how the reply begins."""
        values = self._values(passage, shown, limits, take)
        temperature = self.manner.temperature + RETELLING_WARMTH * bool(take)
        if self.patterns and passage.material:
            return self._patterned(passage, shown, limits, take, temperature)
        messages = (*self.prefix, self._briefing(task_of(passage), values))
        openings = self._openings(passage, values, shown, take) if self._leads else []
        openings = [opening for opening in openings if allows(opening, limits)] or [""]
        if openings[0] and not passage.speaker and openings[0] in "\n".join(shown[-RECENT:]):
            return []  # with nobody to watch there are few openings, and even the best is stale
        return [
            Request(
                messages, openings[attempt % len(openings)], self.manner.max_tokens, temperature
            )
            for attempt in range(self.manner.attempts)
        ]

    def _patterned(
        self,
        passage: Passage,
        shown: Sequence[str],
        limits: StorySettings,
        take: int,
        temperature: float,
    ) -> list[Request]:
        stock = {name: pool for each in self.patterns for name, pool in each.words.items()}
        whose = filled(self._whose, {"player": passage.facts.player})
        stock["tool"] = (_named_thing(passage, passage.action, whose),)
        spoken = has_written_speech(passage)
        if spoken or not passage.written:
            stock["undescribed"] = ("the scene",)
        if not passage.action:  # scenery is no answer to the player's own words
            stock["unprompted"] = ("the scene",)
        # A second line of speech talks past the first.
        patterns = [each for each in self.patterns if not (spoken and each.said_by)]
        material = {
            name: [_as_data(_clipped(t, self._room.action)) for t in pool if allows(t, limits)]
            for name, pool in {**stock, "speaker": (passage.speaker,), **passage.material}.items()
        }
        told = History("\n".join([*shown[-RECENT:], passage.written]), shown)
        read = "\n".join([*shown, passage.written])
        lot, most = _lot(passage) + take, self.manner.max_tokens
        requests: list[Request] = []
        pronouns = dict(passage.facts.pronouns)
        for made in exercises(patterns, material, told, lot, self.manner.attempts):
            each = made.about(pronouns)
            rules = ""
            if shape := each.pattern.shape:
                rules = grammar(shape, each.thing, each.pronoun, read, lot + len(requests))
            messages = self._heading(each.pattern)
            requests.append(Request(messages, each.opening, most, temperature, each, rules))
        return requests

    def _heading(self, pattern: Pattern) -> tuple[Message, ...]:
        return (
            {"role": "system", "content": self._novelist},
            {"role": "user", "content": pattern.heading},
        )

    def _briefing(self, task: Task, values: Mapping[str, str]) -> Message:
        templates = [*self.manner.briefing.values(), self.manner.tasks[task].ask]
        lines = (filled(template, values) for template in templates)
        return {"role": "user", "content": "\n".join(line for line in lines if line)}

    def _values(
        self, passage: Passage, shown: Sequence[str], limits: StorySettings, take: int
    ) -> dict[str, str]:
        room, player = self._room, passage.facts.player
        cast = (passage.speaker,) if self.small else (player, *passage.facts.living)
        pronouns = [f"{name} ({said})" for name, said in passage.facts.pronouns if name in cast]
        earlier = [text for text in shown[-RECENT:] if allows(text, limits)]
        # With the player's deed to work from, a small model is only led astray by more.
        background = passage.background
        if self.small:
            acted = task_of(passage) == "action"
            background = () if acted else tuple(split(" ".join(background[:1])))
            if passage.kind == "talk":  # or it hands the player's keepsake to whoever answers
                passage = replace(passage, action="", memory=())
        asks = self.small or not self.assignment(passage).keeps_written
        values = {
            "player": player,
            "speaker": passage.speaker,
            "voice": passage.voice[:120],
            "pronouns": ", ".join(pronouns),
            "brief": " ".join(_fitting(passage.brief, room.brief))
            or " ".join(passage.brief)[: room.brief],
            "action": _clipped(passage.action, room.action),
            "question": passage.question[: room.brief] if asks else "",
            "memory": "; ".join(_fitting(self._recalled(passage, limits), room.memory)),
            "background": " ".join(_fitting(background, room.background)),
            "earlier": " ".join(reversed(_fitting(reversed(earlier), room.earlier))),
            "graphic": getattr(self._levels, limits.graphic),
            "avoid": listed(_fitting(limits.avoid, room.brief)),
            "retold": str(take or ""),
        }
        return {name: _as_data(value) for name, value in values.items()}

    def _recalled(self, passage: Passage, limits: StorySettings) -> list[str]:
        """Notes that bear on this turn come first, then the newest."""
        notes = [note.rstrip(".") for note in reversed(passage.memory) if allows(note, limits)]
        facts = passage.facts
        names = stems(" ".join([facts.player, *facts.living]))
        now = stems(" ".join([passage.action, *passage.brief])) - names
        bearing = [note for note in notes if stems(note) & now]
        if not self.small:
            return bearing + [note for note in notes if note not in bearing]
        turn, rest = divmod(_lot(passage), RECALL_EVERY)
        if notes and not (bearing or passage.action or rest):
            return [notes[turn % len(notes)]]
        return bearing[:1]

    def _openings(
        self, passage: Passage, values: Mapping[str, str], shown: Sequence[str], take: int
    ) -> list[str]:
        """The thing that the player spoke of comes first, and what was used lately comes last."""
        facts = passage.facts
        whose = "" if facts.player in facts.dead else filled(self._whose, values)
        named = _named_thing(passage, values["action"] or values["memory"], whose)
        templates = list(self.assignment(passage).openings)
        start = _lot(passage) % max(len(templates), 1)
        rotated = sorted(templates[start:] + templates[:start], key=lambda t: "{thing}" not in t)
        foe = next((f"the {name}" for name in facts.foes_standing if name[0].islower()), "")
        known = {**values, "thing": named, "whose": whose, "foe": _as_data(foe)}
        texts = [filled(template, known) for template in rotated]
        recent = "\n".join(shown[-RECENT:])
        openings = sorted((text[0].upper() + text[1:] for text in texts if text), key=recent.rfind)
        skipped = take % max(len(openings), 1)
        return openings[skipped:] + openings[:skipped]


def _named_thing(passage: Passage, text: str, whose: str) -> str:
    facts = passage.facts
    # A sentence about what stood in the way would soon say that it gave way.
    obstacles = passage.brief if facts.succeeded is False else ()
    beings = (*facts.foes_standing, *facts.foes_beaten, *facts.living, *facts.absent)
    thing = thing_in(text, besides=stems(" ".join([*beings, *obstacles])))
    return f"{whose if thing.own and whose else 'the'} {thing.name}" if thing else ""


def _lot(passage: Passage) -> int:
    """A number that differs from turn to turn, and is the same in every run."""
    return zlib.crc32(repr((passage.brief, passage.written, passage.question)).encode())


def _as_data(text: str) -> str:
    """Without the marks that could close a quotation or pass for a chat template's own."""
    return plain(re.sub(r"[<>|\[\]{}]", " ", re.sub('["“”]', "'", text)))


def _clipped(text: str, room: int) -> str:
    return text if len(text) <= room else text[:room].rsplit(" ", 1)[0]


def _fitting(texts: Iterable[str], room: int) -> list[str]:
    kept = []
    for text in texts:
        room -= len(text) + 1
        if room < 0:
            break
        kept.append(text)
    return kept
