"""A strong model's opinion of a line: native tool calls, made with the scene before it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from threading import Event
from typing import Literal

from narrator.core.moves import Command, Propose, Refusal, Say
from narrator.core.story import Tool
from narrator.core.text import plain
from narrator.core.view import Figure, View
from narrator.core.vocabulary import Vocabulary
from narrator.language.kinds import Reading
from narrator.language.picks import is_described_instead, is_harmful
from narrator.language.signs import may_roll
from narrator.language.skills import name_stems
from narrator.language.suggestions import MOST_HINTED_TAGS, usable_traits
from narrator.llm.model import Message, Model
from narrator.storyteller.understanding.prompts import Prompts, filled
from narrator.storyteller.understanding.tools import command, function, name_of

MOST_EXTRAS = 2
MOST_TOKENS = 300


class Ask(Command):
    type: Literal["ask"] = "ask"


class Travel(Command):
    type: Literal["travel"] = "travel"
    choice: str


class Choose(Command):
    type: Literal["choose"] = "choose"
    choice: str


class Overreach(Command):
    type: Literal["overreach"] = "overreach"


@dataclass(frozen=True, slots=True)
class Opinion:
    reading: Reading | None  # None when no call said what the line is
    extras: tuple[Command, ...]


class Full:
    def __init__(self, model: Model, prompts: Prompts, allows: Callable[[str], bool]) -> None:
        self._model = model
        self._wording = prompts.common.full
        self._system = filled(self._wording.system, game=prompts.lines.game.strip()).strip()
        self._allows = allows

    def ask(
        self, text: str, view: View, vocabulary: Vocabulary, side: Sequence[Tool], cancel: Event
    ) -> Opinion:
        own = self._own_tools(text, view, vocabulary)
        tools = {name_of(tool): tool for tool in (*side, *own)}
        briefs = [line for tool in tools.values() for line in tool.brief]
        messages: list[Message] = [
            {"role": "system", "content": self._system},
            {"role": "user", "content": self._scene(text, view, vocabulary, briefs)},
        ]
        functions = [function(t, self._wording.tools.get(name, "")) for name, t in tools.items()]

        def allows(words: str) -> bool:
            return name_stems(words) <= name_stems(text) or self._allows(words)

        reading, extras = None, []
        for call in self._model.call(messages, functions, cancel=cancel, max_tokens=MOST_TOKENS):
            if not (tool := tools.get(call.name)):
                continue
            if isinstance(given := command(tool, call.arguments, allows), Refusal):
                continue
            if tool in own:
                reading = reading or _reading(given, view, vocabulary)
            elif given not in extras:
                extras.append(given)
        return Opinion(reading, tuple(extras[:MOST_EXTRAS]))

    def _own_tools(self, text: str, view: View, vocabulary: Vocabulary) -> list[Tool]:
        """None of them can spend a pool, roll, or pick a choice that kills or reveals."""
        nothing = self._wording.nothing
        traits = usable_traits(view, vocabulary) if may_roll(view) else ()
        tags = dict.fromkeys(tag.name for trait in traits for tag in trait.tags if tag.usable)
        foes = [foe.id for foe in view.foes if not foe.out]
        roll = {
            "trait": tuple(trait.term.name for trait in traits),
            "tags": tuple(tags),
            "foe": (*foes, nothing) if len(foes) > 1 else (),
        }
        crew = [
            figure.id for figure in view.characters if not figure.out and figure.id != view.seat
        ]
        labels = [c.label for c in view.choices if not (is_harmful(c) or is_described_instead(c))]
        return [
            Tool(Propose, {name: values for name, values in roll.items() if values}),
            Tool(Ask),
            Tool(Travel, {"choice": (*labels, nothing)}),
            Tool(Say, {"to": (*crew, nothing)}, fixed={"text": ""}),
            Tool(Overreach),
            *([Tool(Choose, {"choice": tuple(labels)})] if labels else []),
        ]

    def _scene(self, text: str, view: View, vocabulary: Vocabulary, briefs: Sequence[str]) -> str:
        """Built from public parts of the view: the sheet's secret stays out."""

        def standing(figures: Sequence[Figure]) -> str:
            named = [f"{figure.name} ({figure.id})" for figure in figures if not figure.out]
            return ", ".join(named) or self._wording.nothing

        traits = [
            f"{trait.term.name}: {', '.join(tag.name for tag in trait.tags if tag.usable)}"
            for trait in usable_traits(view, vocabulary)
        ]
        return filled(
            self._wording.scene,
            player=view.sheet.name if view.sheet else view.seat,
            traits="\n".join(trait.removesuffix(": ") for trait in traits),
            place=view.place,
            characters=standing(view.characters),
            foes=standing(view.foes),
            notes="\n".join(dict.fromkeys(briefs)),
            line=plain(text),
        ).strip()


def _reading(given: Command, view: View, vocabulary: Vocabulary) -> Reading:
    match given:
        case Propose():
            return Reading("attempt", _fair(given, view, vocabulary) if given.trait else None)
        case Travel() | Choose():
            numbers = (
                n for n, choice in enumerate(view.choices, 1) if choice.label == given.choice
            )
            kind: Literal["move", "attempt"] = "move" if isinstance(given, Travel) else "attempt"
            return Reading(kind, choice=next(numbers, None))
        case Say():
            return Reading(
                "talk", to=next((f.id for f in view.characters if f.id == given.to), None)
            )
    return Reading("question" if isinstance(given, Ask) else "overreach")


def _fair(roll: Propose, view: View, vocabulary: Vocabulary) -> Propose:
    """Models are generous, and mix up whose tag is whose."""
    trait = next(t for t in usable_traits(view, vocabulary) if t.term.name == roll.trait)
    own = {tag.name for tag in trait.tags if tag.usable}
    tags = [tag for tag in dict.fromkeys(roll.tags) if tag in own]
    foe = next((foe.id for foe in view.foes if foe.id == roll.foe), None)
    return roll.model_copy(update={"tags": tuple(tags[:MOST_HINTED_TAGS]), "foe": foe})
