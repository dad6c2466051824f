"""A small model's ruling: one label and a word or two, which become the same commands."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from narrator.core.fiction import LONGEST_NAME, Record, of_kind
from narrator.core.moves import Move, Refusal
from narrator.core.seats import NARRATOR
from narrator.core.text import plain
from narrator.core.tools import Tool
from narrator.english.sentences import split
from narrator.english.words import stems, words
from narrator.gm import tools as calls
from narrator.gm import transcript
from narrator.gm.briefs import SMALL_WORDS
from narrator.gm.checks import objection
from narrator.gm.drafts import Drafts, request
from narrator.gm.master import Context, Ruling
from narrator.gm.prompts import Label, Prompts
from narrator.gm.written import with_extras
from narrator.parsing.suggestions import suggest

NOTHING = "none"
PEOPLE = ("to", "character", "target")  # slots that name someone
TRAVEL = "travel"  # stands for a listed choice, which the words must pick
_WORDS = """words ::= word (" " word){0,4}
word ::= [A-Za-z0-9'-]{1,16}"""


def ruling(drafts: Drafts, prompts: Prompts, line: str, context: Context) -> Ruling:
    """Empty when the answer is of no use, or leaves the line to the written reader."""
    situation = context.situation
    tools = {tool.name: tool for tool in context.game.rules.tools(context.state)}
    every = (prompts.readings.danger if situation.danger else prompts.readings.calm).labels
    labels = {
        name: label
        for name, label in every.items()
        if (label.before or label.tool) in (*tools, TRAVEL)
    }
    values = {"words": line[:SMALL_WORDS]}
    job = prompts.reading_job(situation.danger)
    asked = request(job, values, _grammar(labels, tools))
    name, *slots = (part.strip(" .") for part in drafts.answer(asked, context.cancel).split(","))
    label = labels.get(name.lower())
    if label is None or label.tool == TRAVEL:
        return []
    given = {
        field: text for field, text in zip(label.slots, slots, strict=False) if text != NOTHING
    }
    if any(objection(text, situation.hidden, context.limits, line) for text in given.values()):
        return []
    return _Reading(label, given, line, context, prompts.style.names).moves(tools)


def _grammar(labels: Mapping[str, Label], tools: Mapping[str, Tool]) -> str:
    """In GBNF, so that the embedded server can give only a legal answer."""

    def slot(tool: Tool | None, field: str) -> str:
        values = tool.options.get(field) if tool and field not in PEOPLE else None
        return f"({' | '.join(json.dumps(str(value)) for value in values)})" if values else "words"

    forms = (
        ' ", " '.join([json.dumps(name), *(slot(tools.get(label.tool), f) for f in label.slots)])
        for name, label in labels.items()
    )
    return f"root ::= {' | '.join(forms)}\n{_WORDS}"


class _Reading:
    def __init__(
        self, label: Label, slots: dict[str, str], line: str, context: Context, names: Sequence[str]
    ) -> None:
        self._label, self._slots, self._line = label, slots, line
        self._context, self._situation, self._names = context, context.situation, names

    def moves(self, tools: Mapping[str, Tool]) -> Ruling:
        context, label, moves = self._context, self._label, []
        if label.rather in tools and isinstance(other := calls.move(tools[label.rather], {}), Move):
            return [other]
        if label.before and not isinstance(first := calls.move(tools[label.before], {}), Refusal):
            if isinstance(played := context.trial([first]), Refusal):
                return played
            moves = [first]
            tools = {**tools, **{tool.name: tool for tool in context.game.rules.tools(played[0])}}
        if (tool := tools.get(label.tool)) is None:
            return []
        arguments: dict[str, Any] = {**label.given, **self._slots}
        for field in set(PEOPLE) & set(label.slots):
            whom, met = self._person(self._slots.get(field, ""))
            if field in tool.options and whom not in tool.options[field]:
                tool, field = tools["say"], "to"  # only a crewmate can be ordered or pressed
            arguments[field] = whom
            moves += met
        made = self._rolled(tool, arguments, moves)
        if isinstance(made, Refusal):
            return []
        extras = [*self._helpers(tools, made), *self._kept(arguments.get("to", ""))]
        return with_extras([*moves, made], extras, context)

    def _rolled(self, tool: Tool, arguments: dict[str, Any], before: list[Move]) -> Move | Refusal:
        """The trait, tags, target and pool dice are read from the words, as with no model."""
        context = self._context
        if "trait" in tool.options:
            vocabulary = context.game.views.vocabulary(context.state)
            dice = suggest(
                self._line,
                context.view,
                vocabulary,
            )
            read = {"trait": dice.trait, "tags": list(dice.tags), "foe": dice.foe}
            arguments |= {key: value for key, value in read.items() if key in tool.options}
            if dice.pool and "pool" in tool.command.model_fields:
                tool = replace(tool, fixed={**tool.fixed, "pool": dice.pool})
        if arguments.get("aim") != "take" and tool.name == "attempt":
            arguments["goal"] = self._new_name()
        edge = self._established(arguments.pop("edge", "")) if "edge" in tool.free else ""
        eased = calls.move(tool, arguments | {"edge": edge}, self._line) if edge else None
        if isinstance(eased, Move) and context.allows([*before, eased]):
            return eased
        return calls.move(tool, arguments, self._line)

    def _established(self, thing: str) -> str:
        """An edge that the line names, or the thing used if the scene or the fiction has it."""
        situation, said = self._situation, stems(self._line)
        for edge in of_kind(situation.fiction, "edge"):
            if stems(edge.name) & said:
                return edge.name
        here = transcript.exchanges(transcript.this_scene(self._context.story))
        told = [
            each.told for each in here if each.said.endswith("?") and words(each.told)[:1] != ["no"]
        ]
        things = [entry.name for entry in of_kind(situation.fiction, "thing")]
        known = stems(" ".join([situation.description, *situation.props, *things, *told]))
        head = stems(" ".join(words(thing)[-1:])) - stems(situation.now)
        return thing if head and head <= known & said else ""

    def _person(self, called: str) -> tuple[str, list[Move]]:
        """Who is spoken to, and the record of them if they are new or back."""
        situation, said = self._situation, words(self._line)
        people = of_kind(situation.fiction, "person")
        everyone = {each.id: (each.name, "") for each in situation.cast}
        everyone |= {person.name: (person.name, person.note) for person in people}
        here = [
            *(each.id for each in situation.cast),
            *(p.name for p in people if p.scene == situation.scene),
        ]
        for key in here:  # a name at either end of the line is exact
            if (
                (name := words(everyone[key][0]))
                and name in (said[: len(name)], said[-len(name) :])
                and "," in self._line
            ):
                return key, []
        wanted = stems(called)
        alike = [key for key in here if stems(" ".join(everyone[key])) & wanted]
        if alike:
            return max(alike, key=lambda key: len(stems(" ".join(everyone[key])) & wanted)), []
        absent = stems(
            " ".join([*situation.dead, situation.player.name, *(p.name for p in people)])
        )
        if wanted and wanted <= stems(self._line) - absent and not called.istitle():
            new = self._new_name()
            return new, [Move(NARRATOR, Record(kind="person", name=new, note=called))]
        talks = transcript.exchanges(transcript.this_scene(self._context.story))
        last = next((each.speaker for each in reversed(talks) if each.speaker in here), None)
        met = [person.name for person in people if person.scene == situation.scene]
        return last or next(iter([*met[-1:], *here]), ""), []

    def _new_name(self) -> str:
        taken = {
            *self._situation.names.values(),
            *(entry.name for entry in self._situation.fiction),
        }
        start = self._context.dice.roll(("names",), 1, len(self._names))[0]
        names = [*self._names[start:], *self._names[:start]]
        return next((name for name in names if name not in taken), names[0])

    def _helpers(self, tools: Mapping[str, Tool], made: Move) -> Iterator[Move]:
        """A crewmate who is named in an attempt is asked to help with it."""
        if made.command.type == "attempt" and (ask := tools.get("ask_help")):
            for speaker in self._situation.cast:
                asked = calls.move(ask, {"of": speaker.id})
                if stems(speaker.name) <= stems(self._line) and isinstance(asked, Move):
                    yield asked

    def _kept(self, whom: str) -> Iterator[Move]:
        keeps, player = self._label.keeps, self._situation.player.id
        told = plain(" ".join(s for s in split(self._line) if "?" not in s))[:LONGEST_NAME]
        if keeps == "thing":
            if thing := self._slots.get("thing"):
                yield Move(NARRATOR, Record(kind="thing", name=thing, holder=player))
        elif keeps == "wish":
            wish = Record(kind="fact", name=self._line[:LONGEST_NAME], sort="wish", private=True)
            yield Move(NARRATOR, wish)
        elif keeps and told:
            sort = "" if keeps == "fact" else keeps
            name = (
                f"{self._situation.player.name} said: “{told[:120]}”" if keeps == "fact" else told
            )
            holder = whom if keeps == "promise" else ""
            yield Move(NARRATOR, Record(kind="fact", name=name, sort=sort, holder=holder))
